"""What the referee alone decides in each case of docs/tracking.md."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from scorer.game import Pose
from scorer.referee.calls import Status
from scorer.referee.continuity import Continuity, Evidence, compare
from scorer.referee.state_machine import RefereeState, finish, read_now, step
from scorer.tracking.observation import CameraState, Observation
from scorer.vision import Reading
from tests.referee.table import Lies, Table, moved, pointing


def pair(first=Pose.TROTTER, second=Pose.SIDE_DOT, x=200, y=200, apart=100, headings=(0, 0)):
    return [Lies(x, y, first, headings[0]), Lies(x + apart, y, second, headings[1])]


TROTTER = pair()
RAZORBACK = pair(Pose.RAZORBACK, x=500, y=400, apart=200)
TOPPLED = [TROTTER[0]._replace(pose=Pose.SIDE_BLANK), TROTTER[1]]


def empty():
    return Table().show(0.2)


def scored():
    return empty().throw(TROTTER)


def said(table):
    """Each decision in words: the roll, then why it asks, and whether it counts or revises."""
    return [
        " ".join(
            filter(
                None,
                (
                    each.throw and each.throw.roll,
                    each.doubt and f"{each.doubt}?",
                    not each.thrown and "uncounted",
                    each.revises and "revised",
                ),
            )
        )
        for each in table.decisions
    ]


@pytest.mark.parametrize(
    ("now", "since", "answer"),
    [
        (TROTTER, Evidence(hand=True, in_view=False), Continuity.SAME),
        (TROTTER, Evidence(hand=True, bare_seconds=0.1), Continuity.NEW),
        (TOPPLED, Evidence(in_view=False), Continuity.SAME),
        (RAZORBACK, Evidence(hand=True, in_view=False), Continuity.NEW),
        (RAZORBACK, Evidence(in_view=False), Continuity.UNSURE),
        (moved(TROTTER, 300, 200), Evidence(away_seconds=0.5, in_view=False), Continuity.SAME),
        (moved(TROTTER, 300, 200), Evidence(away_seconds=2, in_view=False), Continuity.UNSURE),
    ],
)
def test_pigs_are_the_same_or_new_or_it_is_unsure(now, since, answer):
    table = Table().put(TROTTER).put(now)
    assert compare(table.rest_of(TROTTER), table.rest_of(now), since) is answer


def test_a_saved_observation_gives_the_same_decision():
    rest = Table().put(TROTTER).rest_of(TROTTER)
    observation = Observation(1.0, rest.pigs, rest=rest)
    decisions = [
        step(RefereeState(), each)[1] for each in (observation, pickle.loads(pickle.dumps(observation)))
    ]
    assert [(each.throw.roll, each.doubt) for each in decisions] == [("trotter", None)] * 2


def test_the_status_follows_the_throw():
    table = empty()
    assert table.status is Status.THROW
    assert table.put(TROTTER).show(0.2).status is Status.ROLLING
    assert table.rest().status is Status.PICK_UP
    assert table.pick_up().status is Status.THROW
    assert said(table) == ["trotter"]


def test_pigs_that_lie_there_at_the_start_are_no_throw():
    table = Table().throw(TROTTER, in_background=True)
    assert (said(table), table.status) == ([], Status.PICK_UP)
    assert said(table.pick_up().throw(RAZORBACK)) == ["razorback"]


def test_the_same_roll_in_the_same_places_counts_after_a_pick_up():
    assert said(scored().pick_up(then=0.1).throw(TROTTER)) == ["trotter", "trotter"]


@pytest.mark.parametrize(("bare_seconds", "questions"), [(0.2, 0), (0.4, 1)])
def test_pigs_that_seem_gone_and_then_lie_just_as_before_never_count_twice(bare_seconds, questions):
    """A hand of the table's colour may have hidden them."""
    table = scored().put([]).show(bare_seconds).throw(TROTTER)
    assert (len(table.throws), len(table.decisions)) == (1, 1 + questions)


def test_pigs_that_a_hand_pushes_across_the_table_are_no_throw():
    assert len(scored().pick_up().throw(moved(TROTTER, 150, 80), placed_by_hand=True).throws) == 1


def test_a_covered_lens_is_no_pick_up():
    assert said(scored().show(2, [], camera=CameraState.UNKNOWN).rest()) == ["trotter"]


def test_a_hand_that_passes_over_and_a_bump_after_it_are_no_throw():
    table = scored().show(0.5, [], hand=True).rest()
    table.put(moved(TROTTER, 60, -30)).show(0.3, [], camera=CameraState.UNKNOWN)
    assert said(table.rest()) == ["trotter"]


