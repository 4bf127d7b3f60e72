"""Following each pig from frame to frame, and telling since when it has lain still."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.game import Pose
from scorer.pixels import Box, Image
from scorer.tracking.background import Comparison
from scorer.tracking.template import Look
from scorer.vision import Sighting

HISTORY = 9  # frames

# How unlike itself a pig may look...
STILL = 0.02  # ...and lie still
ROCKING = 0.12  # ...more for every second that it has stayed on one spot, after the usual rocking
MOST_ROCKING = 0.25
MOST_ONCE_READ = 0.12  # ...so that a topple does not pass for rocking
TUMBLING = 0.08  # ...without having moved by itself
SAME_PIG = 0.35  # ...and be followed without the detector

ROCKING_SECONDS = 2.6
SLIDE = 0.6  # pig lengths that a still pig may move in the picture
DRIFT = 0.1  # share of that which is forgiven in each frame, as a hand-held camera wanders
CLEAR = 0.7  # the detector's score for a pig that it has no doubt of
BETTER = 0.1
HAND_SHARE, FINGER_SHARE = 0.3, 0.1  # of the table round a pig
HAND_BEFORE = 3  # frames before a pig first shows, in which a hand at its spot may have put it there


@dataclass(frozen=True)
class Shot:
    """A frame, and how it compares with the bare table."""

    time: float
    image: Image
    comparison: Comparison

    @property
    def side(self) -> int:
        """The picture's longer one."""
        return int(max(self.image.shape[:2]))

    def in_sides(self, box: Box) -> Box:
        return box.scaled(1 / self.side)

    def hand_share(self, box: Box, pigs: Sequence[Box]) -> float:
        others = [self.in_sides(pig) for pig in (box, *pigs)]
        return self.comparison.hand_share(others[0], others)


@dataclass(eq=False)
class Track:
    sighting: Sighting  # in pixels
    look: Look  # as it was when it last stirred
    still_since: float
    spot: Box  # where it has been since `arrived`
    arrived: float
    by_hand: bool
    sighted: float  # when the detector last saw it
    fixture: bool = False  # it has been there since the table was first seen
    is_pig: bool = True  # until the reader says otherwise
    pose: Pose | None = None  # as read since it last stirred

    @property
    def box(self) -> Box:
        return self.sighting.box

    @property
    def stirred(self) -> bool:
        """Since the detector last saw it, so that its box may be off."""
        return self.still_since > self.sighted

    def tolerance(self, time: float) -> float:
        """A pig may rock for long, and a picture may be noisy: neither must hold up the score for ever."""
        tolerance = STILL + ROCKING * max(time - self.arrived - ROCKING_SECONDS, 0)
        return min(tolerance, MOST_ONCE_READ if self.pose else MOST_ROCKING)


