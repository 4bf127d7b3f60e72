"""Is the camera placed well?"""

from dataclasses import dataclass

import cv2

from scorer.game import Pose
from scorer.pixels import Image, NormalizedBox
from scorer.tracking.template import sharpness
from scorer.vision import Vision

BIG_ENOUGH = 40  # pixels to a pig
LIT = 50  # grey level of the pigs or, without any, of the table
SHARP = 0.4


@dataclass(frozen=True)
class CameraCheck:
    pigs: int
    big_enough: bool
    lit: bool
    sharp: bool
    poses: tuple[Pose, ...]


def check_camera(image: Image, vision: Vision, zone: NormalizedBox | None) -> CameraCheck:
    height, width = image.shape[:2]
    # As the watcher would see them: `read` drops unfamiliar pigs, and a mirrored pig is one.
    reading = vision.read_at([image], vision.search(image))
    pigs = [
        pig
        for pig in reading.pigs
        if zone is None or zone.holds((pig.box.centre[0] / width, pig.box.centre[1] / height))
    ]
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    patches = [grey[int(y1) : int(y2) + 1, int(x1) : int(x2) + 1] for x1, y1, x2, y2 in (p.box for p in pigs)]
    return CameraCheck(
        pigs=len(pigs),
        big_enough=bool(pigs) and max(pig.box.length for pig in pigs) >= BIG_ENOUGH,
        lit=all(cv2.mean(patch)[0] >= LIT for patch in patches or [grey]),
        sharp=bool(pigs) and all(sharpness(image, pig.box) >= SHARP for pig in pigs),
        poses=tuple(pig.pose for pig in pigs),
    )
