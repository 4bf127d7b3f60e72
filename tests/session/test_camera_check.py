"""What the camera check takes for a pig."""

import cv2
import pytest

from scorer.pixels import NormalizedBox
from scorer.session.camera.check import check_camera
from tests.stage import Stage


@pytest.mark.parametrize("radius", [3, 6, 12, 20])
def test_a_white_speck_is_no_pig_and_no_glare(vision, radius):
    table = cv2.circle(Stage().wait(1).image(0), (400, 220), radius, (255, 255, 255), cv2.FILLED)
    check = check_camera(table, vision, None)
    assert (check.pigs, check.glare, check.advice) == (0, False, "pigs")


@pytest.mark.parametrize(("right", "pigs", "advice"), [(0.3, 0, "zone"), (0.5, 1, "zone"), (0.7, 2, None)])
def test_a_pig_outside_the_zone_is_named(vision, right, pigs, advice):
    check = check_camera(Stage("razorback+trotter").wait(1).image(0), vision, NormalizedBox(0, 0, right, 1))
    assert (check.pigs, check.advice) == (pigs, advice)


def test_a_mirrored_camera_passes(vision):
    assert check_camera(cv2.flip(Stage("side_dot+trotter").wait(1).image(0), 1), vision, None).advice is None
