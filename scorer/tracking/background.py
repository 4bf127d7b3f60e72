"""Background subtraction: the bare table, and how each frame differs from it. It runs on every frame."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image, RelativeBox
from scorer.tracking.settings import BACKGROUND, HANDS

Levels: TypeAlias = NDArray[np.float32]  # log brightness of each colour, so that a change of light is a sum
Mask: TypeAlias = NDArray[np.bool_]

LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 16)  # the offset damps the noise of dark pixels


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


def _differs(first: Levels, second: Levels) -> Mask:
    change = np.asarray(cv2.absdiff(first, second))
    largest = np.maximum(np.maximum(change[..., 0], change[..., 1]), change[..., 2])
    return np.asarray(largest > BACKGROUND.change_levels)


def _median_colour(colours: Levels) -> Levels:
    samples = np.sort(colours[::9, ::9].reshape(-1, 3), axis=0)
    median: Levels = samples[len(samples) // 2]
    return median


def _minus(colours: Levels, colour: Levels) -> Levels:
    # Broadcasting along whole rows is several times quicker than along three colours.
    return colours - np.tile(colour, (colours.shape[1], 1))


def _is_object(difference: Levels, tint_share: float = BACKGROUND.shadow_tint_shares[0]) -> Mask:
    """Where the picture has changed in a way that a shadow does not explain."""
    blue, green, red = np.ascontiguousarray(np.moveaxis(difference, -1, 0))
    high, low = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    darkening = np.maximum(-high, 0)  # a deep shadow has a tint of its own, from the room's light
    tinted = high - low > BACKGROUND.shadow_tint_levels + tint_share * darkening
    brighter, darker = high > 1.5 * BACKGROUND.change_levels, high < -BACKGROUND.deepest_shadow_levels
    return np.asarray(tinted | brighter | darker)


def _reaching_in(objects: Mask) -> Mask:
    """The large connected components that touch the picture's border."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(objects.view(np.uint8))
    at_border = np.isin(
        np.arange(count), np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    )
    large = np.asarray(stats)[:, cv2.CC_STAT_AREA] > HANDS.arm_share * objects.size
    return np.isin(labels, np.flatnonzero(at_border & large)) & objects


@dataclass(frozen=True, eq=False)
class Foreground:
    """One frame compared with the background, after the light has been evened out."""

    levels: Levels
    background: Levels
    light: Levels  # by how much this frame is brighter than the background, in each colour
    view_lost: bool = False  # most of the picture is not the known table: the camera has swung or is covered
    new_view: bool = False  # the background has been taken afresh from this frame
    camera_moving: bool = False  # the background had to be shifted to fit

    @cached_property
    def mask(self) -> Mask:
        """The cells that differ from the background, shadows included."""
        return _differs(self.levels, self.background)

    def solid_objects(self) -> Mask:
        """The same without any shadow, at the price of some dull objects."""
        objects, difference = self.mask.copy(), self.levels[self.mask] - self.background[self.mask]
        objects[self.mask] = _is_object(difference, BACKGROUND.shadow_tint_shares[1])
        return objects

    @cached_property
    def share(self) -> float:
        return np.count_nonzero(self.mask) / self.mask.size

    def motion_since(self, earlier: Foreground) -> Mask:
        if earlier.levels.shape != self.levels.shape:
            return np.ones(self.levels.shape[:2], bool)
        return _differs(self.levels, earlier.levels)

    def contrast(self, box: RelativeBox) -> float:
        """By how many levels the contents of the box differ from the bare table."""
        cells = cells_of(box, self.levels.shape)
        difference = self.levels[cells] - self.background[cells]
        return float(np.abs(difference).mean()) if difference.size else 0.0

    def is_in_background(self, box: RelativeBox) -> bool:
        """Whether the background itself shows the object in this box, perhaps out of focus."""
        cells = cells_of(box, self.levels.shape)
        around = cells_of(box.square(2), self.levels.shape)
        then, blurred = self.background[cells], self.levels.copy()
        if not then.size:
            return False
        surroundings = np.median(self.levels[around], axis=(0, 1))
        for blur in BACKGROUND.focus_blur_lengths:
            sigma = blur * box.length * BACKGROUND.side_cells
            blurred[around] = cv2.GaussianBlur(self.levels[around], (0, 0), sigma)
            now = blurred[cells]
            alike = (
                np.abs(now - then).mean() < BACKGROUND.same_object_share * np.abs(now - surroundings).mean()
            )
            if alike and _differs(now, then).mean() < BACKGROUND.changed_object_share:
                return True
        return False

    def hand_cover(self, box: RelativeBox, pigs: Iterable[RelativeBox]) -> float:
        """The share of the table round this box that a hand hides. The box and the pigs are left out."""
        cells = cells_of(box.square(2 * HANDS.reach_lengths), self.levels.shape)
        if not self.mask[cells].any():
            return 0.0
        table = np.ones(self.levels.shape[:2], bool)
        for pig in (box, *pigs):
            table[cells_of(pig.square(1.1), table.shape)] = False
        # A pig that is still in the air has the colour of skin too, but is far smaller than a hand.
        least = HANDS.hand_areas * (box.length * BACKGROUND.side_cells) ** 2
        hand = (self._hands[cells] & (self._blob_areas[cells] > least))[table[cells]]
        return int(np.count_nonzero(hand)) / hand.size if hand.size else 0.0

    @cached_property
    def _blob_areas(self) -> NDArray[np.int32]:
        """For each cell, the area of the connected component that it belongs to."""
        _, labels, stats, _ = cv2.connectedComponentsWithStats(self.mask.view(np.uint8))
        return np.asarray(stats, np.int32)[:, cv2.CC_STAT_AREA][np.asarray(labels, np.intp)]

    @cached_property
    def _hands(self) -> Mask:
        """What is skin-coloured, or part of an arm of any colour."""
        objects = _is_object(self.levels - self.background)
        now = self.levels[objects]
        # A hand may lie still until it is background. When it leaves, the usual table shows, and is no hand.
        objects[objects] = _is_object(now - _median_colour(self.background))
        blue, green, red = np.moveaxis(self.levels, -1, 0)
        skin: Mask = objects & (red > green + 0.03) & (red > blue + 0.06)
        # A camera that moves makes the table's own pattern foreground, right up to the border.
        return skin if self.camera_moving else skin | _reaching_in(objects & self.solid_objects())


