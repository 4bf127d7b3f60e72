"""What goes wrong at a table and in a camera, through the pipeline and the shipped models."""

from dataclasses import dataclass

import cv2
import numpy as np
import pytest

from scorer.game import Match
from scorer.pixels import Box, NormalizedBox
from scorer.recording.log import ReadNow
from scorer.referee.calls import Doubt, Status
from scorer.session.pipeline import Pipeline
from scorer.session.replay import final_calls
from scorer.tracking.card import card_png
from scorer.vision import Reading, Sighting
from tests.stage import AWAY, PLACES, WIDTH, Stage, between, hand, lit, paste, pigs_at, shifted, sprite

pytestmark = pytest.mark.slow

SIDER, RAZORBACK, TROTTER = "side_dot+side_dot", "razorback+side_blank", "trotter+side_dot"


@dataclass
class Outcome:
    steps: list

    @property
    def calls(self):
        return list(final_calls(self.steps))

    @property
    def rolls(self):
        return [call.throw.roll for call in self.calls if call.thrown]

    @property
    def unasked(self):
        """The rolls, all of which must have been scored without a question."""
        assert [call.doubt for call in self.calls if not (call.thrown and call.sure)] == []
        return self.rolls

    def status_at(self, time):
        return [step.status for step in self.steps if step.time <= time][-1]


@pytest.fixture
def watch(vision):
    def run(stage, **settings):
        pipeline = Pipeline(vision, **settings)
        return Outcome([pipeline.step(frame) for frame in stage.frames()])

    return run


def empty():
    return Stage().wait(0.3)


def scored():
    return empty().throw(SIDER)


def test_a_throw_is_scored_surely_soon_after_it_rests_and_the_status_follows(watch):
    stage = scored().pick_up(then=0.6)
    outcome = watch(stage)
    (call,) = outcome.calls
    assert (call.throw.roll, call.sure) == ("sider", True)
    assert 0.4 <= call.time - stage.rests[0] <= 0.7
    statuses = [outcome.status_at(time) for time in (0.2, 0.9, 1.7, stage.seconds)]
    assert statuses == [Status.THROW, Status.ROLLING, Status.PICK_UP, Status.THROW]


def test_pigs_that_lie_there_at_the_start_are_no_throw(watch):
    outcome = watch(Stage(lying=SIDER).wait(1.5).pick_up().throw(RAZORBACK))
    assert outcome.unasked == ["razorback"]
    assert outcome.status_at(1.4) is Status.PICK_UP


def test_pigs_that_lie_there_out_of_focus_at_the_start_are_no_throw(watch):
    stage = Stage(lying=SIDER).effect(lambda image, _: cv2.GaussianBlur(image, (0, 0), 7), 1).wait(2.5)
    assert watch(stage.pick_up().throw(RAZORBACK)).unasked == ["razorback"]


@pytest.mark.parametrize("off", [0, 6])
def test_two_equal_throws_in_nearly_the_same_places_are_two(watch, off):
    again = [(x + off, y - off) for x, y in PLACES[0]]
    assert watch(scored().pick_up().throw(SIDER, again)).unasked == ["sider", "sider"]


def test_a_hand_that_hides_the_pigs_for_two_seconds_is_no_throw(watch):
    stage = scored()
    stage.reach(stage.middle, stage.pigs, linger=2).wait(1.2)
    assert watch(stage).unasked == ["sider"]


@pytest.mark.parametrize(("name", "move"), [("side_dot-0", (25, 15)), ("trotter-1", (-60, 40))])
def test_one_pig_nudged_is_no_throw(watch, name, move):
    stage = scored()
    (_, place), other = stage.pigs
    stage.reach(np.array(place) - (40, 0), [(name, np.add(place, move)), other]).wait(1.2)
    assert watch(stage).unasked == ["sider"]


def test_one_pig_picked_up_and_put_back_is_no_throw(watch):
    stage = scored()
    (_, place), other = stage.pigs
    stage.reach(place, [other]).wait(2).reach(place, [("trotter-0", np.add(place, (-30, 0))), other])
    assert watch(stage.wait(1.2)).unasked == ["sider"]


def test_pigs_on_an_open_palm_are_no_throw(watch):
    def palm(place):
        return [hand(place, "palm"), *pigs_at(TROTTER, [np.add(place, (-30, 0)), np.add(place, (32, 15))])]

    stage = empty().act(0.4, lambda share: palm(between((400, AWAY), (400, 220), share)))
    stage.act(2.5, lambda _: palm((400, 220)))
    stage.act(0.4, lambda share: palm(between((400, 220), (400, AWAY), share)))
    assert watch(stage.wait(0.6).throw(SIDER)).unasked == ["sider"]


