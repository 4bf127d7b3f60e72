"""Which side a throw comes from, on drawn arms and pigs seen from above."""

import cv2
import numpy as np
import pytest

from scorer.seats.bearings import degrees_apart, mean_bearing
from scorer.seats.origin import MotionHistory
from tests.stage import HEIGHT, WIDTH
from tests.tracking.scenes import Camera, box_round, picture

MIDDLE = np.array([WIDTH, HEIGHT]) / 2
FROM_ABOVE = np.array([0, 0, -1.0])
SLEEVE = 150, 60, 30


def at(bearing, pixels):
    return MIDDLE + pixels * np.array([np.cos(np.radians(bearing)), np.sin(np.radians(bearing))])


def frame(pig=None, arms=()):
    image = picture(*([] if pig is None else [("trotter-0", pig)]))
    for bearing in arms:
        cv2.line(image, at(bearing, 200).astype(int), at(bearing, 900).astype(int), SLEEVE, 90)
    return image


def origin_after(images):
    camera, history = Camera(), MotionHistory()
    for image in [picture()] * 10 + images:
        seen = camera.frame(image)
        history.note(seen)
    return history.origin_of([box_round(MIDDLE).relative(seen.image)], seen.time, FROM_ABOVE)


def thrown_by(*arms):
    flight = [frame(at(arms[0], 100), arms), frame(at(arms[0], 40))]
    return origin_after([frame(arms=arms)] * 3 + flight + [frame(MIDDLE)] * 3)


@pytest.mark.parametrize("bearing", range(0, 360, 45))
def test_the_arm_gives_the_bearing(bearing):
    origin = thrown_by(bearing)
    assert origin.is_clear
    assert degrees_apart(origin.bearing, bearing) < 10


def test_the_arm_at_the_pigs_threw_and_another_makes_it_unclear():
    origin = thrown_by(90, 200)
    assert degrees_apart(origin.bearing, 90) < 10
    assert not origin.is_clear


def test_an_arm_that_looks_like_a_shadow_still_gives_the_bearing():
    def dimmed(image):
        arm = cv2.line(
            np.zeros_like(image), at(180, 200).astype(int), at(180, 900).astype(int), (1, 1, 1), 90
        )
        return np.where(arm, image * 0.75, image).astype(np.uint8)

    assert not Camera().frame(dimmed(frame())).objects.any()
    swing = [dimmed(frame())] * 3 + [dimmed(frame(at(180, 100))), frame(at(180, 40))]
    origin = origin_after(swing + [frame(MIDDLE)] * 3)
    assert origin.is_clear
    assert degrees_apart(origin.bearing, 180) < 10


def test_with_no_arm_the_flight_stands_in():
    origin = origin_after([frame(at(180, pixels)) for pixels in (330, 210, 110, 40, 0, 0)])
    assert not origin.by_arm
    assert degrees_apart(origin.bearing, 180) < 10


def test_pigs_that_just_appear_have_no_origin():
    assert origin_after([frame(MIDDLE)] * 4) is None


def test_bearings_wrap_round():
    assert degrees_apart(350, 10) == 20
    assert mean_bearing([350, 20]) == pytest.approx(5)
