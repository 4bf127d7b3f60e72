"""How pictures are prepared for the networks. Training and play share all of it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from scorer.pixels import Box, Image

STRIDE = 32  # the detector's input is a whole number of these
PADDING = (114, 114, 114)
HIGHLIGHT_PERCENTILE = 99
WELL_LIT = 170  # highlights below this level are lifted to it
LEAST_LIGHT = 20  # lifting darker ones any further would only show noise
MOST_REACH, PAIR_LENGTH = 1.6, 1.1  # in pig lengths


def as_batch(images: Sequence[Image]) -> NDArray[np.float32]:
    """Pictures of one size as both networks take them: n × RGB × height × width, from 0 to 1."""
    planes = np.stack(images)[..., ::-1].transpose(0, 3, 1, 2)
    return np.multiply(planes, 1 / 255, dtype=np.float32, order="C")


def highlight(image: Image) -> float:
    """The level of the picture's brightest parts, from 0 to 255."""
    step = max(1, min(image.shape[:2]) // 48)
    blue, green, red = image[::step, ::step].transpose(2, 0, 1)
    return percentile(np.maximum(np.maximum(blue, green), red), HIGHLIGHT_PERCENTILE)


def percentile(values: ArrayLike, percent: float) -> float:
    """Give the same result as NumPy's percentile, which takes three times as long on a crop."""
    ordered = np.sort(np.asarray(values, np.float32), axis=None)
    return float(np.interp(percent / 100 * (ordered.size - 1), np.arange(ordered.size), ordered))


def brighten(image: Image) -> Image:
    gain = WELL_LIT / max(highlight(image), LEAST_LIGHT)
    return cv2.convertScaleAbs(image, alpha=gain) if gain > 1 else image


def resize(image: Image, scale: float) -> Image:
    height, width = image.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Area averaging is slow at odd ratios, so it only does the halvings.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def detector_input(image: Image, scale: float) -> Image:
    """The picture scaled, brightened if dark, and padded on the right and below."""
    small = brighten(resize(image, scale))
    height, width = small.shape[:2]
    return cv2.copyMakeBorder(
        small, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_CONSTANT, value=PADDING
    )


def crop(image: Image, box: Box, side: int, margin: float, turn: float = 0.0) -> Image:
    """A square of `margin` box lengths round a pig, turned clockwise by `turn` radians and never mirrored."""
    span = max(box.length, 1) * margin
    reach = span / 2 * (abs(math.cos(turn)) + abs(math.sin(turn))) + 2
    height, width = image.shape[:2]
    centre = np.array(box.centre)
    left, top = np.clip(centre - reach, 0, [width - 1, height - 1]).astype(int)
    right, bottom = np.clip(centre + reach, [left + 1, top + 1], [width, height]).astype(int)
    patch = image[top:bottom, left:right]
    if span > side:
        patch = resize(patch, side / span)
    zoom = np.array([patch.shape[1] / (right - left), patch.shape[0] / (bottom - top)])
    # From a pixel of the crop to a pixel of the patch. Pixel centres lie at halves.
    linear = zoom[:, None] * spin(turn)[:2, :2].T * span / side
    offset = (centre - [left, top]) * zoom - 0.5 - linear @ np.full(2, (side - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    matrix = np.column_stack([linear, offset])
    return brighten(cv2.warpAffine(patch, matrix, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE))


def contact_crop_box(first: Box, second: Box) -> Box | None:
    """The box round the place where two pigs meet, or None if they lie too far apart to touch."""
    length = (first.length + second.length) / 2
    if first.distance_to(second) > MOST_REACH * length:
        return None
    return Box(*np.mean([first, second], axis=0).tolist()).square(PAIR_LENGTH)


def spin(turn: float) -> NDArray[np.float64]:
    """The matrix by which a rotation is multiplied, on the left, when its picture is turned clockwise."""
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
