"""Runs the detector: over the whole zone at a steady beat, and closely where something has stopped."""

import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image, NormalizedBox
from scorer.tracking.foreground import Foreground
from scorer.tracking.levels import Mask, differs
from scorer.tracking.settings import DETECTION, RESTS
from scorer.tracking.tracker import Track
from scorer.vision import Sighting, Vision
from scorer.vision.networks.detector import CLEAR_SCORE, INPUT_PIG_LENGTH, USUAL_SIDE

JITTER = 0.03  # seconds; a frame that comes a little early must not cost a whole beat
LEAST_CELLS = 4  # fewer are noise


def _has_waited(frame: Foreground, since: float, seconds: float) -> bool:
    return frame.time - since > seconds - JITTER


def _windows(boxes: Iterable[Box]) -> list[Box]:
    """The smallest windows that hold all of these and do not overlap."""
    windows: list[Box] = []
    for window in boxes:
        while overlapping := [other for other in windows if other.shared_area(window)]:
            windows = [other for other in windows if other not in overlapping]
            window = Box.around([window, *overlapping])
        windows.append(window)
    return windows


class DetectionScheduler:
    def __init__(self, vision: Vision, zone: NormalizedBox | None) -> None:
        self._vision, self._zone = vision, zone or NormalizedBox(0, 0, 1, 1)
        self._lengths: deque[float] = deque(maxlen=15)  # of pigs that were read, in the picture's longer side
        self._previous: Foreground | None = None
        self._beat_at = self._changed_at = self._searched_at = -math.inf
        self._motion: Mask = np.zeros((0, 0), bool)
        self._moved_at: NDArray[np.float64] = np.zeros((0, 0))  # for each cell
        self._unexamined: Mask = np.zeros((0, 0), bool)  # has changed since the last close look

    @property
    def motion(self) -> bool:
        """Whether anything moved in the last frame."""
        return bool(np.count_nonzero(self._motion) >= LEAST_CELLS)

    def note(self, frame: Foreground) -> None:
        """Take in the next frame."""
        if self._previous is None or frame.new_view:
            self._lengths.clear()
            self._beat_at, self._searched_at = -math.inf, frame.time
            self._unexamined = np.zeros_like(frame.mask)
            self._motion, self._moved_at = ~self._unexamined, np.zeros(frame.mask.shape)
        else:
            self._motion = differs(frame.levels, self._previous.levels, frame.threshold)
        self._previous, self._unexamined = frame, (self._unexamined | self._motion) & frame.mask
        self._moved_at[self._motion] = frame.time
        if self.motion or not frame.fits:
            self._changed_at = frame.time

    def learn_length(self, frame: Foreground, boxes: Iterable[Box]) -> None:
        self._lengths.extend(box.length / frame.side for box in boxes)

    def beat(self, frame: Foreground, pair_in_view: bool) -> list[Sighting]:
        """What the detector finds in the whole zone, if it is time to look."""
        zone = self._zone.in_pixels(frame.image)
        changing = not _has_waited(frame, self._changed_at, RESTS.lone_seconds)
        seconds = (
            DETECTION.beat_seconds * (3 if pair_in_view else 1) if changing else DETECTION.slow_beat_seconds
        )
        if not self._lengths:
            if not _has_waited(frame, self._beat_at, seconds):
                return []
            self._beat_at = frame.time
            # Until a pig has been measured, it may have any size.
            if changing and _has_waited(frame, self._searched_at, 2 * DETECTION.slow_beat_seconds):
                self._searched_at = frame.time
                return self.search(frame)
            return self._run(frame, zone, self._vision.find)
        scale = DETECTION.coarse_pixels / self._length(frame)
        # Small pigs need a large input, so they get fewer beats for the same cost.
        if not _has_waited(frame, self._beat_at, seconds * max(scale * zone.length / USUAL_SIDE, 1) ** 2):
            return []
        self._beat_at = frame.time
        return self._run(frame, zone, partial(self._vision.find, pig_length=INPUT_PIG_LENGTH / scale))

    def close_looks(self, frame: Foreground, tracks: Sequence[Track]) -> list[tuple[Box, list[Sighting]]]:
        """Windows round tracks and new blobs that have stopped, each with what the detector finds in it."""
        waiting = [
            track
            for track in tracks
            if not (track.examined or track.held)
            and _has_waited(frame, track.still_since, RESTS.pair_seconds / 2)
        ]
        blobs = [
            blob
            for blob in self._blobs(frame, frame.mask, tracks)
            if np.count_nonzero(self._unexamined[frame.cells_of(blob)]) >= LEAST_CELLS
            and self._is_still(frame, blob, 0)
        ]
        usual, looks = self._length(frame), []
        lengths = {track.box: track.box.length for track in waiting}
        lengths |= {blob: usual if self._lengths else min(blob.length, usual) for blob in blobs}
        for window in _windows(box.padded(length) for box, length in lengths.items())[
            : DETECTION.max_windows
        ]:
            self._unexamined[frame.cells_of(window)] = False
            length = statistics.median_low(each for box, each in lengths.items() if window.holds(box.centre))
            found = self._run(frame, window, partial(self._vision.find, pig_length=0.9 * length))
            # A pig that the window's edge cuts would get a wrong box.
            inner = window.padded(-length / 2)
            looks.append((inner, [each for each in found if inner.holds(each.box.centre)]))
        return looks

    def missed(self, frame: Foreground, tracks: Sequence[Track]) -> list[Sighting]:
        """Blobs that lie still and are no detection. The detector misses a pig on a pattern of its colour."""
        usual = self._length(frame)
        return [
            Sighting(blob, DETECTION.blob_score)
            for blob in self._blobs(frame, frame.objects, tracks)
            if blob.length > usual / DETECTION.length_ratio
            and self._is_still(frame, blob, RESTS.pair_seconds)
        ][: DETECTION.max_windows]

    def search(self, frame: Foreground) -> list[Sighting]:
        """Search the zone at several scales."""
        return self._run(frame, self._zone.in_pixels(frame.image), self._vision.search)

    def _is_still(self, frame: Foreground, blob: Box, seconds: float) -> bool:
        return bool((self._moved_at[frame.cells_of(blob)] >= frame.time - seconds).mean() < 0.05)

    def _length(self, frame: Foreground) -> float:
        return statistics.median_low(self._lengths or [DETECTION.usual_pig_sides]) * frame.side

    def _blobs(self, frame: Foreground, mask: Mask, tracks: Sequence[Track]) -> list[Box]:
        """Foreground in the zone that is about a pig's size, and is not tracked."""
        zone, cells = frame.cells_of(self._zone.in_pixels(frame.image)), np.zeros_like(mask)
        cells[zone] = mask[zone]
        for track in tracks:
            cells[frame.cells_of(track.box.square(1.4))] = False
        if not frame.fits or np.count_nonzero(cells) < LEAST_CELLS:
            return []
        _, _, stats, _ = cv2.connectedComponentsWithStats(cells.view(np.uint8))
        least, most = (share * self._length(frame) / frame.cell for share in DETECTION.blob_lengths)
        return [
            Box(x, y, x + width, y + height).scaled(frame.cell)
            for x, y, width, height, area in stats[1:][stats[1:, cv2.CC_STAT_AREA] >= least**2].tolist()
            if min(width, height) >= least and max(width, height) <= most and 4 * area > width * height
        ]

    def _run(
        self, frame: Foreground, window: Box, detect: Callable[[Image], list[Sighting]]
    ) -> list[Sighting]:
        left, top = (max(math.floor(edge), 0) for edge in window[:2])
        patch = frame.image[top : max(math.ceil(window.y2), 0), left : max(math.ceil(window.x2), 0)]
        found = (
            [replace(each, box=each.box.shifted(left, top)) for each in detect(patch)] if patch.size else []
        )
        zone = self._zone.in_pixels(frame.image)
        return [each for each in found if zone.holds(each.box.centre) and self._is_likely(frame, each)]

    def _is_likely(self, frame: Foreground, sighting: Sighting) -> bool:
        """It must have the size of this match's pigs. A clear one may be both pigs, or one that lies near."""
        ratio = sighting.box.length / self._length(frame) if self._lengths else 1
        most = DETECTION.length_ratio ** (2 if sighting.score >= CLEAR_SCORE else 1)
        return 1 / most < ratio < most
