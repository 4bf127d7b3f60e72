"""Noticing near-duplicates: pictures of the same pigs lying the same way."""

from dataclasses import replace

import cv2
import numpy as np

from scorer.dataset.folder import clipped
from scorer.dataset.index import DatasetIndex
from scorer.dataset.labels import Picture
from scorer.pixels import Box, Image
from scorer.vision.photo import open_photo

MOST_CANDIDATES = 8
PATCH_SIDE = 24
LEAST_CORRELATION = 0.9


def flag_duplicate(index: DatasetIndex, picture: Picture, image: Image) -> Picture:
    """If an earlier picture looks the same, return the record with that one as its twin, and in its clip.

    Only the pigs are compared, because whole frames from one camera all look alike.
    """
    boxes = [pig.box for pig in picture.proposal.pigs] if picture.proposal else []
    for other in index.with_pigs_near(picture, MOST_CANDIDATES):
        if other.twin or other.discarded:
            continue
        theirs = open_photo(index.dataset.image_path(other))
        theirs = cv2.resize(theirs, (picture.width, picture.height), interpolation=cv2.INTER_AREA)
        if all(_correlation(image, theirs, box) > LEAST_CORRELATION for box in boxes):
            return replace(picture, twin=other.name, clip=other.clip)
    return picture


def _correlation(ours: Image, theirs: Image, box: Box) -> float:
    x1, y1, x2, y2 = (int(corner) for corner in clipped(box, ours.shape[1], ours.shape[0]))
    if x2 <= x1 or y2 <= y1:
        return 0.0
    first, second = (
        cv2.resize(image[y1:y2, x1:x2], (PATCH_SIDE, PATCH_SIDE), interpolation=cv2.INTER_AREA)
        for image in (ours, theirs)
    )
    return float(np.max(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)))
