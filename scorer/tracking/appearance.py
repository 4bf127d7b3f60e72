"""What this match's pigs look like and where they land, learned from the throws that were sure."""

import math
import statistics
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from scorer.pixels import Box, Image, RelativeBox
from scorer.tracking.settings import APPEARANCE
from scorer.tracking.template import Template
from scorer.vision import Sighting


class AppearanceModel:
    def __init__(self) -> None:
        self._pigs: deque[tuple[RelativeBox, tuple[float, float]]] = deque(maxlen=APPEARANCE.remembered_pigs)

    def learn(self, image: Image, boxes: Iterable[Box]) -> None:
        self._pigs.extend((box.relative(image), Template.of(image, box).colour) for box in boxes)

    def weigh(self, image: Image, sighting: Sighting) -> Sighting:
        """Lower the score of a sighting for each way in which it is unlike the pigs so far."""
        if not self._pigs:
            return sighting
        box, colour = sighting.box.relative(image), Template.of(image, sighting.box).colour
        length = statistics.median(known.length for known, _ in self._pigs)
        unlike = (
            min(math.dist(colour, known) for _, known in self._pigs) > APPEARANCE.colour_levels,
            not 1 / APPEARANCE.length_ratio < box.length / length < APPEARANCE.length_ratio,
            min(box.distance_to(known) for known, _ in self._pigs) > APPEARANCE.landing_lengths * length,
        )
        weights = (weight for weight, applies in zip(APPEARANCE.weights, unlike, strict=True) if applies)
        return replace(sighting, score=sighting.score * math.prod(weights))
