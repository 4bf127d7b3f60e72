"""The detector, which finds pigs."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from scorer.pixels import Box, Image
from scorer.vision.geometry import iou
from scorer.vision.inputs import PADDING, as_batch, detector_input
from scorer.vision.models import unusable
from scorer.vision.networks.runtime import Network
from scorer.vision.reading import Sighting

LEAST_SCORE = 0.35
CLEAR_SCORE = 0.7  # the detector is seldom wrong above this
MOST_SIGHTINGS = 24  # a scoring card has a dozen printed pigs or more
# The input's longer side where the pigs' size is not known. At 640, a 16:9 picture needs a row of cells more.
USUAL_SIDE = 624
LARGEST_SIDE = 1280
INPUT_PIG_LENGTH = 52  # the least length, in input pixels, at which pigs are found reliably
NMS_IOU = 0.6  # the most by which the boxes of two different pigs overlap


def non_max_suppression(sightings: Iterable[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for sighting in sorted(sightings, key=lambda sighting: -sighting.score):
        if all(iou(sighting.box, better.box) <= NMS_IOU for better in kept):
            kept.append(sighting)
            if len(kept) == MOST_SIGHTINGS:
                break
    return kept


@dataclass(frozen=True)
class Layout:
    """How a detector that someone trained with Ultralytics differs from ours."""

    # cells: a column for each cell, of centre, size and each class's score. rows: corners, score and class.
    output: Literal["cells", "rows"] = "cells"
    size_wh: tuple[int, int] | None = None  # of an input that is fixed
    zoom: float = 1.0  # by which pigs were larger in its training than in that of ours

    def boxes_and_scores(
        self, output: NDArray[np.float32]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        if self.output == "rows":
            return output[:, :4], output[:, 4]
        # The reader tells the pose, so any class is a pig.
        centres, sizes, scores = output[:2].T, output[2:4].T, output[4:].sum(axis=0).clip(max=1)
        return np.hstack([centres - sizes / 2, centres + sizes / 2]), scores


class Detector:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._network = Network(folder, "detector", threads)
        try:
            self._layout = Layout(**self._network.settings.get("layout", {}))
        except TypeError as error:
            raise unusable(self._network.path, f" has damaged settings: {error}") from error

    def find(self, image: Image, pig_length: float | None = None) -> list[Sighting]:
        longer = max(image.shape[:2])
        if pig_length:
            return self.detect(image, min(INPUT_PIG_LENGTH / pig_length, LARGEST_SIDE / longer))
        return self.detect(image, min(USUAL_SIDE / longer, 1))

    def detect(self, image: Image, scale: float) -> list[Sighting]:
        """Run the network once on the picture at this scale. The boxes are in the picture's own pixels."""
        height, width = image.shape[:2]
        most_wh = self._layout.size_wh or (max(LARGEST_SIDE, scale * max(width, height)),) * 2
        scale = min(scale * self._layout.zoom, most_wh[0] / width, most_wh[1] / height)
        picture = detector_input(image, scale)
        if self._layout.size_wh:
            right, below = (
                int(most - side) for most, side in zip(most_wh, picture.shape[1::-1], strict=True)
            )
            picture = cv2.copyMakeBorder(picture, 0, below, 0, right, cv2.BORDER_CONSTANT, value=PADDING)
        boxes, scores = self._layout.boxes_and_scores(self._network.run(as_batch([picture]))[0])
        kept = scores >= LEAST_SCORE
        corners = (boxes[kept] / scale).clip(0, [width, height] * 2)
        found = (
            Sighting(Box(*box), score)
            for box, score in zip(corners.tolist(), scores[kept].tolist(), strict=True)
        )
        return non_max_suppression(sighting for sighting in found if sighting.box.area > 0)
