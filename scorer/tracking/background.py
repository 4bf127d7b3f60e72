"""The table without pigs or hands, and how the picture differs from it. Cheap: it runs on every frame."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image

Levels: TypeAlias = NDArray[np.float32]  # log brightness of each colour, so that a change of light is a sum
Mask: TypeAlias = NDArray[np.bool_]

SIDE = 256  # of the reduced picture
LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset quietens the noise of dark pixels
DARK = 22  # nearly every pixel is darker than this
CHANGE = 0.14  # a difference in level that noise does not make
TINT = 0.09  # a difference between the colours' changes that a shadow does not make
DEEPEST_SHADOW = 0.9
UPHEAVAL = 0.5  # share of the picture that is strange when the camera has moved or is covered
UPHEAVAL_SECONDS = 1.5  # after which this is taken for the new view
SHIFTED = 0.03  # share of the picture that must differ before a shift is looked for
MOST_SHIFT = 48
BETTER_FIT = 0.7
ABSORB_SECONDS = 6.0  # what lies still for this long becomes part of the table
BLEND = 0.1
BLURS = (0.01, 0.08, 0.16)  # in pig lengths
ALIKE = 0.35  # of what sets a thing apart from its surroundings
HAND_REACH = 1.1  # in pig lengths from the pig's centre


def region(box: Box, shape: tuple[int, ...]) -> tuple[slice, slice]:
    """The rows and columns of a box that is measured in the picture's longer side."""
    x1, y1, x2, y2 = (round(edge * max(shape[:2])) for edge in box)
    return slice(max(y1, 0), max(y2, y1 + 1, 0)), slice(max(x1, 0), max(x2, x1 + 1, 0))


def _largest(colours: Levels) -> Levels:
    largest: Levels = np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return largest


