"""What the referee alone decides in each case of docs/tracking.md, and when."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from scorer.game import Pose
from scorer.referee.calls import Status
from scorer.referee.states import TRANSITIONS, State
from scorer.vision import Reading
from tests.referee.table import Table, box_at, pointing


def pair(first=Pose.TROTTER, second=Pose.SIDE_DOT, x=0.2, y=0.2, apart=0.1):
    return [(box_at(x, y), first), (box_at(x + apart, y), second)]


TROTTER = pair()
RAZORBACK = pair(Pose.RAZORBACK, x=0.5, y=0.4, apart=0.2)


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


def test_the_diagram_in_the_docs_shows_exactly_the_transitions():
    page = (Path(__file__).parents[2] / "docs" / "tracking.md").read_text(encoding="utf-8")
    (diagram,) = re.findall(r"```mermaid\n(.*?)```", page, re.DOTALL)
    arrows = re.findall(r"(\w+) --> (\w+): (.+)", diagram)
    drawn = {(start, event): end for start, end, events in arrows for event in events.split(", ")}
    assert drawn == TRANSITIONS


def test_a_throw_goes_through_the_states_and_is_scored_after_half_a_second():
    table = scored().pick_up()
    assert table.states == [State.AWAITING_THROW, State.LANDING, State.AWAITING_PICK_UP, State.AWAITING_THROW]
    assert said(table) == ["trotter"]
    assert table.decisions[0].observation.time == pytest.approx(0.2 + 0.5)


def test_the_status_follows_the_throw_and_cannot_be_set():
    table = empty()
    assert table.referee.status is Status.THROW
    assert table.show(0.1, pig_sized_motion=True).referee.status is Status.ROLLING
    assert table.throw(TROTTER, rest=0.2).referee.status is Status.ROLLING
    assert table.show(0.5).referee.status is Status.PICK_UP
    with pytest.raises(AttributeError):
        table.referee.status = Status.THROW


def test_pigs_at_rest_are_read_once():
    table, readings = empty().put(TROTTER), 0
    for _ in range(20):
        readings += len(table.show(0.1).referee.examined)
    assert readings == 1


def test_pigs_that_rocked_for_long_must_rest_for_longer():
    table = empty()
    for _ in range(5):
        table.throw(TROTTER, rest=0.4)
    assert said(table.show(0.2)) == []
    assert said(table.show(0.1)) == ["trotter"]


def test_pigs_that_lie_there_at_the_start_are_no_throw():
    table = Table().throw(TROTTER, rest=2)
    assert (said(table), table.referee.status) == ([], Status.PICK_UP)
    assert said(table.pick_up().throw(RAZORBACK)) == ["razorback"]


def test_pigs_that_are_noticed_in_the_background_are_no_throw():
    assert said(empty().put(TROTTER).show(0.1, in_background=True).show(2)) == []


def test_blurred_pigs_are_read_once_sharp_or_after_two_seconds():
    assert said(empty().put(TROTTER).show(1.5, blurred=True)) == []
    assert said(empty().put(TROTTER).show(1.5, blurred=True).show(0.1)) == ["trotter"]
    assert said(empty().put(TROTTER).show(2.1, blurred=True)) == ["trotter"]


def test_the_same_roll_in_the_same_places_counts_after_a_pick_up():
    assert said(scored().pick_up(then=0.1).throw(TROTTER)) == ["trotter", "trotter"]


@pytest.mark.parametrize(("bare_seconds", "throws"), [(0.2, 1), (0.4, 2)])
def test_with_no_hand_seen_the_same_roll_counts_only_if_the_table_was_bare_for_a_while(bare_seconds, throws):
    assert len(scored().put([]).show(bare_seconds).throw(TROTTER).throws) == throws


def test_something_plain_before_the_lens_is_no_bare_table():
    assert said(scored().put([]).show(2, light=(-1, -1, -1)).throw(TROTTER)) == ["trotter"]


def test_a_hand_that_passes_over_and_a_bump_after_it_are_no_throw():
    table = scored().show(0.5, seen=[], hand=True).throw(TROTTER, rest=0.2)
    table.put(pair(x=0.26, y=0.17)).show(0.3, seen=[], camera_moving=True)
    assert said(table.throw(table.pigs)) == ["trotter"]


def test_a_pig_that_topples_clear_of_its_place_is_no_new_throw():
    jolted = pair(Pose.SIDE_BLANK, y=0.245)
    assert said(scored().throw(jolted)) == ["trotter", "pig_out toppled? revised"]


def test_the_table_that_a_moving_camera_shows_is_no_proof_of_a_pick_up():
    table = scored().put([]).show(2, camera_moving=True)
    assert said(table.throw(TROTTER)) == ["trotter"]


def test_pigs_that_a_moving_camera_shows_elsewhere_were_not_snatched():
    table = scored().put([]).show(0.2).put(RAZORBACK).show(0.3, camera_moving=True)
    assert table.referee.finish() is None


@pytest.mark.parametrize(("y", "throws"), [(0.245, 1), (0.5, 2)])
def test_the_same_roll_with_the_hand_still_in_view_counts_only_well_away_from_the_last(y, throws):
    table = scored().show(0.3, seen=[], hand=True).put(pair(y=y)).show(0.8, hand=True)
    assert len(table.throws) == throws


TURNED = [(box_at(0.6, 0.4), Pose.TROTTER), (box_at(0.6, 0.5), Pose.SIDE_DOT)]


@pytest.mark.parametrize(
    ("pigs", "more"), [(TURNED, ["trotter missed? uncounted"]), (pair(x=0.5, y=0.4), [])], ids=["new", "bump"]
)
def test_the_same_roll_elsewhere_with_no_hand_seen_is_a_question_unless_a_bump_explains_it(pigs, more):
    headings = [90, 90] if pigs is TURNED else []
    assert said(scored().put([]).show(0.5).put(pigs, headings).show(0.8)) == ["trotter", *more]


@pytest.mark.parametrize("headings", [(0, 70), (110, 110), (180, -60)])
def test_the_same_roll_with_no_hand_seen_counts_if_the_pigs_point_in_other_directions(headings):
    table = scored().put([]).show(0.5).put(pair(x=0.5, y=0.4), headings).show(0.8)
    assert said(table) == ["trotter", "trotter"]


def test_no_shift_or_roll_of_an_unnoticed_camera_counts_a_throw_twice():
    rng = np.random.default_rng(0)
    for _ in range(100):
        headings, roll = rng.uniform(0, 360, 2), rng.uniform(0, 360)
        x, y = rng.uniform(0.5, 0.8, 2)
        right, down, _ = pointing(roll) @ (0.1, 0, 0)
        moved = [(box_at(x, y), Pose.TROTTER), (box_at(x + right, y + down), Pose.SIDE_DOT)]
        seen, order = headings + roll + rng.uniform(-20, 20, 2), rng.choice([1, -1])
        table = empty().put(TROTTER, headings).show(0.8).put([]).show(0.5)
        assert len(table.put(moved[::order], seen[::order]).show(0.8).throws) == 1


def test_a_bump_does_not_explain_a_table_that_was_bare_for_over_a_second():
    table = scored().put([]).show(1.4).throw(pair(x=0.5, y=0.4))
    assert said(table) == ["trotter", "trotter missed? uncounted"]


def test_the_same_roll_counts_if_its_pigs_stopped_one_after_the_other():
    table = scored().put([]).show(0.5).put(TURNED).show(0.3)
    seen = table.observation()
    pigs = replace(seen.pigs[0], still_since=seen.time), seen.pigs[1]
    decision = table.referee.observe(replace(seen, time=seen.time + 0.8, pigs=pigs))
    assert (decision.thrown, decision.doubt) == (True, None)


def test_a_lone_pig_that_is_picked_up_before_the_question_is_due_is_still_asked_about():
    assert said(empty().throw(TROTTER[:1], rest=0.7).pick_up()) == ["one_pig? uncounted"]


def test_a_topple_revises_the_throw_unless_it_scores_the_same_or_a_hand_did_it():
    assert said(scored().throw(pair(Pose.SIDE_BLANK))) == ["trotter", "pig_out toppled? revised"]
    assert said(scored().throw(pair(Pose.RAZORBACK))) == ["trotter"]
    assert said(scored().put(pair(Pose.SIDE_BLANK)).show(1, placed_by_hand=True)) == ["trotter"]


def test_pigs_that_are_set_down_get_a_question_and_do_not_count():
    assert said(empty().put(TROTTER).show(1, placed_by_hand=True)) == ["trotter set_down? uncounted"]


def test_thrown_pigs_that_a_hand_hides_for_a_moment_count():
    table = empty().throw(TROTTER, rest=0.2).show(0.4, seen=[], hand=True)
    assert said(table.put(TROTTER).show(1, placed_by_hand=True)) == ["trotter"]


def test_pigs_that_seem_to_lie_on_a_hand_are_asked_about_after_five_seconds():
    table = empty().put(TROTTER).show(4.8, in_hand=True)
    assert said(table) == []
    assert said(table.show(0.4, in_hand=True)) == ["trotter set_down? uncounted"]


@pytest.mark.parametrize(("rest", "question"), [(0.1, "trotter missed? uncounted"), (0.3, "trotter missed?")])
def test_snatched_pigs_are_asked_about_and_count_if_they_had_stopped(rest, question):
    assert said(empty().throw(TROTTER, rest).pick_up().throw(RAZORBACK)) == [question, "razorback"]


def test_a_snatched_pair_that_the_reader_does_not_trust_is_asked_about_but_does_not_count():
    table = empty().throw(TROTTER, rest=0.3)
    seen = replace(table.observation(), time=table.time + 0.1)
    prints = replace(seen.read(), pigs=tuple(replace(pig, trust=0.01) for pig in seen.read().pigs))
    table.referee.observe(replace(seen, read=lambda: prints))
    assert said(table.pick_up()) == ["trotter missed? uncounted"]


@pytest.mark.parametrize(
    ("rest", "hand", "questions"), [(0.6, True, ["missed? uncounted"]), (0.2, True, []), (0.6, False, [])]
)
def test_what_the_reader_rejects_is_asked_about_only_if_it_lay_still_and_was_picked_up(rest, hand, questions):
    table = empty().put(TROTTER)
    table.time += rest
    table.referee.observe(replace(table.observation(), read=Reading))
    assert said(table.show(0.3, seen=[], hand=hand).put([]).show(2)) == questions


def test_a_throw_that_the_end_of_the_frames_cuts_short_is_asked_about_once():
    referee = empty().throw(TROTTER, rest=0.3).referee
    assert referee.finish().doubt == "missed"
    assert referee.finish() is None


@pytest.mark.parametrize(
    ("second", "revisions"), [(Pose.SIDE_DOT, []), (Pose.SNOUTER, ["mixed one_pig? revised"])]
)
def test_two_pigs_read_from_one_track_are_revised_only_if_two_tracks_read_otherwise(second, revisions):
    table = empty().put(pair(apart=0.01))
    both = table.observation().read
    table.time += 2
    table.decisions.append(table.referee.observe(replace(table.observation(table.pigs[:1]), read=both)))
    assert said(table.throw(pair(second=second, apart=0.01))) == ["trotter", *revisions]


def test_one_pig_is_asked_about_and_the_other_turning_up_revises_that():
    table = empty().put(TROTTER).show(1.4, seen=TROTTER[:1])
    assert (said(table), table.referee.status) == ([], Status.ONE_PIG)
    assert said(table.show(0.2, seen=TROTTER[:1]).show(0.2)) == [
        "one_pig? uncounted",
        "trotter one_pig? revised",
    ]


def test_a_pig_that_is_left_behind_is_not_asked_about():
    assert said(scored().show(0.3, seen=[], hand=True).throw(TROTTER[:1], rest=3)) == ["trotter"]


def test_three_pigs_are_named_and_not_scored():
    table = empty().throw([*TROTTER, RAZORBACK[0]], rest=2)
    assert (said(table), table.referee.status) == ([], Status.THREE_PIGS)


def test_a_blurred_third_does_not_keep_two_sharp_pigs_from_being_read():
    table = empty().throw([*TROTTER, RAZORBACK[0]], rest=0.1)
    seen = table.observation()
    table.referee.observe(replace(seen, time=1, pigs=(*seen.pigs[:2], replace(seen.pigs[2], blurred=True))))
    assert len(table.referee.examined) == 1


@pytest.mark.parametrize(("seconds", "calls"), [(0.1, ["trotter missed?"]), (1, ["missed? uncounted"])])
def test_pigs_that_are_taken_from_beside_a_third_are_asked_about_with_no_guess_if_it_was_a_pig(
    seconds, calls
):
    table = empty().throw(TROTTER, rest=0.3).show(seconds, seen=[*TROTTER, RAZORBACK[0]])
    assert said(table.pick_up()) == calls


def test_after_the_camera_has_swung_other_pigs_get_a_question_and_the_same_do_not():
    def swung(pigs):
        return scored().show(1.5, seen=[], view_lost=True).put(pigs).show(0.1, new_view=True).show(1)

    assert said(swung(pair(x=0.5, apart=0.3))) == ["trotter"]
    assert said(swung(RAZORBACK)) == ["trotter", "razorback missed? uncounted"]
    assert State.VIEW_CHANGED in swung(RAZORBACK).states


def test_a_throw_counts_in_a_new_view_that_was_seen_empty():
    assert said(scored().pick_up().show(0.1, new_view=True).show(0.3).throw(RAZORBACK)) == [
        "trotter",
        "razorback",
    ]


def test_nothing_is_judged_while_the_view_is_lost():
    assert said(empty().put(TROTTER).show(1.4, view_lost=True)) == []


def test_what_the_reader_rejects_is_not_judged():
    table = empty().throw(TROTTER, rest=0.4)
    table.time += 0.1
    one_pig = table.observation(seen=TROTTER[:1]).read()
    assert table.referee.observe(replace(table.observation(), read=lambda: one_pig)) is None


def test_read_now_answers_an_open_question_and_otherwise_adds_a_throw():
    asked = empty().put(TROTTER).show(1, placed_by_hand=True)
    assert asked.referee.read_now(asked.observation()).revises
    lying = Table().throw(TROTTER)
    assert not lying.referee.read_now(lying.observation()).revises
    assert said(lying.show(2)) == []
