import cv2
import numpy as np
import pytest

from scorer.tracking.background import downscale, is_dark
from tests.stage import hand, lit, shifted
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, THERE, Camera, box_round, picture

AT_PIG, ELSEWHERE = (box_round(place).relative(picture()) for place in (HERE, THERE))


def chequered():
    """A table with enough pattern for a shift of the camera to show."""
    squares = np.random.default_rng(1).integers(60, 200, (18, 32, 3), np.uint8)
    return cv2.resize(squares, (800, 450), interpolation=cv2.INTER_NEAREST)


def test_a_pig_is_foreground_and_nothing_else_is():
    frame = Camera().frame(picture(PIG))
    mask = frame.foreground.mask.copy()
    assert mask[frame.cells_of(box_round(HERE))].mean() > 0.3
    mask[frame.cells_of(box_round(HERE).square(1.8))] = False
    assert not mask.any()
    assert frame.foreground.contrast(AT_PIG) > 0.1 > 0.01 > frame.foreground.contrast(ELSEWHERE)


@pytest.mark.parametrize("gain", [0.6, 1.3])
def test_a_change_of_light_is_measured_and_is_no_foreground(gain):
    foreground = Camera().frame(lit(picture(), gain)).foreground
    assert foreground.share < 0.001
    assert foreground.light == pytest.approx([np.log(gain)] * 3, abs=0.15)


def test_the_background_follows_a_shift_of_the_camera():
    camera, moved = Camera(chequered()), shifted(chequered(), 25, -12.5)
    foreground = camera.frame(moved).foreground
    assert foreground.camera_moving
    assert foreground.share < 0.03
    assert not camera.frame(moved).foreground.camera_moving


def test_another_view_is_first_lost_and_then_taken_for_the_table():
    camera = Camera()
    foregrounds = [camera.frame(chequered(), seconds=0.7).foreground for _ in range(4)]
    assert [each.view_lost for each in foregrounds] == [True, True, False, False]
    assert [each.new_view for each in foregrounds] == [False, False, True, False]


def test_clutter_becomes_table_after_six_seconds_and_a_pig_never_does():
    camera, image, contrasts = Camera(), picture(PIG, OTHER_PIG), []
    for _ in range(9):
        foreground = camera.frame(image, seconds=1).foreground
        camera.model.learn(foreground, camera.time, [AT_PIG])
        contrasts.append((foreground.contrast(AT_PIG) > 0.1, foreground.contrast(ELSEWHERE) > 0.1))
    assert contrasts == [(True, True)] * 7 + [(True, False)] * 2


def test_a_pig_that_lands_on_a_print_of_its_colour_is_not_in_the_background():
    cloth = np.full((450, 800, 3), 235, np.uint8)
    cv2.circle(cloth, HERE, 26, (70, 60, 80), cv2.FILLED)
    landed = cv2.ellipse(cloth.copy(), HERE, (22, 13), 30, 0, 360, (100, 80, 105), cv2.FILLED)
    camera = Camera(cloth)
    assert camera.frame(cloth).foreground.is_in_background(AT_PIG)
    assert not camera.frame(landed).foreground.is_in_background(AT_PIG)


def test_a_pig_in_the_first_frame_is_recognised_and_can_be_painted_out():
    camera = Camera(picture(PIG))
    foreground = camera.frame(picture(PIG, OTHER_PIG)).foreground
    assert (foreground.is_in_background(AT_PIG), foreground.is_in_background(ELSEWHERE)) == (True, False)
    with_pig = camera.model.inpaint(foreground, [AT_PIG]).contrast(AT_PIG)
    assert camera.frame(picture()).foreground.contrast(AT_PIG) < 0.4 * with_pig


def test_a_hand_covers_the_table_round_a_pig_and_a_shadow_or_another_pig_does_not():
    camera, box = Camera(), box_round(HERE)
    assert camera.frame(picture(hand(HERE, "palm"), PIG)).hand_cover(box, []) > 0.55
    shaded = picture(PIG)
    shaded[100:, 200:480] = lit(shaded[100:, 200:480], 0.6)
    assert camera.frame(shaded).hand_cover(box, []) < 0.1
    beside = (385, 200)
    assert camera.frame(picture(PIG, ("side_dot-1", beside))).hand_cover(box, [box_round(beside)]) < 0.1


def test_darkness():
    assert [is_dark(downscale(lit(picture(), gain))) for gain in (0.05, 0.3)] == [True, False]
