"""A hand and forearm: rounded bones melted into one skin, which bends with them.

The hand's own axes start in the middle of the palm: x towards the fingertips, y towards the thumb
of a right hand, z out of the back.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise, product

import numpy as np

from scorer.synth.maths import UP, Array, Rng, chance, heading, linear, pick, smoothstep, turn
from scorer.synth.mesh import Clustering, Mesh, SceneObject, Skin
from scorer.vision.geometry import unit

CELL = 0.17
MELT = 0.11  # how far one bone's flesh runs into the next
WRIST = np.array([-2.0, 0, 0])
STUMP, ARM_LENGTH = -4.2, 20  # only this much of the arm is modelled, and then drawn out
CUFF = 0.3  # as a share of the stump
CURL_STEPS = 16
SKINS = [(240, 200, 180), (232, 180, 155), (222, 160, 135), (200, 150, 115), (165, 115, 85), (110, 75, 55)]


@dataclass(frozen=True)
class Digit:
    root: tuple[float, float, float]
    splay: float
    lengths: tuple[float, float, float]
    radius: float
    bends: tuple[float, float, float] = (1.15, 1.45, 0.85)  # of its joints, in a fist
    twist: float = 0

    @property
    def joints(self) -> Array:
        return np.asarray(self.root + np.cumsum([0, *self.lengths])[:, None] * heading(self.splay))

    @property
    def hinge(self) -> Array:
        return np.asarray(turn(heading(self.splay), self.twist) @ heading(self.splay + np.pi / 2))


DIGITS = (
    Digit((-1.2, 0.7, -0.2), 0.95, (1.5, 1.2, 0.85), 0.48, (0.7, 0.6, 0.7), -0.9),
    Digit((1.45, 1.15, 0), 0.2, (1.6, 0.95, 0.65), 0.41),
    Digit((1.6, 0.33, 0.05), 0.03, (1.75, 1.05, 0.7), 0.42),
    Digit((1.45, -0.47, 0), -0.15, (1.6, 1.0, 0.68), 0.39),
    Digit((1.15, -1.18, -0.05), -0.36, (1.3, 0.75, 0.6), 0.35),
)


def _bone(points: Array, start: Array, end: Array, radii: tuple[float, float]) -> Array:
    along = np.clip((points - start) @ (end - start) / ((end - start) ** 2).sum(), 0, 1)
    radius = radii[0] + along * (radii[1] - radii[0])
    return np.asarray(np.linalg.norm(points - start - along[:, None] * (end - start), axis=1) - radius)


def _distances(points: Array) -> Array:
    """From each point to the arm, the palm, and the three bones of each digit."""
    arm = _bone(points * [1, 0.72, 1], WRIST, WRIST * 3, (0.66, 0.9))
    rays = [
        _bone(points, WRIST * 0.75 + np.multiply(digit.root, [0, 0.45, 1]), digit.joints[0], (0.55, 0.41))
        for digit in DIGITS[1:]
    ]
    parts = [arm, -np.log(np.exp(-np.array(rays) / MELT).sum(0)) * MELT + 0.03]
    for digit in DIGITS:
        radii = digit.radius * np.array([1.4 if digit.twist else 1, 0.92, 0.82, 0.76])
        for k, (start, end) in enumerate(pairwise(digit.joints)):
            parts.append(_bone(points, start, end, (radii[k], radii[k + 1])))
    return np.stack(parts, axis=1)


def _flesh(points: Array) -> Array:
    distances = _distances(points)
    digits = distances[:, 2:].reshape(len(points), len(DIGITS), 3).min(2)
    melted = -np.log(np.exp(-np.c_[distances[:, :2], digits] / MELT).sum(1)) * MELT
    return np.asarray(np.maximum(melted, STUMP - points[:, 0]))


def _skin() -> tuple[Array, Array, Array]:
    """Vertices, faces and normals of the surface where `_flesh` is zero, by surface nets."""
    axes = np.arange(STUMP - 0.3, 5.8, CELL), np.arange(-3, 4.5, CELL), np.arange(-1.3, 1.3, CELL)
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1)
    inside = _flesh(grid.reshape(-1, 3)).reshape(grid.shape[:3]) < 0
    quads = []
    for axis in range(3):
        across, up = np.eye(3, dtype=int)[[(axis + 1) % 3, (axis + 2) % 3]]
        edges = np.argwhere(inside != np.roll(inside, -1, axis))
        ring = edges[:, None] - np.array([across + up, up, 0 * up, across])
        quads.append(np.where(inside[tuple(edges.T)][:, None, None], ring, ring[:, ::-1]))
    cells, corners = np.unique(np.concatenate(quads).reshape(-1, 3), axis=0, return_inverse=True)
    vertices = grid[tuple(cells.T)] + CELL / 2
    for _ in range(3):
        slopes = [_flesh(vertices + step) - _flesh(vertices - step) for step in np.eye(3) * 0.04]
        normals = unit(np.stack(slopes, axis=1))
        vertices = vertices - normals * _flesh(vertices)[:, None]
    return vertices, corners.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3), normals


def _markings(vertices: Array, normals: Array) -> Array:
    """Nails, knuckles and the lines of the palm, as factors on the colour of the skin."""

    def near(centre: Array, radius: float) -> Array:
        return smoothstep(radius, radius / 2, np.linalg.norm(vertices - centre, axis=1))[:, None]

    blotches = np.sin(vertices @ [[2.1, 3.7], [3.3, -1.9], [1.3, 2.9]]).prod(1, keepdims=True)
    colours = 1 + blotches * np.array([0.07, 0.07, 0.02])
    for digit in DIGITS:
        back = np.cross(heading(digit.splay), digit.hinge) * digit.radius
        colours *= 1 + near(digit.joints[3] + back * 0.75, 0.33) * np.array([0.55, 0.35, 0.2])
        for joint, side in product(digit.joints[:3], (1, -1)):
            colours *= 1 - near(joint + side * back, 0.33) * np.array([0.26, 0.28, 0.14])
    x, y, _ = vertices.T
    palm = smoothstep(0, -0.6, normals[:, 2]) * (x > WRIST[0])
    lines = (x - 0.75 - 0.12 * y * y, x - 0.1 - 0.4 * y, np.hypot(x + 0.9, y - 1.3) - 1.25)
    creased = palm * (x < 1.4) * np.exp(-((np.array(lines) / 0.09) ** 2)).max(0)
    return np.asarray(colours * (1 + palm[:, None] * [0.1, 0.02, 0.12]) * (1 - 0.3 * creased[:, None]))


@cache
def _flat_hand() -> tuple[Mesh, Array, Clustering]:
    vertices, faces, normals = _skin()
    distances = _distances(vertices)
    weights = np.exp((distances.min(1, keepdims=True) - distances) / 0.07)
    openness = np.clip(0.45 + 0.55 * _flesh(vertices + normals * 0.5) / 0.45, 0.3, 1)
    mesh = Mesh(vertices, faces, normals, _markings(vertices, normals), openness)
    return mesh, weights / weights.sum(1, keepdims=True), Clustering.of(mesh, 0.4)


def _hinged(pivot: Array, rotation: Array) -> Array:
    motion = np.eye(4)
    motion[:3, :3], motion[:3, 3] = rotation, pivot - rotation @ pivot
    return motion


@dataclass(frozen=True)
class Hand:
    skin: tuple[float, ...] = SKINS[1]
    sleeve: tuple[float, ...] | None = (70, 100, 140)
    size: float = 0.95  # 1 is an adult's, 0.7 a child's
    left: bool = False
    spread: float = 0.35  # 0 with the fingers together, 1 with them wide apart
    pointing: bool = False

    @classmethod
    def sample(cls, rng: Rng) -> Hand:
        return cls(
            skin=tuple(pick(rng, SKINS) * rng.uniform(0.95, 1.04, 3)),
            sleeve=tuple(rng.uniform(20, 230, 3)) if chance(rng, 0.5) else None,
            size=rng.uniform(0.68, 1.05),
            left=chance(rng, 0.25),
            spread=rng.random(),
        )

    def at(self, position: Array, facing: float, curl: float, roll: float = 0) -> SceneObject:
        """`curl` runs from 0, flat, to 1, a fist. `roll` is 0 with the palm down and π with it up."""
        mesh = _posed(self, round(curl * CURL_STEPS) / CURL_STEPS, round(float(np.cos(roll)), 1))
        rotation = turn(UP, facing) @ turn(heading(0), -roll if self.left else roll)
        return SceneObject(mesh, Skin(), rotation, position)


@lru_cache(maxsize=128)
def _posed(hand: Hand, curl: float, upright: float) -> Mesh:
    flat, weights, clustering = _flat_hand()
    # The arm rises from the wrist, whichever way the palm is turned.
    motions = [_hinged(WRIST, turn([0, 0.2, 0], upright)), np.eye(4)]
    for digit in DIGITS:
        motion = _hinged(digit.joints[0], turn(UP, -digit.splay * (1 - hand.spread * (1 - curl)) * 0.5))
        own_curl = 0.1 if hand.pointing and digit is DIGITS[1] else curl
        for joint, bend in zip(digit.joints, digit.bends, strict=False):
            motion = motion @ _hinged(joint, turn(digit.hinge, bend * own_curl))
            motions.append(motion)
    blended = (weights @ np.array(motions)[:, :3].reshape(-1, 12)).reshape(-1, 3, 4)

    arm = np.clip((WRIST[0] - 0.7 - flat.vertices[:, 0]) / (WRIST[0] - 0.7 - STUMP), 0, 1)
    sleeved = (arm[:, None] > CUFF) * (hand.sleeve is not None)
    vertices = flat.vertices * (
        1 + (0.5 * smoothstep(2 * CUFF, 1, arm)[:, None] + 0.25 * sleeved) * [0, 1, 1]
    )
    vertices[:, 0] -= ARM_LENGTH * np.maximum(arm - 2 * CUFF, 0) / (1 - 2 * CUFF)
    colours = flat.colours * linear(hand.skin) * (1 - sleeved) + sleeved * linear(hand.sleeve or hand.skin)
    mirror = np.array([1, -1 if hand.left else 1, 1])
    return replace(
        flat,
        vertices=(np.einsum("vij,vj->vi", blended[..., :3], vertices) + blended[..., 3]) * mirror * hand.size,
        normals=unit(np.einsum("vij,vj->vi", blended[..., :3], flat.normals)) * mirror,
        faces=flat.faces[:, ::-1] if hand.left else flat.faces,
        colours=colours,
    ).with_coarser(replace(clustering, faces=clustering.faces[:, ::-1]) if hand.left else clustering)
