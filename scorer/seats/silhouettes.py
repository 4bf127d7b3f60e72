"""Arms and flying pigs, as connected components of one frame's foreground. Points are (x, y) in cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.seats.settings import ORIGIN
from scorer.tracking.levels import Mask
from scorer.vision.geometry import Array

Cells = NDArray[np.intp]


@cache
def border(shape: tuple[int, ...]) -> Cells:
    """The cells of the picture's edge, once round."""
    down, across = np.arange(shape[0]), np.arange(shape[1])
    rows = np.concatenate([0 * across, down, 0 * across + down[-1], down[::-1]])
    columns = np.concatenate([across, 0 * down + across[-1], across[::-1], 0 * down])
    return np.column_stack([columns, rows])


def along_border(values: NDArray[np.generic]) -> Cells:
    columns, rows = border(values.shape).T
    return np.asarray(values[rows, columns], np.intp)


@dataclass(frozen=True, eq=False)
class Silhouettes:
    time: float
    mask: Mask

    @cached_property
    def _components(self) -> tuple[NDArray[np.uint16], Array, Array]:
        gap = np.ones((ORIGIN.gap_cells,) * 2, np.uint8)
        solid = cv2.medianBlur(self.mask.view(np.uint8), 3)  # or the noise in a shadow would join up too
        joined = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, gap)
        _, labels, stats, centres = cv2.connectedComponentsWithStats(joined, ltype=cv2.CV_16U)
        areas = np.asarray(stats, float)[:, cv2.CC_STAT_AREA]
        return np.asarray(labels, np.uint16), areas, np.asarray(centres, float)

    def arms(self, pig_length: float) -> Mask:
        """Where along the border something much larger than a pig comes in."""
        labels, areas, _ = self._components
        at_border = along_border(labels)
        return np.asarray((at_border > 0) & (areas[at_border] > ORIGIN.arm_areas * pig_length**2))

    def cells_of_arms(self, crossings: Mask) -> Cells:
        """All cells of the arms that come in at these places of the border."""
        labels = self._components[0]
        return np.argwhere(np.isin(labels, along_border(labels)[crossings]))[:, ::-1]

    def arm_at(self, place: Array, pig_length: float) -> Mask:
        """Like `arms`, but only the arm whose hand is nearest to this place, if that is near."""
        labels, arms = self._components[0], self.arms(pig_length)
        cells = self.cells_of_arms(arms)
        distances = np.linalg.norm(cells - place, axis=1)
        if not distances.size or distances.min() > ORIGIN.release_lengths * pig_length:
            return np.zeros_like(arms)
        x, y = cells[distances.argmin()]
        return np.asarray(along_border(labels) == labels[y, x])

    def loose(self, pig_length: float) -> Array:
        """The centres of things that could be a pig or two."""
        _, areas, centres = self._components
        least, most = (share * pig_length**2 for share in ORIGIN.pig_areas)
        return centres[1:][(areas[1:] >= least) & (areas[1:] <= most)]


def trace_back(frames: Sequence[Silhouettes], place: Array, pig_length: float) -> tuple[float, Array]:
    """Follow a pig back in time, and return when and where it first showed by itself."""
    time, flying = frames[-1].time, False
    for frame in reversed(frames):
        centres = frame.loose(pig_length)
        steps = np.linalg.norm(centres - place, axis=1) / pig_length
        if not steps.size or steps.min() > ORIGIN.flight_lengths:
            break
        if flying and steps.min() < ORIGIN.still_lengths:
            break  # a pig only slows down, so this is something else
        time, place = frame.time, centres[steps.argmin()]
        flying = flying or steps.min() > ORIGIN.flying_lengths
    return time, place
