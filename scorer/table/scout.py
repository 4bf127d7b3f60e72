"""When and where the detector is worth running."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scorer.pixels import Box
from scorer.table.backdrop import Comparison, Mask, region
from scorer.table.tracks import Shot, Track
from scorer.vision import Sighting, Vision

LEAST_NEWS = 4  # pixels of the reduced picture
QUICK_SECONDS = 0.2  # between looks at what may be a pig
SLOW_SECONDS = 0.8  # between looks at what is too large for one, such as an arm
QUIET_SECONDS = 0.25
BLOB_LENGTHS = 3.5  # two pigs with their shadows
USUAL_LENGTH = 0.08  # of a pig, in the picture's longer side, until one has been seen
SAFE_LENGTH = 0.8  # the detector does better on a pig that is too large for it than on one too small
MARGIN_LENGTHS = 1.5
CLEAR, FAINT = 0.7, 0.55  # beside two clear pigs, a faint third is a knot in the wood
# Where something new lies still and two pigs are not found, these sizes of pig are tried in turn.
SECOND_LOOKS = (None, 0.022, 0.2)


class Scout:
    def __init__(self, vision: Vision, zone: Box | None) -> None:
        self._vision, self._zone = vision, zone
        self.pig_length: float | None = None  # in the picture's longer side
        self.stirring = self.busy = False
        self._looked: Shot | None = None
        self._previous: Comparison | None = None
        self._lengths: deque[float] = deque(maxlen=15)
        self._lost = False
        self._second_looks = list(SECOND_LOOKS)

    def look(self, shot: Shot, tracks: Sequence[Track], lost: bool) -> list[Sighting] | None:
        """What the detector finds in this frame, or None where it need not run."""
        now, previous, self._previous = shot.comparison, self._previous, shot.comparison
        if self._looked is None or previous is None or now.new_view:
            return self._find(shot, self._zone_box(shot), self.pig_length)
        self._lost |= lost
        waited = shot.time - self._looked.time + 0.01
        open_table = np.zeros(now.changed.shape, bool)
        open_table[region(shot.in_sides(self._zone_box(shot)), open_table.shape)] = True
        for track in tracks:
            open_table[region(shot.in_sides(track.box.square(1.5)), open_table.shape)] = False
        moving = now.differs_from(previous)
        self.stirring = _enough(moving)
        moving &= open_table
        strangers = now.changed & open_table
        small = self._pig_sized(now.changed) & open_table if _enough(strangers) else strangers
        self.busy = _enough(small & moving)

        news = strangers & ~moving & now.differs_from(self._looked.comparison)
        pigs = [track for track in tracks if track.is_pig]
        # A pig that has stirred gets a new box once it is quiet again.
        stale = [track for track in pigs if track.stirred]
        settled = bool(stale) and all(shot.time - track.still_since > QUIET_SECONDS for track in stale)
        quick = settled or (len(pigs) < 2 and (_enough(news & small) or (self._lost and not self.busy)))
        if (quick and waited >= QUICK_SECONDS) or ((stale or _enough(news)) and waited >= SLOW_SECONDS):
            self._second_looks = list(SECOND_LOOKS)
            where = small if waited < SLOW_SECONDS and not self._lost else strangers
            return self._find(shot, self._window(shot, where & ~moving, tracks), self.pig_length)
        unexplained = len(pigs) == 1 or (not pigs and _enough(small))
        if unexplained and self._second_looks and not _enough(moving) and waited >= QUICK_SECONDS:
            return self._find(shot, self._zone_box(shot), self._second_looks.pop(0))
        return None

    def search(self, shot: Shot) -> list[Sighting]:
        sizes = (self.pig_length, *SECOND_LOOKS)
        finds = (self._find(shot, self._zone_box(shot), size) for size in sizes)
        return max(finds, key=lambda found: sum(sighting.score for sighting in found[:2]))

    def _pig_sized(self, changed: Mask) -> Mask:
        _, blobs, stats, _ = cv2.connectedComponentsWithStats(changed.view(np.uint8))
        lengths = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) / max(changed.shape)
        length = self.pig_length or USUAL_LENGTH
        fits = (lengths < BLOB_LENGTHS * length) & (lengths > 0.2 * (self.pig_length or 0))
        sized: Mask = fits[blobs] & changed
        return sized

    def _zone_box(self, shot: Shot) -> Box:
        height, width = shot.image.shape[:2]
        x1, y1, x2, y2 = self._zone or (0, 0, 1, 1)
        return Box(x1 * width, y1 * height, x2 * width, y2 * height)

    def _window(self, shot: Shot, where: Mask, tracks: Sequence[Track]) -> Box:
        """Round the known pigs and these pixels."""
        boxes = [track.box for track in tracks]
        if where.any():
            x, y, width, height = cv2.boundingRect(where.view(np.uint8))
            boxes.append(Box(x, y, x + width, y + height).scaled(max(shot.image.shape) / max(where.shape)))
        if not boxes:
            return Box(0, 0, 0, 0)
        x1, y1, x2, y2 = zip(*boxes, strict=True)
        return Box(min(x1), min(y1), max(x2), max(y2))

    def _find(self, shot: Shot, window: Box, pig_length: float | None) -> list[Sighting]:
        self._looked, self._lost = shot, False
        if not window.area:
            return []
        side = max(shot.image.shape[:2])
        margin = MARGIN_LENGTHS * (self.pig_length or USUAL_LENGTH) * side
        left, top = (max(math.floor(edge - margin), 0) for edge in window[:2])
        patch = shot.image[top : math.ceil(window.y2 + margin), left : math.ceil(window.x2 + margin)]
        found = self._vision.find(patch, pig_length and pig_length * side)
        sightings = [replace(sighting, box=sighting.box.shifted(left, top)) for sighting in found]
        zone = self._zone_box(shot)
        sightings = [sighting for sighting in sightings if zone.holds(sighting.box.centre)]
        clear = [sighting for sighting in sightings if sighting.score >= CLEAR]
        if len(clear) >= 2:
            self._lengths.append(min(sighting.box.length for sighting in clear) / side)
            self.pig_length = SAFE_LENGTH * statistics.median(self._lengths)
            return [sighting for sighting in sightings if sighting.score >= FAINT]
        return sightings


def _enough(pixels: Mask) -> bool:
    return bool(np.count_nonzero(pixels) >= LEAST_NEWS)
