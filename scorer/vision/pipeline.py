"""A picture's way through both networks."""

from collections.abc import Sequence
from pathlib import Path

from scorer.pixels import Image
from scorer.vision.detector import Detector
from scorer.vision.evidence import Evidence, light_on, sharpness_of
from scorer.vision.geometry import Lens, Normal
from scorer.vision.inference import conclude
from scorer.vision.models import models_in_use
from scorer.vision.reader import Reader
from scorer.vision.reading import Reading, Sighting

LEAST_BELIEF = 0.35  # the detector's score times the reader's odds that it is a pig
TURNS = (0.0, 0.3, -0.3)  # radians. The crops' errors partly cancel, and their disagreement is doubt.


class Vision:
    """Both networks. With no folder given, the owner's tuned models if there are any, else the shipped."""

    def __init__(self, models: Path | None = None, threads: int | None = None) -> None:
        self.models = models or models_in_use()
        self._detector = Detector(self.models, threads)
        self._reader = Reader(self.models, threads)
        self.shape = self._reader.shape

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        """One pass of the detector, surest first. It costs less where the pigs' length in pixels is known."""
        return self._detector.find(image, pig_length)

    def search(self, image: Image) -> list[Sighting]:
        """Several passes, for a photo in which the pigs may have any size."""
        return self._detector.search(image)

    def read(self, image: Image, normal: Normal | None = None) -> Reading:
        return self.read_at([image], self.search(image), normal)

    def read_at(
        self, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None = None
    ) -> Reading:
        """Read sighted pigs in whole frames that all show them at rest, dropping what is not a pig."""
        examined = (self._examine(images, sighting) for sighting in sightings)
        pigs = [each for each in examined if each.score * each.pigness >= LEAST_BELIEF]
        return conclude(pigs, self.shape, self._reader.calibration, normal)

    def settle(self, reading: Reading, normal: Normal | None) -> Reading:
        """The same pigs against another table normal, without looking again."""
        return conclude(reading.evidence, self.shape, self._reader.calibration, normal)

    def _examine(self, images: Sequence[Image], sighting: Sighting) -> Evidence:
        newest, box = images[-1], sighting.box
        count = max(len(images), len(TURNS))
        views = [(images[-1 - index % len(images)], TURNS[index % len(TURNS)]) for index in range(count)]
        looks = self._reader.look(views, box)
        return Evidence(
            box, sighting.score, Lens.typical(newest), looks, light_on(newest, box), sharpness_of(newest, box)
        )
