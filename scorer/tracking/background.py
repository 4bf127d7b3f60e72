"""The background model: a running average of the bare table, which follows the light and the camera."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.capture.frames import Frame
from scorer.pixels import Box, Image
from scorer.tracking.camera_motion import STEADY, is_same_view, motion_between, warped
from scorer.tracking.foreground import Foreground
from scorer.tracking.levels import Levels, levels_of, light_between, relit, samples
from scorer.tracking.settings import BACKGROUND
from scorer.vision.geometry import Array

CLEARANCE = 1.6  # the square, in lengths, that holds a pig and its shadow


class BackgroundModel:
    def __init__(self) -> None:
        self._background: Levels = np.zeros((0, 0, 3), np.float32)
        self._matched_at: NDArray[np.float64] = np.zeros((0, 0))  # when each cell last showed the table
        self._fitted_at = 0.0

    def subtract(self, frame: Frame, small: Image) -> Foreground:
        """Compare a frame with the background, which is renewed if it has not fitted for a while."""
        levels = levels_of(small)
        if levels.shape != self._background.shape:
            return self._start_from(frame, levels)
        foreground = self._compare(frame, levels, STEADY)
        changed = not foreground.fits or foreground.mask.mean() > BACKGROUND.shifted_share
        if changed and (motion := motion_between(self._background, levels)) is not None:
            in_view = levels - foreground.light.mean(axis=0)
            self._background = np.asarray(warped(self._background, motion, in_view))
            foreground = self._compare(frame, levels, motion * [1, 1, foreground.cell])
        if foreground.fits:
            self._fitted_at = frame.time
        elif frame.time - self._fitted_at > BACKGROUND.new_view_seconds:
            if not is_same_view(self._background, levels):
                return self._start_from(frame, levels)
            self._background, self._fitted_at = relit(self._background, levels), frame.time
        return foreground

    def learn(self, frame: Foreground, pigs: Iterable[Box], scenery: Iterable[Box] = ()) -> None:
        """Follow slow changes and absorb what has lain there for long, except near these pigs."""
        if not frame.fits:
            return
        for box in scenery:
            self._matched_at[frame.cells_of(box.square(CLEARANCE))] = -np.inf
        free = np.ones(self._matched_at.shape, bool)
        for pig in pigs:
            free[frame.cells_of(pig.square(CLEARANCE))] = False
        matches = ~frame.mask
        self._matched_at[matches | ~free] = frame.time
        background = self._background.copy()  # earlier frames keep theirs
        learned = (matches & free).view(np.uint8)
        cv2.accumulateWeighted(frame.levels, background, BACKGROUND.learning_rate, learned)
        absorbed = self._matched_at < frame.time - BACKGROUND.absorb_seconds
        cv2.copyTo(frame.levels, absorbed.view(np.uint8), background)
        self._background = background

    def _compare(self, frame: Frame, levels: Levels, motion: Array) -> Foreground:
        light = light_between(self._background, levels)
        return Foreground(frame.time, frame.image, levels - light, self._background, samples(light), motion)

    def _start_from(self, frame: Frame, levels: Levels) -> Foreground:
        self._background, self._fitted_at = levels, frame.time
        self._matched_at = np.full(levels.shape[:2], frame.time, float)
        return Foreground(frame.time, frame.image, levels, levels, 0 * samples(levels), new_view=True)
