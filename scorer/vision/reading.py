"""What the networks say about a picture."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.vision.evidence import Evidence, ReaderOutput
from scorer.vision.geometry import Array, Normal
from scorer.vision.networks.contact import ContactOutput


@dataclass(frozen=True)
class Sighting:
    """A detection: a box that the detector takes for a pig, and its score."""

    box: Box
    score: float


@dataclass(frozen=True, eq=False)
class Pig:
    box: Box
    probabilities: Mapping[Pose, float]  # of each pose, given that the reader can judge this picture
    trust: float = 1.0  # the probability that it can: low for a blurred, tiny, dark or half hidden pig
    cut: bool = False  # by the frame's edge
    rotation: Array = field(default_factory=lambda: np.eye(3))  # from the pig's axes to the camera's
    objectness: float = 1.0  # the probability that it is a pig
    # These two come from the pig's crops alone, whatever table normal was given.
    normals: Mapping[Pose, Normal] = field(default_factory=dict)  # the table normal that each pose implies
    crop_probabilities: Mapping[Pose, float] = field(default_factory=dict)

    @property
    def pose(self) -> Pose:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def confidence(self) -> float:
        return self.probabilities[self.pose] * self.trust * self.objectness


@dataclass(frozen=True, eq=False)
class Reading:
    pigs: tuple[Pig, ...] = ()
    relation_probabilities: Mapping[Relation, float] = field(default_factory=dict)  # only with two pigs
    gap_mm: float | None = None  # between two pigs, as placed on the table
    # What `Vision.rescore` needs to conclude again without running a network.
    evidence: tuple[Evidence, ...] = ()  # one for each pig, or one for a heap
    pair_output: ReaderOutput | None = None  # for the crop between two pigs that lie close
    contact_output: ContactOutput | None = None  # for such pigs as a whole, or for a heap
    posed: bool = False  # it was read with the priors of a photo, and not with those of a game
    probability: float = 1.0  # that these are the pigs that lie there, and that a photo is not mirrored

    @property
    def heap(self) -> bool:
        """Whether the two pigs could not be parted, and share one box."""
        return len(self.evidence) == 1 and self.contact_output is not None

    @property
    def trust(self) -> float:
        """The probability that there are two pigs, and that the picture is good enough to read both."""
        return math.prod(pig.trust for pig in self.pigs) * self.probability if len(self.pigs) == 2 else 0.0

    @property
    def relation(self) -> Relation | None:
        if not self.relation_probabilities:
            return None
        return max(self.relation_probabilities, key=self.relation_probabilities.__getitem__)
