"""Two pigs at rest round the origin: apart by a chosen gap, touching, or stacked."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.synth.maths import UP, Array, Rng, any_angle, chance, heading, pick, turn
from scorer.synth.mesh import SceneObject
from scorer.synth.pig import FOLDER, Edition
from scorer.vision.geometry import PIG_MM, unit

CONTACTS = FOLDER / "contacts.npz"  # settled by physics: see scripts/assets/contacts.py
CLOSE_ENOUGH = 0.002
WOBBLE = 0.015  # radians: no two mouldings stand quite alike
LEANING_SHARE = 0.5  # of touching pairs
POSED_SHARE = 0.3  # of stacks


@dataclass(frozen=True)
class Layout:
    pigs: tuple[SceneObject, ...]
    poses: tuple[Pose | None, ...]  # None for a pig that is held, or held up by the other
    relation: Relation | None = None
    gap_mm: float | None = None

    def moved(self, step: Array) -> Layout:
        return Layout(tuple(pig.moved(step) for pig in self.pigs), self.poses, self.relation, self.gap_mm)


def _resting(
    rng: Rng, edition: Edition, which: int, weights: Mapping[Pose, float]
) -> tuple[SceneObject, Pose]:
    pose = pick(rng, list(weights), list(weights.values()))
    rotation = turn(rng.normal(0, WOBBLE, 3)) @ edition.resting(which, pose, any_angle(rng)).rotation
    return edition.on_table(which, rotation), pose


def approach(
    edition: Edition, still: SceneObject, moving: SceneObject, way: Array, gap: float
) -> SceneObject | None:
    """Slide a pig along `way` until it is `gap` from the other, or None if it passes by."""
    for _ in range(25):
        spare = edition.shape.gap(still, moving) - gap
        if abs(spare) < CLOSE_ENOUGH:
            return moving
        moving = moving.moved(way * spare)
    return None


def _centred(
    pigs: tuple[SceneObject, SceneObject], poses: tuple[Pose | None, ...], relation: Relation, gap: float
) -> Layout:
    middle = (pigs[0].position + pigs[1].position) / 2
    return Layout(pigs, poses, relation, gap * PIG_MM).moved(-middle * [1, 1, 0])


def alone(rng: Rng, edition: Edition, weights: Mapping[Pose, float]) -> Layout:
    pig, pose = _resting(rng, edition, 0, weights)
    return Layout((pig,), (pose,))


def side_by_side(rng: Rng, edition: Edition, weights: Mapping[Pose, float], gap_mm: float) -> Layout:
    """Each lies in a pose of its own. With no gap they touch."""
    (first, first_pose), (second, second_pose) = (_resting(rng, edition, which, weights) for which in (0, 1))
    gap = gap_mm / PIG_MM
    while True:
        way = heading(any_angle(rng))
        if placed := approach(edition, first, second.moved(-way * (gap + 1.1)), way, gap):
            relation = Relation.APART if gap_mm else Relation.TOUCHING
            return _centred((first, placed), (first_pose, second_pose), relation, gap)


@cache
def _settled(relation: Relation) -> Array:
    with np.load(CONTACTS) as arrays:
        return np.asarray(arrays[relation.value], float)


def piled(rng: Rng, edition: Edition, relation: Relation) -> Layout:
    """One leans on the other or lies on top of it, as physics left them, fitted to this edition's shape."""
    while True:
        placings = turn(UP, any_angle(rng)) @ rng.choice(_settled(relation))
        lower, upper = (edition.on_table(which, placings[which, :, :3]) for which in (0, 1))
        offset = placings[1, :, 3] - placings[0, :, 3]
        away = UP if relation is Relation.STACKED else unit(offset * [1, 1, 0])
        start = upper.moved(offset * [1, 1, 0] + away * (0.8 if relation is Relation.STACKED else 0.15))
        placed = approach(edition, lower, start, -away, 0)
        if placed and (relation is Relation.TOUCHING or placed.position[2] > upper.position[2] + 0.05):
            return _centred((lower, placed), (None, None), relation, 0)


def posed_piggyback(rng: Rng, edition: Edition) -> Layout:
    """One pig stands on the other's back, as people pose it for a photo. No throw would end so."""
    while True:
        facing = any_angle(rng)
        askew = rng.normal(0, 0.25) if chance(rng, 0.75) else any_angle(rng)
        lower = edition.resting(0, Pose.TROTTER, facing)
        upright = turn(rng.normal(0, 0.1, 3)) @ edition.resting(1, Pose.TROTTER, facing + askew).rotation
        upper = edition.on_table(1, upright)
        start = upper.moved(heading(facing) * rng.normal(-0.05, 0.1) + UP)
        placed = approach(edition, lower, start, -UP, 0)
        if placed and placed.position[2] > upper.position[2] + 0.15:
            return _centred((lower, placed), (None, None), Relation.STACKED, 0)


def stacked(rng: Rng, edition: Edition) -> Layout:
    return (
        posed_piggyback(rng, edition) if chance(rng, POSED_SHARE) else piled(rng, edition, Relation.STACKED)
    )


def touching(rng: Rng, edition: Edition, weights: Mapping[Pose, float]) -> Layout:
    if chance(rng, LEANING_SHARE):
        return piled(rng, edition, Relation.TOUCHING)
    return side_by_side(rng, edition, weights, 0)
