"""The tracker, which follows each detection from frame to frame and knows since when it has lain still."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import cv2
import numpy as np

from scorer.game import Pose
from scorer.pixels import Box
from scorer.tracking.camera_motion import moved
from scorer.tracking.foreground import Foreground
from scorer.tracking.observation import TrackedPig, TrackId
from scorer.tracking.settings import DETECTION, HANDS, TRACKS
from scorer.tracking.template import Template
from scorer.vision import Sighting
from scorer.vision.networks.detector import CLEAR_SCORE


@dataclass(eq=False)
class Track:
    id: TrackId
    sighting: Sighting
    template: Template  # taken when it last moved
    arrived_at: float
    still_since: float
    unread_since: float | None  # None if it has not moved since it was read
    examined: bool = False  # the detector has had a close look since it last moved
    rejected: bool = False  # the reader sees no pig; it is followed so that it need not be read again
    placed_by_hand: bool = False
    held: bool = False  # it came with a hand or a card, and still lies on that
    in_background: bool = False
    pose: Pose | None = None  # as last read
    as_read: Template | None = None

    @property
    def box(self) -> Box:
        return self.sighting.box

    @property
    def clear(self) -> bool:
        return self.sighting.score >= CLEAR_SCORE

    @property
    def is_pig(self) -> bool:
        """Whether the detector is sure of it, or the reader has seen a pig in it."""
        return self.clear or self.pose is not None

    def judge(self, is_pig: bool) -> None:
        """Take the reader's word for it."""
        self.rejected = not is_pig
        if self.rejected:
            self.sighting = Sighting(self.box, min(self.sighting.score, DETECTION.blob_score))

    def described(self) -> TrackedPig:
        return TrackedPig(self.id, self.box, self.placed_by_hand, self.in_background, self.clear)


def same_place(one: Box, other: Box) -> bool:
    shorter, longer = sorted((one.length, other.length))
    return (
        one.distance_to(other) <= TRACKS.match_lengths * longer and longer < DETECTION.length_ratio * shorter
    )


def overlaps(one: Box, other: Box) -> bool:
    """Whether two boxes show the same pig, or half of it. A box round a whole hand is another."""
    shorter, longer = sorted((one.length, other.length))
    return one.shared_area(other) > min(one.area, other.area) / 2 and longer < 2.5 * shorter


