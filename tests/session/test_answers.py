"""One answer mends everything that hung on the question."""

from dataclasses import replace

import pytest

from scorer.game.notation import parse_throw
from scorer.referee.calls import Doubt
from tests.session.evenings import FIVE, PIG_OUT, SIXTY, TWENTY

ANN, BO = 0, 180


def guess_an_oinker(evening, next_seat, doubt=Doubt.OINKER):
    """Ann has 60, and somebody throws 20 and banks before the question is answered."""
    evening.start()
    evening.throw(SIXTY, seat=ANN)
    evening.do("bank")
    evening.throw(PIG_OUT, seat=BO)
    evening.throw(doubt.value, doubt, seat=ANN)
    evening.throw(TWENTY, seat=next_seat)
    evening.do("bank")


@pytest.mark.parametrize("doubt", [Doubt.OINKER, Doubt.PIGGYBACK])
def test_where_the_seats_show_that_she_threw_on_the_answer_gives_her_the_points(evening, doubt):
    guess_an_oinker(evening, ANN, doubt)
    before = evening.match
    assert [player["pending_loss"] for player in before["players"]] == [60 * (doubt is Doubt.OINKER), 0]
    evening.do("correct", move=4, throw=FIVE)
    assert (evening.standing, evening.match["offers"]) == (([85, 0], "Bo", 0), [])
    evening.do("undo")
    assert (evening.match["players"], evening.match["questions"]) == (before["players"], before["questions"])


@pytest.mark.parametrize("seat", [None, BO, 90])
def test_otherwise_it_asks_until_somebody_answers(evening, seat):
    guess_an_oinker(evening, seat)
    evening.do("correct", move=4, throw=FIVE)
    evening.play(f"{PIG_OUT} {FIVE}")
    offer = evening.match["offer"]
    assert (offer["kind"], offer["player"], offer["preview"]["totals"]) == (
        "threw_on",
        "Ann",
        {"Ann": 85, "Bo": 0},
    )
    evening.scorekeeper.decline_offer(offer["id"])
    evening.restart(resume=True)
    assert (evening.match["offers"], evening.standing) == ([], ([65, 20], "Bo", 5))


def test_answering_one_question_keeps_the_offer_of_the_other(evening):
    evening.start()
    for throw, doubt in [("oinker", Doubt.OINKER), (TWENTY, None), (FIVE, Doubt.POSE)]:
        evening.throw(throw, doubt)
    evening.do("correct", move=1, throw=FIVE)
    evening.do("correct", move=3, throw=FIVE)
    assert [(offer["move"], offer["player"]) for offer in evening.match["offers"]] == [(2, "Ann")]


def test_suspected_passes_outlast_a_restart_and_one_command_takes_them(evening):
    evening.start(pass_to_bank=False)
    for throw, seat in [(TWENTY, ANN), (FIVE, BO), (FIVE, BO), (FIVE, ANN), (FIVE, BO)]:
        evening.throw(throw, seat=seat)
    evening.restart(crash=True, resume=True)
    assert [each["points"] for each in evening.state["passing"]["questions"]] == [20, 10, 5]
    evening.do("bank_passes")
    assert (evening.standing, evening.state["passing"]["question"]) == (([25, 10], "Bo", 5), None)


def test_the_seats_outlast_a_restart_but_bank_nothing_unasked_until_the_thrower_is_seen_again(evening):
    evening.start(pass_to_bank=True)
    evening.throw(TWENTY, seat=ANN)
    evening.restart(crash=True, resume=True)
    evening.throw(FIVE, seat=BO)
    assert (evening.standing, evening.state["passing"]["question"]["points"]) == (([0, 0], "Ann", 25), 20)
    evening.do("bank_passes")
    evening.throw(FIVE, seat=ANN)
    assert evening.standing == ([20, 5], "Ann", 5)


def test_after_a_restart_one_answer_still_gives_her_the_points(evening):
    guess_an_oinker(evening, ANN)
    evening.restart(crash=True, resume=True)
    evening.do("correct", move=4, throw=FIVE)
    assert (evening.standing, evening.match["offers"]) == (([85, 0], "Bo", 0), [])


def test_throws_read_again_are_mended_in_one_step_unless_a_player_has_corrected_them(evening):
    evening.start()
    calls = [evening.throw(FIVE), evening.throw(FIVE, Doubt.POSE), evening.throw(FIVE)]
    evening.do("correct", move=3, throw="snouter+side_dot")
    evening.scorekeeper.hear_reread(
        tuple(replace(call, throw=parse_throw(TWENTY), doubt=None) for call in calls),
        evening.scorekeeper.activity,
    )
    evening.scorekeeper.wait()
    sheet = [(entry["points"], entry["corrected"], entry["question"]) for entry in evening.match["entries"]]
    assert sheet == [(20, False, None), (20, False, None), (10, True, None)]
    evening.do("undo")
    assert evening.match["turn_points"] == 20
