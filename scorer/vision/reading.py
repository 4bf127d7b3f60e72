"""What the networks say about a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.vision.evidence import Evidence
from scorer.vision.geometry import Array, Normal


@dataclass(frozen=True)
class Sighting:
    """Something that the detector takes for a pig."""

    box: Box
    score: float


@dataclass(frozen=True, eq=False)
class Pig:
    box: Box
    odds: Mapping[Pose, float]  # of each pose, given that the picture is one that the reader can judge
    trust: float = 1.0  # the chance that it is: low for a blurred, tiny, dark or half hidden pig
    cut: bool = False  # by the frame's edge
    rotation: Array = field(default_factory=lambda: np.eye(3))  # from the pig's axes to the camera's
    # What the crop alone says, whatever normal was given: its own trust, and for each pose the
    # table normal that it would imply and its odds.
    clarity: float = 1.0
    normals: Mapping[Pose, Normal] = field(default_factory=dict)
    odds_alone: Mapping[Pose, float] = field(default_factory=dict)

    @property
    def pose(self) -> Pose:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def confidence(self) -> float:
        return self.odds[self.pose] * self.trust


@dataclass(frozen=True, eq=False)
class Reading:
    pigs: tuple[Pig, ...] = ()
    relation_odds: Mapping[Relation, float] = field(default_factory=dict)  # empty unless there are two pigs
    gap_mm: float | None = None  # between two pigs, as placed on the table
    evidence: tuple[Evidence, ...] = ()  # one for each pig: see Vision.settle

    @property
    def relation(self) -> Relation | None:
        if not self.relation_odds:
            return None
        return max(self.relation_odds, key=self.relation_odds.__getitem__)
