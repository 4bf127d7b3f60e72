import random

import numpy as np
import pytest

from scorer.game import Match, Rules
from scorer.game.odds import RISK, Duel
from scorer.session.views.hints import shipped_duel
from scripts.assets.solve_duel import random_throw

ONE, FIVE, TWENTY, SIXTY = "side_dot+side_dot", "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT = "side_dot+side_blank"


def hint(moves, players="AB", **rules):
    return shipped_duel().hint(Match.start(players, Rules(**rules)).play(moves))


def test_the_risk_is_close_to_what_kern_counted():
    assert pytest.approx((1279 + 23) / 6000, abs=0.005) == RISK


def test_the_shipped_table_is_where_the_solver_stops():
    assert np.abs(Duel.solve(shipped_duel().table).table - shipped_duel().table).max() < 1e-5


@pytest.mark.parametrize(
    ("moves", "bank"),
    [
        ("", False),
        (FIVE, False),
        (SIXTY, True),
        (f"{SIXTY} {SIXTY} bank {SIXTY} {TWENTY} {TWENTY}", False),  # 100 against 120 would lose
        (f"{SIXTY} {SIXTY} bank {SIXTY} {SIXTY} {ONE}", True),
    ],
)
@pytest.mark.parametrize("oinker", ["total", "turn"])
def test_advice_in_clear_cases(moves, bank, oinker):
    advice = hint(moves, oinker=oinker)
    assert advice.bank is bank
    assert (advice.win_chance is None) == (oinker == "turn")


def test_a_sure_win_is_sure():
    assert hint(f"{PIG_OUT} {SIXTY} {SIXTY}").win_chance == 1


def test_the_rule_of_thumb_banks_once_a_throw_risks_more_than_it_gains():
    # A throw gains 4.704 points on average and loses the stake 21.4% of the time: even at 21.98.
    assert not hint(f"{TWENTY} {ONE}", "ABC").bank
    assert hint(f"{TWENTY} {ONE} {ONE}", "ABC").bank


@pytest.mark.slow
@pytest.mark.parametrize("moves", [f"{SIXTY} {TWENTY} bank {SIXTY} bank", f"{SIXTY} {SIXTY} bank " * 2])
def test_the_chance_shown_is_how_often_the_engine_lets_that_player_win(moves):
    start, rng, games, wins = Match.start("AB").play(moves), random.Random(7), 1000, 0
    for _ in range(games):
        match = start
        while match.player:
            match = match.bank() if shipped_duel().hint(match).bank else match.throw(random_throw(rng))
        wins += match.winner == "A"
    assert wins / games == pytest.approx(shipped_duel().hint(start).win_chance, abs=0.045)  # three sigma
