import pytest

from scorer.errors import InputError
from scorer.game import IllegalMoveError, Match, Rules

FIVE, TWENTY, SIXTY = "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT = "side_dot+side_blank"


def play(moves="", players="AB", **rules):
    return Match.start(players, Rules(**rules)).play(moves)


def test_points_count_once_banked():
    match = play(f"{SIXTY} {SIXTY}")
    assert (match.totals, match.turn_points, match.player) == ({"A": 0, "B": 0}, 120, "A")
    assert not match.last_round


def test_a_pig_out_loses_the_turn_only():
    match = play(f"{TWENTY} bank {PIG_OUT} {SIXTY} {PIG_OUT}")
    assert (match.totals, match.turn_points, match.player) == ({"A": 20, "B": 0}, 0, "B")


@pytest.mark.parametrize(
    ("move", "rules", "total", "out"),
    [
        ("oinker", {}, 0, []),
        ("oinker", {"oinker": "turn"}, 20, []),
        ("piggyback", {}, 20, ["A"]),
        ("piggyback", {"piggyback": "round"}, 20, []),
        ("piggyback", {"piggyback": "oinker"}, 0, []),
        ("piggyback", {"piggyback": "oinker", "oinker": "turn"}, 20, []),
    ],
)
def test_pigs_that_touch(move, rules, total, out):
    match = play(f"{TWENTY} bank {PIG_OUT} {PIG_OUT} {FIVE} {move}", "ABC", **rules)
    assert (match.totals["A"], match.out, match.player, match.turn_points) == (total, out, "B", 0)


def test_the_round_is_played_out():
    match = play(f"{PIG_OUT} {TWENTY} bank", "ABC", target=20)
    assert (match.player, match.winner, match.last_round) == ("C", None, True)
    assert match.play(PIG_OUT).winner == "B"
    assert match.play(f"{SIXTY} bank").winner == "C"


def test_the_first_to_bank_the_target_can_win_at_once():
    match = play(f"{TWENTY} bank", target=20, ending="first")
    assert (match.winner, match.player, match.finished) == ("A", None, True)


def test_only_those_tied_play_on():
    match = play(f"{TWENTY} bank {FIVE} bank {TWENTY} bank", "ABC", target=20)
    assert (match.contenders, match.player, match.tie_break) == (["A", "C"], "A", True)
    match = match.play(f"{FIVE} bank {FIVE} bank")
    assert (match.totals, match.player) == ({"A": 25, "B": 5, "C": 25}, "A")
    assert match.play(f"oinker {PIG_OUT}").winner == "C"
    assert match.play("piggyback").winner == "C"
    assert match.play("oinker oinker").contenders == ["A", "C"]
    assert match.join("D").contenders == ["A", "C"]


def test_who_is_out_is_skipped_and_cannot_win():
    match = play(f"{SIXTY} bank {FIVE} bank {PIG_OUT} piggyback {PIG_OUT} {PIG_OUT}", "ABC")
    assert match.player == "B"
    assert match.play("piggyback").winner == "C"


def test_playing_alone():
    assert play(f"{SIXTY} bank {SIXTY} bank", "A").winner == "A"
    out = play("piggyback", "A")
    assert (out.finished, out.winner) == (True, None)


def test_joining_and_leaving():
    match = play(f"{TWENTY} bank {FIVE}").join(" Cy ")
    assert (match.totals, match.player, match.turn_points) == ({"A": 20, "B": 0, "Cy": 0}, "B", 5)
    match = match.leave("b")
    assert (match.out, match.player, match.turn_points) == (["B"], "Cy", 0)
    assert match.leave("A").winner == "Cy"
    with pytest.raises(InputError, match="duplicate"):
        match.join("cy")
    with pytest.raises(IllegalMoveError, match="not in the game"):
        match.leave("B")


def test_a_finished_game_takes_no_throws_until_it_is_reopened():
    match = play("piggyback")
    with pytest.raises(IllegalMoveError, match="over"):
        match.play(FIVE)
    assert match.play(f"undo {FIVE}").turn_points == 5


@pytest.mark.parametrize("moves", ["bank", f"{FIVE} bank bank", "undo", "redo", f"{FIVE} undo {FIVE} redo"])
def test_illegal_moves(moves):
    with pytest.raises(IllegalMoveError):
        play(moves)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "1 to 12"),
        (list("ABCDEFGHIJKLM"), "1 to 12"),
        (["Ann", " ann "], "duplicate"),
        (["Zo\u00eb", "Zoe\u0308"], "duplicate"),
        (["A", " "], "empty"),
        (["x" * 41], "40 characters"),
        (["A\nB"], "cannot be shown"),
        (["\ud800"], "cannot be shown"),
    ],
)
def test_bad_names(names, cause):
    with pytest.raises(InputError, match=cause):
        Match.start(names)


@pytest.mark.parametrize("fields", [{"target": 0}, {"target": "9"}, {"ending": "never"}, {"colour": "pink"}])
def test_bad_rules(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        Rules.from_dict(fields)
