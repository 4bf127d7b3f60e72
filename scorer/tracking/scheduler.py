"""The detection scheduler, which decides when and where the detector is worth running."""

import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image, NormalizedBox, RelativeBox
from scorer.tracking.background import Foreground, Mask, SegmentedFrame, cells_of
from scorer.tracking.settings import DETECTION
from scorer.tracking.tracker import Track
from scorer.vision import Sighting, Vision

Detect: TypeAlias = Callable[[Image], list[Sighting]]


@dataclass(frozen=True)
class Detections:
    sightings: list[Sighting]
    thorough: bool = False  # from a search at several scales, so what it leaves out is not there


@dataclass(frozen=True, eq=False)
class Changes:
    """What a frame shows in the throwing zone that is neither background nor tracked already."""

    motion: Mask  # since the frame before, anywhere in the picture
    unexamined: Mask  # has changed since the detector last looked there
    small_blobs: list[Box]  # of about a pig's size
    large_blobs: list[Box]


def _have_settled(pigs: Iterable[Track], time: float) -> bool:
    return all(time - pig.still_since > DETECTION.settled_seconds for pig in pigs)


def _has_waited(frame: SegmentedFrame, since: float, seconds: float) -> bool:
    return frame.time - since > seconds - DETECTION.frame_jitter_seconds


def _is_more_than_noise(cells: Mask) -> bool:
    return bool(np.count_nonzero(cells) >= DETECTION.min_change_cells)


def _containing(frame: SegmentedFrame, blobs: Iterable[Box], cells: Mask) -> list[Box]:
    """The blobs that contain some of these cells."""
    return [blob for blob in blobs if _is_more_than_noise(cells[frame.cells_of(blob)])]


def _touches_edge(frame: SegmentedFrame, blob: Box) -> bool:
    height, width = frame.image.shape[:2]
    return bool(min(blob.x1, blob.y1, width - blob.x2, height - blob.y2) < 0.01 * width)


def _without_shadows(frame: SegmentedFrame, blobs: Iterable[Box]) -> Iterator[Box]:
    objects, cell = frame.foreground.solid_objects(), frame.side / max(frame.foreground.mask.shape)
    for blob in blobs:
        rows, columns = frame.cells_of(blob)
        x, y, width, height = cv2.boundingRect(objects[rows, columns].astype(np.uint8))
        yield Box(x, y, x + width, y + height).shifted(columns.start, rows.start).scaled(cell)


def _windows(boxes: Iterable[Box], margin: float) -> list[Box]:
    """The smallest windows that hold every box with its margin and do not overlap."""
    windows: list[Box] = []
    for box in boxes:
        window = box.padded(margin)
        while overlapping := [other for other in windows if other.shared_area(window)]:
            windows = [other for other in windows if other not in overlapping]
            window = Box.around([window, *overlapping])
        windows.append(window)
    return windows if len(windows) <= DETECTION.max_windows else [Box.around(windows)]


