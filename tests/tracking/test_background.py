import cv2
import numpy as np
import pytest

from scorer.capture.frames import Frame
from scorer.synth.games import conditions
from scorer.tracking.background import BackgroundModel
from scorer.tracking.levels import downscale, is_dark
from tests.stage import hand, lit, shifted
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, THERE, Camera, box_round, chequered, picture

AT_PIG, ELSEWHERE = box_round(HERE), box_round(THERE)


def test_a_pig_is_foreground_and_nothing_else_is():
    frame = Camera().frame(picture(PIG))
    mask = frame.mask.copy()
    assert mask[frame.cells_of(AT_PIG)].mean() > 0.3
    mask[frame.cells_of(AT_PIG.square(1.8))] = False
    assert not mask.any()
    assert frame.contrast(AT_PIG) > 0.1 > 0.01 > frame.contrast(ELSEWHERE)


@pytest.mark.parametrize("gain", [0.6, 1.3])
def test_a_change_of_light_is_measured_and_is_no_foreground(gain):
    frame = Camera().frame(lit(picture(), gain))
    assert frame.mask.mean() < 0.001
    assert frame.light.mean(axis=0) == pytest.approx([np.log(gain)] * 3, abs=0.15)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "room", [conditions.bands, conditions.television, conditions.exposure, conditions.dusk]
)
def test_restless_light_is_no_foreground_and_a_pig_still_is(room, seed):
    apply = room(np.random.default_rng(seed))
    frame = Camera(apply(picture(), 0)).frame(apply(picture(PIG), 3.3))
    assert frame.fits
    assert frame.mask.mean() < 0.02
    assert frame.contrast(AT_PIG) > 1.5 * frame.contrast(ELSEWHERE)


def test_the_background_follows_a_shift_of_the_camera():
    camera, moved = Camera(chequered()), shifted(chequered(), 25, -12.5)
    frame = camera.frame(moved)
    assert frame.shift == pytest.approx((25, -12.5), abs=1)
    assert frame.mask.mean() < 0.03
    assert camera.frame(moved).shift == pytest.approx((0, 0), abs=1)


def test_another_view_is_first_unknown_and_then_taken_for_the_table():
    camera = Camera()
    frames = [camera.frame(chequered(), seconds=0.7) for _ in range(4)]
    assert [each.fits for each in frames] == [False, False, True, True]
    assert [each.new_view for each in frames] == [False, False, True, False]
    assert frames[0].cover(AT_PIG, []) == 0


def test_clutter_becomes_table_after_six_seconds_and_a_pig_never_does():
    camera, image, contrasts = Camera(), picture(PIG, OTHER_PIG), []
    for _ in range(9):
        frame = camera.frame(image, seconds=1)
        camera.model.learn(frame, [AT_PIG])
        contrasts.append((frame.contrast(AT_PIG) > 0.1, frame.contrast(ELSEWHERE) > 0.1))
    assert contrasts == [(True, True)] * 7 + [(True, False)] * 2


def test_a_pig_that_lands_on_a_print_of_its_colour_is_not_scenery():
    cloth = np.full((450, 800, 3), 235, np.uint8)
    cv2.circle(cloth, HERE, 26, (70, 60, 80), cv2.FILLED)
    landed = cv2.ellipse(cloth.copy(), HERE, (22, 13), 30, 0, 360, (170, 150, 215), cv2.FILLED)
    camera = Camera(cloth)
    assert camera.frame(cloth).is_scenery(AT_PIG)
    assert not camera.frame(landed).is_scenery(AT_PIG)


def test_a_pig_in_the_first_frame_is_scenery_in_any_light():
    frame = Camera(picture(PIG)).frame(lit(picture(PIG, OTHER_PIG), 0.7))
    assert (frame.is_scenery(AT_PIG), frame.is_scenery(ELSEWHERE)) == (True, False)


def test_a_hand_covers_the_table_round_a_pig_and_a_shadow_or_another_pig_does_not():
    camera = Camera()
    assert camera.frame(picture(hand(HERE, "palm"), PIG)).cover(AT_PIG, []) > 0.55
    shaded = picture(PIG)
    shaded[100:, 200:480] = lit(shaded[100:, 200:480], 0.6)
    assert camera.frame(shaded).cover(AT_PIG, []) < 0.1
    beside = (385, 200)
    assert camera.frame(picture(PIG, ("side_dot-1", beside))).cover(AT_PIG, [box_round(beside)]) < 0.1


def test_darkness():
    assert [is_dark(downscale(lit(picture(), gain))) for gain in (0.05, 0.3)] == [True, False]


def test_a_pale_pig_beside_a_bold_dot_is_no_scenery():
    cloth = np.full_like(picture(), 235)
    x, y = map(round, AT_PIG.centre)
    cv2.circle(cloth, (x + 12, y), 16, (30, 30, 30), cv2.FILLED)
    landed = cv2.circle(cloth.copy(), (x - 14, y), 14, (170, 170, 190), cv2.FILLED)
    camera = Camera(cloth)
    assert (camera.frame(cloth).is_scenery(AT_PIG), camera.frame(landed).is_scenery(AT_PIG)) == (True, False)


def test_scenery_is_absorbed_at_once_though_the_first_time_was_a_whole_number():
    model, image = BackgroundModel(), picture(PIG)
    model.subtract(Frame(0, picture()), downscale(picture()))
    model.learn(model.subtract(Frame(0.1, image), downscale(image)), [], [box_round(HERE)])
    assert not model.subtract(Frame(0.2, image), downscale(image)).mask.any()
