"""What else lies on a kitchen table: the case, pencils, the score pad, dice, snacks and pink things."""

import math
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from scorer.synth.maths import (
    UP,
    Array,
    Rng,
    any_angle,
    any_rotation,
    chance,
    linear,
    log_uniform,
    pick,
    turn,
)
from scorer.synth.mesh import Finish, Mesh, SceneObject
from scorer.synth.pig import sample_skin
from scorer.synth.render.prints import CELL, TILE, card_face, drawn_pig, lifelike_pig
from scorer.synth.render.surfaces import dye, pink, word
from scorer.vision.geometry import unit

WHITE = np.ones(3)
SNACKS = [(225, 180, 115), (95, 55, 35), (240, 225, 190), (205, 150, 105), (150, 180, 80), (220, 60, 50)]


def _lathe(heights: Array, radii: Array, sides: int) -> tuple[Array, Array]:
    """A profile, from the bottom up, turned about z."""
    angles = np.linspace(0, math.tau, sides, endpoint=False)
    rings = (
        np.outer(radii, np.cos(angles)),
        np.outer(radii, np.sin(angles)),
        np.outer(heights, np.ones(sides)),
    )
    index = np.arange(len(heights) * sides).reshape(-1, sides)
    beside = np.roll(index, -1, axis=1)
    faces = np.stack([index[:-1], beside[:-1], beside[1:], index[:-1], beside[1:], index[1:]], axis=-1)
    return np.stack(rings, axis=-1).reshape(-1, 3), faces.reshape(-1, 3)


@cache
def _ball() -> tuple[Array, Array]:
    angles = np.linspace(0, math.pi, 16)
    return _lathe(-np.cos(angles), np.sin(angles), 24)


def _block(size: tuple[float, float, float], rounding: float) -> Mesh:
    """A ball, cut into eighths that are drawn apart."""
    angles = np.radians([0, 1, 30, 60, 89, 91, 120, 150, 179, 180])
    ball, faces = _lathe(-np.cos(angles), np.sin(angles), 24)
    normals = ball @ turn(UP, math.pi / 24).T
    vertices = normals * rounding + np.sign(normals.round(6)) * (np.array(size) / 2 - rounding)
    return Mesh(vertices, faces, normals, np.ones_like(ball), np.ones(len(ball)))


def _laid(mesh: Mesh, finish: Finish, rng: Rng) -> SceneObject:
    return SceneObject(mesh, finish, turn(UP, any_angle(rng)), -UP * mesh.vertices[:, 2].min())


def case(rng: Rng) -> SceneObject:
    colour = pick(rng, [np.array([35.0, 30, 30]), np.array([110.0, 50, 30]), dye(rng)])
    lid = np.full((160, 320, 3), colour, np.uint8)
    ink = pick(rng, [pink(rng), np.array([90, 200, 240])]).tolist()
    cv2.rectangle(lid, (14, 14), (305, 145), ink, 2, cv2.LINE_AA)
    cv2.putText(lid, "PIGS", (75, 105), cv2.FONT_HERSHEY_TRIPLEX, 2.2, ink, 4, cv2.LINE_AA)
    finish = Finish(linear(colour[::-1]), gloss=0.25, shine=30, label=lid)
    return _laid(_block((rng.uniform(4, 5), rng.uniform(2, 2.6), 0.9), 0.22), finish, rng)


def pad(rng: Rng) -> SceneObject:
    paper = np.full((320, 240, 3), rng.uniform((215, 228, 232), (240, 242, 245)), np.uint8)
    cv2.line(paper, (120, 20), (120, 305), (150, 140, 200), 1, cv2.LINE_AA)
    for top in range(50, 310, 32):
        cv2.line(paper, (12, top), (228, top), (200, 170, 150), 1, cv2.LINE_AA)
        for left in (30, 140):
            if chance(rng, 1.3 - top / 250):
                text = word(rng, 3) if top == 50 else str(rng.integers(60))
                font = cv2.FONT_HERSHEY_SCRIPT_SIMPLEX
                cv2.putText(paper, text, (left, top - 5), font, 0.8, (80, 70, 70), 1, cv2.LINE_AA)
    return _laid(_block((3, 4, 0.14), 0.03), Finish(WHITE * 0.7, gloss=0.02, label=paper), rng)


def card(rng: Rng, columns: int = 2, rows: int = 2, scale: float = 1, lifelike: bool = False) -> SceneObject:
    """A scoring card, on which the printed pigs are about `scale` times as long as real ones."""
    face, _ = card_face(rng, columns, rows, lifelike_pig if lifelike else drawn_pig)
    cell = scale * CELL / (0.8 * TILE)
    return _laid(
        _block((columns * cell, rows * cell, 0.04), 0.01), Finish(WHITE * 0.7, 0.03, label=face), rng
    )


