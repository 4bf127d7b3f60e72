"""Fitting the 3D pig to a box and a rotation, to measure the gap between two pigs in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.pixels import Box
from scorer.vision.geometry import PIG_MM, Array, Lens, Normal, nearest_rotation, unit

FITTING_ROUNDS = 3
NEAREST = 1.5  # pig lengths from the lens
LOWEST_VIEW = 0.2  # sine of the camera's elevation; lower views say little about depth


@dataclass(frozen=True)
class Shape:
    """The 3D pig, in its own axes: x forward, y left, z up."""

    up_at_rest: Array  # the table's normal, a row for each Pose
    surface: Array  # points spread over it


@dataclass(frozen=True)
class Placed:
    """A pig in camera axes, in pig lengths."""

    centre: Array
    surface: Array  # points, from the centre
    misfit: float  # how far its outline's proportions are from the box's: 0.1 is about a tenth


def levelled(rotation: Array, implied: Normal, normal: Normal) -> Array:
    """Tip a pig whose pose implies one normal so that it rests on a table with the other."""
    tip = np.eye(3) + np.outer(normal, implied) - np.outer(implied, normal)
    return nearest_rotation(tip @ rotation)


def place(surface: Array, rotation: Array, box: Box, lens: Lens) -> Placed:
    """Move the turned pig until its outline fills the box."""
    points = np.asfortranarray(surface @ rotation.T)  # in which the extremes are found far faster
    wanted = (np.reshape(box, (2, 2)) - [lens.width / 2, lens.height / 2]) / lens.focal
    wanted_size = np.maximum(wanted[1] - wanted[0], 1e-6)
    aim, depth = wanted.mean(axis=0), max(1 / wanted_size.max(), NEAREST)
    for _ in range(FITTING_ROUNDS):
        flat = _projected(points + depth * np.append(aim, 1))
        low, high = flat.min(axis=0), flat.max(axis=0)
        excess = np.log((high - low) / wanted_size)
        aim = aim + wanted.mean(axis=0) - (low + high) / 2
        depth = max(depth * np.exp(excess.mean()), NEAREST)
    return Placed(depth * np.append(aim, 1), points, float(abs(excess[0] - excess[1])))


def measure_gap(pigs: Sequence[Placed], normal: Normal) -> float:
    """Measure the gap between two placed pigs, in millimetres.

    A box gives a pig's direction well and its distance badly, so the difference between the two
    distances is chosen to put both pigs on the table.
    """
    rays = unit(np.array([pig.centre for pig in pigs]))
    distance = np.mean([np.linalg.norm(pig.centre) for pig in pigs])
    heights = [-(pig.surface @ normal).min() for pig in pigs]
    steepness = min(normal @ (rays[0] + rays[1]), -2 * LOWEST_VIEW)
    further = (heights[0] - heights[1] - distance * normal @ (rays[0] - rays[1])) / steepness
    first = pigs[0].surface + (distance + further) * rays[0]
    second = pigs[1].surface + (distance - further) * rays[1]
    return PIG_MM * _closest(first, second)


def _projected(points: Array) -> Array:
    return points[:, :2] / points[:, 2:]


def _closest(first: Array, second: Array) -> float:
    squares = first @ (-2 * second.T)
    squares += (second**2).sum(axis=1)
    return float(np.sqrt(max((squares.min(axis=1) + (first**2).sum(axis=1)).min(), 0)))
