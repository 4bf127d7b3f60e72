"""Unkind rooms and cameras, which last for a whole game. Each draws its own strength and rhythm."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import Array, Rng, any_angle, smoothstep

Filter = Callable[[Image, float], Image]  # given a frame and its time
DOWN, ACROSS = np.mgrid[-0.5:0.5:45j, -0.9:0.9:80j]  # in heights of the picture, from its middle


def _sway(rng: Rng, slowest: float, fastest: float) -> Callable[[float], float]:
    """A smooth, irregular swing between -1 and 1, made of frequencies in this range."""
    hertz, phases = rng.uniform(slowest, fastest, 2), rng.uniform(0, math.tau, 2)
    return lambda time: float(np.sin(math.tau * hertz * time + phases) @ [0.7, 0.3])


def _with_gain(image: Image, gain: Array) -> Image:
    """`gain` is a coarse map of the three colours."""
    full = cv2.resize(gain.astype(np.float32), (image.shape[1], image.shape[0]))
    return cv2.multiply(image, full, dtype=cv2.CV_8U)


def _displaced(image: Image, across: float, down: float, degrees: float = 0, zoom: float = 1) -> Image:
    """`across` and `down` are in heights of the picture."""
    height, width = image.shape[:2]
    motion = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, zoom)
    motion[:, 2] += across * height, down * height
    return cv2.warpAffine(image, motion, (width, height), borderMode=cv2.BORDER_REFLECT)


def _towards(angle: float) -> Array:
    return np.asarray(ACROSS * math.cos(angle) + DOWN * math.sin(angle))


def bands(rng: Rng) -> Filter:
    """Dark bands roll through the picture, from a pulsing lamp and a rolling shutter."""
    depth, count, hertz = rng.uniform(0.15, 0.4), rng.uniform(1.5, 6), rng.uniform(-3, 3)
    rows = np.linspace(0, count, 120)[:, None, None] * np.ones(3)
    return lambda image, time: _with_gain(image, 1 - depth * np.sin(math.pi * (rows + hertz * time)) ** 2)


def television(rng: Rng) -> Filter:
    """A screen lights one side of the table, in another colour after every cut."""
    near, cut = (0.5 + _towards(any_angle(rng)) / 2)[..., None], rng.uniform(0.6, 3)
    colours = rng.uniform(0, rng.uniform(0.3, 0.7), (97, 3))
    return lambda image, time: _with_gain(image, 0.72 + near * colours[int(time / cut) % len(colours)])


def shadows(rng: Rng) -> Filter:
    """The shadows of two heads wander over the table."""
    ways = [(_sway(rng, 0.05, 0.25), _sway(rng, 0.05, 0.25)) for _ in range(2)]
    radius, edge = rng.uniform(0.2, 0.4), rng.uniform(0.03, 0.15)
    depth = rng.uniform(0.3, 0.55) * np.array([rng.uniform(0.75, 1), 0.95, 1])

    def apply(image: Image, time: float) -> Image:
        nearest = np.min([np.hypot(ACROSS - 0.8 * x(time), DOWN - 0.45 * y(time)) for x, y in ways], axis=0)
        return _with_gain(image, 1 - smoothstep(radius, radius - edge, nearest)[..., None] * depth)

    return apply


def sunlight(rng: Rng) -> Filter:
    """Stripes of sun fall through a blind that stirs, and clouds pass."""
    stripes, strength = _towards(any_angle(rng)) * rng.uniform(2, 5), rng.uniform(0.3, 0.6)
    stir, cloud = _sway(rng, 0.2, 0.8), _sway(rng, 0.05, 0.2)

    def apply(image: Image, time: float) -> Image:
        sun = smoothstep(-0.4, 0.4, np.sin(math.tau * stripes + stir(time))) * (1 + cloud(time)) / 2
        return _with_gain(image, 0.8 + sun[..., None] * strength * [0.7, 0.9, 1])

    return apply


def exposure(rng: Rng) -> Filter:
    """The camera never settles on a brightness, a contrast or a white."""
    strength, sways = rng.uniform(0.6, 1.3), [_sway(rng, 0.1, 0.5) for _ in range(3)]

    def apply(image: Image, time: float) -> Image:
        gain, gamma, warmth = (strength * sway(time) for sway in sways)
        curve = np.linspace(0, 1, 256)[:, None] ** math.exp(0.3 * gamma)
        table = 255 * curve * np.exp(0.25 * gain + 0.12 * warmth * np.array([-1, 0, 1]))
        return cv2.LUT(image, table.clip(0, 255).astype(np.uint8)[None])

    return apply


def dusk(rng: Rng) -> Filter:
    """A dim picture with blotches of colour noise."""
    gain, noise, blotch = rng.uniform(0.35, 0.6), rng.uniform(4, 8), rng.uniform(2, 6)

    def apply(image: Image, _: float) -> Image:
        height, width = image.shape[:2]
        blotches = noise * rng.standard_normal((int(height / blotch), int(width / blotch), 3), np.float32)
        return cv2.addWeighted(image, gain, cv2.resize(blotches, (width, height)), 1, 0, dtype=cv2.CV_8U)

    return apply


def wobble(rng: Rng) -> Filter:
    """The table is knocked every few seconds, and the camera swings until it settles."""
    reach, hertz, every = rng.uniform(0.008, 0.025), rng.uniform(2, 5), rng.uniform(1.5, 4)
    across, degrees = rng.normal(0, 0.3), rng.normal(0, 0.5)

    def apply(image: Image, time: float) -> Image:
        since = time % every
        swing = math.exp(-1.5 * since) * math.sin(math.tau * hertz * since)
        return _displaced(image, across * reach * swing, reach * swing, degrees * swing)

    return apply


def unsteady(rng: Rng) -> Filter:
    """Somebody holds the camera for the whole game."""
    strength, tremor = rng.uniform(0.6, 1.3), _sway(rng, 2, 4)
    sways = [_sway(rng, 0.1, 0.4) for _ in range(4)]

    def apply(image: Image, time: float) -> Image:
        across, down, roll, zoom = (strength * sway(time) for sway in sways)
        return _displaced(
            image, 0.03 * across + 0.004 * tremor(time), 0.025 * down, 3 * roll, 1 + 0.04 * zoom
        )

    return apply


def focus(rng: Rng) -> Filter:
    """Autofocus hunts every few seconds."""
    every, lasts, blur = rng.uniform(2.5, 5), rng.uniform(0.6, 1.2), rng.uniform(0.003, 0.007)

    def apply(image: Image, time: float) -> Image:
        off = math.sin(math.pi * min(time % every / lasts, 1))
        if off < 0.1:
            return image
        breathing = _displaced(image, 0, 0, zoom=1 + 0.02 * off)
        return cv2.GaussianBlur(breathing, (0, 0), blur * off * image.shape[0])

    return apply


def mirrored(_: Rng) -> Filter:
    """The camera mirrors its picture, and no setting says so."""
    return lambda image, _: cv2.flip(image, 1)


CONDITIONS: dict[str, Callable[[Rng], Filter]] = {
    each.__name__: each
    for each in (bands, television, shadows, sunlight, exposure, dusk, wobble, unsteady, focus, mirrored)
}
