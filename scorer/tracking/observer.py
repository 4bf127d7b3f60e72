"""From frames to observations."""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from functools import cache, partial

from scorer.capture.frames import Frame
from scorer.pixels import Box, NormalizedBox
from scorer.tracking.background import BackgroundModel, is_dark, reduce
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import Observation, TrackedPig
from scorer.tracking.scheduler import DetectionScheduler
from scorer.tracking.template import sharpness
from scorer.tracking.tracker import HAND_SHARE, Shot, Track, Tracker
from scorer.tracking.view import ViewedPig
from scorer.vision import Reading, Sighting, Vision

HELD_SHARE = 0.55
PLAINLY_A_PIG = 0.65  # belief that it takes for something that never moved
SAME_TINT = 0.2
FRAMES_READ = 2
USUAL_SHARPNESS = 0.5
BLURRED = 0.75  # of the sharpness that pigs have had at this table


class Observer:
    def __init__(self, vision: Vision, normal: TableNormal, zone: NormalizedBox | None) -> None:
        self._vision, self._normal = vision, normal
        self._backdrop, self._scout, self._tracks = (
            BackgroundModel(),
            DetectionScheduler(vision, zone),
            Tracker(),
        )
        self._sharpness: deque[float] = deque([USUAL_SHARPNESS], maxlen=12)

    def observe(self, frame: Frame, search: bool = False) -> Observation | None:
        """None where it is too dark to see. With `search`, no cost is spared to find the pigs."""
        small = reduce(frame.image)
        if is_dark(small):
            return None
        shot = Shot(frame.time, frame.image, self._backdrop.compare(small, frame.time))
        lost = self._tracks.follow(shot)
        report = self._scout.look(shot, self._tracks.all, lost)
        if search:
            report = self._scout.search_zone(shot)
        if report:
            self._tracks.sight(report.sightings, report.thorough)
        comparison = shot.comparison
        unnoticed = self._unnoticed_pigs(shot) if report and not search else []
        if unnoticed:
            comparison = self._backdrop.paint_out(comparison, unnoticed)
        tracks = self._tracks.pigs
        boxes = [shot.in_sides(track.box) for track in tracks]
        self._backdrop.learn(comparison, frame.time, boxes)
        pigs = tuple(
            TrackedPig(
                box,
                track.still_since,
                contrast=comparison.contrast(box),
                held=comparison.hand_share(box, boxes) > HELD_SHARE,
                by_hand=track.by_hand,
                always_there=box in unnoticed,
                blurred=sharpness(frame.image, track.box) < BLURRED * statistics.median(self._sharpness),
            )
            for track, box in zip(tracks, boxes, strict=True)
        )
        since = max((track.still_since for track in tracks), default=frame.time)
        still = [earlier for earlier in self._tracks.history if earlier.time >= since][-FRAMES_READ:]
        return Observation(
            frame.time,
            frame.image,
            pigs,
            read=cache(partial(self._read, still, {track.sighting: track for track in tracks})),
            contrast=comparison.contrast,
            hand_at=lambda box: comparison.hand_share(box, [box, *boxes]) > HAND_SHARE,
            light=tuple(comparison.light.tolist()),
            stirring=self._scout.stirring,
            busy=self._scout.busy,
            shaken=comparison.shaken,
            upheaval=comparison.upheaval,
            new_view=comparison.new_view,
        )

    def _unnoticed_pigs(self, shot: Shot) -> list[Box]:
        """What the detector finds in the backdrop is a pig that lay there from the start, or a snack."""
        unnoticed = []
        for track in self._tracks.pigs:
            box, score = shot.in_sides(track.box), track.sighting.score
            if shot.comparison.was_always_there(box):
                likely = score >= PLAINLY_A_PIG and self._scout.is_new_to_view(shot)
                pigs = self._read([shot], {track.sighting: track}).pigs if likely else ()
                track.is_pig = any(score * pig.trust >= PLAINLY_A_PIG for pig in pigs)
                track.fixture = True
                unnoticed.append(track)
        # Beside pigs that were seen to arrive, only a thing of their colour is a third.
        tints = [track.look.tint for track in self._tracks.pigs if not track.fixture]
        for track in self._tracks.pigs:
            if track.fixture and tints:
                track.is_pig = any(math.dist(track.look.tint, tint) < SAME_TINT for tint in tints)
        self._tracks.drop_scenery()
        return [shot.in_sides(track.box) for track in unnoticed if track.is_pig]

    def viewed(self) -> tuple[ViewedPig, ...]:
        return tuple(ViewedPig(track.box, track.pose) for track in self._tracks.pigs)

    def _read(self, still: Sequence[Shot], tracks: dict[Sighting, Track]) -> Reading:
        reading = self._vision.read_at([shot.image for shot in still], list(tracks), self._normal.value)
        for sighting, track in tracks.items():
            box = sighting.box
            pig = min(reading.pigs, key=lambda pig: pig.box.distance_to(box), default=None)
            track.is_pig = pig is not None and pig.box.distance_to(box) < 0.2 * box.length
            track.pose = pig.pose if pig else None
        if len(reading.pigs) == 2:
            self._sharpness.append(min(sharpness(still[-1].image, pig.box) for pig in reading.pigs))
        return reading
