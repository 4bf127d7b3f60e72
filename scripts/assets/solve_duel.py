"""Solve the two-player game, and play the shipped solution against "bank at 23" through the real engine."""

import argparse
import math
import random
from collections.abc import Callable

import numpy as np

from scorer.game import Match, Pose, Relation, Throw
from scorer.game.odds import Duel
from scorer.game.poses import POSE_FREQUENCY, TOUCH_FREQUENCY
from scorer.session.views.hints import DUEL_TABLE, shipped_duel

STAKE = 23
Strategy = Callable[[Match], bool]  # True: bank


def follows_the_hint(match: Match) -> bool:
    hint = shipped_duel().hint(match)
    return hint is not None and hint.bank


def banks_at_23(match: Match) -> bool:
    """Or on reaching the target."""
    total = match.totals[match.player or ""] + match.turn_points
    return match.turn_points >= STAKE or total >= match.rules.target


def banks_at_23_but_chases(match: Match) -> bool:
    """The same, but on the last turn of the game it throws until it leads."""
    if match.last_round and match.player == match.contenders[-1]:
        first, last = match.totals.values()
        return last + match.turn_points > first
    return banks_at_23(match)


def random_throw(rng: random.Random) -> Throw:
    first, second = rng.choices(list(Pose), [POSE_FREQUENCY[pose] for pose in Pose], k=2)
    return Throw((first, second), Relation.TOUCHING if rng.random() < TOUCH_FREQUENCY else Relation.APART)


def winner(players: dict[str, Strategy], rng: random.Random) -> str | None:
    match = Match.start(players)
    while match.player:
        banks = match.can_bank and players[match.player](match)
        match = match.bank() if banks else match.throw(random_throw(rng))
    return match.winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="solve afresh and replace the shipped table")
    parser.add_argument("--games", type=int, default=10_000, help="against each rival, seats alternating")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.write:
        np.save(DUEL_TABLE, Duel.solve().table.astype(np.float32))
    print(f"With best play on both sides the first seat wins {shipped_duel().table[0, 0, 0]:.1%}")
    rng = random.Random(args.seed)
    for rival in (banks_at_23, banks_at_23_but_chases) if args.games else ():
        seats: list[tuple[str, Strategy]] = [("hint", follows_the_hint), ("rival", rival)]
        wins = sum(winner(dict(seats[:: 1 if game % 2 else -1]), rng) == "hint" for game in range(args.games))
        share = wins / args.games
        margin = 1.96 * math.sqrt(share * (1 - share) / args.games)
        print(f"Against {rival.__name__} the hint wins {share:.1%} ± {margin:.1%} of {args.games:,} games")


if __name__ == "__main__":
    main()
