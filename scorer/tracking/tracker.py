"""The tracker, which follows each pig from frame to frame and knows since when it has lain still."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorer.game import Pose
from scorer.pixels import Box, RelativeBox
from scorer.tracking.background import SegmentedFrame
from scorer.tracking.settings import DETECTION, HANDS, TRACKS
from scorer.tracking.template import Template
from scorer.vision import Sighting


class TrackState(Enum):
    """The life cycle of a track. docs/tracking.md has the transitions."""

    TENTATIVE = auto()  # the detector takes it for a pig, and it has not been read since it last moved
    CONFIRMED = auto()  # the reader has found a pig there
    REJECTED = auto()  # it is no pig, and is followed only so that the detector need not look at it again
    LOST = auto()  # it has gone, and the tracker has dropped it


@dataclass(eq=False)
class Track:
    sighting: Sighting
    template: Template  # taken when it last moved
    still_since: float
    anchor: Box  # where it has stayed since `arrived_at`, although it may have rocked there
    arrived_at: float
    detected_at: float
    placed_by_hand: bool = False  # a hand was at it when it last moved
    in_background: bool = False  # it has been there since the background was taken
    state: TrackState = TrackState.TENTATIVE
    pose: Pose | None = None  # as read since it last moved

    @property
    def box(self) -> Box:
        return self.sighting.box

    @property
    def is_pig(self) -> bool:
        return self.state in (TrackState.TENTATIVE, TrackState.CONFIRMED)

    @property
    def moved_since_detection(self) -> bool:
        return self.still_since > self.detected_at

    def tolerance(self, time: float) -> float:
        """The mismatch up to which the pig counts as still."""
        overtime = max(time - self.arrived_at - TRACKS.rocking_seconds, 0)
        limit = TRACKS.max_read_mismatch if self.pose else TRACKS.max_rocking_mismatch
        return min(TRACKS.still_mismatch + TRACKS.rocking_mismatch_per_second * overtime, limit)

    def confirm(self) -> None:
        self._enter(TrackState.CONFIRMED)

    def reject(self) -> None:
        self._enter(TrackState.REJECTED)

    def lose(self) -> None:
        self._enter(TrackState.LOST)

    def redetect(self, sighting: Sighting, template: Template) -> None:
        """Take a better box from the detector, which gives a rejected track another chance."""
        self.sighting, self.template, self.anchor = sighting, template, sighting.box
        if self.state is TrackState.REJECTED:
            self._enter(TrackState.TENTATIVE)

    def note_movement(self, template: Template) -> None:
        """Forget how the pig was read, as it may lie differently now."""
        self.template, self.pose = template, None
        if self.state is TrackState.CONFIRMED:
            self._enter(TrackState.TENTATIVE)

    def _enter(self, state: TrackState) -> None:
        # The reading of an earlier frame may come after the track has been lost.
        if self.state is not TrackState.LOST:
            self.state = state


def _is_covered(box: Box, tracks: Sequence[Track]) -> bool:
    return any(box.shared_area(track.box) > TRACKS.covered_share * box.area for track in tracks)


class Tracker:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._history: deque[SegmentedFrame] = deque(maxlen=TRACKS.history_frames)

    @property
    def tracks(self) -> list[Track]:
        return list(self._tracks)

    @property
    def pigs(self) -> list[Track]:
        return [track for track in self._tracks if track.is_pig]

    def frames_since(self, time: float) -> list[SegmentedFrame]:
        return [frame for frame in self._history if frame.time >= time]

    def follow(self, frame: SegmentedFrame) -> list[RelativeBox]:
        """Move every track on to this frame, and return the places of those that were lost."""
        previous = self._history[-1] if self._history else frame
        same_size = previous.image.shape == frame.image.shape
        if not same_size:
            self._history.clear()
        self._history.append(frame)
        lost = self._keep_only([track for track in self._tracks if same_size and self._follow(track, frame)])
        return [track.box.relative(previous.image) for track in lost]

    def update(self, sightings: Sequence[Sighting], thorough: bool) -> None:
        """Match the detector's sightings in the newest frame to the tracks, and start tracks for the rest."""
        frame, unmatched = self._history[-1], list(self._tracks)
        kept: list[Track] = []
        for sighting in sightings:
            box = sighting.box
            track = min(unmatched, key=lambda track: track.box.distance_to(box), default=None)
            if track and track.box.distance_to(box) <= TRACKS.match_lengths * max(
                box.length, track.box.length
            ):
                unmatched.remove(track)
                better = sighting.score > track.sighting.score + TRACKS.better_score
                if track.moved_since_detection or thorough or better:
                    track.redetect(sighting, Template.of(frame.image, box))
                track.detected_at = frame.time
                kept.append(track)
            elif thorough or sighting.score >= DETECTION.clear_score or not _is_covered(box, kept):
                kept.append(self._start_track(sighting, [other.box for other in sightings]))
        # The detector misses a hard pig now and then, so a pig that still looks the same is kept.
        for track in unmatched:
            doubtful = track.sighting.score < DETECTION.clear_score
            refuted = thorough and track.is_pig and (len(sightings) >= 2 or doubtful)
            if refuted or _is_covered(track.box, kept) or (track.moved_since_detection and doubtful):
                continue
            if track.moved_since_detection:  # the lower score brings on a thorough search, which decides
                track.sighting = replace(track.sighting, score=DETECTION.clear_score - TRACKS.better_score)
                track.detected_at = frame.time
            kept.append(track)
        self._keep_only(kept)

    def drop_scenery(self) -> None:
        """Stop following what is part of the table and no pig, or the dots of a cloth would pile up."""
        self._keep_only([track for track in self._tracks if track.is_pig or not track.in_background])

    def _keep_only(self, kept: list[Track]) -> list[Track]:
        lost = [track for track in self._tracks if track not in kept]
        for track in lost:
            track.lose()
        self._tracks = kept
        return lost

    def _follow(self, track: Track, frame: SegmentedFrame) -> bool:
        """Move one track on, and return whether it was found."""
        box, mismatch = track.template.match(frame.image, track.box)
        if mismatch > TRACKS.lost_mismatch:
            return False
        rolled = box.distance_to(track.box) > TRACKS.tumbling_lengths * box.length
        if track.placed_by_hand and (rolled or mismatch > TRACKS.tumbling_mismatch):
            track.placed_by_hand = self._was_touched(box, [other.box for other in self._tracks], frame.time)
        track.sighting = replace(track.sighting, box=box)
        if box.distance_to(track.anchor) > TRACKS.slide_lengths * box.length:
            track.anchor, track.arrived_at, track.in_background = box, frame.time, False
        else:
            (x, y), (anchor_x, anchor_y) = box.centre, track.anchor.centre
            drift = TRACKS.drift_share
            track.anchor = track.anchor.shifted(drift * (x - anchor_x), drift * (y - anchor_y))
        if mismatch > track.tolerance(frame.time) or track.arrived_at == frame.time:
            track.note_movement(Template.of(frame.image, box))
            unchanged_since = self._unchanged_since(track.template, track.tolerance(frame.time))
            track.still_since = max(unchanged_since, track.arrived_at)
        return True

    def _start_track(self, sighting: Sighting, pigs: Sequence[Box]) -> Track:
        """Start a track, and look back through the history for when and how its pig arrived."""
        frame, box = self._history[-1], sighting.box
        template = Template.of(frame.image, box)
        arrived_at = self._unchanged_since(template, TRACKS.lost_mismatch)
        before = self._frames_until(arrived_at, HANDS.frames_before_arrival)
        placed_by_hand = any(earlier.hand_cover(box, pigs) > HANDS.near_cover for earlier in before)
        if placed_by_hand:  # it may have tumbled on before the detector ran
            moved_at = self._unchanged_since(template, TRACKS.tumbling_mismatch)
            placed_by_hand = self._was_touched(box, pigs, moved_at)
        # A better box on a pig that was followed all along is no new arrival.
        for other in self._tracks:
            if other.box.shared_area(box) > TRACKS.covered_share * min(other.box.area, box.area):
                arrived_at = min(arrived_at, other.arrived_at)
        track = Track(sighting, template, frame.time, box, arrived_at, frame.time, placed_by_hand)
        track.still_since = self._unchanged_since(template, track.tolerance(frame.time))
        return track

    def _was_touched(self, box: Box, pigs: Sequence[Box], moved_at: float) -> bool:
        """Whether a hand was at the pig as it last moved. Only a thrown pig moves on by itself."""
        frames = self._frames_until(moved_at, 2)
        return any(frame.hand_cover(box, pigs) > HANDS.touching_cover for frame in frames)

    def _frames_until(self, time: float, count: int) -> list[SegmentedFrame]:
        return [frame for frame in self._history if frame.time <= time][-count:]

    def _unchanged_since(self, template: Template, tolerance: float) -> float:
        """The time of the earliest frame in the history from which on the pig has matched this template."""
        *earlier, since = self._history
        box = template.box
        for frame in reversed(earlier):
            box, mismatch = template.match(frame.image, box)
            if mismatch > tolerance or box.distance_to(template.box) > TRACKS.slide_lengths * box.length:
                break
            since = frame
        return since.time