def _match(template: Template, frame: Foreground, near: Box, may_slide: bool) -> tuple[Box, float]:
    """A pig that only slides keeps its pose, and may be at rest before a camera that moves unnoticed."""
    box, mismatch = template.match(frame.image, near)
    return box, mismatch if may_slide or box.distance_to(near) < TRACKS.slide_lengths * box.length else 1.0


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self._history: deque[Foreground] = deque(maxlen=TRACKS.history_frames)
        self._ids = count()

    def frames_since(self, time: float) -> list[Foreground]:
        return [frame for frame in self._history if frame.time >= time]

    def follow(self, frame: Foreground) -> None:
        """Move every track on to this frame, and drop those that are no longer there."""
        if self._history and self._history[-1].image.shape != frame.image.shape:
            self._history.clear()
            self.tracks = []
        self._history.append(frame)
        self.tracks = [track for track in self.tracks if self._follow(track, frame)]

    def add(self, sightings: Sequence[Sighting]) -> list[Track]:
        """Start a track for each of these sightings that shows something new, and return those."""
        new = [each for each in sightings if not any(overlaps(each.box, old.box) for old in self.tracks)]
        started = [self._start(each, [other.box for other in sightings]) for each in new]
        self.tracks += started
        return started

    def replace(self, window: Box, sightings: Sequence[Sighting]) -> list[Track]:
        """Take the better boxes from a close look at this window. Return the tracks that this starts.

        A track that the look misses stays, as a pig may be out of focus for a moment. The reader decides.
        """
        frame, started = self._history[-1], []
        unmatched = [track for track in self.tracks if window.holds(track.box.centre)]
        for track in unmatched:
            track.examined = True
        for sighting in sightings:
            near = [track for track in unmatched if same_place(track.box, sighting.box)]
            if near:
                track = min(near, key=lambda track: track.box.distance_to(sighting.box))
                unmatched.remove(track)
                track.sighting = Sighting(sighting.box, max(sighting.score, track.sighting.score))
                track.template = Template.of(frame.image, sighting.box)
            elif not any(
                same_place(track.box, sighting.box) for track in self.tracks if track not in unmatched
            ):
                started.append(self._start(sighting, [other.box for other in sightings]))
                started[-1].examined = True
        for track in unmatched:
            if parts := [new for new in started if overlaps(new.box, track.box)]:
                # A better box on a pig that was followed all along is no new arrival.
                heir = max(parts, key=lambda new: new.box.shared_area(track.box))
                heir.id, heir.arrived_at, heir.pose = track.id, track.arrived_at, track.pose
            if any(overlaps(each.box, track.box) for each in sightings):
                self.tracks.remove(track)
        self.tracks += started
        return started

    def _follow(self, track: Track, frame: Foreground) -> bool:
        box, mismatch = _match(track.template, frame, moved(track.box, frame.motion), track.is_pig)
        # What moves and may be no pig is mostly a hand or a sleeve. If it stops, it is detected again.
        if mismatch > (TRACKS.lost_mismatch if track.is_pig else TRACKS.tumbling_mismatch):
            return False
        # Frame by frame, a template can creep from a pig on to the fingers that take it.
        changed = mismatch > TRACKS.still_mismatch
        if changed and track.as_read and track.as_read.match(frame.image, box)[1] > TRACKS.lost_mismatch:
            return False
        track.sighting, others = replace(track.sighting, box=box), [other.box for other in self.tracks]
        if mismatch > TRACKS.tumbling_mismatch and (track.placed_by_hand or track.pose):
            track.placed_by_hand = self._was_touched(box, others, frame.time)
        if changed:
            track.template, track.still_since = Template.of(frame.image, box), frame.time
            track.examined = track.rejected = False
            if track.unread_since is None:
                track.unread_since = frame.time
        track.held = track.placed_by_hand and frame.cover(box, others) > HANDS.holding_cover
        return True

    def _start(self, sighting: Sighting, others: Sequence[Box]) -> Track:
        """Start a track, and look back through the history for when and how it arrived."""
        frame, box = self._history[-1], sighting.box
        template = Template.of(frame.image, box)
        earlier = list(self._look_back(template, sighting.score >= CLEAR_SCORE))

        def unchanged_since(tolerance: float) -> float:
            changed = next((at for at, (_, mismatch) in enumerate(earlier) if mismatch > tolerance), None)
            return min((time for time, _ in earlier[:changed]), default=frame.time)

        arrived_at = unchanged_since(math.inf)
        track = Track(
            next(self._ids),
            sighting,
            template,
            arrived_at,
            unchanged_since(TRACKS.still_mismatch),
            arrived_at,
        )
        # A hand that puts a pig down hides it until the hand leaves. Only a thrown pig moves on by itself.
        if any(
            each.cover(box, others) > HANDS.near_cover for each in (*self._frames_until(arrived_at, 3), frame)
        ):
            track.placed_by_hand = self._was_touched(box, others, unchanged_since(TRACKS.tumbling_mismatch))
        track.held = track.placed_by_hand and frame.cover(box, others) > HANDS.holding_cover
        return track

    def _look_back(self, template: Template, may_slide: bool) -> Iterator[tuple[float, float]]:
        """The time and the mismatch of each earlier frame, newest first, as long as the pig was there."""
        *earlier, later = self._history
        box = template.box
        for frame in reversed(earlier):
            back = np.asarray(cv2.invertAffineTransform(later.motion), float)
            box, mismatch = _match(template, frame, moved(box, back), may_slide)
            if mismatch > TRACKS.lost_mismatch:
                return
            yield frame.time, mismatch
            later = frame

    def _was_touched(self, box: Box, others: Sequence[Box], moved_at: float) -> bool:
        return any(each.cover(box, others) > HANDS.touching_cover for each in self._frames_until(moved_at, 2))

    def _frames_until(self, time: float, most: int) -> list[Foreground]:
        return [frame for frame in self._history if frame.time <= time][-most:]
