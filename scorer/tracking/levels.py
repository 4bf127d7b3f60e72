"""The small picture that the background model works on, and how to take the light out of it."""

from functools import cache
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Image, RelativeBox
from scorer.tracking.settings import BACKGROUND

Levels: TypeAlias = NDArray[np.float32]  # log brightness of each colour, so that a change of light is a sum
Mask: TypeAlias = NDArray[np.bool_]

LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset damps the noise of dark pixels
STRIDE = 7  # cells between the samples that statistics are taken from


def cells_of(box: RelativeBox, shape: tuple[int, ...]) -> tuple[slice, slice]:
    """The rows and columns that a box covers in an array of this shape."""
    x1, y1, x2, y2 = (round(edge * max(shape[:2])) for edge in box)
    return slice(max(y1, 0), max(y2, y1 + 1, 0)), slice(max(x1, 0), max(x2, x1 + 1, 0))


def downscale(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = BACKGROUND.side_cells / max(height, width)
    size_wh = np.maximum(np.round([width * scale, height * scale]), 8).astype(int)
    # OpenCV averages much faster by a whole factor.
    doubled = cv2.resize(image, (2 * size_wh).tolist(), interpolation=cv2.INTER_LINEAR)
    return cv2.blur(cv2.resize(doubled, size_wh.tolist(), interpolation=cv2.INTER_AREA), (2, 2))


def is_dark(small: Image) -> bool:
    return bool((small[::2, ::2] > BACKGROUND.dark_brightness).mean() < 0.01)


def levels_of(small: Image) -> Levels:
    return np.asarray(cv2.LUT(small, LOGARITHM), np.float32)


def differs(first: Levels, second: Levels, by: float) -> Mask:
    change = np.asarray(cv2.absdiff(first, second))
    return np.asarray(np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2]) > by)


def samples(levels: Levels) -> Levels:
    return levels[::STRIDE, ::STRIDE].reshape(-1, levels.shape[2])


def median(values: Levels, axis: int = 0) -> Levels:
    """Several times quicker than NumPy's on so few values."""
    return np.asarray(np.sort(values, axis).take(values.shape[axis] // 2, axis))


def deviation(differences: Levels) -> float:
    """The standard deviation, from the smallest third, so that people and their shadows hardly count."""
    third = differences.size // 3
    return float(np.partition(np.abs(differences).ravel(), third)[third]) / 0.43


def relit(background: Levels, levels: Levels) -> Levels:
    """The background with this frame's patches of light and shadow, and nothing as small as a pig."""
    coarse = cv2.medianBlur(np.ascontiguousarray((levels - background)[::STRIDE, ::STRIDE]), 5)
    return np.asarray(background + cv2.resize(coarse, (levels.shape[1], levels.shape[0])), np.float32)


@cache
def _plane(height: int, width: int) -> Levels:
    down, across = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    return np.stack([np.ones_like(down), across, down], axis=-1).astype(np.float32)


def light_between(background: Levels, levels: Levels) -> Levels:
    """For each cell, by how much the light and the camera have made the background brighter.

    Each colour gets a brightness, a slope across the picture and a contrast, by robust regression. Each row
    then gets a brightness of its own, for the bands that a pulsing lamp draws.
    """
    plane, change = _plane(*levels.shape[:2]), levels - background
    changes, shades = samples(change).T, samples(background).T
    mean = shades.mean(axis=1, keepdims=True)
    terms = np.concatenate([np.tile(samples(plane), (3, 1, 1)), (shades - mean)[..., None]], axis=-1)
    residuals = changes - median(changes, 1)[:, None]
    for _ in range(3):
        spread = np.maximum(np.abs(residuals).max(axis=0) / max(2 * deviation(residuals), 0.01), 1)
        weighted = (terms / spread[:, None] ** 3).transpose(0, 2, 1)
        # The ridge keeps the contrast where it was on a plain table, which cannot show it.
        fit = np.linalg.solve(weighted @ terms + np.diag([1e-6, 1, 1, 1]), weighted @ changes[..., None])
        fit[:, 3] = fit[:, 3].clip(-0.4, 0.4)  # with no contrast left, a covered lens would fit
        residuals = changes - (terms @ fit)[..., 0]
    slopes, contrast = fit[:, :3, 0].copy(), fit[:, 3, 0]
    slopes[:, 0] -= contrast * mean[:, 0]
    light = np.asarray(
        cv2.transform(plane, slopes) + cv2.transform(background, np.diag(contrast)), np.float32
    )
    rows = median((change[:, ::STRIDE] - light[:, ::STRIDE]).reshape(len(light), -1), 1)
    light += rows.clip(-0.4, 0.4)[:, None, None]
    return light