def test_pigs_that_a_jolt_moves_clear_of_their_places_are_no_new_throw():
    assert said(scored().throw(moved(TOPPLED, 0, 45))) == ["trotter", "pig_out toppled? revised"]


@pytest.mark.parametrize("headings", [(0, 70), (110, 110), (180, -60)])
def test_the_same_roll_with_no_hand_seen_counts_if_the_pigs_point_in_other_directions(headings):
    table = scored().put([]).show(0.5).throw(pair(x=500, y=400, headings=headings))
    assert said(table) == ["trotter", "trotter"]


def test_no_shift_or_roll_of_an_unnoticed_camera_counts_a_throw_twice():
    rng = np.random.default_rng(0)
    for _ in range(100):
        headings, roll = rng.uniform(0, 360, 2), rng.uniform(0, 360)
        (x, y), (right, down, _) = rng.uniform(500, 800, 2), pointing(roll) @ (100, 0, 0)
        first, second = headings + roll + rng.uniform(-20, 20, 2)
        seen = [Lies(x, y, Pose.TROTTER, first), Lies(x + right, y + down, Pose.SIDE_DOT, second)]
        table = empty().throw(pair(headings=headings)).put([]).show(0.5)
        assert len(table.throw(seen[:: rng.choice([1, -1])]).throws) == 1


def test_a_bump_does_not_explain_a_table_that_was_bare_for_over_a_second():
    table = scored().put([]).show(1.4).throw(pair(x=500, y=400))
    assert said(table) == ["trotter", "trotter missed? uncounted"]


def test_a_throw_counts_where_the_background_is_never_known():
    assert said(
        scored().put([]).show(1, camera=CameraState.UNKNOWN).throw(pair(x=500, headings=(90, 0)))
    ) == [
        "trotter",
        "trotter",
    ]


def test_a_topple_revises_the_throw_unless_it_scores_the_same_or_a_hand_did_it():
    assert said(scored().throw(TOPPLED)) == ["trotter", "pig_out toppled? revised"]
    assert said(scored().throw(pair(Pose.RAZORBACK))) == ["trotter"]
    assert said(scored().throw(TOPPLED, placed_by_hand=True)) == ["trotter"]


def test_pigs_that_are_set_down_get_a_question_and_do_not_count():
    assert said(empty().throw(TROTTER, placed_by_hand=True)) == ["trotter set_down? uncounted"]


def test_thrown_pigs_that_a_hand_hides_for_a_moment_count():
    table = empty().put(TROTTER).show(0.2).hide().show(0.3, [], hand=True)
    assert said(table.rest(placed_by_hand=True)) == ["trotter"]


@pytest.mark.parametrize(
    ("still", "question"), [(0.1, "trotter missed? uncounted"), (0.3, "trotter missed?")]
)
def test_snatched_pigs_are_asked_about_and_count_if_they_had_stopped(still, question):
    table = empty().put(TROTTER).show(0.3).hide(still_seconds=still).pick_up()
    assert said(table.throw(RAZORBACK)) == [question, "razorback"]


def test_a_glimpse_of_something_that_may_be_no_pig_is_no_question():
    assert said(empty().put(TROTTER).show(0.3).hide(objectness=0.6, still_seconds=0.2).pick_up()) == []


@pytest.mark.parametrize(("hand", "questions"), [(True, ["missed? uncounted"]), (False, [])])
def test_what_the_reader_rejects_is_asked_about_only_if_it_lay_still_and_was_picked_up(hand, questions):
    table = empty().put(TROTTER)
    table.show(0.1, rest=replace(table.rest_of(TROTTER), reading=Reading()))
    assert said(table.show(0.3, [], hand=hand).put([]).show(2)) == questions


def test_a_pair_that_neither_network_is_sure_of_is_asked_about_only_once_it_is_picked_up():
    table = empty().put(TROTTER)
    rest = table.rest_of(TROTTER, clear=False)
    table.show(0.1, rest=replace(rest, reading=replace(rest.reading, probability=0.6))).show(3)
    assert said(table) == []
    assert said(table.pick_up()) == ["trotter missed? uncounted"]


def test_a_pair_that_shares_a_pig_with_one_that_still_lies_there_is_a_question():
    table = scored().put([*TROTTER, RAZORBACK[0]]).show(0.4)
    table.show(0.1, rest=table.rest_of([RAZORBACK[0], TROTTER[1]]))
    assert said(table) == ["trotter", "razorback missed? uncounted"]


