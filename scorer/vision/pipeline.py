"""A picture's way through the networks."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import cv2

from scorer.game.poses import Relation
from scorer.pixels import Box, Image
from scorer.vision.calibration import weighted_sum
from scorer.vision.evidence import Evidence, ReaderOutput, light_on, sharpness_of
from scorer.vision.features import PigEstimate, estimate_pig, tilt_features
from scorer.vision.geometry import Lens, Normal
from scorer.vision.inputs import between
from scorer.vision.models import models_in_use
from scorer.vision.networks.contact import ContactClassifier
from scorer.vision.networks.detector import Detector
from scorer.vision.networks.reader import Reader
from scorer.vision.networks.search import search
from scorer.vision.pairs import PairJudge, are_one
from scorer.vision.postprocessing import LEAST_FAMILIARITY, familiarity, make_reading, readable_size
from scorer.vision.reading import Reading, Sighting

NO_TILT = tilt_features(None, None)
LEAST_BELIEF = 0.35
MOST_HALVES = 3  # sightings among which to look for two halves of one pig
HALVES_OVERLAP = 0.2
WHOLE_PIG_ROTATION = 0.97  # the reader's rotation confidence on a pig that it sees well
WHOLE_PIG_FAMILIARITY = 0.93  # one of two halves is nearly always less familiar
LEAST_HEAP_BELIEF = 0.65
THIRD_PIG_SHARE = 0.7  # of the second pig's confidence, which a third must reach
MOST_SIZE_RATIO = 2.5  # between the boxes of pigs on one table
# Test-time augmentation, in radians. The crops' errors partly cancel, and their disagreement lowers trust.
TURNS = (0.0, 0.3, -0.3)


def _views(images: Sequence[Image]) -> list[tuple[Image, float]]:
    """Pair frames with turns so that each of both is used at least once, newest frame first."""
    count = max(len(images), len(TURNS))
    return [(images[-1 - index % len(images)], TURNS[index % len(TURNS)]) for index in range(count)]


def _ranked(confidence: Mapping[PigEstimate, float]) -> list[PigEstimate]:
    """Sort the candidates best first, and drop those of quite another size than the best."""
    ranked = sorted(confidence, key=confidence.__getitem__, reverse=True)
    length = {pig: pig.evidence.box.length for pig in ranked}
    return [
        pig
        for pig in ranked
        if length[pig] / MOST_SIZE_RATIO <= length[ranked[0]] <= length[pig] * MOST_SIZE_RATIO
    ]


def _least_for_a_third(confidence: Mapping[PigEstimate, float]) -> float:
    pigs = _ranked(confidence)
    return THIRD_PIG_SHARE * max(confidence[pigs[1]], LEAST_BELIEF) if len(pigs) > 1 else 0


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
        return self._join_halves(image, self._detector.find(image, pig_length))

    def search(self, image: Image) -> list[Sighting]:
        """Run the detector at several scales, for a photo in which the pigs may have any size."""
        return self._join_halves(image, search(self._detector, image))

    def read(self, image: Image, normal: Normal | None = None) -> Reading:
        """Find and read the pigs in a photo. If nothing looks like the training data, there are none."""
        reading = self.read_at([image], self.search(image), normal)
        pigs = self._estimates(reading)
        known = (familiarity(pig, self.calibration) * readable_size(pig.evidence) for pig in pigs)
        familiar = max(known, default=0) >= LEAST_FAMILIARITY
        # The reader was not trained to find a heap familiar.
        heap = reading.contact_output and reading.evidence[0].belief >= LEAST_HEAP_BELIEF
        return reading if familiar or (heap and reading.relation is not Relation.APART) else Reading()

    def read_at(
        self, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None = None
    ) -> Reading:
        """Read sighted pigs in whole frames that all show them at rest, dropping what is not a pig."""
        pairs = PairJudge(self._classifier, self.calibration, self._estimate)
        pigs, whole = pairs.judge(images, sightings, self._select_pigs(images, sightings))
        pair_output = self.examine_pair(images, [pig.evidence for pig in pigs])
        return make_reading(pigs, pair_output, whole, self.shape, self.calibration, normal)

    def examine(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> list[Evidence]:
        """Run the reader on each sighting, and leave out those that the networks rule out."""
        examined = (self._examine(images, sighting) for sighting in sightings)
        return [each for each in examined if each.belief >= LEAST_BELIEF]

    def examine_pair(self, images: Sequence[Image], pigs: Sequence[Evidence]) -> ReaderOutput | None:
        """Run the reader on the place between the pigs, if there are two and they lie close."""
        box = between(pigs[0].box, pigs[1].box) if len(pigs) == 2 else None
        return None if box is None else self._predict(images, box)

    def rescore(self, reading: Reading, normal: Normal | None) -> Reading:
        """Read the same pigs against another table normal, without running a network."""
        outputs = reading.pair_output, reading.contact_output
        return make_reading(self._estimates(reading), *outputs, self.shape, self.calibration, normal)

    def read_boxes(
        self, images: Sequence[Image], boxes: Sequence[Box], normal: Normal | None = None
    ) -> Reading:
        """Read a pig in each box, in this order, whatever is there."""
        pigs = [estimate_pig(self._examine(images, Sighting(box, 1)), self.shape) for box in boxes]
        pair_output = self.examine_pair(images, [pig.evidence for pig in pigs])
        whole = pair_output and self._classifier.predict(images, boxes)
        return make_reading(pigs, pair_output, whole, self.shape, self.calibration, normal)

    def read_mirrored(
        self, images: Sequence[Image], reading: Reading, normal: Normal | None = None
    ) -> Reading:
        """Read the same pigs with the frames flipped. The new boxes and `normal` are the flipped frames'."""
        width = images[-1].shape[1]
        boxes = [
            each.box._replace(x1=width - each.box.x2, x2=width - each.box.x1) for each in reading.evidence
        ]
        return self.read_boxes([cv2.flip(image, 1) for image in images], boxes, normal)

    def mirror_log_odds(self, reading: Reading, mirrored: Reading) -> float:
        """The log likelihood ratio of the camera being mirrored. Those of several throws add up."""
        straight, flipped = (
            sum(weighted_sum(self.calibration.trust, pig.features | NO_TILT) for pig in self._estimates(each))
            for each in (reading, mirrored)
        )
        return flipped - straight

    def _estimates(self, reading: Reading) -> list[PigEstimate]:
        return [estimate_pig(each, self.shape) for each in reading.evidence]

    def _select_pigs(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> list[PigEstimate]:
        """Keep the best two, and any other that is nearly as convincing as the second."""
        confidence: dict[PigEstimate, float] = {}
        for sighting in sorted(sightings, key=lambda sighting: -sighting.score):
            # The confidence never exceeds the score, so the reader can skip the rest.
            if sighting.score < _least_for_a_third(confidence):
                break
            for pig in self._estimate(images, [sighting]):
                confidence[pig] = pig.evidence.belief * familiarity(pig, self.calibration)
        pigs, least = _ranked(confidence), _least_for_a_third(confidence)
        pigs = pigs[:2] + [pig for pig in pigs[2:] if confidence[pig] >= least]
        distinct = [pig for at, pig in enumerate(pigs) if not any(are_one(pig, each) for each in pigs[:at])]
        return distinct if len(distinct) >= 2 else pigs  # else it may be a heap

    def _estimate(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> list[PigEstimate]:
        return [estimate_pig(each, self.shape) for each in self.examine(images, sightings)]

    def _join_halves(self, image: Image, found: list[Sighting]) -> list[Sighting]:
        for first, second in combinations(found[:MOST_HALVES], 2):
            if whole := self._joined(image, first, second):
                return [whole, *(other for other in found if other not in (first, second))]
        return found

    def _joined(self, image: Image, first: Sighting, second: Sighting) -> Sighting | None:
        """Join two boxes if the reader is surer of the whole's rotation than of each half's.

        A crease or a shadow can make the detector see one pig as two. But the reader may be as sure of one
        pig in front of another, so boxes that each show a whole pig stay apart.
        """
        one, other = first.box, second.box
        if one.shared_area(other) < HALVES_OVERLAP * min(one.area, other.area):
            return None
        box = Box.around([one, other])
        whole = Sighting(box, max(first.score, second.score))
        confidences = (self._predict([image], each).rotation_confidence.mean() for each in (box, one, other))
        on_whole = next(confidences)
        joins = on_whole > WHOLE_PIG_ROTATION or all(on_whole > on_half for on_half in confidences)
        if not joins or all(self._is_whole_pig(image, each) for each in (first, second)):
            return None
        return whole

    def _is_whole_pig(self, image: Image, sighting: Sighting) -> bool:
        pig = estimate_pig(self._examine([image], sighting), self.shape)
        return familiarity(pig, self.calibration) > WHOLE_PIG_FAMILIARITY

    def _predict(self, images: Sequence[Image], box: Box) -> ReaderOutput:
        return self._reader.predict(_views(images), box)

    def _examine(self, images: Sequence[Image], sighting: Sighting) -> Evidence:
        """Read one crop from each frame, and the other turns only if those leave doubt."""
        newest, box, views = images[-1], sighting.box, _views(images)
        output = self._reader.predict(views[: len(images)], box)
        if (others := views[len(images) :]) and not output.conclusive:
            output += self._reader.predict(others, box)
        light, sharpness = light_on(newest, box), sharpness_of(newest, box)
        return Evidence(box, sighting.score, Lens.typical(newest), output, light, sharpness)