class Tracker:
    def __init__(self) -> None:
        self.all: list[Track] = []
        self.history: deque[Shot] = deque(maxlen=HISTORY)

    @property
    def pigs(self) -> list[Track]:
        return [track for track in self.all if track.is_pig]

    def follow(self, shot: Shot) -> list[Box]:
        """Move on to this frame. Gives the places where a pig was lost, in the picture's longer side."""
        last = self.history[-1] if self.history else shot
        same_size = last.image.shape == shot.image.shape
        if not same_size:
            self.history.clear()
        self.history.append(shot)
        before, self.all = self.all, [track for track in self.all if same_size and self._follow(track, shot)]
        return [last.in_sides(track.box) for track in before if track not in self.all]

    def _follow(self, track: Track, shot: Shot) -> bool:
        box, unlike = track.look.find(shot.image, track.box)
        if unlike > SAME_PIG:
            return False
        if track.by_hand and (unlike > TUMBLING or box.distance_to(track.box) > TUMBLING * box.length):
            track.by_hand = self._fingered(box, [other.box for other in self.all], shot.time)
        track.sighting = replace(track.sighting, box=box)
        if box.distance_to(track.spot) > SLIDE * box.length:
            track.spot, track.arrived, track.fixture = box, shot.time, False
        else:
            (x, y), (spot_x, spot_y) = box.centre, track.spot.centre
            track.spot = track.spot.shifted(DRIFT * (x - spot_x), DRIFT * (y - spot_y))
        if unlike > track.tolerance(shot.time) or track.arrived == shot.time:
            track.look, track.pose = Look.of(shot.image, box), None
            track.still_since = max(self._since(track.look, track.tolerance(shot.time)).time, track.arrived)
        return True

    def sight(self, sightings: Sequence[Sighting], thorough: bool) -> None:
        """Take in what the detector found in the newest frame."""
        shot = self.history[-1]
        # The detector flickers on a hard pig, but a pig that looks the same has not gone.
        unmatched = list(self.all)
        tracks: list[Track] = []
        for sighting in sightings:
            box = sighting.box
            known = min(unmatched, key=lambda track: track.box.distance_to(box), default=None)
            if known is None or known.box.distance_to(box) > 0.35 * max(box.length, known.box.length):
                on_a_pig = any(box.shared_area(other.box) > 0.5 * box.area for other in tracks)
                if thorough or sighting.score >= CLEAR or not on_a_pig:
                    tracks.append(self._begin(sighting, [other.box for other in sightings]))
                continue
            unmatched.remove(known)
            if known.stirred or thorough or sighting.score > known.sighting.score + BETTER:
                known.sighting, known.look, known.is_pig = sighting, Look.of(shot.image, box), True
                known.spot = box
            known.sighted = shot.time
            tracks.append(known)
        for track in unmatched:
            covered = any(track.box.shared_area(other.box) > 0.5 * track.box.area for other in tracks)
            doubtful = track.sighting.score < CLEAR
            refuted = thorough and track.is_pig and (len(sightings) >= 2 or doubtful)
            if covered or refuted or (track.stirred and doubtful):
                continue
            if track.stirred:  # one miss only earns it a thorough search
                track.sighting, track.sighted = replace(track.sighting, score=CLEAR - BETTER), shot.time
            tracks.append(track)
        self.all = tracks

    def drop_scenery(self) -> None:
        """What the backdrop shows needs no following: the dots of a cloth would pile up."""
        self.all = [track for track in self.all if track.is_pig or not track.fixture]

    def _begin(self, sighting: Sighting, pigs: Sequence[Box]) -> Track:
        shot, box = self.history[-1], sighting.box
        look = Look.of(shot.image, box)
        arrived = self._since(look, SAME_PIG).time
        by_hand = any(at.hand_share(box, pigs) > HAND_SHARE for at in self._up_to(arrived, HAND_BEFORE))
        if by_hand:  # it may have tumbled on before the detector looked
            by_hand = self._fingered(box, pigs, self._since(look, TUMBLING).time)
        # A better box on a pig that was followed all along does not make it a newcomer.
        same = [t for t in self.all if t.box.shared_area(box) > 0.5 * min(t.box.area, box.area)]
        arrived = min([arrived, *(track.arrived for track in same)])
        track = Track(sighting, look, shot.time, box, arrived, by_hand, shot.time)
        track.still_since = self._since(look, track.tolerance(shot.time)).time
        return track

    def _fingered(self, box: Box, pigs: Sequence[Box], moved: float) -> bool:
        """As it last moved. A pig that was put down does not go on moving once the hand has left."""
        return any(at.hand_share(box, pigs) > FINGER_SHARE for at in self._up_to(moved, 2))

    def _up_to(self, time: float, count: int) -> list[Shot]:
        return [shot for shot in self.history if shot.time <= time][-count:]

    def _since(self, look: Look, tolerance: float) -> Shot:
        """The earliest frame from which on the pig has looked like this."""
        *earlier, since = self.history
        box = look.box
        for shot in reversed(earlier):
            box, unlike = look.find(shot.image, box)
            if unlike > tolerance or box.distance_to(look.box) > SLIDE * box.length:
                break
            since = shot
        return since
