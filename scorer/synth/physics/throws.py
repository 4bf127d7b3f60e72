"""Throws from the physics, unrendered: as they fall, or picked and steered to a wanted end."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
from scipy.spatial.transform import Rotation

from scorer.game import Pose, Relation, Roll, Throw
from scorer.game.poses import POSE_FREQUENCY
from scorer.synth.maths import UP, Array, Rng, any_rotation, heading, pick, smoothstep
from scorer.synth.physics import layouts
from scorer.synth.physics.world import FALSE_FACE, RATE, Motion, World
from scorer.synth.pig import Edition
from scorer.vision.geometry import PIG_MM, unit

HEIGHT, SPEED, LIFT, SCATTER, SPIN = (2, 3.2), (15, 24), (0, 10), 2.2, 18  # pig lengths, radians, seconds
UNDECIDABLE_MM = 0.3, 1.0  # gaps that are neither a touch nor a clear miss
CLEAR = 0.75  # pigs whose centres come no closer do not pass through each other
STANDING = {Pose.TROTTER, Pose.SNOUTER, Pose.JOWLER}


@cache
def _world() -> World:
    return World()


def throw_of(motion: Motion) -> Throw:
    return Throw(motion.poses if motion.relation is Relation.APART else None, motion.relation)


def gap_mm(motion: Motion) -> float:
    """Between the pigs at rest, as they are drawn."""
    edition = Edition.classic()
    first, second = (edition.pig(k, motion.rotations[-1, k], motion.positions[-1, k]) for k in (0, 1))
    return edition.shape.gap(first, second) * PIG_MM


def _is_clear(motion: Motion) -> bool:
    """Whether the physics and the picture agree on how the pigs lie."""
    if not motion.settled:
        return False
    if motion.relation is Relation.APART:
        return motion.lean < FALSE_FACE and gap_mm(motion) > UNDECIDABLE_MM[1]
    return gap_mm(motion) < UNDECIDABLE_MM[0]


def toss(rng: Rng) -> Motion:
    """Both pigs leave a hand above the origin, towards +x."""
    sideways = np.array([[0, 1, 0], [0, -1, 0]])
    while True:
        swing = heading(0) * rng.uniform(*SPEED) + UP * rng.uniform(*LIFT)
        motion = _world().release(
            np.array([any_rotation(rng), any_rotation(rng)]),
            sideways * rng.uniform(0.52, 0.7) + UP * rng.uniform(*HEIGHT),
            swing + sideways * 2 + rng.normal(0, SCATTER, (2, 3)),
            rng.normal(0, SPIN, (2, 3)),
        )
        if _is_clear(motion):
            return motion


def tosses(seed: int) -> Iterator[Motion]:
    rng = np.random.default_rng(seed)
    while True:
        yield toss(rng)


def toss_until(rng: Rng, wanted: Callable[[Motion], bool]) -> Motion:
    while not wanted(motion := toss(rng)):
        pass
    return motion


def toss_apart(rng: Rng) -> Motion:
    return toss_until(rng, lambda motion: motion.relation is Relation.APART)


def toss_roll(rng: Rng, roll: Roll) -> Motion:
    if roll is Roll.OINKER:
        return toss_to_gap(rng, 0)
    if roll is Roll.PIGGYBACK:
        return _toss_to_stack(rng)
    pairs = [pair for pair in product(Pose, Pose) if Throw(pair).roll is roll]
    return toss_poses(rng, pick(rng, pairs, [POSE_FREQUENCY[a] * POSE_FREQUENCY[b] for a, b in pairs]))


def toss_poses(rng: Rng, poses: tuple[Pose, Pose]) -> Motion:
    """Each pig's flight is taken from a throw of its own: a double jowler would take 30,000 throws."""

    def flight(which: int) -> Motion:
        return toss_until(
            rng, lambda one: one.relation is Relation.APART and one.poses[which] is poses[which]
        )

    first, second = flight(0), flight(1)
    samples = np.arange(max(len(first.positions), len(second.positions)))
    early, late = (np.minimum(samples, len(motion.positions) - 1) for motion in (first, second))
    positions = np.stack([first.positions[early, 0], second.positions[late, 1]], axis=1)
    rotations = np.stack([first.rotations[early, 0], second.rotations[late, 1]], axis=1)
    both = Motion(positions, rotations, Relation.APART, settled=True)
    while _closest(both) < CLEAR or not _is_clear(both):
        both = steered(both, np.array([[0, 0.2, 0], [0, -0.2, 0]]))
    return both


def _closest(motion: Motion) -> float:
    return float(np.linalg.norm(motion.positions[:, 0] - motion.positions[:, 1], axis=1).min())


def _progress(motion: Motion) -> Array:
    """Runs from 0 to 1 while the pigs fly and bounce, when a little steering does not show."""
    return smoothstep(0, min(0.5, motion.rest_time), motion.times)[:, None, None]


def steered(motion: Motion, steps: Array) -> Motion:
    """The same tumbling, with each pig ending a step away."""
    return replace(motion, positions=motion.positions + _progress(motion) * steps)


def toss_to_gap(rng: Rng, wanted_mm: float) -> Motion:
    edition = Edition.classic()
    while True:
        motion = toss_apart(rng)
        first, second = (edition.pig(k, motion.rotations[-1, k], motion.positions[-1, k]) for k in (0, 1))
        way = unit((first.position - second.position) * [1, 1, 0])
        if placed := layouts.approach(edition, first, second, way, wanted_mm / PIG_MM):
            motion = steered(motion, np.array([np.zeros(3), placed.position - second.position]))
            if _closest(motion) > 0.9 * min(CLEAR, math.dist(placed.position, first.position)):
                return replace(motion, relation=Relation.APART if wanted_mm else Relation.TOUCHING)


def _toss_to_stack(rng: Rng) -> Motion:
    """No throw in thousands ends so. This one is bent towards a stack that physics has found stable."""
    motion, stack = toss_apart(rng), layouts.piled(rng, Edition.classic(), Relation.STACKED)
    middle = motion.positions[-1].mean(0) * [1, 1, 0]
    motion = steered(motion, np.array([pig.position + middle for pig in stack.pigs]) - motion.positions[-1])
    missing = np.array([pig.rotation for pig in stack.pigs]) @ motion.rotations[-1].transpose(0, 2, 1)
    turns = (_progress(motion) * Rotation.from_matrix(missing).as_rotvec()).reshape(-1, 3)
    rotations = Rotation.from_rotvec(turns).as_matrix().reshape(-1, 2, 3, 3) @ motion.rotations
    return replace(motion, rotations=rotations, relation=Relation.STACKED)


def topple(rng: Rng, motion: Motion) -> Motion:
    """What follows a throw when the first pig, which was left standing, is jogged and falls over."""
    while True:
        spins = np.array([heading(0) * rng.normal(0, 40), np.zeros(3)])
        fall = _world().release(motion.rotations[-1], motion.positions[-1], np.zeros((2, 3)), spins)
        fell = fall.poses[0] not in STANDING and fall.poses[1] is motion.poses[1]
        if fell and fall.relation is Relation.APART and _is_clear(fall):
            return fall


def sample_at(motion: Motion, time: float) -> int:
    return min(max(round(time * RATE), 0), len(motion.positions) - 1)
