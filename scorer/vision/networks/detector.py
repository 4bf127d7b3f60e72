"""The detector, which finds pigs."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from scorer.pixels import Box, Image
from scorer.vision.geometry import iou
from scorer.vision.inputs import as_batch, detector_input
from scorer.vision.networks.runtime import Network
from scorer.vision.reading import Sighting

LEAST_SCORE = 0.35
MOST_SIGHTINGS = 8
# The input's longer side where the pigs' size is not known. At 640, a 16:9 picture needs a row of cells more.
USUAL_SIDE = 624
LARGEST_SIDE = 1280
INPUT_PIG_LENGTH = 52  # the least length, in input pixels, at which pigs are found reliably
NMS_IOU = 0.6  # the most by which the boxes of two different pigs overlap
MOSTLY_INSIDE = 0.7
MUCH_WEAKER = 0.8
MUCH_SMALLER = 0.55


def non_max_suppression(sightings: Iterable[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: -sighting.score):
        if not any(_is_duplicate(sighting, better) for better in kept):
            kept.append(sighting)
            if len(kept) == MOST_SIGHTINGS:
                break
    return kept


def _is_duplicate(sighting: Sighting, better: Sighting) -> bool:
    if iou(sighting.box, better.box) > NMS_IOU:
        return True
    # Drop a weak box round half a pig or round both. A Piggyback's boxes are both strong, and of like size.
    nested = sighting.box.shared_area(better.box) > MOSTLY_INSIDE * min(sighting.box.area, better.box.area)
    weak = sighting.score < MUCH_WEAKER * better.score
    return nested and (weak or sighting.box.area < MUCH_SMALLER * better.box.area)


class Detector:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._network = Network(folder, "detector", threads)

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        longer = max(image.shape[:2])
        if pig_length:
            return self.detect(image, min(INPUT_PIG_LENGTH / pig_length, LARGEST_SIDE / longer))
        return self.detect(image, min(USUAL_SIDE / longer, 1))

    def detect(self, image: Image, scale: float) -> list[Sighting]:
        """Run the network once on the picture at this scale. The boxes are in the picture's own pixels."""
        height, width = image.shape[:2]
        rows = self._network.run(as_batch([detector_input(image, scale)]))[0].T
        rows = rows[rows[:, 4] >= LEAST_SCORE]
        centres, sizes = rows[:, :2] / scale, rows[:, 2:4] / scale
        corners = np.hstack([centres - sizes / 2, centres + sizes / 2]).clip(0, [width, height] * 2)
        found = (
            Sighting(Box(*box), score)
            for box, score in zip(corners.tolist(), rows[:, 4].tolist(), strict=True)
        )
        return non_max_suppression(sighting for sighting in found if sighting.box.area > 0)
