"""Crops for the contact classifier: rendered pairs and heaps, lone pigs, and collages of real pigs."""

import math
from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from scorer.dataset.labels import Label
from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.synth.cutouts import PIG_SHARE, TILE, cutout_layer
from scorer.synth.maths import Array, log_uniform
from scorer.training.data.augmentation import augment
from scorer.training.data.samples import SMALLEST_READ, Mixture, Scene, hard_negative, jittered
from scorer.vision.inputs import contact_crop_box, crop
from scorer.vision.networks.contact import CLASSES, NO_PIG, ONE_PIG, SIDE, contact_window

SHARES = {Relation.APART: 0.37, Relation.TOUCHING: 0.26, Relation.STACKED: 0.14, ONE_PIG: 0.17, NO_PIG: 0.06}
# Real skin would otherwise show only on lone pigs, and the network would learn that instead.
COLLAGE_SHARE = 0.12
# How the detector sees pigs that overlap, if not as two boxes: as one box round both, or round one.
MERGED_SHARE, ONE_FOUND_SHARE = 0.33, 0.15
HALVES_SHARE = 0.15  # of lone pigs, which the detector takes for two
TURNED_SHARE, ANY_TURN_SHARE = 0.25, 0.1  # of all crops


@dataclass(frozen=True)
class ContactTarget:
    name: str  # one of CLASSES
    boxes: list[Box] | None  # of the pigs, in shares of the crop's side; unknown if the crop was turned


def _class_of(label: Label) -> str | None:
    """None for a picture that the classifier never sees: pigs that are held, or far apart."""
    if len(label.pigs) < 2:
        return ONE_PIG if label.pigs else NO_PIG
    return label.relation if contact_crop_box(label.pigs[0].box, label.pigs[1].box) else None


def balanced(scenes: Mixture) -> Mixture:
    """Reweigh the scenes so that each class has its share. Within a class, the sources keep their weights."""
    groups: defaultdict[str, list[tuple[list[Scene], float]]] = defaultdict(list)
    for group, weight in scenes.groups:
        for name in CLASSES:
            if members := [scene for scene in group if _class_of(scene.label) == name]:
                groups[name].append((members, weight * len(members) / len(group)))
    totals = {name: sum(weight for _, weight in parts) for name, parts in groups.items()}
    return Mixture(
        [(part, SHARES[name] * weight / totals[name]) for name in groups for part, weight in groups[name]]
    )


def contact_sample(scenes: Mixture, rng: Generator) -> tuple[Image, ContactTarget]:
    """Draw one crop from a mixture that is `balanced`."""
    image, label = scenes.draw(rng)
    name, boxes = _class_of(label) or NO_PIG, [pig.box for pig in label.pigs]
    if name == NO_PIG:
        boxes = [hard_negative(image, label, rng)]
    elif rng.random() < COLLAGE_SHARE:
        image, boxes = _collage(_bare_patch(image, rng), name, rng)
    pig_length, window, turn = boxes[0].length, contact_window(_detections(boxes, rng)), _turn(rng)
    # The augmentation belongs at the size at which a camera would have seen the pigs.
    zoom = min(1, SIDE / window.length, log_uniform(rng, SMALLEST_READ, 300) / pig_length)
    small = augment(crop(image, window, max(8, round(window.length * zoom)), 1, turn), rng, pig_length * zoom)
    picture = cv2.resize(small, (SIDE, SIDE), interpolation=cv2.INTER_LINEAR)
    pigs = [box.shifted(-window.x1, -window.y1).scaled(1 / window.length) for box in boxes if name != NO_PIG]
    if rng.random() < 0.5:  # a mirrored pig does not exist, but it touches the other just the same
        picture, pigs = cv2.flip(picture, 1), [Box(1 - x2, y1, 1 - x1, y2) for x1, y1, x2, y2 in pigs]
    return picture, ContactTarget(name, None if turn else pigs)


def _turn(rng: Generator) -> float:
    luck = rng.random()
    if luck < ANY_TURN_SHARE:
        return rng.uniform(-math.pi, math.pi)
    return rng.normal(0, 0.2) if luck < TURNED_SHARE else 0


def _detections(boxes: list[Box], rng: Generator) -> list[Box]:
    luck = rng.random()
    if len(boxes) == 1:
        boxes = boxes * 2 if luck < HALVES_SHARE else boxes
    elif luck < (MERGED_SHARE if boxes[0].shared_area(boxes[1]) else MERGED_SHARE / 3):
        boxes = [Box.around(boxes)]
    elif luck > 1 - ONE_FOUND_SHARE and boxes[0].shared_area(boxes[1]):
        boxes = [boxes[rng.integers(2)]]
    return [
        jittered(box.square(log_uniform(rng, 0.92, 1.08)) if len(boxes) == 1 else box, rng) for box in boxes
    ]


def _bare_patch(image: Image, rng: Generator) -> Image:
    """A table to paste on: a corner of the picture, where pigs seldom lie, mirrored to three tiles a side."""
    side = min(image.shape[:2]) // 5
    corner = np.rot90(image, int(rng.integers(4)))[:side, :side]
    table = cv2.resize(np.ascontiguousarray(corner), (TILE, TILE))
    return cv2.copyMakeBorder(table, TILE, TILE, TILE, TILE, cv2.BORDER_REFLECT)


def _collage(table: Image, name: str, rng: Generator) -> tuple[Image, list[Box]]:
    """Paste one photographed pig in the middle, and slide a second up to it until they are as `name` says."""
    colour_seed = int(rng.integers(2**31))
    layers = [
        cutout_layer(rng, np.random.default_rng(colour_seed)) for _ in range(1 if name == ONE_PIG else 2)
    ]
    places = [np.zeros(2, int), *(_place(layers[0][1], mask, name, rng) for _, mask in layers[1:])]
    boxes = []
    for (layer, mask), place in zip(layers, places, strict=True):
        left, top = (TILE + place).tolist()
        patch = table[top : top + TILE, left : left + TILE]
        patch[:] = np.clip(patch * (1 - layer[..., 3:]) + layer[..., :3], 0, 255)
        x, y, width, height = cv2.boundingRect((mask > 0.5).astype(np.uint8))
        boxes.append(Box(x, y, x + width, y + height).shifted(left, top))
    return table, boxes


def _place(first: Array, second: Array, name: str, rng: Generator) -> Array:
    """The offset of the second mask from the first, in pixels."""
    length = PIG_SHARE * TILE
    if name == Relation.STACKED:
        offset = np.array([rng.normal(0, 0.08), -rng.uniform(0.15, 0.38)]) * length
        return np.asarray(offset.round().astype(int))
    angle = rng.uniform(0, 2 * math.pi)
    way = np.array([math.cos(angle), math.sin(angle)])
    outside = np.pad(first < 0.5, TILE, constant_values=True).astype(np.uint8)
    distances = cv2.distanceTransform(outside, cv2.DIST_L2, 3)
    points = np.argwhere(second > 0.5)[::7] + TILE
    gap = length * rng.uniform(0.12, 0.4) if name == Relation.APART else 0
    for step in range(TILE, 0, -2):
        if distances[tuple((points + (step * way[::-1]).astype(int)).T)].min() <= gap:
            break
    overlap = 0 if gap else length * rng.uniform(0, 0.12)
    return np.asarray(((step - overlap) * way).astype(int))
