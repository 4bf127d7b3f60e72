"""Pigs at rest, and the evidence on whether they have been picked up since."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scorer.game import Throw
from scorer.referee.settings import PICK_UP
from scorer.referee.verdict import judge
from scorer.tracking.observation import Observation, TrackedPig
from scorer.vision import Pig, Reading
from scorer.vision.geometry import Array, degrees_turned
from scorer.vision.inputs import spin


def is_near(
    pig: TrackedPig, others: Sequence[TrackedPig], lengths: float = PICK_UP.same_place_lengths
) -> bool:
    return any(pig.box.distance_to(other.box) < lengths * other.box.length for other in others)


def _followed(pig: TrackedPig, in_view: Sequence[TrackedPig]) -> TrackedPig:
    """The pig at its place in this frame. One that has not moved goes along with a wandering camera."""
    same = (other for other in in_view if other.still_since == pig.still_since and is_near(other, [pig]))
    return replace(pig, box=next(same, pig).box)


def _offset(pigs: Sequence[TrackedPig | Pig]) -> complex:
    return complex(*pigs[1].box.centre) - complex(*pigs[0].box.centre)


def _have_turned(before: Reading, now: Reading) -> bool:
    """Whether two pigs point in other directions than before, against the line between them.

    A camera that moves turns that line and both pigs alike.
    """
    if len(before.pigs) != 2 or len(now.pigs) != 2:
        return False
    old = _along_their_line(before.pigs)
    turns = (degrees_turned(old, _along_their_line(pigs)).max() for pigs in (now.pigs, now.pigs[::-1]))
    return bool(min(turns) > PICK_UP.turned_degrees)


def _along_their_line(pigs: Sequence[Pig]) -> Array:
    """The rotations of two pigs, for a camera in whose picture the second lies right of the first."""
    roll = spin(-cmath.phase(_offset(pigs)))
    return np.array([roll @ pig.rotation for pig in pigs])


@dataclass(frozen=True)
class RestingPigs:
    """Where some pigs lay, and what has been seen at those places since."""

    pigs: tuple[TrackedPig, ...] = ()
    reading: Reading = field(default_factory=Reading)  # empty until they have been read
    seen_bare: bool = False  # the table has shown at all of their places at once
    seen_hand: bool = False  # a hand has been at one of them
    seen_scattered: bool = False  # two pigs have been seen elsewhere, another distance apart
    camera_moved: bool = False
    bare_seconds: float = 0  # for which their places were bare, in the light in which they were last seen
    light: tuple[float, ...] | None = None

    def after(self, observation: Observation, seconds: float) -> RestingPigs:
        """The evidence with one more observation, which came so many seconds after the one before."""
        now = replace(self, camera_moved=self.camera_moved or observation.camera_moving)
        if observation.view_lost:
            return now
        now = replace(now, pigs=tuple(_followed(pig, observation.pigs) for pig in self.pigs))
        in_place = now.count_in_place(observation.pigs)
        hand_took_nothing = in_place >= len(now.pigs) and not now.seen_bare
        seen_hand = now.seen_hand and not hand_took_nothing
        now = replace(now, seen_hand=seen_hand or any(observation.hand_at(pig.box) for pig in now.pigs))
        return replace(now, light=observation.light) if in_place else now._out_of_sight(observation, seconds)

    @property
    def throw(self) -> Throw | None:
        return judge(self.reading).throw

    @property
    def on_table(self) -> bool:
        """Whether they are still to be picked up."""
        return bool(self.pigs) and not self.seen_bare

    @property
    def seen_to_go(self) -> bool:
        """Whether they left in a way that a bumped camera does not explain."""
        tumbled = self.seen_scattered and not self.camera_moved
        return self.seen_hand or tumbled or self.bare_seconds >= PICK_UP.bare_moving_camera_seconds

    @property
    def were_away(self) -> bool:
        """Whether their places were bare for a while, and the camera was not seen to move."""
        return self.bare_seconds >= PICK_UP.bare_seconds and not self.camera_moved

    @property
    def were_snatched(self) -> bool:
        """Whether pigs that had only just landed are gone. Unless a hand was seen, they may be rolling on."""
        seconds = PICK_UP.snatched_bare_seconds if self.seen_hand else PICK_UP.bare_moving_camera_seconds
        return self.bare_seconds >= seconds

    def count_in_place(self, pigs: Sequence[TrackedPig]) -> int:
        """How many of these pigs lie where the resting pigs lay."""
        return sum(is_near(pig, self.pigs) for pig in pigs)

    def were_replaced_by(self, pigs: Sequence[TrackedPig], reading: Reading) -> bool:
        """Whether these pigs have arrived since. In doubt they have not, as no throw may count twice."""
        if not self.pigs:
            return True
        if self.lay_like(judge(reading).throw) and self._as_far_apart(pigs):
            return self._thrown_again(pigs, reading)
        untouched = not self.seen_hand and self.bare_seconds < PICK_UP.bare_seconds
        toppled = untouched and self.only_jolted(pigs)
        return not toppled and (self.seen_bare or not self.count_in_place(pigs))

    def lay_like(self, throw: Throw | None) -> bool:
        before = self.throw
        if throw is None or before is None:
            return False
        return throw.relation is before.relation and set(throw.poses or ()) == set(before.poses or ())

    def only_jolted(self, pigs: Sequence[TrackedPig]) -> bool:
        """Whether a bump of the table could have moved the resting pigs to where these lie."""
        each_near = all(is_near(pig, self.pigs, PICK_UP.jolt_lengths) for pig in pigs)
        return each_near and sum(is_near(pig, pigs, PICK_UP.jolt_lengths) for pig in self.pigs) >= len(pigs)

    def only_shifted(self, pigs: Sequence[TrackedPig], reading: Reading) -> bool:
        """Whether both have moved the same way, as when a plain table hides that the camera was bumped."""
        if len(pigs) != 2 or len(self.pigs) != 2 or self.bare_seconds > PICK_UP.bump_seconds:
            return False
        before = _offset(self.pigs)
        same_offset = min(abs(_offset(pigs) - before), abs(_offset(pigs) + before)) < self._slack
        return same_offset and not _have_turned(self.reading, reading)

    def _out_of_sight(self, observation: Observation, seconds: float) -> RestingPigs:
        """The evidence with an observation that shows no pig at any of the places."""
        bare = not observation.camera_moving and all(
            observation.contrast(pig.box) < PICK_UP.bare_contrast_share * pig.contrast for pig in self.pigs
        )
        # Something plain in front of the lens looks just like a bare table in another light.
        same_light = math.dist(observation.light, self.light or observation.light) < PICK_UP.same_light_levels
        away = bare and same_light and len(observation.pigs) < 2
        loose = [pig for pig in observation.pigs if not (pig.in_hand or pig.placed_by_hand)]
        scattered = len(loose) == len(self.pigs) == 2 and not self._as_far_apart(loose)
        return replace(
            self,
            seen_bare=self.seen_bare or bare,
            seen_scattered=self.seen_scattered or scattered,
            bare_seconds=self.bare_seconds + (seconds if away else 0),
        )

    def _thrown_again(self, pigs: Sequence[TrackedPig], reading: Reading) -> bool:
        """Whether the same roll was thrown again. That takes proof, as a moved camera looks the same."""
        in_place = self.count_in_place(pigs)
        if not self.seen_bare:  # the next throw came before the hand had left
            return self.seen_hand and not (in_place or self.camera_moved or self.only_jolted(pigs))
        taken = self.seen_hand and (self.bare_seconds > 0 or not in_place)
        one_by_one = abs(pigs[0].still_since - pigs[1].still_since) >= PICK_UP.settling_seconds
        tumbled = self.seen_scattered and (in_place == 2 or not self.camera_moved)
        turned = judge(self.reading).sure and judge(reading).sure and _have_turned(self.reading, reading)
        tumbled |= self.were_away and (one_by_one or turned)
        steady = in_place == 2 and not self.camera_moved
        long_enough = PICK_UP.bare_seconds if steady else PICK_UP.bare_moving_camera_seconds
        return taken or tumbled or self.bare_seconds >= long_enough

    def _as_far_apart(self, pigs: Sequence[TrackedPig]) -> bool:
        if len(pigs) != 2 or len(self.pigs) != 2:
            return False
        return abs(abs(_offset(pigs)) - abs(_offset(self.pigs))) < self._slack

    @property
    def _slack(self) -> float:
        """By how many pixels a bump of the camera can change the offset between the two pigs."""
        distance = abs(_offset(self.pigs))
        return PICK_UP.same_place_lengths * self.pigs[0].box.length + PICK_UP.perspective_share * distance
