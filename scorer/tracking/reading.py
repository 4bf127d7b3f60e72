"""Reads tracked pigs. Where the reader does not trust one, the detector gets another try at its box."""

import math
from collections.abc import Sequence
from dataclasses import replace

from scorer.pixels import Box, Image
from scorer.tracking.settings import READING
from scorer.vision import Reading, Sighting, Vision
from scorer.vision.geometry import Normal, iou


def read_tracked(
    vision: Vision, images: Sequence[Image], sightings: Sequence[Sighting], normal: Normal | None
) -> Reading:
    """A track's box comes from one pass of the detector, which now and then takes in only half of a pig."""
    reading = vision.read_at(images, sightings, normal)
    if len(reading.evidence) != 2 or _trust(reading) >= READING.trusted:
        return reading
    doubtful, other = sorted(reading.pigs, key=lambda pig: pig.trust)
    found = _search_round(vision, images[-1], doubtful.box)
    same = [each for each in found if iou(each.box, doubtful.box) > iou(each.box, other.box)]
    if not same:
        return reading
    kept = [each for each in sightings if each.box == other.box]
    again = vision.read_at(images, [*kept, max(same, key=lambda each: iou(each.box, doubtful.box))], normal)
    return again if len(again.evidence) == 2 and _trust(again) > _trust(reading) else reading


def _trust(reading: Reading) -> float:
    return math.prod(pig.trust for pig in reading.pigs)


def _search_round(vision: Vision, image: Image, box: Box) -> list[Sighting]:
    left, top, right, bottom = (max(round(edge), 0) for edge in box.square(READING.search_lengths))
    found = vision.search(image[top:bottom, left:right])
    return [replace(each, box=each.box.shifted(left, top)) for each in found]
