"""What a cheap camera does to a clean picture."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import Array, Rng, chance, log_uniform

GRAIN_SLACK = 64  # every picture cuts its grain from one sheet, at a place of its own
GRAIN_UNIT = 24  # the sheet's standard deviation, about a mean of 128


@lru_cache(maxsize=4)
def _grain(height: int, width: int) -> Array:
    rng = np.random.default_rng(0)
    size = width + GRAIN_SLACK, height + GRAIN_SLACK
    bright = rng.standard_normal((*size[::-1], 1), dtype=np.float32)
    blotches = cv2.resize(rng.standard_normal((size[1] // 2, size[0] // 2, 3), dtype=np.float32), size)
    return np.asarray(np.clip(128 + GRAIN_UNIT * (0.9 * bright + 0.6 * blotches), 0, 255), np.uint8)


@dataclass(frozen=True)
class Webcam:
    """By default it has no faults."""

    gain: tuple[float, float, float] = (1, 1, 1)  # exposure and white balance
    contrast: float = 1
    saturation: float = 1
    blur: float = 0  # in pixels
    sharpening: float = 0
    noise: float = 0  # in grey levels
    quality: int | None = None  # of its JPEG

    @classmethod
    def sample(cls, rng: Rng, pig_px: float, dim: float) -> Webcam:
        """`dim` is the chance of a room so dark that the camera cannot make up for it."""
        exposure = rng.uniform(0.3, 0.65) if chance(rng, dim) else rng.uniform(0.85, 1.12)
        blue, green, red = exposure * rng.uniform(0.94, 1.06, 3)
        return cls(
            gain=(blue, green, red),
            contrast=log_uniform(rng, 0.75, 1.3),
            saturation=rng.uniform(0.65, 1.3),
            blur=0.35 + rng.random() ** 2 * (0.4 + pig_px / 120),
            sharpening=rng.uniform(0, 0.9) * chance(rng, 0.4),
            noise=log_uniform(rng, 0.7, 5),
            quality=int(rng.uniform(40, 95)) if chance(rng, 0.7) else None,
        )

    def develop(self, picture: Image) -> Image:
        """All that is the same for every picture of a still scene."""
        if self.blur:
            picture = cv2.GaussianBlur(picture, (2 * math.ceil(2 * self.blur - 0.3) + 1,) * 2, self.blur)
        if self.sharpening:
            soft = cv2.GaussianBlur(picture, (5, 5), 1.2)
            picture = cv2.addWeighted(picture, 1 + self.sharpening, soft, -self.sharpening, 0)
        if self.saturation != 1 or self.gain != (1, 1, 1):
            mixing = np.eye(3) * self.saturation + (1 - self.saturation) / 3
            picture = cv2.transform(picture, np.diag(self.gain) @ mixing)
        if self.contrast != 1:
            picture = cv2.LUT(
                picture, (255 * np.linspace(0, 1, 256) ** self.contrast).round().astype(np.uint8)
            )
        return picture

    def grainy(self, picture: Image, rng: Rng) -> Image:
        if not self.noise:
            return picture
        height, width = picture.shape[:2]
        top, left = rng.integers(GRAIN_SLACK, size=2)
        grain, weight = (
            _grain(height, width)[top : top + height, left : left + width],
            self.noise / GRAIN_UNIT,
        )
        return cv2.addWeighted(picture, 1, grain, weight, -128 * weight)

    def shoot(self, picture: Image, rng: Rng) -> Image:
        picture = self.grainy(self.develop(picture), rng)
        if self.quality is None:
            return picture
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
