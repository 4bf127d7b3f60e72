"""Batches for each network, drawn at random from labelled pictures. Nothing is ever mirrored."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scorer.dataset.folder import clipped
from scorer.dataset.labels import Label
from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.synth.cutouts import cutout_layer
from scorer.synth.maths import log_uniform
from scorer.synth.render.prints import Artwork, card_face, drawn_pig
from scorer.training.data.augmentation import augment
from scorer.training.losses import Target
from scorer.vision.geometry import Lens
from scorer.vision.inputs import PADDING, contact_crop_box, crop, resize, spin
from scorer.vision.photo import open_photo

PIG_LENGTHS = 20, 150  # in the detector's input
MOST_ZOOM = 2.0
MOST_STRETCH = 1.3
LEAST_IN_VIEW = 0.3  # share of a box that must be in a panel for it to count as a pig
PANELS_ACROSS = {1: 0.3, 2: 0.5, 3: 0.2}  # with the chance of each
PIECE_SHARE, SCENERY_SHARE = 0.03, 0.1  # of crops from pictures with pigs
CARD_SHARE, CARD_SIDE = 0.14, 256  # of all crops; pixels
REAL_ON_CARD_SHARE = 0.25  # or the reader would learn to reject the card, and not the drawing
PAIR_SHARE = 0.2  # of crops from pictures of two pigs that lie close
BOX_JITTER = 0.03  # of its length
BLOB_CELLS, BLOB_REACH = 5, 3  # cells across a box, and from its middle to its surroundings
SMALLEST_READ = 26  # pixels a pig


@dataclass(frozen=True)
class Scene:
    path: Path
    label: Label


@dataclass(frozen=True)
class Mixture:
    """Groups of scenes, each drawn from in proportion to its weight."""

    groups: Sequence[tuple[Sequence[Scene], float]]

    def draw(self, rng: Generator) -> tuple[Image, Label]:
        weights = np.array([weight for _, weight in self.groups])
        group, _ = self.groups[rng.choice(len(weights), p=weights / weights.sum())]
        scene = group[int(rng.integers(len(group)))]
        return open_photo(scene.path), scene.label


def detector_sample(scenes: Mixture, rng: Generator, side: int) -> tuple[Image, list[Box]]:
    """Make a mosaic of views. Small panels put many small pigs in one picture, which saves time."""
    across = int(rng.choice(list(PANELS_ACROSS), p=list(PANELS_ACROSS.values())))
    picture, boxes = np.empty((side, side, 3), np.uint8), []
    for (left, right), (top, bottom) in product(_cuts(rng, side, across), _cuts(rng, side, across)):
        picture[top:bottom, left:right], found = _panel(scenes, rng, right - left, bottom - top)
        boxes += [box.shifted(left, top) for box in found]
    return picture, boxes


def _cuts(rng: Generator, side: int, count: int) -> list[tuple[int, int]]:
    inner = (np.arange(1, count) + rng.uniform(-0.2, 0.2, count - 1)) * side / count
    return list(pairwise([0, *inner.astype(int).tolist(), side]))


def _panel(scenes: Mixture, rng: Generator, width: int, height: int) -> tuple[Image, list[Box]]:
    image, label = scenes.draw(rng)
    # Editions differ in their proportions.
    stretch = log_uniform(rng, 1 / MOST_STRETCH, MOST_STRETCH)
    image = cv2.resize(image, None, fx=stretch, fy=1)
    boxes = [pig.box._replace(x1=pig.box.x1 * stretch, x2=pig.box.x2 * stretch) for pig in label.pigs]
    for _ in range(rng.choice(4, p=[0.55, 0.15, 0.15, 0.15])):
        boxes = [Box(image.shape[0] - box.y2, box.x1, image.shape[0] - box.y1, box.x2) for box in boxes]
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
    length = log_uniform(
        rng, PIG_LENGTHS[0], max(PIG_LENGTHS[0], min(PIG_LENGTHS[1], 0.7 * width, 0.7 * height))
    )
    panel_size, size = np.array([width, height]), np.array(image.shape[1::-1])
    if boxes:
        chosen = boxes[rng.integers(len(boxes))]
        filling = (panel_size / size).max()
        scale = min(length / chosen.length, MOST_ZOOM)
        if rng.random() < 0.7:  # mostly without padding, even if the pigs are then larger
            scale = max(scale, min(filling, PIG_LENGTHS[1] / chosen.length))
        aim = (
            np.mean([box.centre for box in boxes], axis=0) if rng.random() < 0.4 else np.array(chosen.centre)
        )
    else:
        scale, aim = (panel_size / size).max() * log_uniform(rng, 1, 3), rng.random(2) * size
    slack = panel_size - size * scale
    wanted = panel_size * rng.uniform(0.2, 0.8, 2) - aim * scale
    across, down = wanted.clip(np.minimum(slack, 0), np.maximum(slack, 0)).round()
    shift = np.array([[1, 0, across], [0, 1, down]])
    panel = cv2.warpAffine(resize(image, scale), shift, (width, height), borderValue=PADDING)
    seen = []
    for box in boxes:
        inside = clipped(clipped(box, *size).scaled(scale).shifted(across, down), width, height)
        if inside.area > LEAST_IN_VIEW * box.area * scale**2:
            seen.append(inside)
    return augment(panel, rng, seen[0].length if seen else length), seen


def reader_sample(scenes: Mixture, rng: Generator, side: int, margin: float) -> tuple[Image, Target]:
    image, label = scenes.draw(rng)
    turn = rng.uniform(-math.pi, math.pi) if rng.random() < 0.15 else rng.normal(0, 0.15)
    pair = (
        contact_crop_box(*(pig.box for pig in label.pigs))
        if len(label.pigs) == 2 and label.relation
        else None
    )
    if rng.random() < CARD_SHARE:
        real = rng.random() < REAL_ON_CARD_SHARE
        (image, box), target = on_a_card(image, _real_pig if real else drawn_pig, rng), Target(pig=real)
    elif not label.pigs or rng.random() < SCENERY_SHARE:
        box, target = hard_negative(image, label, rng), Target(pig=False)
    elif rng.random() < PIECE_SHARE:
        box, target = _piece(label.pigs[rng.integers(len(label.pigs))].box, rng), Target(pig=False)
    elif pair and rng.random() < PAIR_SHARE:
        box, target = jittered(pair, rng), Target(pig=None, relation=label.relation)
    else:
        pig = label.pigs[rng.integers(len(label.pigs))]
        box = jittered(clipped(pig.box, image.shape[1], image.shape[0]), rng)
        rotation = None
        if pig.rotation and label.focal:
            lens = Lens(image.shape[1], image.shape[0], label.focal)
            rotation = spin(turn) @ lens.facing(box).T @ np.array(pig.rotation)
        relation = label.relation or (Relation.APART if len(label.pigs) == 1 else None)
        target = Target(pose=pig.pose, relation=relation, rotation=rotation)
    # The augmentations belong at the size at which a camera would have seen the pig.
    length = min(box.length, side / margin, log_uniform(rng, SMALLEST_READ, 300))
    small = augment(crop(image, box, max(8, round(length * margin)), margin, turn), rng, length)
    return cv2.resize(small, (side, side), interpolation=cv2.INTER_LINEAR), target


def _real_pig(rng: Generator, style: int) -> Image:
    layer, _ = cutout_layer(rng, np.random.default_rng(style))
    alpha = layer[..., 3:].clip(1e-3, 1)
    return np.dstack([layer[..., :3] / alpha, 255 * alpha]).clip(0, 255).astype(np.uint8)


def on_a_card(table: Image, artwork: Artwork, rng: Generator) -> tuple[Image, Box]:
    """A card with pigs on it, seen at a slant on this picture, and the box of one of them."""
    face, boxes = card_face(rng, int(rng.integers(1, 3)), int(rng.integers(1, 3)), artwork)
    box, size = boxes[rng.integers(len(boxes))], (CARD_SIDE, CARD_SIDE)
    angle = rng.uniform(-math.pi, math.pi) if rng.random() < 0.5 else rng.normal(0, 0.2)
    linear = np.diag([1, rng.uniform(0.55, 1)]) @ spin(angle)[:2, :2]
    placing = np.column_stack([linear, CARD_SIDE / 2 - linear @ box.centre])
    picture = cv2.warpAffine(face, placing, size, cv2.resize(table, size), borderMode=cv2.BORDER_TRANSPARENT)
    half = np.linalg.norm(linear * [box.x2 - box.x1, box.y2 - box.y1], axis=1) / 2  # of an ellipse in the box
    return picture, jittered(Box(*(CARD_SIDE / 2 + np.r_[-half, half]).tolist()), rng)


def jittered(box: Box, rng: Generator) -> Box:
    return Box(*(np.array(box) + rng.normal(0, BOX_JITTER * box.length, 4)).tolist())


def hard_negative(image: Image, label: Label, rng: Generator) -> Box:
    """Pick a box that the detector might give by mistake: a blob such as a snack or a printed flower."""
    if label.pigs:
        length = label.pigs[0].box.length * log_uniform(rng, 0.5, 1.3)
    else:
        length = min(image.shape[:2]) * log_uniform(rng, 0.1, 0.5)
    cell = max(length / BLOB_CELLS, 1)
    cells = cv2.blur(resize(image, 1 / cell), (3, 3)).astype(np.float32)
    # A blob differs from what lies on each side of it, and an edge does not.
    sides = [step for step in product((-BLOB_REACH, 0, BLOB_REACH), repeat=2) if any(step)]
    differences = [np.abs(cells - np.roll(cells, step, (0, 1))).sum(axis=2) for step in sides]
    contrast = np.zeros(cells.shape[:2])
    inner = (slice(BLOB_CELLS // 2, -(BLOB_CELLS // 2)),) * 2
    contrast[inner] = ((np.min(differences, axis=0) + 1) * rng.uniform(0.6, 1, contrast.shape))[inner]
    places = (np.indices(contrast.shape)[::-1].transpose(1, 2, 0) + 0.5) * cell
    for pig in label.pigs:
        near = pig.box.padded(0.4 * length)
        contrast[((places > near[:2]) & (places < near[2:])).all(axis=2)] = 0
    if label.pigs and not contrast.any():  # the pigs fill the picture
        return _piece(label.pigs[0].box, rng)
    x, y = places.reshape(-1, 2)[contrast.argmax()].tolist()
    return jittered(Box(x, y, x, y).padded(length / 2), rng)


def _piece(whole: Box, rng: Generator) -> Box:
    return whole.square(0.35).shifted(*(rng.uniform(-0.3, 0.3, 2) * whole.length).tolist())