def test_pigs_set_down_by_hand_get_a_question_at_most(watch):
    stage = scored().pick_up().reach((300, 200), pigs_at(TROTTER, [(265, 190), (340, 210)])).wait(1.2)
    outcome = watch(stage.pick_up().throw(RAZORBACK))
    assert outcome.rolls == ["sider", "razorback"]
    assert all(call.sure for call in outcome.calls if call.thrown)
    assert [call.doubt for call in outcome.calls if not call.thrown] in ([], [Doubt.SET_DOWN])


@pytest.mark.parametrize("tint", [(1, 0.6, 0.25), (0.3, 0.3, 0.35)], ids=["blue glove", "dark skin"])
def test_pigs_set_down_by_a_hand_of_any_colour_are_no_throw(watch, monkeypatch, tint):
    plain, tinted = sprite, (sprite("hand") * (*tint, 1)).astype(np.uint8)
    monkeypatch.setattr("tests.stage.sprite", lambda name: tinted if name == "hand" else plain(name))
    stage = scored().pick_up().reach((300, 200), pigs_at(TROTTER, [(265, 190), (340, 210)])).wait(1.2)
    assert watch(stage.pick_up().throw(RAZORBACK)).rolls == ["sider", "razorback"]


def test_a_lone_pig_that_is_picked_up_at_once_is_asked_about(watch):
    stage = empty().throw(SIDER, [(300, 200), (WIDTH + 200, 100)], rest=0.8).pick_up(then=0.8)
    assert [(call.doubt, call.thrown) for call in watch(stage).calls] == [(Doubt.ONE_PIG, False)]


def test_a_pig_that_the_detector_misses_is_found_by_the_background_model(watch, vision, monkeypatch):
    for name in ("find", "search"):
        detect = getattr(vision, name)
        monkeypatch.setattr(vision, name, lambda *given, detect=detect, **named: detect(*given, **named)[:1])
    stage = empty().throw(TROTTER, [(340, 200), (425, 230)], rest=2)
    assert watch(stage).rolls == ["trotter"]


@pytest.fixture
def blind_detector(vision, monkeypatch):
    for name in ("find", "search"):
        monkeypatch.setattr(vision, name, lambda *_, **__: [])


def test_a_throw_that_the_detector_misses_wholly_is_still_read(watch, blind_detector):
    assert watch(empty().throw(TROTTER, rest=2)).rolls == ["trotter"]


@pytest.mark.parametrize("places", [PLACES[0], [(340, 200), (385, 215)]], ids=["far", "close"])
def test_a_throw_that_no_network_sees_is_asked_about(watch, vision, blind_detector, monkeypatch, places):
    monkeypatch.setattr(vision, "read_at", lambda *_: Reading())
    calls = watch(empty().throw(TROTTER, places, rest=2.5).pick_up(then=0.8)).calls
    assert [(call.doubt, call.throw, call.thrown) for call in calls] == [(Doubt.MISSED, None, False)]


def test_pigs_that_drop_from_the_hand_and_turn_over_once_are_a_throw(watch):
    places = [(265, 190), (340, 210)]
    stage = empty().act(0.3, lambda share: [hand(between((300, AWAY), (300, 200), share * 1.5))])
    stage.act(0.1, lambda _: pigs_at("tumbling-1+tumbling-4", places))
    stage.pigs = pigs_at(TROTTER, places)
    assert watch(stage.wait(1.2)).unasked == ["trotter"]


def test_one_pig_out_of_view_is_never_an_oinker_and_the_next_throw_counts(watch):
    stage = empty().throw(SIDER, [(300, 200), (WIDTH + 200, 100)], rest=2.2)
    seen_at = stage.seconds - 0.1
    outcome = watch(stage.pick_up().throw(RAZORBACK))
    assert outcome.status_at(seen_at) is Status.ONE_PIG
    assert [(call.doubt, call.throw) for call in outcome.calls if not call.thrown] == [(Doubt.ONE_PIG, None)]
    assert outcome.rolls == ["razorback"]
    assert outcome.calls[-1].sure


@pytest.mark.parametrize("hand_passes_first", [False, True])
def test_a_pig_that_topples_after_the_score_turns_the_throw_into_a_question(watch, hand_passes_first):
    stage = empty().throw(TROTTER)
    if hand_passes_first:
        stage.reach(stage.middle, stage.pigs)
    stage.wait(1.5)
    (_, place), other = stage.pigs
    stage.pigs = [("side_blank-0", np.add(place, (8, 10))), other]
    (call,) = watch(stage.wait(1.2)).calls
    assert (call.throw.roll, call.doubt, call.thrown) == ("pig_out", Doubt.TOPPLED, True)


