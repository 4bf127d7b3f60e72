"""The contact classifier, which judges both pigs as a whole. The detector cannot part the pigs of a heap."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from scorer.game.poses import Relation
from scorer.paths import SHIPPED_MODELS
from scorer.pixels import Box, Image
from scorer.vision.calibration import log_softmax
from scorer.vision.geometry import Array
from scorer.vision.inputs import as_batch, crop
from scorer.vision.models import unusable
from scorer.vision.networks.runtime import Network

CONTACT_FILE = "contact.onnx"
ONE_PIG, NO_PIG = "one_pig", "no_pig"
CLASSES = [*Relation, ONE_PIG, NO_PIG]
SIDE = 112  # of its input
CELLS, CELL_VALUES = 7, 5  # across its grid; a logit and the corners of a box in each
# In lengths of the box. One box may be round only one of two pigs, so its crop leaves room for the other.
PAIR_MARGIN, LONE_MARGIN = 1.25, 1.7
CLUSTERING_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class ContactOutput:
    probabilities: Array  # of each of CLASSES
    boxes: tuple[Box, ...] = ()  # of the two pigs, if it is two

    @property
    def relations(self) -> Array:
        return self.probabilities[: len(Relation)]

    @property
    def two_pigs(self) -> float:
        return float(self.relations.sum())

    def of_count(self, pigs: int) -> float:
        """The probability of so many pigs. More than two count as two."""
        return (
            self.two_pigs if pigs > 1 else float(self.probabilities[CLASSES.index((NO_PIG, ONE_PIG)[pigs])])
        )


def contact_window(boxes: Sequence[Box]) -> Box:
    """The square that the classifier sees of these detections."""
    return Box.around(boxes).square(PAIR_MARGIN if len(boxes) > 1 else LONE_MARGIN)


def two_boxes(logits: Array, corners: Array) -> Array:
    """Cluster the cells' boxes into two by k-means. Unlike NMS, that parts pigs which overlap a lot."""
    weights = (1 / (1 + np.exp(-logits))) ** 2
    first = corners[weights.argmax()]
    boxes = np.array([first, corners[(weights * np.abs(corners - first).sum(axis=1)).argmax()]])
    for _ in range(CLUSTERING_ROUNDS):
        nearest = np.abs(corners[:, None] - boxes).sum(axis=2).argmin(axis=1)
        shares = weights * (nearest == np.arange(2)[:, None]) + 1e-9
        boxes = shares @ corners / shares.sum(axis=1, keepdims=True)
    return boxes


class ContactClassifier:
    """Models that have none of their own, such as tuned ones, use the shipped classifier."""

    def __init__(self, folder: Path, threads: int | None) -> None:
        self._network = Network(
            folder if (folder / CONTACT_FILE).exists() else SHIPPED_MODELS, "contact", threads
        )
        try:
            self._order = [self._network.settings["classes"].index(name) for name in CLASSES]
        except (KeyError, ValueError, AttributeError) as error:
            raise unusable(self._network.path, f" has damaged settings: {error}") from error

    def predict(self, images: Sequence[Image], boxes: Sequence[Box]) -> ContactOutput:
        """Average the oldest frame and the mirrored newest, in which the pigs touch just the same."""
        window = contact_window(boxes)
        first, last = (crop(image, window, SIDE, 1) for image in (images[0], images[-1]))
        output = self._network.run(as_batch([first, last[:, ::-1]])).astype(np.float64)
        probabilities = np.exp(log_softmax(output[:, self._order].mean(axis=0)))
        cells = output[:, len(CLASSES) :].reshape(2, -1, CELL_VALUES)
        if not cells.size:  # an owner's classifier may have been trained without boxes
            return ContactOutput(probabilities)
        cells[1, :, [1, 3]] = 1 - cells[1, :, [3, 1]]
        pigs = two_boxes(cells[..., 0].ravel(), cells[..., 1:].reshape(-1, 4))
        return ContactOutput(
            probabilities,
            tuple(Box(*pig).scaled(window.length).shifted(window.x1, window.y1) for pig in pigs.tolist()),
        )
