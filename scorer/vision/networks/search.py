"""Multi-scale detection, for a photo in which the pigs may have any size."""

import statistics
from collections.abc import Sequence

import numpy as np

from scorer.pixels import Box, Image
from scorer.vision.geometry import iou
from scorer.vision.networks.detector import LARGEST_SIDE, LEAST_SCORE, Detector, non_max_suppression
from scorer.vision.reading import Sighting

SIDES = 288, 144, 640  # of the detector's input, in the order tried
MOST_ZOOM = 2.0
CLEAR_SCORE = 0.72
TRAINED_LENGTHS = 24, 140  # input pixels; the detector is trained on little beyond
IDEAL_PIG = 56  # input pixels
SMALLEST_SIDE = 176
LEAST_SCALE_STEP = 1.2
MATCH_IOU = 0.5
WHOLE_PICTURE_SIDE = 704  # where the input would be larger, the last pass sees only a window round the pigs
WINDOW_MARGIN = 1.5  # pig lengths
# Factors on the score of a box that only one of the two passes found.
ONLY_FIRST, ONLY_SECOND = 0.6, 0.8


def search(detector: Detector, image: Image) -> list[Sighting]:
    """Try sizes until two pigs are found clearly, then detect again at the size that suits them."""
    longer = max(image.shape[:2])
    passes: dict[float, list[Sighting]] = {}
    for side in (*SIDES, LARGEST_SIDE):
        clear = max((_count_clear(found, at) for at, found in passes.items()), default=0)
        if clear >= 2 or (clear and side == LARGEST_SIDE):
            break
        # The last try enlarges a small picture, in which the pigs may be too small to find.
        zoom = min(max(WHOLE_PICTURE_SIDE / longer, 1), MOST_ZOOM) if side == LARGEST_SIDE else 1
        scale = min(side / longer, zoom)
        if scale not in passes:
            passes[scale] = detector.detect(image, scale)
    scale, first = max(passes.items(), key=lambda item: sum(sighting.score**2 for sighting in item[1][:2]))
    return _refine(detector, image, first, scale) if first else []


def _count_clear(found: Sequence[Sighting], scale: float) -> int:
    return sum(
        each.score >= CLEAR_SCORE and TRAINED_LENGTHS[0] <= each.box.length * scale <= TRAINED_LENGTHS[1]
        for each in found
    )


def _refine(
    detector: Detector, image: Image, first: Sequence[Sighting], first_scale: float
) -> list[Sighting]:
    length = statistics.fmean(sighting.box.length for sighting in first[:2])
    longer, left, top = max(image.shape[:2]), 0, 0
    scale = min(max(IDEAL_PIG / length, SMALLEST_SIDE / longer), MOST_ZOOM)
    if 1 / LEAST_SCALE_STEP < scale / first_scale < LEAST_SCALE_STEP:  # two passes would err alike
        scale = first_scale * LEAST_SCALE_STEP if scale > first_scale else first_scale / LEAST_SCALE_STEP
    if len(first) > 1 and scale * longer > WHOLE_PICTURE_SIDE:
        corners = np.reshape([sighting.box for sighting in first], (-1, 2))
        left, top = (corners.min(axis=0) - WINDOW_MARGIN * length).clip(0).astype(int).tolist()
        right, bottom = (corners.max(axis=0) + WINDOW_MARGIN * length + 1).astype(int).tolist()
        image = image[top:bottom, left:right]
    found = detector.detect(image, min(scale, LARGEST_SIDE / max(image.shape[:2])))
    return _merged(first, [Sighting(each.box.shifted(left, top), each.score) for each in found])


def _merged(first: Sequence[Sighting], second: Sequence[Sighting]) -> list[Sighting]:
    unmatched, merged = list(first), []
    for new in second:
        old = max(unmatched, key=lambda old: iou(old.box, new.box), default=None)
        if old and iou(old.box, new.box) >= MATCH_IOU:
            unmatched.remove(old)
            box = np.average([old.box, new.box], axis=0, weights=[old.score**4, new.score**4])
            merged.append(Sighting(Box(*box.tolist()), (old.score + new.score) / 2))
        else:
            merged.append(Sighting(new.box, ONLY_SECOND * new.score))
    merged += [Sighting(old.box, ONLY_FIRST * old.score) for old in unmatched]
    return non_max_suppression(sighting for sighting in merged if sighting.score >= LEAST_SCORE)
