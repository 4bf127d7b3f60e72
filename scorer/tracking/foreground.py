"""How one frame differs from the bare table: what has arrived, and where hands are."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image
from scorer.tracking.camera_motion import STEADY
from scorer.tracking.levels import Levels, Mask, cells_of, deviation, differs, samples
from scorer.tracking.settings import BACKGROUND, DETECTION, HANDS
from scorer.vision.geometry import Array

FOCUS_BLURS = 0.08, 0.16  # in lengths


@dataclass(frozen=True, eq=False)
class Foreground:
    """A frame compared with the background. Boxes are in the frame's pixels."""

    time: float
    image: Image
    levels: Levels  # the frame as it would be in the background's light
    background: Levels
    light: Levels  # a sample of how much brighter the frame really is
    motion: Array = field(default_factory=STEADY.copy)  # of the camera since the frame before, in pixels
    new_view: bool = False  # the background has been taken afresh from this frame

    @cached_property
    def noise(self) -> float:
        return deviation(samples(self.levels) - samples(self.background))

    @property
    def fits(self) -> bool:
        """Whether the background is that of this picture. If not, nothing is known of hands or the table."""
        return self.noise < BACKGROUND.misfit_levels

    @property
    def threshold(self) -> float:
        return max(BACKGROUND.change_levels, BACKGROUND.change_deviations * self.noise)

    @cached_property
    def mask(self) -> Mask:
        """The cells that differ from the background, shadows included."""
        return differs(self.levels, self.background, self.threshold)

    @cached_property
    def objects(self) -> Mask:
        """The same without any shadow, at the price of some dull objects."""
        return self._without_shadows(BACKGROUND.shadow_tint_shares[1])

    @property
    def side(self) -> int:
        """The picture's longer side, in pixels."""
        return int(max(self.image.shape[:2]))

    @property
    def cell(self) -> float:
        """The side of a cell, in pixels."""
        return self.side / int(max(self.levels.shape))

    @property
    def shift(self) -> Array:
        """By how many pixels the camera's motion has moved the middle of the picture."""
        height, width = self.image.shape[:2]
        return (self.motion - STEADY) @ (width / 2, height / 2, 1)

    def cells_of(self, box: Box) -> tuple[slice, slice]:
        return cells_of(box.relative(self.image), self.levels.shape)

    def contrast(self, box: Box) -> float:
        """By how many levels the contents of the box differ from the bare table."""
        cells = self.cells_of(box)
        difference = self.levels[cells] - self.background[cells]
        return float(np.abs(difference).mean()) if difference.size else 0.0

    def is_blurred_scenery(self, box: Box) -> bool:
        """Whether the background shows the same thing out of focus, as a camera's first frame may."""
        for blur in FOCUS_BLURS:
            soft = replace(
                self, levels=np.asarray(cv2.GaussianBlur(self.levels, (0, 0), blur * box.length / self.cell))
            )
            if soft.is_scenery(box) and 2 * soft.contrast(box) < self.contrast(box):
                return True
        return False

    def is_scenery(self, box: Box) -> bool:
        """Whether the background shows the same thing in this box, in any light."""
        # The margin allows for a camera that was not followed exactly.
        thing, around = (
            self.levels[self.cells_of(box)],
            self.background[self.cells_of(box.padded(2 * self.cell))],
        )
        if not thing.size:
            return False
        fit = cv2.matchTemplate(around, thing, cv2.TM_CCOEFF_NORMED)
        if fit.max() <= BACKGROUND.scenery_correlation:
            return False
        # A pig on a bold pattern correlates with it too. But it changes its box, and not the table round it.
        inside, near = (self.mask[self.cells_of(each)].mean() for each in (box, box.square(3)))
        return bool(inside < 3 * near or inside < BACKGROUND.scenery_change_share)

    def cover(self, box: Box, pigs: Iterable[Box]) -> float:
        """The share of the table round this box that a hand or a card hides. The pigs are left out."""
        cells = self.cells_of(box.square(2.2))
        if not (self.fits and self.mask[cells].any()):
            return 0.0
        table = np.ones(self.mask.shape, bool)
        for pig in (box, *(each for each in pigs if each.length < DETECTION.length_ratio * box.length)):
            table[self.cells_of(pig.square(1.1))] = False
        least = HANDS.least_areas * (box.length / self.cell) ** 2
        covered = (self._covering[cells] & (self._blob_areas[cells] > least))[table[cells]]
        return int(np.count_nonzero(covered)) / covered.size if covered.size else 0.0

    @cached_property
    def _blob_areas(self) -> NDArray[np.int32]:
        """For each cell, the area of the connected component that it belongs to."""
        _, labels, stats, _ = cv2.connectedComponentsWithStats(self.mask.view(np.uint8))
        return np.asarray(stats, np.int32)[:, cv2.CC_STAT_AREA][np.asarray(labels, np.intp)]

    @cached_property
    def _covering(self) -> Mask:
        """What is surely no shadow, or is skin-coloured and probably none."""
        likely = self._without_shadows(BACKGROUND.shadow_tint_shares[0])
        blue, green, red = self.levels[likely].T
        skin = (red > green + 0.03) & (red > blue + 0.06)
        likely[likely] = skin | self.objects[likely]
        return likely

    def _without_shadows(self, tint_share: float) -> Mask:
        objects, where = self.mask.copy(), np.flatnonzero(self.mask)
        now, then = (each.reshape(-1, 3).take(where, axis=0) for each in (self.levels, self.background))
        objects.ravel()[where] = self._is_object(now - then, tint_share)
        return objects

    def _is_object(self, differences: Levels, tint_share: float) -> Mask:
        """Which of these changes a shadow does not explain."""
        blue, green, red = np.ascontiguousarray(differences.T)
        high, low = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
        darkening = np.maximum(-high, 0)  # a deep shadow has a tint of its own, from the room's light
        tinted = high - low > 0.65 * self.threshold + tint_share * darkening
        return np.asarray(tinted | (high > 1.5 * self.threshold) | (high < -BACKGROUND.deepest_shadow_levels))
