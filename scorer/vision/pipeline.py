"""A picture's way through both networks."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.pixels import Image
from scorer.vision.detector import Detector
from scorer.vision.geometry import Lens, nearest_rotation
from scorer.vision.models import models_in_use
from scorer.vision.reader import Reader
from scorer.vision.reading import Array, Normal, Pig, Reading, Sighting

LEAST_BELIEF = 0.35
NORMAL_WEIGHT = 100
EDGE = 1.0


def softmax(logits: Array) -> Array:
    odds: Array = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


class Vision:
    """Both networks. With no folder given, the owner's tuned models if there are any, else the shipped."""

    def __init__(self, models: Path | None = None, threads: int | None = None) -> None:
        self.models = models or models_in_use()
        self._detector = Detector(self.models, threads)
        self._reader = Reader(self.models, threads)

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        """One pass of the detector, surest first. It costs less where the pigs' length in pixels is known."""
        return self._detector.find(image, pig_length)

    def read(self, image: Image, normal: Normal | None = None) -> Reading:
        """Find and read the pigs in a photo, whatever their size."""
        return self.read_at([image], self._detector.search(image), normal)

    def read_at(
        self, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None = None
    ) -> Reading:
        """Read sighted pigs in whole frames that all show them at rest, dropping what is not a pig."""
        lens = Lens.typical(images[0])
        pigs, relations = [], []
        for sighting in sightings:
            box = sighting.box
            looks = self._reader.look([(image, 0.0) for image in images], box)
            if sighting.score * (1 - softmax(looks.classes)[:, -1].mean()) < LEAST_BELIEF:
                continue
            rotation = lens.facing(box) @ nearest_rotation(looks.rotations.mean(axis=0))
            normals = self._reader.up_at_rest @ rotation.T
            alone = looks.classes[:, :-1].mean(axis=0)
            settled = alone if normal is None else alone + NORMAL_WEIGHT * normals @ normal
            pigs.append(
                Pig(
                    box,
                    odds=dict(zip(Pose, softmax(settled).tolist(), strict=True)),
                    cut=min(box.x1, box.y1, lens.width - box.x2, lens.height - box.y2) < EDGE,
                    rotation=rotation,
                    normals=dict(zip(Pose, normals, strict=True)),
                    odds_alone=dict(zip(Pose, softmax(alone).tolist(), strict=True)),
                )
            )
            relations.append(softmax(looks.relations).mean(axis=0))
        if len(pigs) != 2:
            return Reading(tuple(pigs))
        return Reading(tuple(pigs), dict(zip(Relation, np.mean(relations, axis=0).tolist(), strict=True)))
