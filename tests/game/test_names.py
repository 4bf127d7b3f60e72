import pytest

from scorer.errors import InputError
from scorer.game import Match, Rules
from scorer.game.names import seat_names


@pytest.mark.parametrize(
    "mark",
    ["\u200b", "\u200d", "\u2060", "\u202e", "\ufeff", "\u00ad", "\ufe0f", "\u3164", "\U000e0002"],
    ids=ascii,
)
def test_names_that_differ_only_in_invisible_characters_are_one_name(mark):
    with pytest.raises(InputError, match="duplicate"):
        Match.start(["Ann", f"A{mark}nn"])
    with pytest.raises(InputError, match="duplicate"):
        Match.start(["Ann"]).join(f"ann{mark}")
    with pytest.raises(InputError, match="empty"):
        Match.start([mark])


def test_direction_marks_go_and_what_shapes_emoji_stays():
    family = "\U0001f469\u200d\U0001f467"
    assert seat_names(["\u202eAnn\u200f", " Mary\u00a0 Jo ", family]) == ("Ann", "Mary Jo", family)


def test_a_saved_match_keeps_two_players_whom_only_an_invisible_character_tells_apart():
    saved = Match.rebuild(["Ann", "Ann\u200b"], Rules(), ()).play("side_dot+side_blank trotter+trotter bank")
    assert Match.start(saved.players, saved.rules, saved.events).totals == {"Ann": 0, "Ann\u200b": 20}
    assert saved.renamed("Ann\u200b", "Bo").totals == {"Ann": 0, "Bo": 20}
