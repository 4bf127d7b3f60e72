"""Data augmentation: what cheap cameras, poor light and captions do to a picture."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from scorer.pixels import Image
from scorer.synth.maths import log_uniform
from scorer.vision.inputs import brighten

LEVELS = np.arange(256) / 255
LETTERS = list("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789     ")
ELASTIC_SHARE, ELASTIC_GRID = 0.5, 7
ELASTIC_SPREAD = 0.012  # of the crop's side


def recolour(image: Image, rng: Generator) -> Image:
    """Vary the exposure, white balance, contrast and saturation."""
    gains = log_uniform(rng, 0.65, 1.3) * np.exp(rng.normal(0, 0.06, 3))
    curve = (LEVELS[:, None] * gains).clip(0, 1) ** log_uniform(rng, 0.7, 1.45)
    image = cv2.LUT(image, (curve * 255).round().astype(np.uint8)[None])
    saturation = 0.0 if rng.random() < 0.04 else rng.uniform(0.5, 1.4)
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return cv2.addWeighted(image, saturation, grey, 1 - saturation, 0)


def add_noise(image: Image, rng: Generator, level: float) -> Image:
    noisy = image + level * rng.standard_normal(image.shape, dtype=np.float32)
    return noisy.round().clip(0, 255).astype(np.uint8)


def compress(image: Image, quality: int) -> Image:
    decoded = cv2.imdecode(
        cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR
    )
    assert decoded is not None
    return decoded


def caption(image: Image, rng: Generator, letter_height: float) -> Image:
    """Add a line of outlined lettering, as on pictures made for the web."""
    image = image.copy()
    text, size = "".join(rng.choice(LETTERS, 14)), letter_height / 22
    at = int(rng.integers(-image.shape[1] // 2, image.shape[1] // 2)), int(rng.integers(image.shape[0]))
    for ink, width in (((20, 20, 20), 4), (rng.integers(256, size=3).tolist(), 2.5)):
        cv2.putText(
            image, text, at, cv2.FONT_HERSHEY_SIMPLEX, size, ink, math.ceil(size * width), cv2.LINE_AA
        )
    return image


def deform(image: Image, rng: Generator) -> Image:
    """Elastic deformation of some square crops. No two editions have the same ears and legs."""
    if rng.random() >= ELASTIC_SHARE:
        return image
    side = len(image)
    shifts = rng.normal(0, ELASTIC_SPREAD * side, (ELASTIC_GRID, ELASTIC_GRID, 2)).astype(np.float32)
    down, across = np.indices((side, side), np.float32)
    field = cv2.resize(shifts, (side, side), interpolation=cv2.INTER_CUBIC)
    places = across + field[..., 0], down + field[..., 1]
    return cv2.remap(image, *places, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def augment(image: Image, rng: Generator, pig_length: float) -> Image:
    """Apply a random few of the augmentations, then the brightening that play would apply."""
    if rng.random() < 0.06:
        image = caption(image, rng, pig_length * rng.uniform(0.1, 0.3))
    image = recolour(image, rng)
    if rng.random() < 0.25:
        image = cv2.GaussianBlur(image, (0, 0), max(0.4, pig_length * rng.uniform(0.005, 0.025)))
    elif rng.random() < 0.3:
        sharpening = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + sharpening, cv2.GaussianBlur(image, (0, 0), 1), -sharpening, 0)
    if rng.random() < 0.16:
        image = add_noise(cv2.convertScaleAbs(image, alpha=rng.uniform(0.15, 0.5)), rng, rng.uniform(0.5, 4))
    elif rng.random() < 0.3:
        image = add_noise(image, rng, rng.uniform(1, 7))
    if rng.random() < 0.3:
        image = compress(image, int(rng.integers(45, 95)))
    return brighten(image)