class DetectionScheduler:
    def __init__(self, vision: Vision, zone: NormalizedBox | None) -> None:
        self._vision, self._zone = vision, zone or NormalizedBox(0, 0, 1, 1)
        self._motion = self._pig_sized_motion = False
        self._lengths: deque[float] = deque(maxlen=15)  # of clear pigs, in the picture's longer side
        self._previous: Foreground | None = None
        self._view_began_at = 0.0
        self._ran_at = self._slow_run_at = -math.inf
        self._unclear_since = 0.0  # when there were last two clear pigs, or nothing
        self._searched = True  # thoroughly, since something new last appeared
        self._unexamined: Mask = np.zeros((0, 0), bool)
        self._still_frames: NDArray[np.int32] = np.zeros((0, 0), np.int32)  # for each cell

    @property
    def motion(self) -> bool:
        """Whether anything moved in the last frame."""
        return self._motion

    @property
    def pig_sized_motion(self) -> bool:
        """Whether something of a pig's size, and not yet tracked, moved in the last frame."""
        return self._pig_sized_motion

    def is_view_new(self, time: float) -> bool:
        """Whether the background is so new that it may show pigs which have not been noticed yet."""
        return time < self._view_began_at + DETECTION.focus_seconds

    def detect_if_due(
        self, frame: SegmentedFrame, tracks: Sequence[Track], lost: Sequence[RelativeBox]
    ) -> Detections | None:
        """Take in the next frame. Return what the detector finds in it, or None if it need not run."""
        previous, self._previous = self._previous, frame.foreground
        if previous is None or frame.foreground.new_view:
            return self._detect_in_new_view(frame)
        changes = self._note_changes(frame, previous, tracks, lost)
        if frame.foreground.view_lost or not _has_waited(frame, self._ran_at, DETECTION.min_interval_seconds):
            return None
        return self._search_if_unclear(frame, changes, tracks) or self._find_if_due(frame, changes, tracks)

    def search_zone(self, frame: SegmentedFrame) -> Detections:
        """Search the whole throwing zone thoroughly, including what the background shows."""
        found = self._run(frame, self._zone.in_pixels(frame.image), self._vision.search)
        return Detections(self._accept(frame, found), thorough=True)

    @property
    def _pig_length(self) -> float | None:
        return statistics.median_low(self._lengths) if self._lengths else None

    def _usual_pixels(self, frame: SegmentedFrame) -> float:
        return (self._pig_length or DETECTION.usual_pig_sides) * frame.side

    def _likely_pixels(self, frame: SegmentedFrame) -> tuple[float, float]:
        """The least and the most length that a pig is likely to have."""
        spread = DETECTION.perspective_ratio if self._pig_length else DETECTION.perspective_ratio**2
        return self._usual_pixels(frame) / spread, self._usual_pixels(frame) * spread

    def _margin(self, frame: SegmentedFrame) -> float:
        return DETECTION.window_margin_lengths * self._usual_pixels(frame)

    def _detect_in_new_view(self, frame: SegmentedFrame) -> Detections:
        shape = frame.foreground.mask.shape
        self._unexamined, self._still_frames = np.zeros(shape, bool), np.zeros(shape, np.int32)
        self._view_began_at = frame.time
        return Detections(self._detect(frame, [(self._zone.in_pixels(frame.image), self._vision.find)]))

    def _note_changes(
        self,
        frame: SegmentedFrame,
        previous: Foreground,
        tracks: Sequence[Track],
        lost: Sequence[RelativeBox],
    ) -> Changes:
        motion = frame.foreground.motion_since(previous)
        self._still_frames = np.where(motion, 0, self._still_frames + 1).astype(np.int32)
        self._unexamined = (self._unexamined | motion) & frame.foreground.mask
        for box in lost:
            self._unexamined[cells_of(box, motion.shape)] = True
        untracked = self._foreground_beside(frame, [track.box for track in tracks])
        small, large = self._blobs(frame, untracked)
        self._motion = _is_more_than_noise(motion)
        self._pig_sized_motion = bool(_containing(frame, small, motion))
        return Changes(motion, untracked & self._unexamined, small, large)

    def _search_if_unclear(
        self, frame: SegmentedFrame, changes: Changes, tracks: Sequence[Track]
    ) -> Detections | None:
        """Search thoroughly, once, where something has come to rest that is not two clear pigs."""
        pigs = [track for track in tracks if track.is_pig]
        # A large blob that touches the picture's edge is an arm.
        objects = changes.small_blobs + [
            blob for blob in changes.large_blobs if not _touches_edge(frame, blob)
        ]
        clear = len(pigs) == 2 and all(track.sighting.score >= DETECTION.clear_score for track in pigs)
        if clear or not (pigs or objects):
            self._unclear_since = frame.time
            return None
        moved = any(pig.moved_since_detection for pig in pigs)
        still = _have_settled(pigs, frame.time) and not (
            moved or self._pig_sized_motion or changes.large_blobs
        )
        overdue = _has_waited(frame, self._unclear_since, DETECTION.max_unclear_seconds)
        if self._searched or not (still or overdue):
            return None
        self._searched, self._unclear_since = True, frame.time
        window = Box.around([*objects, *(track.box for track in tracks)]).padded(2 * self._margin(frame))
        found = self._detect(frame, [(window, self._vision.search)])
        if len(found) < 2 and still:
            found += self._arrivals(frame, found, [track.box for track in tracks if not track.is_pig])
        return Detections(found, thorough=True)

    def _arrivals(
        self, frame: SegmentedFrame, found: Sequence[Sighting], rejected: list[Box]
    ) -> list[Sighting]:
        """Offer the reader what else has arrived. The detector misses a pig on a pattern of its colour."""
        boxes = [each.box for each in found]
        if boxes:
            least, most = (boxes[0].length * DETECTION.perspective_ratio**power for power in (-1, 1))
        else:
            least, most = self._likely_pixels(frame)
            most *= 2  # one blob may be both pigs
        blobs, _ = self._blobs(frame, self._foreground_beside(frame, boxes + rejected))
        return [
            Sighting(box, DETECTION.blob_score)
            for box in _without_shadows(frame, blobs)
            if least < box.length < most and not any(box.shared_area(pig) for pig in boxes)
        ]

    def _find_if_due(
        self, frame: SegmentedFrame, changes: Changes, tracks: Sequence[Track]
    ) -> Detections | None:
        """Run the detector once on new blobs that have stopped, and on pigs that have moved."""
        pigs = [track for track in tracks if track.is_pig]
        moved = [track.box for track in pigs if track.moved_since_detection]
        slow_run = _has_waited(frame, self._slow_run_at, DETECTION.slow_interval_seconds)
        # Nothing ever stops in the picture of a hand-held camera.
        hand_held = frame.foreground.camera_moving and slow_run
        stopped = changes.unexamined if hand_held else changes.unexamined & ~changes.motion
        blobs = _containing(frame, changes.small_blobs, stopped)
        if slow_run:
            settled = changes.unexamined & (self._still_frames >= DETECTION.settled_frames)
            blobs += _containing(frame, changes.large_blobs, settled)
        pigs_due = moved and (slow_run or _have_settled(pigs, frame.time))
        if pigs_due or (blobs and (slow_run or len(pigs) < 2)):
            self._searched = False
            if slow_run:
                self._slow_run_at = frame.time
            return self._find_at(frame, blobs, moved, tracks)
        # Focus returns too gradually to show as motion, so a blob without a pig is tried again.
        if (
            changes.small_blobs
            and len(pigs) < 2
            and _has_waited(frame, self._ran_at, DETECTION.retry_seconds)
        ):
            return self._find_at(frame, changes.small_blobs, [], tracks)
        return None

    def _find_at(
        self, frame: SegmentedFrame, blobs: list[Box], pigs: list[Box], tracks: Sequence[Track]
    ) -> Detections:
        """Run the detector on a window round each box, at the scale that suits what is in the window."""
        usual, (least, most) = self._usual_pixels(frame), self._likely_pixels(frame)
        surroundings = [box.square(2) for box in (*blobs, *pigs)]
        tracked = [track.box for track in tracks if any(track.box.shared_area(box) for box in surroundings)]
        windows = []
        for window in _windows([*blobs, *tracked], self._margin(frame)):
            lengths = [box.length for box in tracked if window.shared_area(box)]
            if inside := [blob.length for blob in blobs if window.shared_area(blob)]:
                lengths.append(min(max(inside) / DETECTION.shadow_ratio, usual))
            length = min(max(min(lengths), least), most)
            windows.append((window, partial(self._vision.find, pig_length=DETECTION.scale_ratio * length)))
        return Detections(self._detect(frame, windows))

    def _foreground_beside(self, frame: SegmentedFrame, boxes: Iterable[Box]) -> Mask:
        zone = frame.cells_of(self._zone.in_pixels(frame.image))
        cells = np.zeros_like(frame.foreground.mask)
        cells[zone] = frame.foreground.mask[zone]
        for box in boxes:
            cells[frame.cells_of(box.square(DETECTION.track_clearance_lengths))] = False
        return cells

    def _blobs(self, frame: SegmentedFrame, cells: Mask) -> tuple[list[Box], list[Box]]:
        """The connected components of about a pig's size, and the larger ones."""
        if not _is_more_than_noise(cells):
            return [], []
        _, _, stats, _ = cv2.connectedComponentsWithStats(cells.view(np.uint8))
        side = max(cells.shape)
        least = DETECTION.min_blob_lengths * (self._pig_length or DETECTION.smallest_pig_sides) * side
        most = DETECTION.max_blob_lengths * (self._pig_length or DETECTION.usual_pig_sides) * side
        small: list[Box] = []
        large: list[Box] = []
        for x, y, width, height, area in stats[1:].tolist():
            if min(width, height) >= least and area >= max(0.5 * least**2, DETECTION.min_change_cells):
                blob = Box(x, y, x + width, y + height).scaled(frame.side / side)
                (small if max(width, height) <= most else large).append(blob)
        return small, large

    def _detect(self, frame: SegmentedFrame, windows: Sequence[tuple[Box, Detect]]) -> list[Sighting]:
        """What the detector finds in these windows. In a settled view, only foreground can be a pig."""
        found = [sighting for window, detect in windows for sighting in self._run(frame, window, detect)]
        if not self.is_view_new(frame.time):
            found = [each for each in found if _containing(frame, [each.box], frame.foreground.mask)]
        return self._accept(frame, found)

    def _run(self, frame: SegmentedFrame, window: Box, detect: Detect) -> list[Sighting]:
        self._ran_at = frame.time
        self._unexamined[frame.cells_of(window)] = False
        left, top = (max(math.floor(edge), 0) for edge in window[:2])
        patch = frame.image[top : max(math.ceil(window.y2), 0), left : max(math.ceil(window.x2), 0)]
        found = detect(patch) if patch.size else []
        return [replace(sighting, box=sighting.box.shifted(left, top)) for sighting in found]

    def _accept(self, frame: SegmentedFrame, found: Sequence[Sighting]) -> list[Sighting]:
        """Keep the sightings in the zone, except a faint third, and learn the length of clear pigs."""
        zone = self._zone.in_pixels(frame.image)
        sightings = [sighting for sighting in found if zone.holds(sighting.box.centre)]
        clear = [sighting for sighting in sightings if sighting.score >= DETECTION.clear_score]
        if len(clear) < 2:
            return sightings
        self._lengths.append(min(sighting.box.relative(frame.image).length for sighting in clear))
        return [sighting for sighting in sightings if sighting.score >= DETECTION.faint_score]
