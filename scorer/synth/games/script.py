"""Where the hand and the pigs are at every moment of a game, and what befalls the camera."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from scorer.synth.maths import UP, Array, smoothstep
from scorer.synth.mesh import SceneObject
from scorer.synth.render.hand import Hand

SHUTTER = 1 / 100
FINGERTIP_CLEARANCE = 0.03
CARD = 2  # a card has a path as the two pigs have, and this is its number

Path = Callable[[float], SceneObject | None]  # None is out of sight


@dataclass(frozen=True, eq=False)
class Gesture:
    hand: Hand
    position: Array
    facing: float
    curl: float
    roll: float = 0
    away: bool = False  # out of the picture, shadow and all

    def towards(self, other: Gesture, share: float) -> Gesture:
        def between(start: float, end: float) -> float:
            return start + (end - start) * share

        position = self.position + (other.position - self.position) * share
        curl, roll = between(self.curl, other.curl), between(self.roll, other.roll)
        return Gesture(other.hand, position, between(self.facing, other.facing), curl, roll)

    def thing(self) -> SceneObject:
        posed = self.hand.at(self.position, self.facing, self.curl, self.roll)
        return posed.moved(UP * max(0, FINGERTIP_CLEARANCE - posed.outline[:, 2].min()))


@dataclass(frozen=True)
class View:
    """How the picture departs from that of a steady camera in steady light."""

    brightness: float = 1
    defocus: float = 0  # in pig lengths
    shift: tuple[float, float, float] = (0, 0, 0)  # across and down in pig lengths, and round in degrees
    shadow: float | None = None  # where a band of shadow lies, as a share of the width
    scale: float = 1  # of the resolution
    frozen: bool = False


Effect = Callable[[View, float], View]  # given the time since it began


@dataclass
class Script:
    """Written from start to end: `now` is how far it has got."""

    now: float = 0
    bystanders: list[Script] = field(default_factory=list)  # each moves one more hand
    _gestures: list[tuple[float, Gesture]] = field(default_factory=list)
    _paths: tuple[list[tuple[float, Path]], ...] = field(default_factory=lambda: ([], [], []))
    _effects: list[tuple[float, float, Effect]] = field(default_factory=list)

    def wait(self, seconds: float) -> None:
        self.now += seconds

    @property
    def gesture(self) -> Gesture:
        return self._gestures[-1][1]

    def begin(self, gesture: Gesture) -> None:
        """The hand is there now: it has kept still, or it has been out of sight."""
        self._gestures.append((self.now, gesture))

    def move(self, seconds: float, gesture: Gesture) -> None:
        self.wait(seconds)
        self.begin(gesture)

    def follow(self, which: int, path: Path) -> None:
        self._paths[which].append((self.now, path))

    def lay(self, which: int, pig: SceneObject | None) -> None:
        self.follow(which, lambda _: pig)

    def affect(self, seconds: float, effect: Effect) -> None:
        self._effects.append((self.now, self.now + seconds, effect))

    def gesture_at(self, time: float) -> Gesture | None:
        after = bisect_right(self._gestures, time, key=lambda key: key[0])
        if not 0 < after < len(self._gestures):
            return None
        (start, first), (end, second) = self._gestures[after - 1 : after + 1]
        if first.away and second.away:
            return None
        return first.towards(second, float(smoothstep(start, end, time)))

    def hand_at(self, time: float) -> SceneObject | None:
        gesture, later = self.gesture_at(time), self.gesture_at(time + SHUTTER)
        if gesture is None:
            return None
        return replace(gesture.thing(), smear=(later or gesture).position - gesture.position)

    def pig_at(self, which: int, time: float) -> SceneObject | None:
        """A pig at rest is the same object every time. One that moves has a smear."""
        paths = self._paths[which]
        after = bisect_right(paths, time, key=lambda key: key[0])
        if not after:
            return None
        pig, later = (paths[after - 1][1](moment) for moment in (time, time + SHUTTER))
        if pig is None or pig is later:
            return pig
        return replace(pig, smear=np.zeros(3) if later is None else later.position - pig.position)

    def view_at(self, time: float) -> View:
        view = View()
        for start, end, effect in self._effects:
            if start <= time < end:
                view = effect(view, time - start)
        return view
