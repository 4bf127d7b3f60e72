"""Tone mapping: an HDR picture in the colours of an ordinary screen, by the curves of ITU-R BT.2100."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Image

PQ, HLG = 16, 18  # the transfer characteristics, as FFmpeg and ITU-T H.273 number them
WHITE_NITS = 203  # of white paper, by ITU-R BT.2408
KNEE = 0.6  # of white. Brighter light is compressed, so that highlights keep their detail.
# For linear light, in BGR order.
_BT2020_TO_BT709 = np.array(
    [[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]], np.float32
)
_CODES = np.linspace(0, 1, 256)
_SQUARE_ROOT_TO_BT1886 = np.round(255 * _CODES ** (2 / 2.4)).astype(np.uint8)


@cache
def _linear_light(transfer: int) -> NDArray[np.float32]:
    """Return the light of each 8-bit code, from 0 to 1."""
    if transfer == PQ:
        power = _CODES ** (1 / 78.84375)
        nits = 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (
            1 / 0.15930176
        )
    else:
        bright = (np.exp((_CODES - 0.55991073) / 0.17883277) + 0.28466892) / 12
        nits = 1000 * np.where(_CODES <= 0.5, _CODES**2 / 3, bright) ** 1.2
    light = nits / WHITE_NITS
    above = np.maximum(light - KNEE, 0)
    return np.asarray(np.minimum(light, KNEE) + (1 - KNEE) * above / (above + 1 - KNEE), np.float32)


def tone_mapped(image: Image, transfer: int) -> Image:
    """Return the picture in BT.709's colours. One that is not HDR is returned as it is."""
    if transfer not in (PQ, HLG):
        return image
    light = cv2.transform(cv2.LUT(image, _linear_light(transfer)), _BT2020_TO_BT709)
    cv2.threshold(light, 0, 0, cv2.THRESH_TOZERO, light)
    # A square root and a table take a fraction of the time of a power.
    return cv2.LUT(cv2.convertScaleAbs(cv2.sqrt(light, light), alpha=255), _SQUARE_ROOT_TO_BT1886)