def test_a_throw_that_the_end_of_the_frames_cuts_short_is_asked_about_once():
    table = empty().put(TROTTER).show(0.3)
    table.take(finish(table.state, table.rest_of(TROTTER, cut_short=True)))
    assert said(table.take(finish(table.state, None))) == ["trotter missed?"]


def test_one_pig_is_asked_about_and_the_other_turning_up_revises_that():
    table = empty().put(TROTTER).rest(TROTTER[:1])
    assert table.status is Status.ONE_PIG
    assert said(table.rest()) == ["one_pig? uncounted", "trotter one_pig? revised"]


def test_a_pig_that_is_left_behind_is_not_asked_about():
    assert said(scored().show(0.3, [], hand=True).throw(TROTTER[:1])) == ["trotter"]


@pytest.mark.parametrize(
    ("new", "question"),
    [(RAZORBACK[:1], "one_pig?"), ([*RAZORBACK, Lies(900, 100, Pose.SNOUTER)], "missed?")],
)
def test_one_or_three_pigs_are_asked_about_though_a_shadow_passed_for_a_pig_at_the_pick_up(new, question):
    shadow = TROTTER[:1]
    table = scored().put(shadow).show(1.5).put(new + shadow).show(1)
    table.show(0.1, rest=table.rest_of(new))
    assert said(table.pick_up(then=1.5)) == ["trotter", f"{question} uncounted"]


def test_one_pig_that_is_found_first_after_a_bump_does_not_count_the_throw_again():
    bumped = moved(TROTTER, 150, 0)
    table = scored().put(bumped).show(0.2, [], camera=CameraState.UNKNOWN).rest(bumped[:1]).rest()
    assert [each for each in said(table.pick_up()) if "uncounted" not in each] == ["trotter"]


def test_two_doubtful_pigs_are_asked_about_once_they_have_gone_though_no_hand_was_seen():
    rest = empty().put(TROTTER).rest_of(TROTTER, clear=False)
    unsure = replace(rest, reading=replace(rest.reading, probability=0.3))
    table = empty().put(TROTTER).show(0.1, rest=unsure)
    assert said(table) == []
    assert said(table.put([]).show(1.5)) == ["trotter missed? uncounted"]


@pytest.mark.parametrize(("pushed", "after"), [(45, []), (150, ["trotter missed? uncounted"])])
def test_pushed_pigs_do_not_count_again_though_their_places_were_bare_for_a_moment(pushed, after):
    table = scored().show(0.5, [], hand=True).put(moved(TROTTER, 0, pushed)).show(0.1, [])
    assert said(table.rest()) == ["trotter", *after]


def test_a_throw_is_asked_about_when_one_pig_lands_where_one_lay_and_both_were_briefly_out_of_sight():
    table = scored().show(0.4, [], camera=CameraState.UNKNOWN).throw([TROTTER[1], RAZORBACK[0]])
    assert said(table) == ["trotter", "razorback missed? uncounted"]


def test_three_pigs_that_land_together_are_named_and_asked_about_with_no_guess():
    table = empty().throw([*TROTTER, RAZORBACK[0]])
    assert (said(table), table.status) == ([], Status.THREE_PIGS)
    assert said(table.pick_up()) == ["missed? uncounted"]


def test_after_the_camera_has_swung_other_pigs_get_a_question_and_the_same_do_not():
    def swung(pigs):
        table = scored().show(0.8, [], camera=CameraState.UNKNOWN).put(pigs)
        return table.show(0.1, camera=CameraState.NEW_VIEW).rest(in_background=True)

    assert said(swung(moved(TROTTER, 300, 0))) == ["trotter"]
    assert said(swung(pair(Pose.RAZORBACK, x=500, headings=(90, 0)))) == [
        "trotter",
        "razorback missed? uncounted",
    ]


def test_a_throw_counts_in_a_new_view_that_was_seen_empty():
    table = scored().pick_up().show(0.1, camera=CameraState.NEW_VIEW).show(0.3)
    assert said(table.throw(RAZORBACK)) == ["trotter", "razorback"]


def test_read_now_answers_an_open_question_and_otherwise_adds_a_throw():
    asked = empty().throw(TROTTER, placed_by_hand=True)
    assert read_now(asked.state, asked.rest_of(TROTTER))[1].revises
    lying = Table().throw(TROTTER, in_background=True)
    assert said(lying.take(read_now(lying.state, lying.rest_of(TROTTER))).rest()) == ["trotter"]