@pytest.mark.parametrize("rest", [0.1, 0.3])
def test_snatched_pigs_are_never_lost_in_silence(watch, rest):
    # The hand takes another 0.2 s to reach them.
    first, second = watch(empty().throw(TROTTER, rest=rest).pick_up(then=0.6).throw(SIDER)).calls
    assert first.throw.roll == "trotter"
    assert first.thrown or first.doubt is Doubt.MISSED
    assert (second.throw.roll, second.thrown, second.sure) == ("sider", True, True)


def test_a_hand_over_pigs_that_have_only_just_landed_costs_no_throw(watch):
    stage = empty().throw(TROTTER, rest=0.1)
    assert watch(stage.reach(stage.middle, stage.pigs, linger=0.6).wait(1)).unasked == ["trotter"]


def test_throws_every_two_and_a_half_seconds_each_count(watch):
    stage = empty()
    for poses in (SIDER, RAZORBACK, RAZORBACK, TROTTER, SIDER):
        stage.throw(poses, rest=1).pick_up(then=0.2)
    assert np.diff(stage.rests) == pytest.approx(2.5)
    assert watch(stage).unasked == ["sider", "razorback", "razorback", "trotter", "sider"]


def test_a_gap_of_three_millimetres_is_apart_or_a_question(watch):
    (call,) = watch(empty().land([("gap-3mm", (400, 220))]).wait(1.2)).calls
    assert call.throw.relation == "apart" or not call.sure


@pytest.mark.parametrize(("name", "roll"), [("touching", "oinker"), ("stacked", "piggyback")])
def test_pigs_in_contact_are_always_asked_about(watch, name, roll):
    (call,) = watch(empty().land([(name, (400, 220))]).wait(2.2)).calls
    assert (call.throw.roll, call.doubt, call.thrown) == (roll, roll, True)


def test_a_spare_pig_costs_no_throw_and_is_named_inside_the_zone(watch):
    stage = Stage()
    stage.props = [("trotter-2", (60, 60))]
    stage.wait(0.3).throw(SIDER, rest=1.5)
    assert watch(stage, zone=NormalizedBox(0.2, 0.1, 0.9, 0.9)).unasked == ["sider"]
    outcome = watch(stage)
    assert (outcome.unasked, outcome.status_at(stage.seconds)) == (["sider"], Status.THREE_PIGS)


def test_scenery_that_the_detector_takes_for_pigs_is_not_followed(watch, vision, monkeypatch):
    find = vision.find

    def find_dots_too(image, pig_length=None):
        dots = [Sighting(Box(x, 0, x + 14, 14), 0.6) for x in range(0, image.shape[1] - 14, 60)]
        return [*find(image, pig_length), *dots]

    monkeypatch.setattr(vision, "find", find_dots_too)
    stage = scored().pick_up().throw(RAZORBACK).pick_up().throw(TROTTER)
    outcome = watch(stage)
    assert outcome.unasked == ["sider", "razorback", "trotter"]
    assert [len(outcome.steps[at].observation.pigs) for at in (0, -1)] == [0, 2]


def test_a_false_oinker_is_corrected_after_the_next_player_has_thrown(watch):
    stage = empty().throw("side_dot-0+side_blank-2", [(400, 220), (438, 224)]).pick_up().throw(RAZORBACK)
    match = Match.start(["Ann", "Bo"]).play("trotter+trotter bank side_dot+side_blank")
    for call in watch(stage).calls:
        match = match.throw(call.throw, question=call.doubt, counted=call.thrown)
    assert match.totals["Ann"] == 0
    match = match.correct(match.questions[0].id, Match.start(["Ann"]).play(SIDER).entries[0].throw)
    assert (match.totals["Ann"], match.player, match.turn_points) == (21, "Bo", 5)


def sweeping_shadow(image, elapsed):
    shade = 1 - 0.45 * np.exp(-(((np.arange(WIDTH) - elapsed * 700 + 100) / 110) ** 2))
    return (image * shade[None, :, None].astype(np.float32)).astype(np.uint8)


def hand_held(image, elapsed):
    return shifted(image, 14 * np.sin(2.1 * elapsed), 9 * np.sin(3.3 * elapsed), np.sin(1.7 * elapsed))


