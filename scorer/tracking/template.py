"""Template matching, which follows a pig from frame to frame without the detector."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.pixels import Box, Image

LENGTH = 28  # template pixels to a pig: enough to see it rock, and too few to show the noise
SEARCH_RADIUS = 14  # template pixels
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


def _surroundings(image: Image, box: Box, margin: int) -> Image:
    """The box and a margin of so many template pixels, at the template's scale."""
    unit = box.length / LENGTH
    width, height = max(round((box.x2 - box.x1) / unit), 8), max(round((box.y2 - box.y1) / unit), 8)
    wide = Box(box.x1, box.y1, box.x1 + (width + 2 * margin) * unit, box.y1 + (height + 2 * margin) * unit)
    patch = _cut(
        image, wide.shifted(-margin * unit, -margin * unit), (width + 2 * margin, height + 2 * margin)
    )
    return cv2.GaussianBlur(patch, (5, 5), 0.9)


def _peak(before: float, at: float, after: float) -> tuple[float, float]:
    """Fit a parabola to three samples, and return its top's offset and height over the middle one."""
    bend = before - 2 * at + after
    offset = 0.5 * (before - after) / bend if bend < 0 else 0.0
    return offset, 0.25 * (after - before) * offset


@dataclass(frozen=True, eq=False)
class Template:
    box: Box
    patch: Image

    @classmethod
    def of(cls, image: Image, box: Box) -> Template:
        return cls(box, _surroundings(image, box, 2)[2:-2, 2:-2])

    @property
    def colour(self) -> tuple[float, float]:
        """Red over green and over blue, as logarithms, in the middle where the body is."""
        height, width = self.patch.shape[:2]
        body = self.patch[height // 3 : height - height // 3, width // 3 : width - width // 3]
        blue, green, red = np.log1p(cv2.mean(body)[:3]).tolist()
        return red - green, red - blue

    def match(self, image: Image, near: Box) -> tuple[Box, float]:
        """Where the template fits best, and the mismatch there: 0 for the same pig, in any light."""
        (x, y), (own_x, own_y) = near.centre, self.box.centre
        start = self.box.shifted(x - own_x, y - own_y)
        fits = cv2.matchTemplate(_surroundings(image, start, SEARCH_RADIUS), self.patch, cv2.TM_CCOEFF_NORMED)
        _, fit, _, (column, row) = cv2.minMaxLoc(fits[1:-1, 1:-1])
        right, gain_across = _peak(*fits[row + 1, column : column + 3].tolist())
        down, gain_down = _peak(*fits[row : row + 3, column + 1].tolist())
        if max(abs(right), abs(down)) > 1:  # the best fit is out of reach
            return start, 1.0
        unit = self.box.length / LENGTH
        box = start.shifted(
            (column + 1 + right - SEARCH_RADIUS) * unit, (row + 1 + down - SEARCH_RADIUS) * unit
        )
        return box, max(1 - fit - gain_across - gain_down, 0.0)


def sharpness(image: Image, box: Box) -> float:
    """Fine detail over coarse, which light and colour leave alone."""
    patch = _cut(image, box.square(1.1), (SHARP_LENGTH, SHARP_LENGTH)).astype(np.float32)
    fine, middle, coarse = (cv2.GaussianBlur(patch, (0, 0), sigma) for sigma in (0.7, 1.5, 4))
    return float((fine - middle).std() / ((middle - coarse).std() + 1e-3))
