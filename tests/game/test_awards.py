import random

import pytest

from scorer.game import Match, Rules
from scorer.game.awards import awards, best_throw
from scorer.game.frequencies import ROLL_FREQUENCY, wilson_interval
from scorer.game.stakes import goal

FIVE, TWENTY, SIXTY, PIG_OUT = "trotter+side_dot", "trotter+trotter", "jowler+jowler", "side_dot+side_blank"


def test_each_player_gets_a_record_of_their_own():
    match = Match.start("ABCD", Rules(target=60)).play(
        f"{FIVE} {SIXTY} bank {FIVE} {FIVE} {FIVE} bank {TWENTY} oinker {PIG_OUT}"
    )
    assert [award[:3] for award in awards(match)] == [
        ("A", "rarest_roll", 26918),
        ("B", "bravest_turn", 3),
        ("C", "biggest_loss", 20),
        ("D", "good_sport", 0),
    ]
    assert best_throw(match).id == 2


def test_an_oinker_says_what_it_cost():
    entry = Match.start("A").play(f"{TWENTY} bank {FIVE} oinker").entries[-1]
    assert (entry.lost_turn, entry.lost_total) == (5, 20)


def test_what_a_player_needs_waits_until_half_way():
    match = Match.start("AB").play(f"{TWENTY} {TWENTY} {FIVE}")
    assert (goal(match), goal(match.play(FIVE))) == (None, ("reach", 50))


@pytest.mark.parametrize(("second", "last_round"), [(FIVE, False), (TWENTY, True)])
def test_the_last_round_is_off_when_the_only_player_at_the_target_leaves(second, last_round):
    match = Match.start("ABC", Rules(target=20)).play(f"{TWENTY} bank {second} bank").leave("A")
    assert (match.last_round, match.play(PIG_OUT).finished) == (last_round, last_round)
    assert match.join("A").last_round


def test_the_intervals_hold_the_true_share_95_times_in_100():
    rng, chance = random.Random(1), ROLL_FREQUENCY["pig_out"]
    intervals = [wilson_interval(sum(rng.random() < chance for _ in range(60)), 60) for _ in range(2000)]
    assert sum(low <= chance <= high for low, high in intervals) / 2000 == pytest.approx(0.95, abs=0.02)
    assert sum(ROLL_FREQUENCY.values()) == pytest.approx(1)
