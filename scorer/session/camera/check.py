"""Is the camera placed well?"""

from dataclasses import dataclass

import cv2

from scorer.game import Pose
from scorer.pixels import Box, Image, NormalizedBox
from scorer.tracking.template import sharpness
from scorer.vision import Pig, Vision

BIG_ENOUGH = 40  # pixels to a pig
LIT = 50  # grey level of the pigs or, without any, of the table
SHARP = 0.4
BLOWN_OUT = 248  # a grey level at which shading and the dot are gone
GLARE_SHARE = 0.3  # of a pig's middle or, without two pigs, of the table


@dataclass(frozen=True)
class CameraCheck:
    pigs: int
    big_enough: bool
    lit: bool  # neither dark nor glaring
    glare: bool
    sharp: bool
    poses: tuple[Pose, ...]
    advice: str | None  # what to change first: glare, dark, zone, pigs, small or blurred


def check_camera(image: Image, vision: Vision, zone: NormalizedBox | None) -> CameraCheck:
    table = (zone or NormalizedBox(0, 0, 1, 1)).in_pixels(image)
    seen = _pigs(image, vision)
    if len(seen) < 2:  # a mirrored pig may not be recognised, and the first throws will find that out
        flipped = cv2.flip(image, 1)
        if len(mirrored := _pigs(flipped, vision)) > len(seen):
            image, seen, table = flipped, mirrored, zone.mirrored().in_pixels(image) if zone else table
    pigs = [pig for pig in seen if table.holds(pig.box.centre)]
    boxes, grey = [pig.box for pig in pigs], cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    # A white cloth may be blown out while the pigs on it are not, so two pigs that are seen decide alone.
    places = [box.square(0.5) for box in boxes] + [table] * (len(pigs) != 2)
    glare = any((_patch(grey, place) >= BLOWN_OUT).mean() > GLARE_SHARE for place in places)
    dark = any(_patch(grey, box).mean() < LIT for box in boxes or [table])
    big_enough = any(box.length >= BIG_ENOUGH for box in boxes)
    sharp = bool(pigs) and all(sharpness(image, box) >= SHARP for box in boxes)
    # Bad light hides pigs, and small pigs look blurred.
    faults = {
        "glare": glare,
        "dark": dark,
        "zone": len(pigs) < min(len(seen), 2),
        "pigs": len(pigs) != 2,
        "small": not big_enough,
        "blurred": not sharp,
    }
    advice = next((name for name, present in faults.items() if present), None)
    poses = tuple(pig.pose for pig in pigs)
    return CameraCheck(len(pigs), big_enough, not (dark or glare), glare, sharp, poses, advice)


def _pigs(image: Image, vision: Vision) -> tuple[Pig, ...]:
    """Read as in play. A photo's reading leaves out pigs that are too small or blurred to read."""
    return vision.read_at([image], vision.search(image)).pigs


def _patch(grey: Image, box: Box) -> Image:
    return grey[max(int(box.y1), 0) : int(box.y2) + 1, max(int(box.x1), 0) : int(box.x2) + 1]
