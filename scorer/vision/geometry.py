"""The camera and the pig in space. Lengths are in pig lengths; camera axes are x right, y down, z forward."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scorer.pixels import Box, Image

Array: TypeAlias = NDArray[np.float64]
Normal: TypeAlias = Array  # the table's: a unit vector, up from the table, in camera axes

PIG_MM = 25.0
TYPICAL_FOCAL = 0.95  # of a webcam or phone, over the picture's longer side


def iou(first: Box, second: Box) -> float:
    """Intersection over union."""
    shared = first.shared_area(second)
    return shared / (first.area + second.area - shared) if shared else 0.0


def overlap(first: Box, second: Box) -> float:
    """The share of the smaller box that lies in the other."""
    shared = first.shared_area(second)
    return shared / min(first.area, second.area) if shared else 0.0


def unit(vectors: ArrayLike) -> Array:
    lengths: Array = np.linalg.norm(np.asarray(vectors), axis=-1, keepdims=True)
    return np.asarray(vectors / lengths.clip(1e-12))


def nearest_rotation(matrices: Array) -> Array:
    left, _, right = np.linalg.svd(matrices)
    left[..., -1] *= np.linalg.det(left @ right)[..., None]
    return np.asarray(left @ right)


def degrees_between(first: Array, second: Array) -> Array:
    """The angle between unit vectors."""
    angles: Array = np.degrees(np.arccos(np.clip((first * second).sum(axis=-1), -1, 1)))
    return angles


def degrees_off_upright(normals: Array) -> Array:
    """How far each table normal is from any that an upright camera sees, looking level or down."""
    elevations = np.arctan2(-normals[..., 2], -normals[..., 1]).clip(0, np.pi / 2)
    nearest = np.stack([0 * elevations, -np.cos(elevations), -np.sin(elevations)], axis=-1)
    return degrees_between(normals, nearest)


def degrees_turned(first: Array, second: Array) -> Array:
    """The angle of the turn that takes one rotation to the other."""
    angles: Array = np.degrees(np.arccos(np.clip(((first * second).sum(axis=(-2, -1)) - 1) / 2, -1, 1)))
    return angles


@dataclass(frozen=True)
class Lens:
    """A pinhole camera that looks through the middle of its picture. All in pixels."""

    width: int
    height: int
    focal: float

    @classmethod
    def typical(cls, image: Image) -> "Lens":
        height, width = image.shape[:2]
        return cls(width, height, TYPICAL_FOCAL * max(width, height))

    def facing(self, box: Box) -> Array:
        """The rotation from the axes of a crop, which looks straight at the box, to the camera's."""
        x, y, z = box.centre[0] - self.width / 2, box.centre[1] - self.height / 2, self.focal
        right, down, ahead = (z, 0, -x), (-x * y, x * x + z * z, -y * z), (x, y, z)
        return unit([right, down, ahead]).T
