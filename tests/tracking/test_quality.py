import cv2
import numpy as np
import pytest

from scorer.tracking.quality import PictureFault, PictureQuality
from tests.stage import lit, shifted
from tests.tracking.scenes import Camera, chequered


def noisy(image, number):
    blotches = np.random.default_rng(number).normal(0, 22, (60, 100, 3)).astype(np.float32)
    return cv2.addWeighted(image, 0.5, cv2.resize(blotches, image.shape[1::-1]), 1, 0, dtype=cv2.CV_8U)


ROOMS = {
    "plain": (lambda image, _: image, None),
    "a lamp is switched on": (lambda image, number: lit(image, 1.3 if number > 8 else 0.7), None),
    "flicker": (lambda image, number: lit(image, 1 + 0.2 * (-1) ** number), PictureFault.FLICKER),
    "noise": (noisy, PictureFault.NOISE),
    "shake": (lambda image, number: shifted(image, 0, 12 * (-1) ** number), PictureFault.SHAKE),
}


@pytest.mark.parametrize("room", ROOMS)
def test_what_lasts_is_named(room):
    (change, fault), table = ROOMS[room], chequered()
    camera, quality = Camera(change(table, 0)), PictureQuality()
    for number in range(1, 22):
        quality.note(camera.frame(change(table, number)), None)
    assert quality.fault is fault
