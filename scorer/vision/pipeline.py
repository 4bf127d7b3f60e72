"""A picture's way through both networks."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from scorer.pixels import Box, Image
from scorer.vision.clues import Study, study
from scorer.vision.detector import Detector
from scorer.vision.evidence import Evidence, Looks, light_on, sharpness_of
from scorer.vision.geometry import Lens, Normal
from scorer.vision.inference import conclude, familiarity
from scorer.vision.inputs import between
from scorer.vision.models import models_in_use
from scorer.vision.reader import Reader
from scorer.vision.reading import Reading, Sighting
from scorer.vision.search import search

LEAST_BELIEF = 0.35
MOST_HALVES = 3  # sightings among which to look for two halves of one pig
HALVES_OVERLAP = 0.2
FIRM = 0.97  # as the reader is on a pig that it sees well
FAMILIAR = 0.3
FAINT = 0.7  # beside the second pig
LIKE_SIZE = 2.5  # the most by which the boxes of pigs on one table differ
TURNS = (0.0, 0.3, -0.3)  # radians. The crops' errors partly cancel, and their disagreement is doubt.


def _views(images: Sequence[Image]) -> list[tuple[Image, float]]:
    """Every frame and every turn at least once, newest first."""
    count = max(len(images), len(TURNS))
    return [(images[-1 - index % len(images)], TURNS[index % len(TURNS)]) for index in range(count)]


def _ranked(merit: Mapping[Study, float]) -> list[Study]:
    """Best first, and without what is of quite another size than the best."""
    ranked = sorted(merit, key=merit.__getitem__, reverse=True)
    length = {pig: pig.evidence.box.length for pig in ranked}
    return [pig for pig in ranked if length[pig] / LIKE_SIZE <= length[ranked[0]] <= length[pig] * LIKE_SIZE]


def _least_for_a_third(merit: Mapping[Study, float]) -> float:
    pigs = _ranked(merit)
    return FAINT * max(merit[pigs[1]], LEAST_BELIEF) if len(pigs) > 1 else 0


class Vision:
    """Both networks. With no folder given, the owner's tuned models if there are any, else the shipped."""

    def __init__(self, models: Path | None = None, threads: int | None = None) -> None:
        self.models = models or models_in_use()
        self._detector = Detector(self.models, threads)
        self._reader = Reader(self.models, threads)
        self.shape = self._reader.shape

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        """One pass of the detector, surest first. It costs less where the pigs' length in pixels is known."""
        return self._mended(image, self._detector.find(image, pig_length))

    def search(self, image: Image) -> list[Sighting]:
        """Several passes, for a photo in which the pigs may have any size."""
        return self._mended(image, search(self._detector, image))

    def read(self, image: Image, normal: Normal | None = None) -> Reading:
        """Find and read the pigs in a photo. Where nothing in it looks familiar, there are none."""
        reading = self.read_at([image], self.search(image), normal)
        known = (familiarity(each, self._reader.calibration) for each in self._studied(reading))
        return reading if max(known, default=0) >= FAMILIAR else Reading()

    def read_at(
        self, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None = None
    ) -> Reading:
        """Read sighted pigs in whole frames that all show them at rest, dropping what is not a pig."""
        pigs = self._believed(images, sightings)
        met = self.with_meeting(images, [pig.evidence for pig in pigs])
        pigs = [replace(pig, evidence=evidence) for pig, evidence in zip(pigs, met, strict=True)]
        return conclude(pigs, self.shape, self._reader.calibration, normal)

    def examine(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> list[Evidence]:
        """The evidence on each sighting, but for those that the networks rule out."""
        examined = (self._examine(images, sighting) for sighting in sightings)
        return [each for each in examined if each.belief >= LEAST_BELIEF]

    def with_meeting(self, images: Sequence[Image], pigs: list[Evidence]) -> list[Evidence]:
        """Two pigs that lie close also get a look at where they meet."""
        box = between(pigs[0].box, pigs[1].box) if len(pigs) == 2 else None
        if box is None:
            return pigs
        meeting = self._look(images, box)
        return [replace(pig, meeting=meeting) for pig in pigs]

    def settle(self, reading: Reading, normal: Normal | None) -> Reading:
        """The same pigs against another table normal, without looking again."""
        return conclude(self._studied(reading), self.shape, self._reader.calibration, normal)

    def _studied(self, reading: Reading) -> list[Study]:
        return [study(each, self.shape) for each in reading.evidence]

    def _believed(self, images: Sequence[Image], sightings: Sequence[Sighting]) -> list[Study]:
        """The best two, and any third that is not faint beside them."""
        merit: dict[Study, float] = {}
        for sighting in sorted(sightings, key=lambda sighting: -sighting.score):
            # Merit never exceeds the score, so the reader need not look at what would be faint anyway.
            if sighting.score < _least_for_a_third(merit):
                break
            for evidence in self.examine(images, [sighting]):
                pig = study(evidence, self.shape)
                merit[pig] = evidence.belief * familiarity(pig, self._reader.calibration)
        pigs, least = _ranked(merit), _least_for_a_third(merit)
        return pigs[:2] + [pig for pig in pigs[2:] if merit[pig] >= least]

    def _mended(self, image: Image, found: list[Sighting]) -> list[Sighting]:
        for first, second in combinations(found[:MOST_HALVES], 2):
            if whole := self._joined(image, first, second):
                return [whole, *(other for other in found if other not in (first, second))]
        return found

    def _joined(self, image: Image, first: Sighting, second: Sighting) -> Sighting | None:
        """A crease or a shadow can make one pig look like two. The reader is then firmer on the whole."""
        one, other = first.box, second.box
        if one.shared_area(other) < HALVES_OVERLAP * min(one.area, other.area):
            return None
        box = Box.around([one, other])
        whole = Sighting(box, max(first.score, second.score))
        firmness = (self._look([image], each).firmness.mean() for each in (box, one, other))
        on_whole = next(firmness)
        return whole if on_whole > FIRM or all(on_whole > on_half for on_half in firmness) else None

    def _look(self, images: Sequence[Image], box: Box) -> Looks:
        return self._reader.look(_views(images), box)

    def _examine(self, images: Sequence[Image], sighting: Sighting) -> Evidence:
        """One crop from each frame, and the other turns only if those leave doubt."""
        newest, box, views = images[-1], sighting.box, _views(images)
        looks = self._reader.look(views[: len(images)], box)
        if (others := views[len(images) :]) and not looks.plain:
            looks += self._reader.look(others, box)
        return Evidence(
            box, sighting.score, Lens.typical(newest), looks, light_on(newest, box), sharpness_of(newest, box)
        )
