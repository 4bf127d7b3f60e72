import pytest


def test_the_last_line_is_the_standing(pigscore):
    moves = ["trotter+trotter", "bank", "snouter+side_dot", "oinker", "undo"]
    result = pigscore("score", "--players", "Ann, Bo", "--json", *moves)
    assert [line["event"] for line in result.lines] == ["throw", "bank", "throw", "end"]
    assert result.lines[0]["roll"] == "double_trotter"
    assert result.lines[-1] == {
        "event": "end",
        "totals": {"Ann": 20, "Bo": 0},
        "turn_points": 10,
        "player": "Bo",
        "out": [],
        "winner": None,
    }


def test_house_rules_and_plain_text(pigscore):
    result = pigscore(
        "score", "--players", "A,B", "--target", 20, "--ending", "first", "Trotter+Trotter BANK"
    )
    assert (result.status, result.out.splitlines()[-1]) == (0, "A 20, B 0. A wins.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--players A,B trotter+trotter dance", "move 2: unknown move 'dance'"),
        ("--players A,B bank", "A cannot bank before throwing"),
        ("--players A,B piggyback oinker", "the game is over"),
        ("--players Ann,ann", "duplicate player"),
        ("--players A,,B", "empty"),
        ("--players A --target 0", "target"),
        ("--players A --oinker never", "--oinker"),
        ("bank", "--players"),
    ],
)
def test_bad_input(pigscore, words, cause):
    result = pigscore("score", "--json", *words.split())
    assert result.refused(cause)
    assert not result.out
