"""Where the pigs of recent rests lay, and what shows there now."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorer.pixels import Box
from scorer.tracking.camera_motion import moved
from scorer.tracking.foreground import Foreground
from scorer.tracking.observation import Place, TrackId
from scorer.tracking.settings import HANDS, TRACKS
from scorer.tracking.template import Template
from scorer.tracking.tracker import Track, same_place


@dataclass(eq=False)
class _Spot:
    id: TrackId
    box: Box
    template: Template
    contrast: float  # the pig's least with the bare table, since a shadow only adds to it
    light: list[float]  # in which the pig was last seen
    seen_bare: bool = False


class Places:
    def __init__(self) -> None:
        self._spots: deque[_Spot] = deque(maxlen=8)

    @property
    def hidden(self) -> list[Box]:
        """Where the latest pigs may still lie. A hand that rests on them must not become table."""
        return [spot.box for spot in list(self._spots)[-2:] if not spot.seen_bare]

    def remember(self, frame: Foreground, tracks: Iterable[Track]) -> None:
        for track in tracks:
            others = [spot for spot in self._spots if spot.id != track.id]
            spot = _Spot(track.id, track.box, track.template, frame.contrast(track.box), _light(frame))
            self._spots = deque([*others, spot], self._spots.maxlen)

    def recognise(self, frame: Foreground, track: Track, tracks: Sequence[Track]) -> None:
        """Give a new track the id of the pig that lay in its place and looked the same."""
        taken = {other.id for other in tracks}
        for spot in reversed(self._spots):
            if spot.id not in taken and same_place(spot.box, track.box):
                if spot.template.match(frame.image, track.box)[1] < TRACKS.lost_mismatch:
                    track.id = spot.id
                    return

    def look(self, frame: Foreground, tracks: Sequence[Track]) -> dict[TrackId, Place]:
        return {spot.id: self._look_at(spot, frame, tracks) for spot in self._spots}

    def _look_at(self, spot: _Spot, frame: Foreground, tracks: Sequence[Track]) -> Place:
        if frame.new_view:  # the new background may show the pig, or a hand
            spot.contrast = 0
        if track := next((track for track in tracks if track.id == spot.id), None):
            spot.box, spot.light, spot.seen_bare = track.box, _light(frame), False
            spot.contrast = min(spot.contrast, frame.contrast(track.box)) if frame.fits else spot.contrast
            return Place.OCCUPIED
        spot.box = moved(spot.box, frame.motion)
        # Something plain in front of the lens looks just like a bare table in another light.
        same_light = frame.fits and math.dist(_light(frame), spot.light) < TRACKS.same_light_levels
        if same_light and frame.contrast(spot.box) < TRACKS.bare_contrast_share * spot.contrast:
            spot.seen_bare = True
            return Place.BARE
        covered = frame.cover(spot.box, [track.box for track in tracks]) > HANDS.near_cover
        return Place.HAND if covered else Place.UNKNOWN


def _light(frame: Foreground) -> list[float]:
    return [float(each) for each in frame.light.mean(axis=0)]
