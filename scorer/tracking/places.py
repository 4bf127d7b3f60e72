"""Where the pigs of recent rests lay, and what shows there now."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorer.pixels import Box
from scorer.tracking.camera_motion import moved
from scorer.tracking.foreground import Foreground
from scorer.tracking.observation import Place, TrackId
from scorer.tracking.settings import HANDS, TRACKS
from scorer.tracking.template import Template
from scorer.tracking.tracker import Track, same_place

MOST_PIGS = 8  # enough for the rests that the referee still has in mind


@dataclass(eq=False)
class _Spot:
    id: TrackId
    box: Box
    template: Template
    contrast: float  # the pig's least with the bare table, since a shadow only adds to it
    light: list[float]  # in which the pig was last seen
    is_pig: bool  # else the reader could make nothing of it
    arrived_at: float
    seen_bare: bool = False


class Places:
    def __init__(self) -> None:
        self._spots: list[_Spot] = []

    def in_foreground(self) -> list[Box]:
        """Where the latest pigs may still lie, of those that the background lacks."""
        return [spot.box for spot in self._not_picked_up() if spot.contrast]

    def in_background(self) -> list[Box]:
        """The same, of those that the background shows."""
        return [spot.box for spot in self._not_picked_up() if not spot.contrast]

    def remember(self, frame: Foreground, tracks: Iterable[Track], are_pigs: bool) -> None:
        for track in tracks:
            contrast = frame.contrast(track.box) if frame.fits and not track.in_background else 0
            spot = _Spot(
                track.id, track.box, track.template, contrast, _light(frame), are_pigs, track.arrived_at
            )
            self._spots = [*(other for other in self._spots if other.id != track.id), spot]
        self._spots = self._newest(4, is_pig=False) + self._newest(MOST_PIGS, is_pig=True)

    def recognise(self, frame: Foreground, track: Track, tracks: Sequence[Track]) -> None:
        """Give a new track the id of the pig that lay in its place and looked the same."""
        taken = {other.id for other in tracks}
        for spot in reversed(self._newest(3, is_pig=True)):
            near = spot.id not in taken and same_place(spot.box, track.box)
            if near and spot.template.match(frame.image, track.box)[1] < TRACKS.lost_mismatch:
                track.id, track.as_read = spot.id, spot.template
                if not spot.seen_bare:
                    track.arrived_at = spot.arrived_at
                return

    def look(self, frame: Foreground, tracks: Sequence[Track]) -> dict[TrackId, Place]:
        return {spot.id: self._look_at(spot, frame, tracks) for spot in self._spots}

    def _not_picked_up(self) -> list[_Spot]:
        return [spot for spot in self._newest(2, is_pig=True) if not spot.seen_bare]

    def _newest(self, count: int, is_pig: bool) -> list[_Spot]:
        return [spot for spot in self._spots if spot.is_pig is is_pig][-count:]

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
        covered = (
            not spot.seen_bare and frame.cover(spot.box, [track.box for track in tracks]) > HANDS.near_cover
        )
        return Place.HAND if covered else Place.UNKNOWN


def _light(frame: Foreground) -> list[float]:
    return [float(each) for each in frame.light.mean(axis=0)]
