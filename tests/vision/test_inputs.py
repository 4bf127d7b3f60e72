import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.pixels import Box
from scorer.vision.geometry import Lens
from scorer.vision.inputs import as_batch, brighten, crop, detector_input, percentile, spin


@settings(max_examples=40)
@given(length=st.integers(30, 500), turn=st.floats(-math.pi, math.pi), angle=st.floats(0, 2 * math.pi))
def test_a_crop_turns_the_picture_as_spin_turns_a_rotation(length, turn, angle):
    image = np.zeros((800, 900, 3), np.uint8)
    offset = np.round(0.4 * length * np.array([math.cos(angle), math.sin(angle)]))
    x, y = (offset + np.array([450, 400])).astype(int)
    radius = length // 15
    image[y - radius : y + radius, x - radius : x + radius] = 255
    box = Box(450 - length / 2, 400 - length / 4, 450 + length / 2, 400 + length / 4)
    moments = cv2.moments(crop(image, box, 128, 1.5, turn)[..., 0])
    seen = np.array([moments["m10"], moments["m01"]]) / moments["m00"] - 63.5
    assert seen == pytest.approx(spin(turn)[:2, :2] @ offset * 128 / (1.5 * length), abs=0.7)


@pytest.mark.parametrize(
    "box", [Box(-30, -30, 10, 10), Box(90, 40, 400, 300), Box(5, 5, 5, 5), Box(200, 200, 220, 220)]
)
def test_a_box_may_reach_outside_the_picture(box):
    assert (crop(np.full((50, 100, 3), 200, np.uint8), box, 128, 1.5) == 200).all()


def test_only_dark_pictures_are_brightened():
    assert brighten(np.full((9, 9, 3), 200, np.uint8)).max() == 200
    assert brighten(np.full((9, 9, 3), 40, np.uint8)).max() == 170
    assert brighten(np.zeros((9, 9, 3), np.uint8)).max() == 0


def test_the_detector_gets_rgb_in_whole_strides():
    batch = as_batch([detector_input(np.full((100, 250, 3), (255, 0, 0), np.uint8), 0.5)])
    assert batch.shape == (1, 3, 64, 128)
    assert batch[0, :, 0, 0].tolist() == [0, 0, 1]


@settings(max_examples=40)
@given(levels=st.lists(st.integers(0, 255), min_size=1, max_size=200), percent=st.floats(0, 100))
def test_percentiles_are_numpys(levels, percent):
    assert percentile(levels, percent) == pytest.approx(np.percentile(levels, percent), abs=1e-6)


@pytest.mark.parametrize("corner", [(0, 0), (620, 340), (1200, 50)])
def test_a_crop_looks_straight_at_its_box_without_rolling(corner):
    box = Box(0, 0, 40, 40).shifted(*corner)
    facing = Lens(1280, 720, 900).facing(box)
    assert facing.T @ facing == pytest.approx(np.eye(3))
    assert np.linalg.det(facing) == pytest.approx(1)
    assert 900 * facing[:2, 2] / facing[2, 2] + (640, 360) == pytest.approx(box.centre)
    assert facing[1, 0] == 0 and facing[0, 0] > 0
