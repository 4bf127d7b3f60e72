"""The pigs that are accounted for, and whether they have been picked up since."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.game import Throw
from scorer.tracking.observation import Observation, TrackedPig

# In pig lengths.
SAME_PLACE = 0.4
JOLT = 1.5  # as far as a bumped table moves a pig

BARE = 0.4  # of the pig's contrast: what is left when the table shows again
SAME_LIGHT = 0.25
AWAY_SECONDS = 0.3  # with a bare table and no hand seen, this long proves a pick-up...
AWAY_SHAKEN_SECONDS = 1.5  # ...and this long where the pigs may only have been a blur


def near(pig: TrackedPig, others: Sequence[TrackedPig], lengths: float = SAME_PLACE) -> bool:
    return any(pig.box.distance_to(other.box) < lengths * other.box.length for other in others)


def _followed(pig: TrackedPig, seen: Sequence[TrackedPig]) -> TrackedPig:
    """A pig that has not stirred goes along with a wandering camera."""
    same = (other for other in seen if other.still_since == pig.still_since and near(other, [pig]))
    return replace(pig, box=next(same, pig).box)


def _spread(pigs: Sequence[TrackedPig]) -> float:
    return pigs[0].box.distance_to(pigs[1].box)


@dataclass
class RestingPigs:
    """Pigs at rest that will not be scored (again), and what has been seen at their places since."""

    pigs: tuple[TrackedPig, ...]
    throw: Throw | None = None  # how they lie, where there are two
    cleared: bool = False  # the table has shown at all of their places at once
    handled: bool = False  # a hand has been at one of them
    scattered: bool = False  # they have been seen elsewhere, another distance apart
    shaken: bool = False
    away_seconds: float = 0  # for which their places were bare, in the light in which they were last seen
    light: tuple[float, ...] | None = None

    def watch(self, seen: Observation, seconds: float) -> None:
        self.shaken |= seen.shaken
        if seen.upheaval:
            return
        self.pigs = tuple(_followed(pig, seen.pigs) for pig in self.pigs)
        there = self.still_there(seen.pigs)
        passed_over = there >= len(self.pigs) and not self.cleared  # the hand that came has taken nothing
        self.handled = (self.handled and not passed_over) or any(seen.hand_at(pig.box) for pig in self.pigs)
        if there:
            self.light = seen.light
            return
        if not seen.shaken and all(seen.contrast(pig.box) < BARE * pig.contrast for pig in self.pigs):
            self.cleared = True
            # Something plain in front of the lens looks just like a bare table in another light.
            if len(seen.pigs) < 2 and math.dist(seen.light, self.light or seen.light) < SAME_LIGHT:
                self.away_seconds += seconds
        free = [pig for pig in seen.pigs if not (pig.held or pig.by_hand)]
        self.scattered |= len(free) == len(self.pigs) == 2 and not self._as_far_apart(free)

    @property
    def waiting(self) -> bool:
        """To be picked up."""
        return bool(self.pigs) and not self.cleared

    @property
    def seen_to_go(self) -> bool:
        """In a way that a bumped camera does not explain."""
        tumbled = self.scattered and not self.shaken
        return self.handled or tumbled or self.away_seconds >= AWAY_SHAKEN_SECONDS

    def still_there(self, pigs: Sequence[TrackedPig]) -> int:
        """How many of these are where pigs lay."""
        return sum(near(pig, self.pigs) for pig in pigs)

    def was_replaced_by(self, pigs: Sequence[TrackedPig], throw: Throw | None) -> bool:
        """Whether these pigs at rest came anew. In doubt they did not: no throw may count twice."""
        if not self.pigs:
            return True
        if self.lies_like(throw) and self._as_far_apart(pigs):
            return self._thrown_alike(pigs)
        toppled = not self.handled and self.away_seconds < AWAY_SECONDS and self.only_jolted(pigs)
        return not toppled and (self.cleared or not self.still_there(pigs))

    def _thrown_alike(self, pigs: Sequence[TrackedPig]) -> bool:
        """The same roll again, and not the same pigs through a camera that has moved? That takes proof."""
        stayed = self.still_there(pigs)
        if not self.cleared:  # the next throw came before the hand had left
            return self.handled and not (stayed or self.shaken or self.only_jolted(pigs))
        taken = self.handled and (self.away_seconds > 0 or not stayed)
        tumbled = self.scattered and (stayed == 2 or not self.shaken)
        long_enough = AWAY_SECONDS if stayed == 2 and not self.shaken else AWAY_SHAKEN_SECONDS
        return taken or tumbled or self.away_seconds >= long_enough

    def lies_like(self, throw: Throw | None) -> bool:
        if throw is None or self.throw is None:
            return False
        return throw.relation is self.throw.relation and set(throw.poses or ()) == set(self.throw.poses or ())

    def _as_far_apart(self, pigs: Sequence[TrackedPig]) -> bool:
        if len(pigs) != 2 or len(self.pigs) != 2:
            return False
        slack = SAME_PLACE * self.pigs[0].box.length + 0.2 * _spread(self.pigs)
        return abs(_spread(pigs) - _spread(self.pigs)) < slack

    def only_jolted(self, pigs: Sequence[TrackedPig]) -> bool:
        each_near = all(near(pig, self.pigs, JOLT) for pig in pigs)
        return each_near and sum(near(pig, pigs, JOLT) for pig in self.pigs) >= len(pigs)
