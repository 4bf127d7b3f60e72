"""The observer, which takes each frame through tracking and describes it to the referee."""

import math
from collections.abc import Sequence
from dataclasses import replace

from scorer.capture.frames import Frame
from scorer.pixels import Box, NormalizedBox
from scorer.tracking.background import BackgroundModel
from scorer.tracking.foreground import Foreground
from scorer.tracking.levels import downscale, is_dark
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import CameraState, Observation, Rest, confidence
from scorer.tracking.places import Places
from scorer.tracking.rests import RestReader
from scorer.tracking.scheduler import DetectionScheduler
from scorer.tracking.settings import DETECTION, RESTS
from scorer.tracking.tracker import Track, Tracker, overlaps
from scorer.tracking.view import ViewedPig
from scorer.vision import Sighting, Vision
from scorer.vision.networks.detector import CLEAR_SCORE


class Observer:
    def __init__(self, vision: Vision, normal: TableNormal, zone: NormalizedBox | None) -> None:
        self._background, self._tracker, self._places = BackgroundModel(), Tracker(), Places()
        self._scheduler = DetectionScheduler(vision, zone)
        self._rests = RestReader(vision, normal, self._tracker)
        self._view_began_at = 0.0
        self.frame: Foreground | None = None  # the last one that was not too dark

    @property
    def motion(self) -> bool:
        return self._scheduler.motion

    def observe(self, source: Frame) -> Observation | None:
        """Take in the next frame. Return None if it is too dark."""
        if (frame := self._take_in(source)) is None:
            return None
        self._detect(frame)
        rest, spare = self._rests.follow(frame), list[Track]()
        if rest:
            self._remember(rest)
        places = self._places.look(frame, self._tracker.tracks)
        if rest:
            spare = self._drop_what_stayed(rest)
            rest = replace(rest, spare_pigs=sum(bool(each.pose or each.in_background) for each in spare))
        pigs = self._rests.pigs(frame.time)
        kept_out = [*(pig.box for pig in pigs if pig.is_pig), *self._places.in_foreground()]
        self._background.learn(frame, kept_out, [each.box for each in spare])
        camera = CameraState.KNOWN if frame.fits else CameraState.UNKNOWN
        described = tuple(pig.described() for pig in pigs)
        return Observation(
            frame.time, described, places, CameraState.NEW_VIEW if frame.new_view else camera, rest
        )

    def read_now(self, source: Frame) -> Rest | None:
        """Search a frame thoroughly, scenery included, and read whatever lies there."""
        if (frame := self._take_in(source)) is None:
            return None
        self._tracker.tracks = []
        self._adopt(frame, self._tracker.add(self._scheduler.search(frame)))
        return self._remember(self._rests.read_now(frame))

    def finish(self) -> Rest | None:
        """Pigs that had not lain for long enough when the frames stopped."""
        return self._rests.cut_short()

    def viewed(self) -> tuple[ViewedPig, ...]:
        pigs = self._rests.pigs(self.frame.time) if self.frame else []
        return tuple(ViewedPig(pig.box, pig.pose if pig.unread_since is None else None) for pig in pigs)

    def _take_in(self, source: Frame) -> Foreground | None:
        small = downscale(source.image)
        if is_dark(small):
            return None
        self.frame = frame = self._background.subtract(source, small)
        if frame.new_view:
            self._view_began_at = frame.time
        self._scheduler.note(frame)
        self._tracker.follow(frame)
        return frame

    def _detect(self, frame: Foreground) -> None:
        scheduler, tracker = self._scheduler, self._tracker
        pair_in_view = sum(bool(pig.pose) for pig in self._rests.pigs(frame.time)) >= 2
        self._adopt(frame, tracker.add(self._without_scenery(frame, scheduler.beat(frame, pair_in_view))))
        for window, found in scheduler.close_looks(frame, tracker.tracks):
            self._adopt(frame, tracker.replace(window, self._without_scenery(frame, found)))
        if len(self._rests.pigs(frame.time)) < 2:
            blobs = self._without_scenery(frame, scheduler.missed(frame, tracker.tracks))
            for track in self._adopt(frame, tracker.add(blobs)):
                track.examined = True
        # What the reader rejects becomes part of the table in time, and need not be followed then.
        tracker.tracks = [
            each for each in tracker.tracks if not (each.rejected and frame.is_scenery(each.box))
        ]

    def _is_view_new(self, frame: Foreground) -> bool:
        return frame.time - self._view_began_at < DETECTION.slow_beat_seconds + DETECTION.beat_seconds

    def _is_scenery(self, frame: Foreground, box: Box) -> bool:
        return frame.is_scenery(box) or (self._is_view_new(frame) and frame.is_blurred_scenery(box))

    def _without_scenery(self, frame: Foreground, sightings: Sequence[Sighting]) -> list[Sighting]:
        """Drop what the background shows too. A new one may show real pigs, so clear ones are kept then."""
        known = [track.box for track in self._rests.pigs(frame.time) if track.clear and track.in_background]
        known += self._places.in_background()
        return [
            each
            for each in sightings
            if any(overlaps(each.box, box) for box in known)
            or (self._is_view_new(frame) and each.score >= CLEAR_SCORE)
            or not self._is_scenery(frame, each.box)
        ]

    def _adopt(self, frame: Foreground, tracks: list[Track]) -> list[Track]:
        """Find out what is known of new tracks."""
        for track in tracks:
            self._places.recognise(frame, track, self._tracker.tracks)
            if self._is_scenery(frame, track.box):
                track.in_background, track.arrived_at = True, -math.inf
        return tracks

    def _remember(self, rest: Rest) -> Rest:
        if self._rests.read:
            frame, tracks = self._rests.read
            self._places.remember(frame, tracks, rest.sure_pigs > 0)
            if confidence(rest.reading) > 0.5:
                self._scheduler.learn_length(frame, [pig.box for pig in rest.reading.pigs])
        return rest

    def _drop_what_stayed(self, rest: Rest) -> list[Track]:
        """What lay there while two pigs were thrown is scenery, however much it looks like a pig."""
        if len(rest.reading.pigs) != 2 or rest.cut_short or rest.placed_by_hand:
            return []
        tracks, thrown_at = self._tracker.tracks, rest.time - RESTS.same_throw_seconds
        others = [each for each in tracks if each.id not in rest.ids]
        spare = [each for each in others if each.pose or each.arrived_at < thrown_at]
        self._tracker.tracks = [each for each in tracks if each not in spare]
        return spare
