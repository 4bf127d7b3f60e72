"""What the pigs lie on: wood, cloth, stone, paper and print, made up from a seed."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import Array, Rng, chance, log_uniform, pick
from scorer.synth.render.camera import Camera, Window

SIDE = 512
RAMP = np.arange(SIDE, dtype="f4") / SIDE


def noise(rng: Rng, across: float, down: float) -> Array:
    grid = rng.standard_normal((int(down), int(across)), dtype=np.float32)
    return cv2.resize(grid, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _blend(first: Array, second: Array, share: Array) -> Image:
    palette = np.linspace(first, second, 256).clip(0, 255).astype(np.uint8)
    return cv2.applyColorMap((share.clip(0, 1) * 255).astype(np.uint8), palette[:, None])


def pink(rng: Rng) -> Array:
    return rng.uniform((120, 125, 205), (200, 190, 250))


def dye(rng: Rng) -> Array:
    if chance(rng, 0.22):
        return pink(rng)
    colour = rng.uniform(10, 245, 3)
    return np.asarray(colour + (rng.uniform(20, 245) - colour) * rng.random())


def wood(rng: Rng) -> Image:
    green = rng.uniform(0.6, 0.92)
    tone = np.array([green**2 * rng.uniform(0.8, 1), green, 1]) * rng.uniform(75, 240)
    rings = np.sin(RAMP[:, None] * rng.uniform(30, 190) + noise(rng, 3, 7) * rng.uniform(1, 6))
    grain = 0.3 + 0.13 * rings + 0.17 * noise(rng, rng.uniform(4, 30), 330) + 0.1 * noise(rng, 4, 12)
    if chance(rng, 0.4):
        grain[:: rng.integers(90, 260)] = 1  # the joints between planks
    return _blend(tone, tone * rng.uniform(0.45, 0.85), grain)


def plain(rng: Rng) -> Image:
    tone = pick(rng, [np.full(3, 238), np.full(3, 28), dye(rng)], [1, 0.5, 2]) * rng.uniform(0.95, 1.05, 3)
    weave = 0.5 + rng.uniform(0, 0.2) * noise(rng, 300, 300) + 0.08 * noise(rng, 6, 6)
    return _blend(tone * 0.85, tone * 1.05, weave)


def checks(rng: Rng) -> Image:
    stripes = (np.sin(math.tau * rng.integers(3, 60) * RAMP) > 0).astype("f4") / 2
    pattern = stripes + stripes[:, None] * chance(rng, 0.7) + 0.08 * noise(rng, 300, 300)
    return _blend(np.full(3, 235) if chance(rng, 0.5) else dye(rng), dye(rng), pattern)


def stone(rng: Rng) -> Image:
    tone = rng.uniform(25, 230) * rng.uniform(0.88, 1.1, 3)
    flecks = sum(rng.uniform(0, 0.22) * noise(rng, k, k) for k in (4, 16, 64, 220))
    return _blend(tone * rng.uniform(0.3, 0.9), tone * 1.2, np.asarray(0.5 + flecks))


def flowers(rng: Rng) -> Image:
    cloth, step, petals = plain(rng), int(rng.integers(28, 110)), pick(rng, [0, 5, 6])
    colours = [dye(rng).tolist(), pink(rng).tolist(), dye(rng).tolist()]
    for row, top in enumerate(range(0, SIDE + step, step)):
        for left in range(row % 2 * step // 2, SIDE + step, step):
            colour, start = pick(rng, colours[:2]), rng.uniform(0, math.tau)
            for angle in start + np.linspace(0, math.tau, petals, endpoint=False):
                centre = (left + math.cos(angle) * step / 5, top + math.sin(angle) * step / 5)
                cv2.ellipse(
                    cloth, (centre, (step / 3, step / 6), math.degrees(angle)), colour, -1, cv2.LINE_AA
                )
            cv2.circle(cloth, (left, top), step // 9, colours[2], -1, cv2.LINE_AA)
    return cloth


def word(rng: Rng, letters: int) -> str:
    return "".join(map(chr, rng.integers(48, 122, letters)))


def printed(rng: Rng) -> Image:
    sheet = plain(rng)
    for _ in range(rng.integers(10, 150)):
        ink, at = (dye(rng) * chance(rng, 0.7)).tolist(), rng.integers(SIDE, size=2).tolist()
        if chance(rng, 0.35):
            axes = rng.integers(2, 30, 2).tolist()
            cv2.ellipse(sheet, at, axes, rng.uniform(0, 180), 0, 360, ink, -1, cv2.LINE_AA)
        elif chance(rng, 0.5):
            cv2.rectangle(sheet, at, (at + rng.integers(4, 60, 2)).tolist(), ink, -1)
        else:
            cv2.putText(sheet, word(rng, 6), at, 0, rng.uniform(0.3, 1.4), ink, 2, cv2.LINE_AA)
    return sheet


def lettering(rng: Rng) -> Image:
    sheet, size = plain(rng), rng.uniform(0.8, 3)
    ink = pick(rng, [rng.uniform((30, 120, 190), (210, 210, 255)), np.full(3, 250)], [3, 1]).tolist()
    for top in range(20, SIDE, int(size * 36)):
        text = word(rng, 30)
        for offset, colour in ((3, (25, 25, 30)), (0, ink)):
            for bold in range(int(size * 2) + 1):
                cv2.putText(sheet, text, (offset + bold, top + offset), 0, size, colour, int(size * 3))
    return sheet


def jumble(rng: Rng) -> Image:
    """Shaded blobs of every size, which have much the same statistics as a photo."""
    sheet, palette = plain(rng), [dye(rng) for _ in range(5)] + [pink(rng) * 0.8, np.full(3, 20)]
    for radius in np.sort(5 / rng.uniform(0.002, 1, 400) ** 0.55)[::-1]:
        blob = (
            rng.uniform(0, SIDE, 2).tolist(),
            (radius * rng.uniform(0.7, 3, 2)).tolist(),
            rng.uniform(0, 180),
        )
        cv2.ellipse(sheet, blob, (pick(rng, palette) * rng.uniform(0.7, 1.1)).tolist(), -1)
    bends = [grid + 5 * noise(rng, 24, 24) for grid in np.meshgrid(RAMP * SIDE, RAMP * SIDE)]
    sheet = cv2.remap(sheet, bends[0], bends[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return cv2.convertScaleAbs(sheet * (1 + 0.14 * noise(rng, 40, 40))[..., None])


Weave = Callable[[Rng], Image]
HOMELY: dict[Weave, float] = {wood: 4, plain: 3, checks: 1.3, stone: 1.2, flowers: 0.8}
ANY: dict[Weave, float] = HOMELY | {printed: 0.8, lettering: 0.7, jumble: 1.1}


@lru_cache(maxsize=64)
def texture(weave: Weave, seed: int) -> Image:
    return weave(np.random.default_rng(seed))


@dataclass(frozen=True)
class Surface:
    weave: Weave
    seed: int
    texel: float  # its size on the table
    angle: float = 0
    shift: tuple[float, float] = (SIDE / 2, SIDE / 2)

    @classmethod
    def sample(cls, rng: Rng, seed: int, weaves: dict[Weave, float], pig_px: float) -> Surface:
        """`seed` settles the picture, which is slow to make; `rng`, how it is laid."""
        weave = pick(np.random.default_rng([seed, 1]), list(weaves), list(weaves.values()))
        texel = log_uniform(rng, 0.7, 2.6) / pig_px
        return cls(weave, seed, texel, rng.uniform(0, math.tau), (rng.uniform(0, SIDE), rng.uniform(0, SIDE)))

    def seen_by(self, camera: Camera) -> Image:
        cos, sin = self.texel * math.cos(self.angle), self.texel * math.sin(self.angle)
        to_table = np.array([[cos, sin, 0], [sin, -cos, 0], [0, 0, 1]])
        to_table[:2, 2] = -to_table[:2, :2] @ self.shift
        homography = camera.homography(to_table, Window(0, 0, *camera.size))
        # Mirrored at its edges, the picture tiles with no seam.
        picture = texture(self.weave, self.seed)
        return cv2.warpPerspective(picture, homography, camera.size, borderMode=cv2.BORDER_REFLECT)
