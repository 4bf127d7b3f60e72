"""When and where the detector is worth running."""

import math
import statistics
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image, NormalizedBox
from scorer.tracking.background import Comparison, Mask, region
from scorer.tracking.tracker import CLEAR, Shot, Track
from scorer.vision import Sighting, Vision

LEAST_NEWS = 4  # pixels of the reduced picture
QUICK_SECONDS = 0.2  # between looks at what may be a pig
SLOW_SECONDS = 0.8  # between looks at what is too large for one, such as an arm
RETRY_SECONDS = 0.5  # between looks at what lies there and was not taken for a pig
UNCLEAR_SECONDS = 1.0  # after which a thorough search does not wait for quiet
JITTER_SECONDS = 0.03
FOCUS_SECONDS = 3.0  # a pig that lay there from the start is found within this time
QUIET_SECONDS = 0.25  # after which a pig that has stirred gets a new box
QUIET_FRAMES = 3  # after which something large is looked at

# In pig lengths.
BLOB_LENGTHS = 0.3, 3.5  # from half a pig to two with their shadows
MARGIN = 0.8
USUAL_LENGTH = 0.08  # of a pig, in the picture's longer side, until one has been seen
LEAST_LENGTH = 0.015

PERSPECTIVE = 1.5  # by which a pig may be longer or shorter than usual
SHADOWED = 1.3  # by which its shadow lengthens it
CLOSER = 0.8  # the detector does better on a pig that is too large for it than on one too small
MOST_WINDOWS = 4
FAINT = 0.55  # a score; beside two clear pigs, a faint third is a knot in the wood

Detect: TypeAlias = Callable[[Image], list[Sighting]]


@dataclass(frozen=True)
class Report:
    sightings: list[Sighting]
    thorough: bool = False  # so what it leaves out is not there


@dataclass(frozen=True, eq=False)
class News:
    """What one frame shows in the zone that is neither table nor followed already."""

    moving: Mask  # anywhere in the picture
    unseen: Mask  # by the detector
    small: list[Box]  # of about a pig's size
    large: list[Box]


def _settled(shot: Shot, pigs: Iterable[Track]) -> bool:
    return all(shot.time - pig.still_since > QUIET_SECONDS for pig in pigs)


def _enough(pixels: Mask) -> bool:
    return bool(np.count_nonzero(pixels) >= LEAST_NEWS)


def _holding(shot: Shot, blobs: Iterable[Box], pixels: Mask) -> list[Box]:
    return [blob for blob in blobs if _enough(pixels[region(shot.in_sides(blob), pixels.shape)])]


def _reaches_in(shot: Shot, blob: Box) -> bool:
    """From outside the picture, as an arm does."""
    height, width = shot.image.shape[:2]
    return bool(min(blob.x1, blob.y1, width - blob.x2, height - blob.y2) < 0.01 * width)


def _windows(boxes: Iterable[Box], margin: float) -> list[Box]:
    """As few pixels as hold every box with its margin, and cut none of them."""
    windows: list[Box] = []
    for box in boxes:
        window = box.padded(margin)
        while touching := [other for other in windows if other.shared_area(window)]:
            windows = [other for other in windows if other not in touching]
            window = Box.around([window, *touching])
        windows.append(window)
    return windows if len(windows) <= MOST_WINDOWS else [Box.around(windows)]


