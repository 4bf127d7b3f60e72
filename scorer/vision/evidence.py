"""What the networks and the image measurements say of one pig, before anything is concluded from it."""

from dataclasses import astuple, dataclass
from enum import StrEnum

import cv2
import numpy as np

from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.vision.geometry import Array, Lens
from scorer.vision.inputs import LEAST_LIGHT, crop, highlight, percentile

EDGE = 0.02  # of its length: a box this close to the frame's edge may have been cut by it
SHARPNESS_SIDE, BLURS = 48, (0.6, 2.0)
# Below these and LEAST_LIGHT, the reader is outside its training data, and can be sure but wrong.
LEAST_PIXELS, LEAST_SHARPNESS = 18, 0.25
CONCLUSIVE = 0.96  # a crop that is read as confidently as this needs no test-time augmentation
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
        clear = min(max(poses), self.apart, self.rotation_confidence.min())
        return bool(max(clear, not_a_pig) > CONCLUSIVE)

    def __add__(self, other: "ReaderOutput") -> "ReaderOutput":
        return ReaderOutput(*map(np.concatenate, zip(astuple(self), astuple(other), strict=True)))


class Source(StrEnum):
    """Where a box came from."""

    DETECTOR = "detector"
    UNION = "union"  # of two of the detector's boxes
    CLASSIFIER = "classifier"


@dataclass(frozen=True, eq=False)
class Evidence:
    box: Box
    score: float  # the detector's
    lens: Lens
    output: ReaderOutput
    light: float  # see inputs.highlight
    sharpness: float
    source: Source = Source.DETECTOR
    objectness: float = 1.0  # the probability that it is a pig, once the layouts have been scored

    @property
    def pigness(self) -> float:
        """The reader's probability that this is a pig at all."""
        return float(1 - np.exp(self.output.classes[:, -1]).mean())

    @property
    def readable(self) -> bool:
        return (
            self.box.length >= LEAST_PIXELS
            and self.light >= LEAST_LIGHT
            and self.sharpness >= LEAST_SHARPNESS
        )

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
