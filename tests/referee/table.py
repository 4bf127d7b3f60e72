"""A scripted table that gives the referee observations without pictures."""

import numpy as np

from scorer.game import Relation
from scorer.pixels import Box, RelativeBox
from scorer.referee.state_machine import Referee
from scorer.tracking.observation import Observation, TrackedPig
from scorer.vision import Pig, Reading

LENGTH = 0.04
IMAGE = np.zeros((1, 1, 3), np.uint8)


def box_at(x, y):
    return RelativeBox(x, y, x + LENGTH, y + LENGTH)


def pointing(degrees):
    """The rotation of a pig that is seen from above."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


class Table:
    """Knows where the pigs really are, as pairs of a box and a pose, and shows what tracking would see."""

    def __init__(self):
        self.referee, self.time, self.since = Referee(), 0.0, 0.0
        self.pigs, self.decisions, self.states, self.headings = [], [], [], {}

    def put(self, pigs, headings=()):
        """`headings` are in degrees, and 0 unless given."""
        self.pigs, self.since = pigs, self.time
        self.headings = dict(zip(pigs, headings, strict=False))
        return self

    def observation(self, seen=None, hand=False, **flags):
        """`seen` are the pigs that are tracked. Each flag is a field of TrackedPig or of Observation."""
        pigs, everything = self.pigs if seen is None else seen, self.pigs
        of_pigs = {name: flags.pop(name) for name in list(flags) if name in TrackedPig.__annotations__}
        reading = Reading(
            tuple(
                Pig(Box(*box), {pose: 1.0}, rotation=pointing(self.headings.get((box, pose), 0)))
                for box, pose in pigs
            ),
            {Relation.APART: 1.0} if len(pigs) == 2 else {},
        )
        return Observation(
            self.time,
            IMAGE,
            tuple(TrackedPig(box, self.since, **of_pigs) for box, _ in pigs),
            read=lambda: reading,
            contrast=lambda box: float(hand or any(box.shared_area(pig) for pig, _ in everything)),
            hand_at=lambda _: hand,
            **flags,
        )

    def show(self, seconds, **what):
        for _ in range(round(seconds * 10)):
            self.time = round(self.time + 0.1, 3)
            self.decisions += filter(None, [self.referee.observe(self.observation(**what))])
            if self.states[-1:] != [self.referee.state]:
                self.states.append(self.referee.state)
        return self

    def pick_up(self, then=0.6):
        return self.show(0.3, seen=[], hand=True).put([]).show(then)

    def throw(self, pigs, rest=0.8):
        return self.put(pigs).show(rest)

    @property
    def throws(self):
        return [decision for decision in self.decisions if decision.thrown and not decision.revises]
