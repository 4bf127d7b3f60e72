"""What the networks and the image measurements say of one pig, before anything is concluded from it."""

from dataclasses import astuple, dataclass

import cv2
import numpy as np

from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.vision.geometry import Array, Lens
from scorer.vision.inputs import crop, highlight, percentile

EDGE = 0.02  # of its length: a box this close to the frame's edge may have been cut by it
SHARPNESS_SIDE, BLURS = 48, (0.6, 2.0)
# Lower values let more wrong readings pass as sure. These read as well as turning every crop.
CONCLUSIVE_PROBABILITY, CONCLUSIVE_ROTATION = 0.97, 0.95
APART = list(Relation).index(Relation.APART)


@dataclass(frozen=True, eq=False)
class ReaderOutput:
    """The reader's predictions for one box, with a row for each crop of it."""

    classes: Array  # log probabilities of each Pose, then of "not a pig"
    relations: Array  # log probabilities of each Relation
    rotations: Array  # from the pig's axes to those of an unturned crop
    # 1 where the predicted matrix was a true rotation, and less where it was an average of several.
    rotation_confidence: Array

    @property
    def apart(self) -> float:
        """The probability that no other pig touches this one."""
        return float(np.exp(self.relations[:, APART]).mean())

    @property
    def conclusive(self) -> bool:
        """Whether more crops would add nothing: this is no pig, or one that lies apart in a clear pose."""
        *poses, not_a_pig = np.exp(self.classes).mean(axis=0)
        clear = min(max(poses), self.apart) > CONCLUSIVE_PROBABILITY
        steady = self.rotation_confidence.min() > CONCLUSIVE_ROTATION
        return bool((clear and steady) or not_a_pig > CONCLUSIVE_PROBABILITY)

    def __add__(self, other: "ReaderOutput") -> "ReaderOutput":
        return ReaderOutput(*map(np.concatenate, zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True, eq=False)
class Evidence:
    box: Box
    score: float  # the detector's
    lens: Lens
    output: ReaderOutput
    light: float  # see inputs.highlight
    sharpness: float

    @property
    def pigness(self) -> float:
        """The reader's probability that this is a pig at all, like a detector's objectness."""
        return float(1 - np.exp(self.output.classes[:, -1]).mean())

    @property
    def belief(self) -> float:
        """The confidence of both networks together that this is a pig."""
        return self.score * self.pigness

    @property
    def cut(self) -> bool:
        x1, y1, x2, y2 = self.box
        return min(x1, y1, self.lens.width - x2, self.lens.height - y2) < max(1, EDGE * self.box.length / 2)


def light_on(image: Image, box: Box) -> float:
    left, top = max(int(box.x1), 0), max(int(box.y1), 0)
    patch = image[top : int(box.y2) + 1, left : int(box.x2) + 1]
    return highlight(patch) if patch.size else 0.0


def sharpness_of(image: Image, box: Box) -> float:
    """Measure how much the strongest edges weaken under more blur: near 0 if they are blurred already."""
    grey = cv2.cvtColor(crop(image, box, SHARPNESS_SIDE, 1.1), cv2.COLOR_BGR2GRAY).astype(np.float32)
    down, across = np.gradient([cv2.GaussianBlur(grey, (0, 0), blur) for blur in BLURS], axis=(1, 2))
    slight, strong = (percentile(edges, 97) + 1e-3 for edges in np.sqrt(across**2 + down**2))
    return float(np.log(slight / strong))
