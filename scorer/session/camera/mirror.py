"""Telling a mirrored picture from pigs that lie dot up."""

import cv2

from scorer.game.poses import Pose
from scorer.pixels import Image, NormalizedBox
from scorer.vision import Vision

LEAST_PROBABILITY = 0.6
LEAST_DOUBT_RATIO = 2.0


def is_mirrored(vision: Vision, image: Image, zone: NormalizedBox | None = None) -> bool | None:
    """Judge by the pigs in the zone, which must lie dot up. Return None where it cannot be told.

    In a mirror the dot says one side and the shape the other, so the reading may be either. But of the
    picture and its mirror image, the true one reads as dot up with far less doubt.
    """
    if zone:
        left, top, right, bottom = map(int, zone.in_pixels(image))
        image = image[top:bottom, left:right]
    as_is, turned = (
        min((pig.probabilities[Pose.SIDE_DOT] for pig in vision.read(each).pigs), default=0.0)
        for each in (image, cv2.flip(image, 1))
    )
    better, worse = max(as_is, turned), min(as_is, turned)
    if better < LEAST_PROBABILITY or 1 - worse <= LEAST_DOUBT_RATIO * (1 - better):
        return None
    return turned > as_is
