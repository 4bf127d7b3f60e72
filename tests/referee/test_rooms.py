"""Two throws in each unkind room, through the pipeline and the shipped models."""

import cv2
import numpy as np
import pytest

from scorer.session.pipeline import Pipeline
from scorer.session.replay import final_calls
from scorer.synth.games.conditions import CONDITIONS
from tests.stage import Stage

pytestmark = pytest.mark.slow


def steps_of(vision, stage, **settings):
    pipeline = Pipeline(vision, **settings)
    return [pipeline.step(frame) for frame in stage.frames()]


def two_throws(effect):
    stage = Stage().effect(effect).wait(0.5).throw("side_dot+side_dot", rest=1.6).pick_up(then=0.6)
    return stage.throw("razorback+side_blank", rest=1.6)


def flipped(image, _):
    return cv2.flip(image, 1)


@pytest.mark.parametrize("room", [name for name in CONDITIONS if name != "mirrored"])
def test_each_throw_counts_once(vision, room):
    steps = steps_of(vision, two_throws(CONDITIONS[room](np.random.default_rng(7))), mirrored=False)
    assert [(call.throw.roll, call.thrown) for call in final_calls(steps)] == [
        ("sider", True),
        ("razorback", True),
    ]


@pytest.mark.parametrize("mirrored", [True, False])
def test_a_mirror_is_found_out_in_play_and_the_throws_come_out_right(vision, mirrored):
    stage = two_throws(flipped if mirrored else lambda image, _: image).pick_up(then=0.6)
    steps = steps_of(vision, stage.throw("trotter+side_dot", rest=1.6))
    assert [step.mirrored for step in steps if step.mirrored is not None] == [mirrored]
    assert [(sorted(call.throw.poses), call.sure) for call in final_calls(steps)] == [
        (["side_dot", "side_dot"], True),
        (["razorback", "side_blank"], True),
        (["side_dot", "trotter"], True),
    ]


def test_a_mirrored_throw_that_is_picked_up_soon_is_not_lost(vision):
    stage = Stage().effect(flipped).wait(0.3).throw("side_dot+side_dot").pick_up()
    assert [(call.throw.roll, call.thrown) for call in final_calls(steps_of(vision, stage))] == [
        ("sider", True)
    ]


def test_a_setting_outranks_what_the_throws_suggest(vision):
    steps = steps_of(vision, two_throws(flipped), mirrored=False)
    assert {(step.mirrored, step.view.mirrored) for step in steps} == {(None, False)}


@pytest.mark.parametrize(("sigma", "fault"), [(0.5, None), (4, "blur")])
def test_pigs_that_stay_out_of_focus_are_not_lost_and_the_cause_is_named(vision, sigma, fault):
    stage = two_throws(lambda image, _: cv2.GaussianBlur(image, (0, 0), sigma)).pick_up(then=0.8)
    steps = steps_of(vision, stage, mirrored=False)
    assert (len(list(final_calls(steps))), steps[-1].picture_fault) == (2, fault)
