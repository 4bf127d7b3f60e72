"""A pinhole camera. Its axes are x right, y down, z forward; the picture's corner is at (0, 0)."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorer.pixels import Box
from scorer.synth.maths import UP, Array, heading, turn

NEAREST = 0.3


class Window(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    @property
    def box(self) -> Box:
        return Box(self.left, self.top, self.left + self.width, self.top + self.height)


@dataclass(frozen=True, eq=False)
class Camera:
    size: tuple[int, int]  # width, height
    focal: float
    rotation: Array  # from the table's axes to the camera's
    eye: Array

    @classmethod
    def facing_origin(
        cls, size: tuple[int, int], focal: float, pig_px: float, elevation: float, roll: float = 0
    ) -> Camera:
        """Looks along +y, down by `elevation` degrees, from where a pig at the origin is `pig_px` long."""
        down = math.radians(elevation)
        forward = heading(math.pi / 2) * math.cos(down) - UP * math.sin(down)
        right = heading(0)
        rotation = turn(UP, roll) @ np.stack([right, np.cross(forward, right), forward])
        return cls(size, focal, rotation, -forward * focal / pig_px)

    @property
    def normal(self) -> Array:
        """The table's, on the camera's axes."""
        return self.rotation[:, 2]

    @cached_property
    def matrix(self) -> Array:
        """3 × 4, from the table's axes to pixels."""
        width, height = self.size
        lens = np.array([[self.focal, 0, width / 2], [0, self.focal, height / 2], [0, 0, 1]])
        return np.asarray(lens @ np.c_[self.rotation, -self.rotation @ self.eye])

    def project(self, points: Array) -> Array:
        scaled = self.matrix[:, :3] @ np.atleast_2d(points).T + self.matrix[:, 3:]
        return np.reshape((scaled[:2] / np.maximum(scaled[2], NEAREST)).T, (*points.shape[:-1], 2))

    def pig_px(self, point: Array) -> float:
        """How many pixels a pig's length covers there."""
        return self.focal / max(float(self.rotation[2] @ (point - self.eye)), NEAREST)

    def table_point(self, across: float, down: float) -> Array:
        """The spot on the table that shows at these shares of the picture's width and height."""
        width, height = self.size
        ray = np.array([(across - 0.5) * width, (down - 0.5) * height, self.focal]) @ self.rotation
        return np.asarray(self.eye - ray * self.eye[2] / min(ray[2], -0.02 * self.focal))

    def box(self, points: Array) -> Box:
        across, down = self.project(points).T
        return Box(float(across.min()), float(down.min()), float(across.max()), float(down.max()))

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self.size)

    def window(self, points: Array, margin: float) -> Window | None:
        """The pixels round these points, if any are in the picture."""
        box = self.box(points)
        left, top = (max(0, math.floor(edge - margin)) for edge in box[:2])
        right, bottom = (min(end, math.ceil(e + margin)) for e, end in zip(box[2:], self.size, strict=True))
        return Window(left, top, right - left, bottom - top) if right > left and bottom > top else None

    def homography(self, texels_to_table: Array, window: Window, shrink: float = 1) -> Array:
        """For OpenCV's warps: from a picture that lies on the table to a window, reduced by `shrink`."""
        # OpenCV puts whole numbers at the centres of pixels.
        from_centres = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        to_window = np.array([[1, 0, -window.left], [0, 1, -window.top], [0, 0, shrink]])
        table = self.matrix[:, [0, 1, 3]] @ texels_to_table
        return np.asarray(np.linalg.inv(from_centres) @ to_window @ table @ from_centres)
