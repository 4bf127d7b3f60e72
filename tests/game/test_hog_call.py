import pytest

from scorer.game import Match, Rules
from scorer.game.notation import parse_throw

FIVE, TWENTY, PIG_OUT = "trotter+side_dot", "trotter+trotter", "side_dot+side_blank"
BOTH_AT_20 = f"{TWENTY} bank {TWENTY} bank"


@pytest.mark.parametrize(
    ("moves", "totals", "stake"),
    [
        (f"call:Bo:trotter {FIVE}", [10, 30], 5),
        (f"call:Bo:jowler {FIVE}", [30, 10], 5),
        ("call:bo:TROTTER+snouter snouter+trotter", [0, 50], 15),  # no total falls below 0
        ("call:Bo:trotter+snouter razorback+snouter", [50, 0], 15),  # a mixed roll is its two poses
        (f"call:Bo:sider {PIG_OUT} {FIVE}", [20, 20], 5),
        ("call:Bo:sider oinker", [0, 20], 0),
        (f"{FIVE} call:Bo:sider bank {FIVE}", [25, 20], 5),
        (f"call:Bo:trotter {FIVE} {FIVE}", [10, 30], 10),  # it holds for one throw
        (f"call:Bo:trotter {FIVE} undo undo {FIVE}", [20, 20], 5),
    ],
)
def test_a_call_moves_twice_the_points(pigscore, moves, totals, stake):
    end = pigscore("score", "--players", "Ann,Bo", "--hog-call", "--json", BOTH_AT_20, moves).lines[-1]
    assert (list(end["totals"].values()), end["turn_points"]) == (totals, stake)


@pytest.mark.parametrize(
    ("flags", "moves", "cause"),
    [
        ([], "call:Bo:sider", "--hog-call"),
        (["--hog-call"], "call:Ann:sider", "is to throw"),
        (["--hog-call"], "call:Di:sider", "not in the game"),
        (["--hog-call"], "call:Cy:sider", "needs a total of 20"),
        (["--hog-call"], "call:Bo:pig_out", "cannot be called"),
        (["--hog-call"], "call:Bo:mixed", "two poses"),
        (["--hog-call"], "call:Bo:sider call:Bo:jowler", "already"),
    ],
)
def test_a_call_that_is_not_allowed_is_refused(pigscore, flags, moves, cause):
    assert pigscore("score", "--players", "Ann,Bo,Cy", *flags, BOTH_AT_20, PIG_OUT, moves).refused(cause)


def test_a_correction_settles_the_call_anew():
    match = Match.start(["Ann", "Bo"], Rules(hog_call=True)).play(f"{BOTH_AT_20} call:Bo:sider {FIVE}")
    assert match.correct(6, parse_throw("side_dot+side_dot")).totals == {"Ann": 18, "Bo": 22}
    assert match.correct(6, None).open_call.caller == "Bo"


def test_a_total_that_reaches_the_target_by_a_call_counts_as_banked():
    rules = Rules(target=30, ending="first", hog_call=True)
    match = Match.start(["Ann", "Mary Lou"], rules).play(f"{BOTH_AT_20} call:Mary Lou:trotter {FIVE}")
    assert match.winner == "Mary Lou"