def bumped(right, down, degrees):
    def change(image, elapsed):
        share = min(elapsed / 0.3 + 0.3, 1)
        image = shifted(image, right * share, down * share, degrees * share)
        return cv2.blur(image, (35, 15)) if share < 1 else image

    return change


CAMERA_TROUBLE = {
    "brighter": (lambda image, _: lit(image, 1.4), 1e9),
    "darker": (lambda image, _: lit(image, 0.6), 1e9),
    "warmer": (lambda image, _: cv2.multiply(image, (0.7, 0.9, 1.1, 1)), 1e9),
    "flicker": (lambda image, elapsed: lit(image, 1 + 0.2 * np.sin(41 * elapsed)), 1e9),
    "shadow": (sweeping_shadow, 1.5),
    "focus hunts": (lambda image, _: cv2.GaussianBlur(image, (0, 0), 8), 1),
    "nudged": (bumped(18, -10, 1), 1e9),
    "bumped": (bumped(-90, 45, 6), 1e9),
    "hand-held": (hand_held, 1e9),
    "a black frame": (lambda image, _: lit(image, 0), 0.1),
    "resolution": (lambda image, _: cv2.resize(image, (1280, 720)), 1e9),
    "aspect": (lambda image, _: image[:, 100:700].copy(), 1e9),
}


@pytest.mark.parametrize("trouble", CAMERA_TROUBLE)
def test_trouble_with_the_camera_is_no_throw_and_the_next_throw_counts(watch, trouble):
    stage = scored().effect(*CAMERA_TROUBLE[trouble]).wait(2).pick_up().throw(RAZORBACK)
    assert watch(stage).unasked == ["sider", "razorback"]


def test_scored_pigs_that_a_wandering_camera_carries_across_the_picture_are_not_new(watch):
    stage = scored().effect(lambda image, elapsed: shifted(image, 25 * min(elapsed, 2.5), 0)).wait(2.5)
    assert watch(stage.pick_up(then=0.8)).unasked == ["sider"]


def test_pigs_that_land_out_of_focus_are_read_once_sharp(watch):
    stage = (
        empty().throw(TROTTER, rest=0).effect(lambda image, _: cv2.GaussianBlur(image, (0, 0), 3), 1.2, 0.2)
    )
    (call,) = watch(stage.wait(2)).calls
    assert (call.throw.roll, call.sure) == ("trotter", True)
    assert call.time >= stage.rests[0] + 1


def test_black_frames_at_the_start(watch):
    stage = Stage().effect(lambda image, _: lit(image, 0), 1).wait(1.3).throw(SIDER)
    assert watch(stage).unasked == ["sider"]


def test_in_the_dark_nothing_is_read(watch):
    stage = scored().pick_up().effect(lambda image, _: lit(image, 0.06), 2).throw(TROTTER, rest=2.5)
    outcome = watch(stage.pick_up().throw(RAZORBACK))
    assert outcome.status_at(stage.rests[1] + 1) is Status.TOO_DARK
    assert outcome.unasked == ["sider", "razorback"]


def test_a_mirrored_camera_is_turned_back(watch):
    stage = Stage().effect(lambda image, _: cv2.flip(image, 1)).wait(0.3).throw(SIDER)
    (call,) = watch(stage, mirrored=True).calls
    assert (call.throw.poses, call.sure) == (("side_dot", "side_dot"), True)


def test_read_now_scores_pigs_that_lay_there_and_only_once(vision):
    pipeline, frames = Pipeline(vision), list(Stage(lying=RAZORBACK).wait(2).frames())
    assert not any(pipeline.step(frame).call for frame in frames[:8])
    assert pipeline.step(ReadNow(time=frames[7].time)).call.throw.roll == "razorback"
    assert not any(pipeline.step(frame).call for frame in frames[8:])


def test_read_now_scores_nothing_on_an_empty_table(vision):
    pipeline = Pipeline(vision)
    pipeline.step(next(empty().frames()))
    assert pipeline.step(ReadNow(time=0)).call is None


def test_the_card_banks_once_for_each_showing_even_if_a_hand_passes_over(watch):
    card = cv2.resize(cv2.imdecode(np.frombuffer(card_png(), np.uint8), cv2.IMREAD_COLOR), (90, 90))

    def show(image, elapsed):
        image[300:390, 600:690] = card
        if 2 < elapsed < 4:
            paste(image, *hand((645, 340)))
        return image

    stage = empty().effect(show, 5.5).wait(7.5).effect(show, 1).wait(1.5)
    assert [round(step.time) for step in watch(stage).steps if step.card] == [0, 8]
    assert not any(step.card for step in watch(Stage().effect(show).wait(1.5)).steps)
