"""A picture's way through the networks."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2

from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.vision.calibration import sigmoid, weighted_sum
from scorer.vision.evidence import Evidence, light_on, sharpness_of
from scorer.vision.features import mirror_features
from scorer.vision.geometry import Lens, Normal
from scorer.vision.inputs import contact_crop_box
from scorer.vision.layouts import Layout, choose_layout
from scorer.vision.models import models_in_use
from scorer.vision.networks.contact import ContactClassifier
from scorer.vision.networks.detector import Detector
from scorer.vision.networks.reader import Reader
from scorer.vision.networks.search import search
from scorer.vision.postprocessing import conclude
from scorer.vision.proposals import Proposals, propose
from scorer.vision.reading import Reading, Sighting

# Test-time augmentation, in radians. The crops' errors partly cancel, and their disagreement lowers trust.
TTA_ANGLES = 0.0, 0.3, -0.3
MIRRORED_ODDS = 0.1  # of a photo; a phone's front camera mirrors


def _views(images: Sequence[Image]) -> list[tuple[Image, float]]:
    """Pair frames with angles so that each of both is used at least once, newest frame first."""
    count = max(len(images), len(TTA_ANGLES))
    return [(images[-1 - index % len(images)], TTA_ANGLES[index % len(TTA_ANGLES)]) for index in range(count)]


class Vision:
    """The networks. With no folder given, the owner's tuned models if there are any, else the shipped."""

    def __init__(self, models: Path | None = None, threads: int | None = None) -> None:
        self.models = models or models_in_use()
        self._detector = Detector(self.models, threads)
        self._reader = Reader(self.models, threads)
        self._classifier = ContactClassifier(self.models, threads)
        self.shape, self.calibration = self._reader.shape, self._reader.calibration

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        """Run the detector once, best score first. It costs less if the pigs' length in pixels is known."""
        return self._detector.find(image, pig_length)

    def search(self, image: Image) -> list[Sighting]:
        """Run the detector at several scales, for a photo in which the pigs may have any size."""
        return search(self._detector, image)

    def read(self, image: Image, normal: Normal | None = None) -> Reading:
        """Find and read the pigs in a photo, which may have been posed, and may be mirrored."""
        reading = self.read_proposals([image], self.propose([image], self.search(image)), normal, posed=True)
        if not any(each.readable for each in reading.evidence):
            return Reading(posed=True)  # people aim at the pigs, so specks and blurs alone are something else
        if reading.relation is not Relation.APART:
            return reading
        mirrored = self.read_mirrored([image], reading)
        if [pig.pose for pig in mirrored.pigs] == [pig.pose for pig in reading.pigs]:
            return reading
        doubt = sigmoid(math.log(MIRRORED_ODDS) + self.mirror_log_odds(reading, mirrored))
        return replace(reading, probability=reading.probability * (1 - doubt))

    def read_at(
        self, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None = None
    ) -> Reading:
        """Decide what lies where things were sighted in a game, in whole frames that all show it at rest."""
        return self.read_proposals(images, self.propose(images, sightings), normal)

    def propose(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> Proposals:
        return propose(sightings, partial(self._examine, images), partial(self._classifier.predict, images))

    def read_proposals(
        self, images: Sequence[Image], proposals: Proposals, normal: Normal | None = None, posed: bool = False
    ) -> Reading:
        layout, probability = choose_layout(proposals, self.shape, self.calibration.layout, posed)
        reading = replace(self._outputs(images, layout, proposals), probability=probability, posed=posed)
        return self.rescore(reading, normal)

    def read_boxes(
        self, images: Sequence[Image], boxes: Sequence[Box], normal: Normal | None = None
    ) -> Reading:
        """Read a pig in each box, in this order, whatever is there."""
        layout = Layout(tuple(self._examine(images, Sighting(box, 1)) for box in boxes))
        return self.rescore(self._outputs(images, layout, Proposals()), normal)

    def read_mirrored(
        self, images: Sequence[Image], reading: Reading, normal: Normal | None = None
    ) -> Reading:
        """Read the same pigs with the frames flipped. The new boxes and `normal` are the flipped frames'."""
        width, flipped = images[-1].shape[1], [cv2.flip(image, 1) for image in images]
        evidence = []
        for pig in reading.evidence:
            box = pig.box.mirrored(width)
            seen = self._examine(flipped, Sighting(box, pig.score))
            evidence.append(replace(pig, box=box, output=seen.output))
        # A mirror changes no contact, so the outputs for the pair still hold.
        return self.rescore(replace(reading, evidence=tuple(evidence)), normal)

    def mirror_log_odds(self, reading: Reading, mirrored: Reading) -> float:
        """The log likelihood ratio of the camera being mirrored. Those of several throws add up."""
        features = mirror_features(reading.evidence, mirrored.evidence, self.shape)
        return -weighted_sum(self.calibration.mirror, features)

    def rescore(self, reading: Reading, normal: Normal | None) -> Reading:
        """Read the same pigs against another table normal, without running a network."""
        return conclude(reading, self.shape, self.calibration, normal)

    def _outputs(self, images: Sequence[Image], layout: Layout, proposals: Proposals) -> Reading:
        """A reading that holds only the networks' outputs. Two pigs that lie close get crops of both."""
        if layout.heap:
            return Reading(evidence=layout.pigs, contact_output=proposals.contact_output)
        boxes = [pig.box for pig in layout.pigs]
        if len(boxes) != 2 or not (between := contact_crop_box(*boxes)):
            return Reading(evidence=layout.pigs)
        seen = set(boxes) == set(proposals.classified)
        return Reading(
            evidence=layout.pigs,
            pair_output=self._reader.predict(_views(images), between),
            contact_output=proposals.contact_output if seen else self._classifier.predict(images, boxes),
        )

    def _examine(self, images: Sequence[Image], sighting: Sighting) -> Evidence:
        """Read one crop from each frame, and the other angles only if those leave doubt."""
        newest, box, views = images[-1], sighting.box, _views(images)
        output = self._reader.predict(views[: len(images)], box)
        if (others := views[len(images) :]) and not output.conclusive:
            output += self._reader.predict(others, box)
        light, sharpness = light_on(newest, box), sharpness_of(newest, box)
        return Evidence(box, sighting.score, Lens.typical(newest), output, light, sharpness)
