"""A scripted table that gives the referee observations without pictures."""

from typing import NamedTuple

import numpy as np

from scorer.game import Pose, Relation
from scorer.pixels import Box
from scorer.referee.state_machine import RefereeState, status_of, step
from scorer.tracking.observation import CameraState, Observation, Place, Rest, TrackedPig
from scorer.vision import Pig, Reading

LENGTH = 40
IMAGE = np.zeros((1, 1, 3), np.uint8)


class Lies(NamedTuple):
    """One pig, as it really lies."""

    x: float
    y: float
    pose: Pose
    heading: float = 0  # degrees

    @property
    def box(self):
        return Box(self.x, self.y, self.x + LENGTH, self.y + LENGTH)


def pointing(degrees):
    """The rotation of a pig that is seen from above."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def moved(pigs, right, down):
    return [pig._replace(x=pig.x + right, y=pig.y + down) for pig in pigs]


class Table:
    """Knows where the pigs really are, and shows what tracking would see."""

    def __init__(self):
        self.state, self.time, self.status = RefereeState(), 0.0, None
        self.pigs, self.decisions, self.ids = [], [], {}

    def put(self, pigs):
        """A pig that lies just as an earlier one did gets that one's id, as in tracking."""
        self.pigs = pigs
        for pig in pigs:
            self.ids.setdefault(pig, len(self.ids))
        return self

    def rest_of(self, pigs, objectness=1.0, cut_short=False, still_seconds=0.5, **flags):
        """Each flag is a field of TrackedPig."""
        reading = Reading(
            tuple(
                Pig(pig.box, {pig.pose: 1.0}, objectness=objectness, rotation=pointing(pig.heading))
                for pig in pigs
            ),
            {Relation.APART: 1.0} if len(pigs) == 2 else {},
        )
        tracked = tuple(TrackedPig(self.ids[pig], pig.box, **flags) for pig in pigs)
        return Rest(self.time, tracked, reading, IMAGE, cut_short, still_seconds)

    def show(self, seconds, seen=None, hand=False, camera=CameraState.KNOWN, rest=None):
        """`seen` are the pigs that are tracked."""
        seen = self.pigs if seen is None else seen

        def place(pig):
            if pig in seen:
                return Place.OCCUPIED
            if camera is not CameraState.KNOWN:
                return Place.UNKNOWN
            covered = any(pig.box.shared_area(other.box) for other in self.pigs)
            return Place.HAND if hand else Place.UNKNOWN if covered else Place.BARE

        pigs = tuple(TrackedPig(self.ids[pig], pig.box) for pig in seen)
        places = {number: place(pig) for pig, number in self.ids.items()}
        for _ in range(round(seconds * 10)):
            self.time = round(self.time + 0.1, 3)
            observation = Observation(self.time, pigs, places, camera, rest)
            self.take(step(self.state, observation))
            self.status = status_of(self.state, observation)
        return self

    def take(self, outcome):
        self.state, decision = outcome
        self.decisions += filter(None, [decision])
        return self

    def rest(self, seen=None, **how):
        """The pigs lie still for half a second, and are read."""
        seen = self.pigs if seen is None else seen
        return self.show(0.4, seen).show(0.1, seen, rest=self.rest_of(seen, **how))

    def throw(self, pigs, **how):
        return self.put(pigs).rest(**how)

    def hide(self, **how):
        """A hand covers pigs that have not been read, so tracking gives its best view of them."""
        return self.show(0.1, [], hand=True, rest=self.rest_of(self.pigs, cut_short=True, **how))

    def pick_up(self, then=0.6):
        return self.show(0.3, [], hand=True).put([]).show(then)

    @property
    def throws(self):
        return [decision for decision in self.decisions if decision.thrown and not decision.revises]
