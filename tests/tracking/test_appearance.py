import pytest

from scorer.pixels import Box
from scorer.tracking.appearance import AppearanceModel
from scorer.tracking.settings import APPEARANCE
from scorer.vision import Sighting
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, THERE, box_round, picture

NEAR, FAR = (420, 120), (40, 410)


@pytest.fixture
def learned():
    model = AppearanceModel()
    model.learn(picture(PIG, OTHER_PIG), [box_round(HERE), box_round(THERE)])
    return model


def score_of(model, image, box, score=0.9):
    return model.weigh(image, Sighting(box, score)).score


def green(image):
    return (image * (0.6, 1, 0.5)).astype("uint8")


def test_before_the_first_throw_anything_may_be_a_pig():
    assert score_of(AppearanceModel(), green(picture(PIG)), box_round(HERE)) == 0.9


@pytest.mark.parametrize("sprite", ["razorback-1", "side_blank-0", "snouter-2"])
def test_the_same_pigs_in_another_pose_keep_their_score(learned, sprite):
    assert score_of(learned, picture((sprite, NEAR)), box_round(NEAR)) == 0.9


def test_a_clear_pig_outlasts_one_difference_and_a_leaf_does_not(learned):
    image = green(picture(("razorback-1", NEAR)))
    assert APPEARANCE.least_score < score_of(learned, image, box_round(NEAR)) < 0.9
    assert score_of(learned, image, box_round(NEAR), score=0.6) < APPEARANCE.least_score
    assert score_of(learned, image, Box(*NEAR, *NEAR).padded(10)) < APPEARANCE.least_score


def test_a_pig_that_rolls_far_is_doubted_only_a_little():
    model = AppearanceModel()
    model.learn(picture(OTHER_PIG), [box_round(THERE)])
    assert 0.8 < score_of(model, picture((OTHER_PIG[0], FAR)), box_round(FAR)) < 0.9
