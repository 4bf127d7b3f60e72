"""The one rule for whether pigs at rest are those that lay there before, or a new throw."""

from __future__ import annotations

import cmath
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from scorer.referee.settings import PICK_UP
from scorer.tracking.observation import CameraState, Observation, Place, Rest
from scorer.vision import Pig
from scorer.vision.geometry import Array, degrees_turned
from scorer.vision.inputs import spin

EARLY = 1e-3  # seconds; times are rounded


class Continuity(StrEnum):
    SAME = "same"
    NEW = "new"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Evidence:
    """What has been seen where some pigs lay, since they were last read."""

    hand: bool = False  # has been at one of the places
    bare_seconds: float = 0  # for which the table showed at both places
    away_seconds: float = 0  # for which neither the pigs nor a hand showed there, nor pigs anywhere else
    view_lost: bool = False  # the background has not fitted, so the camera may stand elsewhere
    in_view: bool = True  # all of the pigs, in the last frame

    def after(self, rest: Rest, observation: Observation, seconds: float) -> Evidence:
        """The evidence with one more observation, which came so many seconds after the one before."""
        places = [observation.places.get(pig.id, Place.UNKNOWN) for pig in rest.pigs]
        in_view, both = all(place is Place.OCCUPIED for place in places), min(len(places), 2)
        if in_view and not self.picked_up:
            return Evidence()
        elsewhere = sum(pig.id not in rest.ids for pig in observation.pigs) >= 2
        bare = places.count(Place.BARE) >= both and not elsewhere
        away = places.count(Place.BARE) + places.count(Place.UNKNOWN) >= both and not elsewhere
        return Evidence(
            self.hand or Place.HAND in places,
            self.bare_seconds + seconds * bare,
            self.away_seconds + seconds * away,
            self.view_lost or observation.camera is not CameraState.KNOWN,
            in_view,
        )

    @property
    def bare(self) -> bool:
        """Whether the table showed for as long as a pick-up and a throw take."""
        return self.bare_seconds + EARLY >= PICK_UP.away_seconds

    @property
    def picked_up(self) -> bool:
        """Whether the table was seen bare. A bumped camera shows that too, but not after a hand."""
        return self.bare or (self.hand and self.bare_seconds > 0)

    @property
    def away(self) -> bool:
        return self.picked_up or self.away_seconds + EARLY >= PICK_UP.away_seconds

    @property
    def long_away(self) -> bool:
        return self.away_seconds + EARLY >= PICK_UP.long_away_seconds


def compare(before: Rest, now: Rest, since: Evidence) -> Continuity:
    """Pigs that lie otherwise are new unless one has stayed. For pigs that lie alike, that takes proof."""
    stayed = bool(before.ids & now.ids)
    if stayed and since.in_view and len(before.pigs) == 2 and not now.ids <= before.ids:
        return Continuity.UNSURE  # one of three is no pig of the match
    if stayed and since.picked_up:  # a passing hand of the table's colour looks like the bare table
        gone = since.hand or since.bare_seconds + EARLY >= PICK_UP.long_away_seconds
        return Continuity.NEW if gone else Continuity.UNSURE
    if stayed:  # unless both were out of sight, and the other one came from afar by itself
        by_hand = any(pig.placed_by_hand for pig in now.pigs if pig.id not in before.ids)
        thrown = since.away and len(now.pigs) == 2 and not (by_hand or only_jolted(before, now))
        return Continuity.UNSURE if thrown else Continuity.SAME
    if since.in_view:  # these have come, and the others have not gone
        thrown = len(before.pigs) == 2 and not any(
            pig.in_background or pig.placed_by_hand for pig in before.pigs
        )
        return Continuity.UNSURE if thrown else Continuity.NEW
    if since.hand and since.bare:  # pushed pigs show again sooner
        return Continuity.NEW
    if not (since.away or since.hand) and only_jolted(before, now):
        return Continuity.SAME
    old, new = before.reading.pigs, now.reading.pigs
    if not len(old) == len(new) == 2 or before.reading.heap or now.reading.heap:
        # After a bump, one pig may be found again before the other.
        return Continuity.NEW if since.away and (since.hand or len(new) > 1) else Continuity.UNSURE
    if _have_turned(old, new) or not (_as_far_apart(old, new) or since.view_lost):
        return Continuity.NEW if since.away or since.hand else Continuity.UNSURE
    # A camera that has moved shows the same pigs elsewhere, and so does the same roll thrown again.
    explained = (
        _as_far_apart(old, new) and not since.long_away and (not since.hand or only_jolted(before, now))
    )
    return Continuity.SAME if explained else Continuity.UNSURE


def only_jolted(before: Rest, now: Rest) -> bool:
    """Whether a bump of the table could have moved the pigs from there to here."""

    def near(some: Rest, others: Rest) -> bool:
        return all(
            any(pig.box.distance_to(each.box) < PICK_UP.jolt_lengths * pig.box.length for each in others.pigs)
            for pig in some.pigs
        )

    return near(before, now) and near(now, before)


def _offset(pigs: Sequence[Pig]) -> complex:
    """From the first pig to the second, in lengths."""
    length = statistics.fmean(pig.box.length for pig in pigs)
    return (complex(*pigs[1].box.centre) - complex(*pigs[0].box.centre)) / length


def _as_far_apart(before: Sequence[Pig], now: Sequence[Pig]) -> bool:
    old, new = abs(_offset(before)), abs(_offset(now))
    return abs(new - old) < PICK_UP.same_distance_lengths + PICK_UP.perspective_share * old


def _have_turned(before: Sequence[Pig], now: Sequence[Pig]) -> bool:
    """Whether a pig lies otherwise against the line between the two, which a moving camera turns alike."""
    if min(pig.trust for pig in (*before, *now)) < PICK_UP.trusted:
        return False
    old = _along_their_line(before)
    turns = (degrees_turned(old, _along_their_line(pigs)).max() for pigs in (now, now[::-1]))
    return bool(min(turns) > PICK_UP.turned_degrees)


def _along_their_line(pigs: Sequence[Pig]) -> Array:
    """The rotations of two pigs, for a camera in whose picture the second lies right of the first."""
    roll = spin(-cmath.phase(_offset(pigs)))
    return np.array([roll @ pig.rotation for pig in pigs])
