"""Template matching, which follows a pig from frame to frame without the detector."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image
from scorer.tracking.levels import deviation

Detail = NDArray[np.float32]

LENGTH = 28  # template pixels to a pig: enough to see it rock, and too few to show the noise
MARGIN = 14  # template pixels round the pig, within which it is searched for
NOISE_FACTOR = 2  # the measured noise is itself noisy
MOST_NOISE = 0.25  # of mismatch that is put down to noise, or anything would match
SHARP_LENGTH = 40


def _cut(image: Image, box: Box, size_wh: tuple[int, int]) -> Image:
    """Cut out the box, to a fraction of a pixel, and scale it to this size."""
    factor = min(max(round((box.x2 - box.x1) / size_wh[0] + 0.3), 1), 3)  # samples averaged, each way
    scale = (box.x2 - box.x1) / size_wh[0] / factor
    place = np.array([[scale, 0, box.x1], [0, scale, box.y1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(
        image, place, (size_wh[0] * factor, size_wh[1] * factor), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(large, size_wh, interpolation=cv2.INTER_AREA)


def _surroundings(image: Image, box: Box, width: int, height: int) -> Detail:
    """The box and the table round it at the template's scale, as detail that light and colour leave alone."""
    unit = box.length / LENGTH
    wide = Box(box.x1, box.y1, box.x1 + width * unit, box.y1 + height * unit)
    patch = _cut(image, wide.shifted(-MARGIN * unit, -MARGIN * unit), (width, height)).astype(np.float32)
    detail = cv2.GaussianBlur(patch, (5, 5), 1.0) - cv2.blur(patch, (13, 13))
    return np.asarray(cv2.transform(detail, np.diag(1 / (np.array(cv2.mean(patch)[:3]) + 1))), np.float32)


def _peak(before: float, at: float, after: float) -> tuple[float, float]:
    """Fit a parabola to three samples, and return its top's offset and height over the middle one."""
    bend = before - 2 * at + after
    offset = 0.5 * (before - after) / bend if bend < 0 else 0.0
    return offset, 0.25 * (after - before) * offset


@dataclass(frozen=True, eq=False)
class Template:
    box: Box
    detail: Detail  # with the margin

    @classmethod
    def of(cls, image: Image, box: Box) -> Template:
        sides = (box.x2 - box.x1, box.y2 - box.y1)
        width, height = (max(round(side / box.length * LENGTH), 8) + 2 * MARGIN for side in sides)
        return cls(box, _surroundings(image, box, width, height))

    def match(self, image: Image, near: Box) -> tuple[Box, float]:
        """Where the template fits best, and the mismatch there: 0 for the same pig, in any light or noise."""
        (x, y), (own_x, own_y) = near.centre, self.box.centre
        start = self.box.shifted(x - own_x, y - own_y)
        height, width, _ = self.detail.shape
        seen, pig = _surroundings(image, start, width, height), self.detail[MARGIN:-MARGIN, MARGIN:-MARGIN]
        fits = cv2.matchTemplate(seen, pig, cv2.TM_CCOEFF_NORMED)
        _, fit, _, (column, row) = cv2.minMaxLoc(fits[1:-1, 1:-1])
        right, gain_across = _peak(*fits[row + 1, column : column + 3].tolist())
        down, gain_down = _peak(*fits[row : row + 3, column + 1].tolist())
        if max(abs(right), abs(down)) > 1:  # the best fit is out of reach
            return start, 1.0
        across, along, unit = column + 1 - MARGIN, row + 1 - MARGIN, self.box.length / LENGTH
        mismatch = 1 - fit - gain_across - gain_down
        noise = self._noise(np.roll(seen, (-along, -across), axis=(0, 1))) / (float(pig.var()) + 1e-9)
        box = start.shifted((across + right) * unit, (along + down) * unit)
        return box, max(mismatch - min(NOISE_FACTOR * noise, MOST_NOISE), 0.0)

    def _noise(self, seen: Detail) -> float:
        """The variance of the noise, measured on the table round the pig, which never moves."""
        change = (seen - self.detail)[::2, ::2]
        return deviation(change) ** 2 / 2


def sharpness(image: Image, box: Box) -> float:
    """Fine detail over coarse, which light and colour leave alone."""
    patch = _cut(image, box.square(1.1), (SHARP_LENGTH, SHARP_LENGTH)).astype(np.float32)
    fine, middle, coarse = (cv2.GaussianBlur(patch, (0, 0), sigma) for sigma in (0.7, 1.5, 4))
    return float((fine - middle).std() / ((middle - coarse).std() + 1e-3))
