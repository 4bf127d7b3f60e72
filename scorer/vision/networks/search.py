"""Multi-scale detection, for a photo in which the pigs may have any size."""

import statistics
from collections.abc import Sequence

import numpy as np

from scorer.pixels import Box, Image
from scorer.vision.geometry import iou
from scorer.vision.networks.detector import (
    CLEAR_SCORE,
    INPUT_PIG_LENGTH,
    LARGEST_SIDE,
    NMS_IOU,
    USUAL_SIDE,
    Detector,
    non_max_suppression,
)
from scorer.vision.reading import Sighting

SIDES = 288, 144, USUAL_SIDE, LARGEST_SIDE  # of the detector's input, in the order tried
MOST_ZOOM = 2.0  # the most by which training enlarges a picture
LEAST_SCALE_STEP = 1.2


def search(detector: Detector, image: Image) -> list[Sighting]:
    """Try sizes until two pigs are found clearly, then detect again at the size that suits them."""
    longer = max(image.shape[:2])
    passes: dict[float, list[Sighting]] = {}
    for side in SIDES:
        # The last try enlarges a small picture, in which the pigs may be too small to find.
        zoom = min(max(USUAL_SIDE / longer, 1), MOST_ZOOM) if side == LARGEST_SIDE else 1
        scale = min(side / longer, zoom)
        if scale not in passes:
            passes[scale] = detector.detect(image, scale)
        if sum(each.score >= CLEAR_SCORE for each in passes[scale]) >= 2:
            break
    scale, first = max(passes.items(), key=lambda item: sum(sighting.score**2 for sighting in item[1][:2]))
    return _refine(detector, image, first, scale) if first else []


def _refine(
    detector: Detector, image: Image, first: Sequence[Sighting], first_scale: float
) -> list[Sighting]:
    length = statistics.fmean(sighting.box.length for sighting in first[:2])
    longer, left, top = max(image.shape[:2]), 0, 0
    scale = min(max(INPUT_PIG_LENGTH / length, min(SIDES) * LEAST_SCALE_STEP / longer), MOST_ZOOM)
    if 1 / LEAST_SCALE_STEP < scale / first_scale < LEAST_SCALE_STEP:  # two passes would err alike
        scale = first_scale * LEAST_SCALE_STEP if scale > first_scale else first_scale / LEAST_SCALE_STEP
    if len(first) > 1 and scale * longer > USUAL_SIDE:  # a window round the pigs costs less
        window = Box.around(sighting.box for sighting in first).padded(1.5 * length)
        left, top, right, bottom = (max(round(edge), 0) for edge in window)
        image = image[top:bottom, left:right]
    found = detector.detect(image, min(scale, LARGEST_SIDE / max(image.shape[:2])))
    return _merged(first, [Sighting(each.box.shifted(left, top), each.score) for each in found])


def _merged(first: Sequence[Sighting], second: Sequence[Sighting]) -> list[Sighting]:
    """Average the boxes that both passes found, and keep the others."""
    unmatched, merged = list(first), []
    for new in second:
        old = max(unmatched, key=lambda old: iou(old.box, new.box), default=None)
        if old and iou(old.box, new.box) >= NMS_IOU:
            unmatched.remove(old)
            box = np.average([old.box, new.box], axis=0, weights=[old.score**4, new.score**4])
            merged.append(Sighting(Box(*box.tolist()), (old.score + new.score) / 2))
        else:
            merged.append(new)
    return non_max_suppression(merged + unmatched)
