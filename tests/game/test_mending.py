"""Saying who really threw, and taking moves out."""

import random

import pytest

from scorer.game import IllegalMoveError, Match, Rules, event_from_dict, event_to_dict
from scorer.game.notation import parse_throw

FIVE, TEN, TWENTY = "trotter+side_dot", "snouter+side_dot", "trotter+trotter"
SIDER, PIG_OUT = "side_dot+side_dot", "side_dot+side_blank"


def played(moves="", players="ABC"):
    return Match.start(players, Rules(target=10_000)).play(moves)


def standing(match):
    return match.totals, match.player, match.turn_points


def take_offer(match):
    _, offer = match.raised_offers[-1]
    return match.reassign(offer.move, offer.player)


def test_a_forgotten_bank_is_added_across_a_leave_or_a_join():
    assert standing(played(TWENTY).leave("C").play(FIVE).bank_after(1)) == ({"A": 20, "B": 0, "C": 0}, "B", 5)
    assert standing(played(TWENTY, "AB").join("C").play(FIVE).bank_after(1))[1:] == ("B", 5)


def test_throws_after_an_unseen_pig_out_are_offered_to_the_next_player():
    match = played(f"{SIDER} {TWENTY} bank {FIVE}").correct(1, parse_throw(PIG_OUT))
    assert match.raised_offers[-1][1] == ("next_player", 2, "B")
    assert standing(take_offer(match)) == ({"A": 0, "B": 20, "C": 0}, "C", 5)


@pytest.mark.parametrize(("truth", "stake"), [(parse_throw(SIDER), 36), (None, 35)])
def test_throws_after_a_pig_out_that_was_none_are_offered_to_its_thrower(truth, stake):
    match = played(f"{TEN} {PIG_OUT} {TWENTY} {FIVE}").correct(2, truth)
    assert match.raised_offers[-1][1] == ("threw_on", 3, "A")
    mended = take_offer(match)
    assert standing(mended) == ({"A": 0, "B": 0, "C": 0}, "A", stake)
    assert len({entry.turn for entry in mended.entries}) == 1
    assert standing(mended.undo()) == standing(match)


def test_a_bank_a_join_and_a_leave_are_removed_in_one_step_of_undo():
    match = played(f"{TWENTY} bank {FIVE} {TEN}")
    assert standing(match.remove(2)) == ({"A": 0, "B": 0, "C": 0}, "A", 35)
    assert standing(match.remove(2).undo()) == standing(match)
    assert match.join("D").remove(5).totals == match.totals
    assert match.leave("C").remove(5).out == []
    with pytest.raises(IllegalMoveError, match="didn't count"):
        match.remove(1)


def test_someone_who_comes_back_has_their_seat_and_total():
    match = played(f"{FIVE} bank {TWENTY} bank").leave("B").play(f"{PIG_OUT} {FIVE}").join(" b ")
    assert standing(match.bank()) == ({"A": 10, "B": 20, "C": 0}, "B", 0)
    assert standing(played(FIVE, "AB").leave("B").join("B")) == ({"A": 0, "B": 0}, "A", 5)


def true_game(rng):
    moves = []
    for _ in range(rng.randint(3, 9)):
        moves += rng.choices([FIVE, TEN, TWENTY, SIDER], k=rng.randint(0, 3))
        moves.append(
            "bank" if moves and moves[-1] not in ("bank", PIG_OUT) and rng.random() < 0.6 else PIG_OUT
        )
    return [*moves, FIVE]


def scores(move):
    return move not in ("bank", PIG_OUT)


def offered(match):
    return match.reassign(match.offers[0].move, match.offers[0].player) if match.offers else match


# Each takes the true moves and a place, and returns the record and its mend if it fits there.
def forgotten_bank(moves, at):
    return moves[at] == "bank" and (moves[:at] + moves[at + 1 :], lambda match: match.bank_after(at))


def mistaken_bank(moves, at):
    fits = at and scores(moves[at - 1]) and moves[at] != "bank"
    return fits and ([*moves[:at], "bank", *moves[at:]], lambda match: match.remove(at + 1))


def misread(moves, at):
    fits = moves[at] != "bank" and moves[at + 1] != "bank"
    record = [*moves[:at], SIDER if moves[at] == PIG_OUT else PIG_OUT, *moves[at + 1 :]]
    return fits and (record, lambda match: offered(match.correct(at + 1, parse_throw(moves[at]))))


def thrown_again(moves, at):
    record = [*moves[:at], PIG_OUT, *moves[at:]]
    return moves[at] != "bank" and (record, lambda match: offered(match.correct(at + 1, None)))


def unseen_throw(moves, at):
    fits = moves[at] != "bank" and (moves[at + 1] != "bank" or (at and scores(moves[at - 1])))
    record = moves[:at] + moves[at + 1 :]
    return fits and (record, lambda match: match.insert(parse_throw(moves[at]), before=at + 1))


@pytest.mark.slow
@pytest.mark.parametrize("mistake", [forgotten_bank, mistaken_bank, misread, thrown_again, unseen_throw])
def test_any_one_mistake_is_mended_in_two_commands(mistake):
    tried = 0
    for seed in range(40):
        rng = random.Random(seed)
        moves, players = true_game(rng), "ABCD"[: rng.randint(2, 4)]
        for at in range(len(moves) - 1):
            if spoilt := mistake(moves, at):
                record = played(" ".join(spoilt[0]), players)
                mended = spoilt[1](record)
                assert standing(mended) == standing(played(" ".join(moves), players)), (seed, at)
                assert len(mended.events) - len(record.events) <= 2
                stored = map(event_from_dict, map(event_to_dict, mended.events))
                assert Match.start(players, mended.rules, stored).entries == mended.entries
                tried += 1
    assert tried > 50


@pytest.mark.parametrize("seat_change", [lambda match: match.leave("D"), lambda match: match.join("E")])
def test_a_mistaken_leave_or_join_is_removed_to_the_true_totals(seat_change):
    for seed in range(40):
        rng = random.Random(seed)
        moves = true_game(rng)
        at = rng.randrange(len(moves))
        before = played(" ".join(moves[:at]), "ABCD")
        if before.player != "D":
            record = seat_change(before).play(" ".join(moves[at:]))
            assert standing(record.remove(at + 1)) == standing(played(" ".join(moves), "ABCD")), seed
