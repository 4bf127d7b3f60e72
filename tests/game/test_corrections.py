"""A move's id is its number among the events, so the first move typed here is 1."""

import pytest

from scorer.game import IllegalMoveError, Match, Rules
from scorer.game.notation import parse_throw

FIVE, TWENTY, SIXTY = "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT = "side_dot+side_blank"


def play(moves="", players="AB", **rules):
    return Match.start(players, Rules(**rules)).play(moves)


def standing(match):
    return list(match.totals.values()), match.player, match.turn_points


def void(match):
    return [entry.id for entry in match.entries if entry.void]


@pytest.mark.parametrize("wrong", [PIG_OUT, "oinker", "piggyback"])
def test_the_turn_goes_on_if_nobody_has_thrown_since(wrong):
    match = play(f"{SIXTY} bank {PIG_OUT} {TWENTY} {wrong}").correct(5, parse_throw(FIVE))
    assert standing(match) == ([60, 0], "A", 25)


@pytest.mark.parametrize("wrong", [PIG_OUT, "oinker"])
def test_its_points_are_banked_if_the_next_player_has_thrown(wrong):
    match = play(f"{SIXTY} bank {PIG_OUT} {TWENTY} {wrong} {FIVE} {FIVE}").correct(5, parse_throw(FIVE))
    assert standing(match) == ([85, 0], "B", 10)
    assert (match.entry(-6).kind, match.entry(-6).player, match.entry(-6).points) == ("bank", "A", 25)


@pytest.mark.parametrize(("players", "after"), [("AB", ([0, 0], "B", 5)), ("A", ([0], "A", 5))])
def test_throws_after_a_corrected_pig_out_are_void(players, after):
    match = play(f"{FIVE} {FIVE} {TWENTY} bank {FIVE}", players).correct(2, parse_throw(PIG_OUT))
    assert (standing(match), void(match)) == (after, [3, 4])


def test_turns_missed_through_a_wrong_piggyback_are_not_made_up():
    match = play(f"piggyback {FIVE} bank {FIVE} bank {FIVE} bank", "ABC").correct(1, parse_throw(TWENTY))
    assert (standing(match), match.round) == (([20, 10, 5], "C", 0), 2)
    assert match.play(PIG_OUT).player == "A"


def test_a_late_piggyback_voids_that_players_later_turns():
    match = play(f"{FIVE} bank {PIG_OUT} {PIG_OUT} {TWENTY} bank {FIVE}", "ABC")
    match = match.correct(1, parse_throw("piggyback"))
    assert (standing(match), void(match)) == (([0, 0, 0], "B", 5), [2, 5, 6])


def test_a_correction_can_end_a_game_earlier_or_reopen_it():
    match = play(f"{FIVE} bank {PIG_OUT} {FIVE} bank", target=20).correct(1, parse_throw(TWENTY))
    assert (match.winner, void(match)) == ("A", [4, 5])
    assert standing(match.correct(1, parse_throw(FIVE))) == ([10, 0], "B", 0)


def test_a_throw_that_did_not_count():
    assert standing(play(f"{FIVE} {TWENTY} {FIVE}").correct(2, None)) == ([0, 0], "A", 10)
    assert standing(play(f"{FIVE} bank").correct(1, None)) == ([0, 0], "A", 0)
    assert standing(play(f"{PIG_OUT} {FIVE}").correct(1, None)) == ([0, 0], "B", 5)


def test_had_banked_here_gives_the_later_throws_to_the_next_player():
    match = play(f"{TWENTY} {FIVE} {FIVE}", "ABC").bank_after(1)
    assert standing(match) == ([20, 0, 0], "B", 10)
    assert standing(match.play(f"{FIVE} bank")) == ([20, 15, 0], "C", 0)
    assert standing(match.undo()) == ([0, 0, 0], "A", 30)


def test_had_banked_here_moves_later_turns_on_by_a_seat():
    match = play(f"{TWENTY} {FIVE} {PIG_OUT} {SIXTY} bank {FIVE}", "ABC").bank_after(1)
    assert standing(match) == ([20, 0, 60], "A", 5)


def test_had_banked_here_twice_in_one_turn():
    match = play(f"{TWENTY} {FIVE} {SIXTY}", "ABC")
    expected = ([20, 5, 0], "C", 60)
    assert standing(match.bank_after(1).bank_after(2)) == expected
    assert standing(match.bank_after(2).bank_after(1)) == expected


def test_had_banked_here_at_the_end_of_a_turn():
    assert standing(play(TWENTY).bank_after(1)) == ([20, 0], "B", 0)
    for moves in (f"{TWENTY} bank", PIG_OUT):
        with pytest.raises(IllegalMoveError):
            play(moves).bank_after(1)


def test_inserting_a_throw():
    match = play(f"{FIVE} bank {FIVE}")
    assert standing(match.insert(parse_throw(TWENTY), before=2)) == ([25, 0], "B", 5)
    assert standing(match.insert(parse_throw(TWENTY), before=3)) == ([5, 0], "B", 25)


def test_after_a_missed_pig_out_the_throws_were_the_next_players():
    inserted = play(f"{FIVE} {TWENTY}").insert(parse_throw(PIG_OUT), before=2)
    asked = play(FIVE).throw(None, question="missed").play(TWENTY).correct(2, parse_throw(PIG_OUT))
    assert standing(inserted) == standing(asked) == ([0, 0], "B", 20)


def test_an_inserted_throw_that_ends_the_game_leaves_the_later_throws_their_thrower():
    match = play(FIVE).insert(parse_throw("piggyback"), before=1)
    assert (match.winner, void(match), match.entry(1).player) == ("B", [1], "A")


def test_a_question_that_did_not_count_may_become_the_turns_first_throw():
    match = play(PIG_OUT).throw(parse_throw(TWENTY), question="set_down", counted=False)
    assert not match.can_bank
    assert standing(match.play(FIVE).correct(2, parse_throw(TWENTY))) == ([0, 0], "B", 25)


def test_no_winner_while_a_question_is_open():
    match = play(target=20).throw(parse_throw(TWENTY), question="pose").play(f"bank {PIG_OUT}")
    assert (match.winner, match.finished, match.player) == (None, False, None)
    assert match.correct(1, parse_throw(TWENTY)).winner == "A"


def test_a_doubtful_piggyback_does_not_stop_the_game():
    match = play().throw(parse_throw("piggyback"), question="piggyback").play(f"{TWENTY} bank {FIVE}")
    assert (standing(match), match.out) == (([0, 20], "A", 5), [])
    apart = match.correct(1, parse_throw(FIVE))
    ((_, offer),) = apart.raised_offers
    assert standing(apart.reassign(offer.move, offer.player)) == ([25, 0], "B", 5)
    assert standing(match.correct(1, parse_throw("oinker"))) == ([0, 20], "A", 5)
    assert match.correct(1, parse_throw("piggyback")).winner == "B"


@pytest.mark.parametrize("move", [0, 2, 9])
def test_only_throws_can_be_corrected(move):
    with pytest.raises(IllegalMoveError):
        play(f"{FIVE} bank").correct(move, None)