def _typical(colours: Levels) -> Levels:
    samples = np.sort(colours[::9, ::9].reshape(-1, 3), axis=0)
    typical: Levels = samples[len(samples) // 2]
    return typical


def _minus(colours: Levels, colour: Levels) -> Levels:
    # Broadcasting along whole rows is several times quicker than along three colours.
    return colours - np.tile(colour, (colours.shape[1], 1))


def _strange(difference: Levels) -> Mask:
    """Changed in a way that a shadow does not explain."""
    blue, green, red = np.ascontiguousarray(np.moveaxis(difference, -1, 0))
    high, low = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    darkening = np.maximum(-high, 0)  # a deep shadow has a tint of its own, from the room's light
    strange: Mask = (high - low > TINT + 0.2 * darkening) | (high > 1.5 * CHANGE) | (high < -DEEPEST_SHADOW)
    return strange


@dataclass(frozen=True, eq=False)
class Comparison:
    """One frame against the backdrop, in the same light. Boxes are in units of the longer side."""

    levels: Levels
    table: Levels
    light: Levels  # of this frame, over the backdrop's
    upheaval: bool = False  # most of the picture is not the table that we know
    new_view: bool = False  # and from this frame on, it is taken for the table
    shaken: bool = False  # the backdrop had to be shifted to fit

    @cached_property
    def changed(self) -> Mask:
        return _largest(np.asarray(cv2.absdiff(self.levels, self.table))) > CHANGE

    @cached_property
    def changed_share(self) -> float:
        return np.count_nonzero(self.changed) / self.changed.size

    def differs_from(self, other: Comparison) -> Mask:
        if other.levels.shape != self.levels.shape:
            return np.ones(self.levels.shape[:2], bool)
        return _largest(np.asarray(cv2.absdiff(self.levels, other.levels))) > CHANGE

    def contrast(self, box: Box) -> float:
        """How much what is in the box differs from the bare table."""
        cells = region(box, self.levels.shape)
        difference = self.levels[cells] - self.table[cells]
        return float(np.abs(difference).mean()) if difference.size else 0.0

    def was_always_there(self, box: Box) -> bool:
        """The backdrop itself shows this thing, if perhaps out of focus."""
        cells = region(box, self.levels.shape)
        around = region(box.square(2), self.levels.shape)
        then, blurred = self.table[cells], self.levels.copy()
        if not then.size:
            return False
        surroundings = np.median(self.levels[around], axis=(0, 1))
        for blur in BLURS:
            blurred[around] = cv2.GaussianBlur(self.levels[around], (0, 0), blur * box.length * SIDE)
            now = blurred[cells]
            if np.abs(now - then).mean() < ALIKE * np.abs(now - surroundings).mean():
                return True
        return False

    def hand_share(self, box: Box, pigs: Iterable[Box] = ()) -> float:
        """How much of the table round this box is under skin. These pigs do not count."""
        cells = region(box.square(2 * HAND_REACH), self.levels.shape)
        if not self.changed[cells].any():
            return 0.0
        looked_at = np.ones(self.levels.shape[:2], bool)
        for pig in pigs:
            looked_at[region(pig.square(1.1), looked_at.shape)] = False
        hand = self._skin[cells][looked_at[cells]]
        return int(np.count_nonzero(hand)) / hand.size if hand.size else 0.0

    @cached_property
    def _skin(self) -> Mask:
        skin = _strange(self.levels - self.table)
        now = self.levels[skin]
        blue, green, red = now.T
        # Where a hand has lain long enough to become backdrop, its leaving uncovers the usual table.
        skin[skin] = (red > green + 0.03) & (red > blue + 0.06) & _strange(now - _typical(self.table))
        return skin


def reduce(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = SIDE / max(height, width)
    size_wh = np.maximum(np.round([width * scale, height * scale]), 8).astype(int)
    # Averaging by a whole factor is the quick path.
    doubled = cv2.resize(image, (2 * size_wh).tolist(), interpolation=cv2.INTER_LINEAR)
    return cv2.blur(cv2.resize(doubled, size_wh.tolist(), interpolation=cv2.INTER_AREA), (2, 2))


def is_dark(small: Image) -> bool:
    return bool((small[::2, ::2] > DARK).mean() < 0.01)


class BackgroundModel:
    def __init__(self) -> None:
        self._table: Levels = np.zeros((0, 0, 3), np.float32)
        self._agreed: NDArray[np.float64] = np.zeros((0, 0))  # when each pixel last showed the table
        self._known_at = 0.0

    def compare(self, small: Image, time: float) -> Comparison:
        levels = np.asarray(cv2.LUT(small, LOGARITHM), np.float32)
        if levels.shape != self._table.shape:
            return self._start_from(levels, time)
        comparison = self._in_same_light(levels)
        if comparison.changed_share > SHIFTED:
            comparison = self._follow_camera(comparison)
        if comparison.changed_share < UPHEAVAL or self._strange_share(comparison) < UPHEAVAL:
            self._known_at = time
            return comparison
        if time - self._known_at > UPHEAVAL_SECONDS:
            return self._start_from(levels, time)
        return replace(comparison, upheaval=True)

    def learn(self, comparison: Comparison, time: float, pigs: Iterable[Box]) -> None:
        """Let the backdrop follow slow changes, except near these pigs."""
        if comparison.upheaval:
            return
        free = np.ones(self._agreed.shape, bool)
        for pig in pigs:
            free[region(pig.square(1.6), free.shape)] = False
        agrees = ~comparison.changed
        self._agreed[agrees | ~free] = time
        table = self._table.copy()  # earlier comparisons keep theirs
        cv2.accumulateWeighted(comparison.levels, table, BLEND, (agrees & free).view(np.uint8))
        absorbed = self._agreed < time - ABSORB_SECONDS
        cv2.copyTo(comparison.levels, absorbed.view(np.uint8), table)
        self._table = table

    def paint_out(self, comparison: Comparison, pigs: Iterable[Box]) -> Comparison:
        """Guess the table under pigs that have lain there since the backdrop was taken."""
        table = self._table.copy()
        for pig in pigs:
            around = table[region(pig.square(2.2), table.shape)]
            table[region(pig.square(1.15), table.shape)] = np.median(around.reshape(-1, 3), axis=0)
        self._table = table
        return replace(comparison, table=table)

    def _start_from(self, levels: Levels, time: float) -> Comparison:
        self._table, self._known_at = levels, time
        self._agreed = np.full(levels.shape[:2], time)
        return Comparison(levels, levels, np.zeros(3, np.float32), new_view=True)

    def _in_same_light(self, levels: Levels) -> Comparison:
        light = _typical(levels - self._table)
        return Comparison(_minus(levels, light), self._table, light)

    def _strange_share(self, comparison: Comparison) -> float:
        return float(_strange(comparison.levels[::3, ::3] - self._table[::3, ::3]).mean())

    def _follow_camera(self, comparison: Comparison) -> Comparison:
        """Shift the backdrop along with a bumped or hand-held camera, if that makes it fit."""
        then, now = (np.ascontiguousarray(picture[..., 1]) for picture in (self._table, comparison.levels))
        size_wh = now.shape[1], now.shape[0]
        (right, down), _ = cv2.phaseCorrelate(then, now, cv2.createHanningWindow(size_wh, cv2.CV_32F))
        right, down = round(right), round(down)
        if not 0 < max(abs(right), abs(down)) <= MOST_SHIFT:
            return comparison
        table = comparison.levels.copy()  # what comes into view is taken for table
        kept = tuple(
            slice(max(by, 0), side + min(by, 0)) for by, side in zip((down, right), now.shape, strict=True)
        )
        table[kept] = np.roll(self._table, (down, right), axis=(0, 1))[kept]
        shifted = replace(comparison, table=table, shaken=True)
        if np.count_nonzero(shifted.changed[kept]) >= BETTER_FIT * np.count_nonzero(comparison.changed[kept]):
            return comparison
        self._table = table
        return shifted
