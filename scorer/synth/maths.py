"""Small vector and sampling helpers."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from scorer.vision.geometry import unit

Array: TypeAlias = NDArray[Any]
Rng: TypeAlias = np.random.Generator
T = TypeVar("T")

GAMMA = 2.2
UP = np.array([0.0, 0.0, 1.0])


def turn(axis: ArrayLike, angle: float = 1.0) -> Array:
    """The rotation about `axis` by `angle` times its length."""
    return np.asarray(cv2.Rodrigues(np.asarray(axis, float) * angle)[0])


def levelling(up: Array) -> Array:
    """The smallest rotation that points `up` at the ceiling."""
    return turn(unit(np.cross(up, UP)), math.acos(np.clip(up[2], -1, 1)))


def heading(angle: float) -> Array:
    return np.array([math.cos(angle), math.sin(angle), 0.0])


def smoothstep(low: float, high: float, value: ArrayLike) -> Array:
    share = np.clip((np.asarray(value) - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def linear(rgb: ArrayLike) -> Array:
    """An everyday 8-bit red, green, blue triple as the renderer's colour."""
    return np.asarray((np.asarray(rgb)[..., ::-1] / 255) ** GAMMA)


def chance(rng: Rng, probability: float) -> bool:
    return rng.random() < probability


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def any_angle(rng: Rng) -> float:
    return rng.uniform(0, math.tau)


def any_rotation(rng: Rng) -> Array:
    axes = np.linalg.svd(rng.normal(size=(3, 3)))
    rotation = axes.U @ axes.Vh
    return np.asarray(rotation * np.linalg.det(rotation))


def pick(rng: Rng, choices: Sequence[T], weights: Sequence[float] | None = None) -> T:
    shares = None if weights is None else np.array(weights) / sum(weights)
    return choices[rng.choice(len(choices), p=shares)]