class BackgroundModel:
    """A running average of the bare table, which follows changes of light and shifts of the camera."""

    def __init__(self) -> None:
        self._background: Levels = np.zeros((0, 0, 3), np.float32)
        self._matched_at: NDArray[np.float64] = np.zeros((0, 0))  # when each cell last showed the table
        self._view_known_at = 0.0

    def subtract(self, small: Image, time: float) -> Foreground:
        """Compare a downscaled frame with the background, which moves along if the camera has moved."""
        levels = np.asarray(cv2.LUT(small, LOGARITHM), np.float32)
        if levels.shape != self._background.shape:
            return self._start_from(levels, time)
        light = _median_colour(levels - self._background)
        foreground = Foreground(_minus(levels, light), self._background, light)
        if foreground.share > BACKGROUND.shift_search_share:
            foreground = self._follow_camera(foreground)
        if foreground.share < BACKGROUND.lost_view_share or not self._mostly_objects(foreground):
            self._view_known_at = time
            return foreground
        if time - self._view_known_at > BACKGROUND.new_view_seconds:
            return self._start_from(levels, time)
        return replace(foreground, view_lost=True)

    def learn(self, foreground: Foreground, time: float, pigs: Iterable[RelativeBox]) -> None:
        """Follow slow changes and absorb what has lain still for long, except near these pigs."""
        if foreground.view_lost:
            return
        free = np.ones(self._matched_at.shape, bool)
        for pig in pigs:
            free[cells_of(pig.square(BACKGROUND.pig_clearance_lengths), free.shape)] = False
        matches = ~foreground.mask
        self._matched_at[matches | ~free] = time
        background = self._background.copy()  # earlier frames keep theirs
        learned = (matches & free).view(np.uint8)
        cv2.accumulateWeighted(foreground.levels, background, BACKGROUND.learning_rate, learned)
        absorbed = self._matched_at < time - BACKGROUND.absorb_seconds
        cv2.copyTo(foreground.levels, absorbed.view(np.uint8), background)
        self._background = background

    def inpaint(self, foreground: Foreground, pigs: Iterable[RelativeBox]) -> Foreground:
        """Replace pigs that the background shows by the colour of the table round them."""
        background = self._background.copy()
        for pig in pigs:
            around = background[cells_of(pig.square(2.2), background.shape)]
            background[cells_of(pig.square(1.15), background.shape)] = np.median(
                around.reshape(-1, 3), axis=0
            )
        self._background = background
        return replace(foreground, background=background)

    def _start_from(self, levels: Levels, time: float) -> Foreground:
        self._background, self._view_known_at = levels, time
        self._matched_at = np.full(levels.shape[:2], time)
        return Foreground(levels, levels, np.zeros(3, np.float32), new_view=True)

    def _mostly_objects(self, foreground: Foreground) -> bool:
        objects = _is_object(foreground.levels[::3, ::3] - self._background[::3, ::3])
        return float(objects.mean()) >= BACKGROUND.lost_view_share

    def _follow_camera(self, foreground: Foreground) -> Foreground:
        """Shift the background along with a bumped or hand-held camera, if that makes it fit better."""
        then, now = (np.ascontiguousarray(levels[..., 1]) for levels in (self._background, foreground.levels))
        size_wh = now.shape[1], now.shape[0]
        (right, down), _ = cv2.phaseCorrelate(then, now, cv2.createHanningWindow(size_wh, cv2.CV_32F))
        right, down = round(right), round(down)
        if not 0 < max(abs(right), abs(down)) <= BACKGROUND.max_shift_cells:
            return foreground
        background = foreground.levels.copy()  # what comes into view is taken for table
        kept = tuple(
            slice(max(by, 0), side + min(by, 0)) for by, side in zip((down, right), now.shape, strict=True)
        )
        background[kept] = np.roll(self._background, (down, right), axis=(0, 1))[kept]
        shifted = replace(foreground, background=background, camera_moving=True)
        before, after = np.count_nonzero(foreground.mask[kept]), np.count_nonzero(shifted.mask[kept])
        if after >= BACKGROUND.shift_residual_share * before:
            return foreground
        self._background = background
        return shifted


@dataclass(frozen=True)
class SegmentedFrame:
    """A frame at full size, with its foreground."""

    time: float
    image: Image
    foreground: Foreground

    @property
    def side(self) -> int:
        """The picture's longer side, in pixels."""
        return int(max(self.image.shape[:2]))

    def cells_of(self, box: Box) -> tuple[slice, slice]:
        return cells_of(box.relative(self.image), self.foreground.levels.shape)

    def hand_cover(self, box: Box, pigs: Iterable[Box]) -> float:
        return self.foreground.hand_cover(
            box.relative(self.image), [pig.relative(self.image) for pig in pigs]
        )