class DetectionScheduler:
    def __init__(self, vision: Vision, zone: NormalizedBox | None) -> None:
        self._vision, self._zone = vision, zone
        self.stirring = self.busy = False
        self._lengths: deque[float] = deque(maxlen=15)  # of clear pigs, in the picture's longer side
        self._previous: Comparison | None = None
        self._view_began = 0.0
        self._looked = self._looked_patiently = -math.inf
        self._unclear_since = 0.0  # when there were last two clear pigs, or nothing
        self._searched = True  # thoroughly, since there was last something new
        self._unseen: Mask = np.zeros((0, 0), bool)  # has moved since the detector looked there
        self._quiet: NDArray[np.int32] = np.zeros((0, 0), np.int32)  # frames since each pixel moved

    @property
    def _pig_length(self) -> float | None:
        return statistics.median_low(self._lengths) if self._lengths else None

    def is_new_to_view(self, shot: Shot) -> bool:
        """So that the backdrop itself may still hold pigs that have not been noticed."""
        return shot.time < self._view_began + FOCUS_SECONDS

    def look(self, shot: Shot, tracks: Sequence[Track], lost: Sequence[Box]) -> Report | None:
        """What the detector finds in this frame, or None where it need not run."""
        previous, self._previous = self._previous, shot.comparison
        if previous is None or shot.comparison.new_view:
            return self._first_look(shot)
        news = self._note_changes(shot, previous, tracks, lost)
        if not self._waited(shot, self._looked, QUICK_SECONDS) or shot.comparison.upheaval:
            return None
        return self._search_if_unclear(shot, news, tracks) or self._find_if_due(shot, news, tracks)

    def search_zone(self, shot: Shot) -> Report:
        """Spare no cost, and take nothing for scenery."""
        found = self._detect(shot, self._zone_box(shot), self._vision.search)
        return Report(self._weeded(shot, found), thorough=True)

    def _first_look(self, shot: Shot) -> Report:
        shape = shot.comparison.changed.shape
        self._unseen, self._quiet = np.zeros(shape, bool), np.zeros(shape, np.int32)
        self._view_began = shot.time
        return Report(self._sight(shot, [(self._zone_box(shot), self._vision.find)]))

    def _note_changes(
        self, shot: Shot, previous: Comparison, tracks: Sequence[Track], lost: Sequence[Box]
    ) -> News:
        moving = shot.comparison.differs_from(previous)
        self._quiet = np.where(moving, 0, self._quiet + 1).astype(np.int32)
        self._unseen = (self._unseen | moving) & shot.comparison.changed
        for box in lost:
            self._unseen[region(box, moving.shape)] = True
        strangers = self._strangers(shot, tracks)
        small, large = self._blobs(shot, strangers)
        self.stirring, self.busy = _enough(moving), bool(_holding(shot, small, moving))
        return News(moving, strangers & self._unseen, small, large)

    def _search_if_unclear(self, shot: Shot, news: News, tracks: Sequence[Track]) -> Report | None:
        """One thorough search, where something has come to rest that is not two clear pigs."""
        pigs = [track for track in tracks if track.is_pig]
        things = [*news.small, *(blob for blob in news.large if not _reaches_in(shot, blob))]
        clear = len(pigs) == 2 and all(track.sighting.score >= CLEAR for track in pigs)
        if clear or not (pigs or things):
            self._unclear_since = shot.time
            return None
        quiet = _settled(shot, pigs) and not (any(pig.stirred for pig in pigs) or self.busy or news.large)
        if self._searched or not (quiet or self._waited(shot, self._unclear_since, UNCLEAR_SECONDS)):
            return None
        self._searched, self._unclear_since = True, shot.time
        window = Box.around([*things, *(track.box for track in tracks)]).padded(2 * self._margin(shot))
        return Report(self._sight(shot, [(window, self._vision.search)]), thorough=True)

    def _find_if_due(self, shot: Shot, news: News, tracks: Sequence[Track]) -> Report | None:
        """A quick look at what is new, and at pigs that have stirred."""
        pigs = [track for track in tracks if track.is_pig]
        stirred = [track.box for track in pigs if track.stirred]
        patient = self._waited(shot, self._looked_patiently, SLOW_SECONDS)
        # With a camera in the hand, nothing is ever quiet.
        halted = news.unseen if shot.comparison.shaken and patient else news.unseen & ~news.moving
        blobs = _holding(shot, news.small, halted)
        if patient:
            blobs += _holding(shot, news.large, news.unseen & (self._quiet >= QUIET_FRAMES))
        if (stirred and (_settled(shot, pigs) or patient)) or (blobs and (len(pigs) < 2 or patient)):
            self._searched = False
            self._looked_patiently = shot.time if patient else self._looked_patiently
            return self._find_at(shot, blobs, stirred, tracks)
        if news.small and len(pigs) < 2 and self._waited(shot, self._looked, RETRY_SECONDS):
            return self._find_at(shot, news.small, [], tracks)  # focus returns too gently to show as a change
        return None

    @staticmethod
    def _waited(shot: Shot, since: float, seconds: float) -> bool:
        return shot.time - since > seconds - JITTER_SECONDS

    def _find_at(self, shot: Shot, blobs: list[Box], pigs: list[Box], tracks: Sequence[Track]) -> Report:
        """A window round each, at the scale that suits what is in it."""
        side = shot.side
        usual = (self._pig_length or USUAL_LENGTH) * side
        spread = PERSPECTIVE if self._pig_length else PERSPECTIVE**2
        pigs = [t.box for t in tracks if any(t.box.shared_area(box.square(2)) for box in (*blobs, *pigs))]
        windows = []
        for window in _windows([*blobs, *pigs], self._margin(shot)):
            lengths = [box.length for box in pigs if window.shared_area(box)]
            if inside := [blob.length for blob in blobs if window.shared_area(blob)]:
                lengths.append(min(max(inside) / SHADOWED, usual))
            length = min(max(min(lengths), usual / spread), usual * spread)
            windows.append((window, partial(self._vision.find, pig_length=CLOSER * length)))
        return Report(self._sight(shot, windows))

    def _strangers(self, shot: Shot, tracks: Sequence[Track]) -> Mask:
        """What is in the zone, and neither table nor followed already."""
        changed = shot.comparison.changed
        zone = region(shot.in_sides(self._zone_box(shot)), changed.shape)
        strangers = np.zeros_like(changed)
        strangers[zone] = changed[zone]
        for track in tracks:
            strangers[region(shot.in_sides(track.box.square(1.4)), changed.shape)] = False
        return strangers

    def _blobs(self, shot: Shot, strangers: Mask) -> tuple[list[Box], list[Box]]:
        """Those of about a pig's size, and the larger ones."""
        if not _enough(strangers):
            return [], []
        _, _, stats, _ = cv2.connectedComponentsWithStats(strangers.view(np.uint8))
        side = max(strangers.shape)
        least = BLOB_LENGTHS[0] * (self._pig_length or LEAST_LENGTH) * side
        most = BLOB_LENGTHS[1] * (self._pig_length or USUAL_LENGTH) * side
        small: list[Box] = []
        large: list[Box] = []
        for x, y, width, height, area in stats[1:].tolist():
            if min(width, height) >= least and area >= max(0.5 * least**2, LEAST_NEWS):
                blob = Box(x, y, x + width, y + height).scaled(shot.side / side)
                (small if max(width, height) <= most else large).append(blob)
        return small, large

    def _zone_box(self, shot: Shot) -> Box:
        height, width = shot.image.shape[:2]
        x1, y1, x2, y2 = self._zone or (0, 0, 1, 1)
        return Box(x1 * width, y1 * height, x2 * width, y2 * height)

    def _margin(self, shot: Shot) -> float:
        return MARGIN * (self._pig_length or USUAL_LENGTH) * shot.side

    def _sight(self, shot: Shot, windows: Sequence[tuple[Box, Detect]]) -> list[Sighting]:
        found = [each for window, detect in windows for each in self._detect(shot, window, detect)]
        if not self.is_new_to_view(shot):
            found = [each for each in found if _holding(shot, [each.box], shot.comparison.changed)]
        return self._weeded(shot, found)

    def _detect(self, shot: Shot, window: Box, detect: Detect) -> list[Sighting]:
        self._looked = shot.time
        self._unseen[region(shot.in_sides(window), self._unseen.shape)] = False
        left, top = (max(math.floor(edge), 0) for edge in window[:2])
        patch = shot.image[top : max(math.ceil(window.y2), 0), left : max(math.ceil(window.x2), 0)]
        found = detect(patch) if patch.size else []
        return [replace(each, box=each.box.shifted(left, top)) for each in found]

    def _weeded(self, shot: Shot, found: Sequence[Sighting]) -> list[Sighting]:
        """Those in the zone, less a faint third. Two clear pigs also tell how long pigs are."""
        sightings = [sighting for sighting in found if self._zone_box(shot).holds(sighting.box.centre)]
        clear = [sighting for sighting in sightings if sighting.score >= CLEAR]
        if len(clear) < 2:
            return sightings
        self._lengths.append(min(shot.in_sides(sighting.box).length for sighting in clear))
        return [sighting for sighting in sightings if sighting.score >= FAINT]