def pencil(rng: Rng) -> SceneObject:
    end, radius = rng.uniform(1.6, 3.4), rng.uniform(0.12, 0.17)
    lead, bare, metal = linear((50, 50, 55)), linear((230, 195, 150)), linear((190, 190, 185))
    paint, rubber = linear(pick(rng, [np.array([240, 190, 40]), dye(rng)])), linear(pink(rng)[::-1])
    lengths = [
        (-end, 0, -end + 0.2, 0.3, lead),
        (-end + 0.2, 0.3, -end + 0.7, 1, bare),
        (-end + 0.7, 1, end - 0.7, 1, paint),
        (end - 0.7, 1.05, end - 0.35, 1.05, metal),
        (end - 0.35, 1, end - 0.04, 1, rubber),
        (end - 0.02, 0.8, end, 0, rubber),
    ]
    heights, widths = np.array([length[:4] for length in lengths]).reshape(-1, 2).T
    sides = 8
    vertices, faces = _lathe(heights, widths * radius + 1e-3, sides)
    colours = np.repeat([length[4] for length in lengths], 2 * sides, axis=0)
    return _laid(Mesh.smooth(vertices[:, [2, 0, 1]], faces, colours), Finish(gloss=0.25), rng)


def die(rng: Rng) -> SceneObject:
    colour = pick(rng, [np.full(3, 235), pink(rng)])
    face = np.full((48, 48, 3), colour, np.uint8)
    for pip in [(24, 24), (12, 12), (36, 36), (12, 36), (36, 12)][: pick(rng, [1, 3, 5])]:
        cv2.circle(face, pip, 5, (20, 20, 20), -1, cv2.LINE_AA)
    return _laid(_block((0.62, 0.62, 0.62), 0.09), Finish(linear(colour[::-1]), 0.3, label=face), rng)


def eraser(rng: Rng) -> SceneObject:
    size = rng.uniform(0.8, 1.8), rng.uniform(0.5, 0.8), rng.uniform(0.35, 0.6)
    return _laid(_block(size, rng.uniform(0.05, 0.17)), Finish(sample_skin(rng), 0.03), rng)


def dish(rng: Rng) -> SceneObject:
    """A coin, a saucer or a mug."""
    radius, height = pick(rng, [(0.45, 0.08), (2.6, 0.5), (1.5, 3.2)])
    heights = np.array([0, 0.1, 0.95, 1, 1, 0.95, 0.3, 0.25, 0.25]) * height
    radii = np.array([0.8, 0.86, 1, 0.99, 0.93, 0.92, 0.8, 0.7, 0.001]) * radius
    return _laid(
        Mesh.smooth(*_lathe(heights, radii, 40), WHITE), Finish(linear(dye(rng)[::-1]), 0.5, 60), rng
    )


def _lump(rng: Rng, size: Array, knobs: int, knobbly: float, colour: Array) -> SceneObject:
    ball, faces = _ball()
    bulges = np.exp((ball @ unit(rng.normal(size=(knobs, 3))).T - 1) * rng.uniform(5, 22, knobs))
    vertices = ball * (1 + knobbly * bulges.max(1, keepdims=True)) * size
    vertices[:, 1] += rng.normal(0, 0.6) * vertices[:, 0] ** 2
    mottle = 1 + rng.uniform(0, 0.3) * np.sin(ball @ any_rotation(rng) * 7).prod(1, keepdims=True)
    finish = Finish(colour, log_uniform(rng, 0.02, 0.5), log_uniform(rng, 6, 80))
    return _laid(Mesh.smooth(vertices, faces, mottle), finish, rng)


def snack(rng: Rng) -> SceneObject:
    """A nut, a sweet, a crisp or popcorn."""
    size = rng.uniform((0.2, 0.16, 0.08), (0.55, 0.35, 0.28))
    return _lump(rng, size, 8, rng.uniform(0, 0.9) ** 2, linear(pick(rng, SNACKS)) * rng.uniform(0.8, 1.1))


def pink_thing(rng: Rng) -> SceneObject:
    """Of a pig's size and colour, and no pig."""
    size = rng.uniform((0.25, 0.16, 0.14), (0.5, 0.28, 0.25))
    return _lump(rng, size, int(rng.integers(2, 9)), rng.uniform(0, 0.8), sample_skin(rng))


PROPS: dict[Callable[[Rng], SceneObject], float] = {
    case: 1,
    pad: 1,
    pencil: 1.5,
    die: 0.6,
    eraser: 0.8,
    dish: 0.6,
    snack: 3,
    pink_thing: 2.5,
}


def sample_prop(rng: Rng) -> SceneObject:
    return pick(rng, list(PROPS), list(PROPS.values()))(rng)


def footprint(thing: SceneObject) -> Array:
    return cv2.convexHull(thing.outline[:, :2].astype("f4"))


def clearance(thing: SceneObject, spot: Array) -> float:
    """How far a spot of the table is from a thing, seen from above; negative under it."""
    return -cv2.pointPolygonTest(footprint(thing), spot[:2].tolist(), True)


def collide(first: SceneObject, second: SceneObject) -> bool:
    """Whether no edge of either footprint parts them. (OpenCV's own test can write past its buffer.)"""
    one, other = footprint(first)[:, 0], footprint(second)[:, 0]
    edges = np.r_[one - np.roll(one, 1, axis=0), other - np.roll(other, 1, axis=0)]
    ours, theirs = ((edges[:, ::-1] * [1, -1]) @ corners.T for corners in (one, other))
    return not ((ours.max(1) < theirs.min(1)) | (theirs.max(1) < ours.min(1))).any()
