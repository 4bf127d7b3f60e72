"""Directions round the table, in degrees from the middle of the picture: 0 is right, and 90 is near."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from scorer.seats.settings import ORIGIN
from scorer.vision.geometry import TYPICAL_FOCAL, Array, Normal, unit


def degrees_apart(first: ArrayLike, second: ArrayLike) -> Array:
    return np.asarray(np.abs((np.subtract(first, second) + 180) % 360 - 180))


def mean_bearing(bearings: Sequence[float] | Array, weights: ArrayLike = 1) -> float:
    return float(np.degrees(np.angle((np.exp(1j * np.radians(bearings)) * np.asarray(weights)).sum())))


def bearing_of(places: Array) -> Array:
    return np.asarray(np.degrees(np.arctan2(places[..., 1], places[..., 0])))


class TablePlane:
    """Undoes the perspective, so that seats are as many degrees apart as they really are.

    A place is in pig lengths, from the point of the table in the middle of the picture.
    """

    def __init__(self, shape: tuple[int, ...], normal: Normal, landing: Array, pig_length: float) -> None:
        """`landing` is the point of the picture at which pigs of this length lie."""
        self._normal, self._focal = normal, TYPICAL_FOCAL * max(shape)
        self._centre = np.array(shape[::-1]) / 2
        right = unit([1, 0, 0] - normal[0] * normal)
        self._axes = np.array([right, np.cross(right, normal)]).T
        self._camera_height = self._focal / pig_length / float(self._rays(landing)[2])
        self._middle = self._rays(self._centre) @ self._axes * self._camera_height
        self._landing = self.places(landing, 0)

    def places(self, points: ArrayLike, height: float) -> Array:
        """The places below whatever shows at these points, so many pig lengths above the table."""
        drop = max(self._camera_height - height, self._camera_height / 2)
        return np.asarray(self._rays(points) @ self._axes * drop - self._middle)

    def bearings_through(self, points: ArrayLike, height: float) -> Array:
        """The bearing of whoever sits on the line from the pigs through each of these points."""
        start, steps = self._landing, self.places(points, height) - self._landing
        ways = unit(steps)
        ahead = ways @ start
        to_seat = np.sqrt(np.maximum(ahead**2 - start @ start + ORIGIN.seat_lengths**2, 0)) - ahead
        return bearing_of(start + ways * np.maximum(to_seat, np.linalg.norm(steps, axis=-1))[..., None])

    def _rays(self, points: ArrayLike) -> Array:
        """From the camera to the table, for a camera at a height of 1."""
        flat = (np.asarray(points) - self._centre) / self._focal
        rays = np.concatenate([flat, np.ones_like(flat[..., :1])], axis=-1)
        return np.asarray(rays / np.maximum(-rays @ self._normal, ORIGIN.lowest_view)[..., None])
