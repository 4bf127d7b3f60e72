"""The observer, which turns frames into observations by way of the background model and the tracker."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from functools import cache, partial
from weakref import WeakKeyDictionary

from scorer.capture.frames import Frame
from scorer.pixels import NormalizedBox, RelativeBox
from scorer.tracking.appearance import AppearanceModel
from scorer.tracking.background import BackgroundModel, Foreground, SegmentedFrame, downscale, is_dark
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import Observation, TrackedPig
from scorer.tracking.reading import read_tracked
from scorer.tracking.scheduler import DetectionScheduler
from scorer.tracking.settings import APPEARANCE, HANDS, READING
from scorer.tracking.template import sharpness
from scorer.tracking.tracker import Track, Tracker, TrackState
from scorer.tracking.view import ViewedPig
from scorer.vision import Reading, Sighting, Vision


def _update_tracks(tracks: dict[Sighting, Track], reading: Reading) -> None:
    """Confirm the track that is nearest to each pig that the reader found, and reject the others."""
    found = {min(tracks, key=lambda each: each.box.distance_to(pig.box)): pig for pig in reading.pigs}
    for sighting, track in tracks.items():
        track.pose = found[sighting].pose if sighting in found else None
        if sighting in found:
            track.confirm()
        else:
            track.reject()


class Observer:
    def __init__(self, vision: Vision, normal: TableNormal, zone: NormalizedBox | None) -> None:
        self._vision, self._normal = vision, normal
        self._background = BackgroundModel()
        self._scheduler = DetectionScheduler(vision, zone)
        self._tracker = Tracker()
        self.foreground: Foreground | None = None
        self._appearance = AppearanceModel()
        self._sharpness: deque[float] = deque([READING.usual_sharpness], maxlen=12)
        # The tracks behind each observation that is still in use, until its reading has been applied.
        self._unread: WeakKeyDictionary[Observation, dict[Sighting, Track]] = WeakKeyDictionary()

    def observe(self, frame: Frame, search: bool = False) -> Observation | None:
        """Take in the next frame. Return None if it is too dark. `search` forces a thorough search."""
        small = downscale(frame.image)
        if is_dark(small):
            return None
        segmented = SegmentedFrame(frame.time, frame.image, self._background.subtract(small, frame.time))
        if segmented.foreground.new_view:
            self._appearance = AppearanceModel()
        self.foreground = segmented.foreground
        lost = self._tracker.follow(segmented)
        detections = self._scheduler.detect_if_due(segmented, self._tracker.tracks, lost)
        if search:
            detections = self._scheduler.search_zone(segmented)
        if detections:
            weighed = [self._appearance.weigh(frame.image, each) for each in detections.sightings]
            likely = [each for each in weighed if each.score >= APPEARANCE.least_score]
            self._tracker.update(detections.sightings if search else likely, detections.thorough)
        in_background = [] if search else self._sort_out_background(segmented, bool(detections))
        foreground = segmented.foreground
        if in_background:
            foreground = self._background.inpaint(foreground, in_background)
        boxes = [track.box.relative(frame.image) for track in self._tracker.pigs]
        self._background.learn(foreground, frame.time, boxes)
        return self._describe(SegmentedFrame(frame.time, frame.image, foreground), in_background)

    def apply_reading(self, observation: Observation) -> None:
        """Confirm or reject the tracks of an observation that has been read. A second call does nothing."""
        if (tracks := self._unread.pop(observation, None)) is None:
            return
        reading = observation.read()
        _update_tracks(tracks, reading)
        if len(reading.pigs) == 2:
            self._sharpness.append(min(sharpness(observation.image, pig.box) for pig in reading.pigs))

    def learn_pigs(self, observation: Observation) -> None:
        """Take the pigs of a sure throw as examples of this match's pigs."""
        self._appearance.learn(observation.image, [pig.box for pig in observation.read().pigs])

    def viewed(self) -> tuple[ViewedPig, ...]:
        return tuple(ViewedPig(track.box, track.pose) for track in self._tracker.pigs)

    def _describe(self, frame: SegmentedFrame, in_background: Sequence[RelativeBox]) -> Observation:
        foreground, tracks = frame.foreground, self._tracker.pigs
        boxes = [track.box.relative(frame.image) for track in tracks]
        least_sharpness = READING.blurred_share * statistics.median(self._sharpness)
        pigs = tuple(
            TrackedPig(
                box,
                track.still_since,
                contrast=foreground.contrast(box),
                in_hand=foreground.hand_cover(box, boxes) > HANDS.holding_cover,
                placed_by_hand=track.placed_by_hand,
                in_background=box in in_background,
                blurred=sharpness(frame.image, track.box) < least_sharpness,
            )
            for track, box in zip(tracks, boxes, strict=True)
        )
        still_since = max((track.still_since for track in tracks), default=frame.time)
        still_frames = self._tracker.frames_since(still_since)[-READING.frames :]
        sighted = {track.sighting: track for track in tracks}
        observation = Observation(
            frame.time,
            frame.image,
            pigs,
            read=cache(partial(self._read, still_frames, list(sighted))),
            contrast=foreground.contrast,
            hand_at=lambda box: foreground.hand_cover(box, boxes) > HANDS.near_cover,
            light=tuple(foreground.light.tolist()),
            motion=self._scheduler.motion,
            pig_sized_motion=self._scheduler.pig_sized_motion,
            camera_moving=foreground.camera_moving,
            view_lost=foreground.view_lost,
            new_view=foreground.new_view,
        )
        self._unread[observation] = sighted
        return observation

    def _read(self, frames: Sequence[SegmentedFrame], sightings: Sequence[Sighting]) -> Reading:
        return read_tracked(self._vision, [frame.image for frame in frames], sightings, self._normal.value)

    def _sort_out_background(self, frame: SegmentedFrame, detected: bool) -> list[RelativeBox]:
        """Drop the tracks on scenery, and return the places of real pigs that the background shows."""
        # A print that was detected under a shadow shows what it is when the shadow has passed.
        due = [track for track in self._tracker.pigs if detected or track.state is TrackState.TENTATIVE]
        found = [track for track in due if self._shows_in_background(track, frame)]
        if not (found or detected):
            return []
        for track in found:
            track.in_background = True
            if not self._is_plainly_a_pig(track, frame):
                track.reject()
        # Beside pigs that were seen to arrive, only something of their colour can be a third pig.
        colours = [track.template.colour for track in self._tracker.pigs if not track.in_background]
        for track in self._tracker.pigs:
            distances = (math.dist(track.template.colour, colour) for colour in colours)
            if track.in_background and min(distances, default=0) >= READING.same_colour_levels:
                track.reject()
        self._tracker.drop_scenery()
        return [track.box.relative(frame.image) for track in found if track.is_pig]

    def _shows_in_background(self, track: Track, frame: SegmentedFrame) -> bool:
        """Try its first still frame too, since a shadow makes foreground of a cloth's print."""
        earlier = [] if track.in_background else self._tracker.frames_since(track.still_since)[:-1]
        box = track.box.relative(frame.image)
        return any(each.foreground.is_in_background(box) for each in (frame, *earlier[:1]))

    def _is_plainly_a_pig(self, track: Track, frame: SegmentedFrame) -> bool:
        """Read something that has never moved, and tell whether both networks are sure of it."""
        score = track.sighting.score
        if score < READING.background_pig_belief or not self._scheduler.is_view_new(frame.time):
            return False
        reading = self._read([frame], [track.sighting])
        _update_tracks({track.sighting: track}, reading)
        return any(score * pig.trust >= READING.background_pig_belief for pig in reading.pigs)
