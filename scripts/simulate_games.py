"""Render the benchmark's games: OUT/tune/ to tune on, and OUT/report/ to report from.

Games that are there already are left alone, so a stopped run goes on where it was.
"""

import argparse
from pathlib import Path

import cv2

from scorer.synth.games.game import Plan, simulate
from scorer.synth.games.troubles import TROUBLES

THROWS = 20
# The first seed, the number of games, and how often each trouble happens among them.
SETS = {"tune": (300, 10, 2), "report": (400, 10, 2)}


def plans(name: str) -> list[Plan]:
    first_seed, games, repeats = SETS[name]
    troubles = list(TROUBLES) * repeats
    return [Plan(first_seed + game, THROWS, tuple(troubles[game::games])) for game in range(games)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", choices=list(SETS), help="render just this set")
    parser.add_argument("--at-most", type=int, help="stop after so many new games")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    names = [args.only] if args.only else list(SETS)
    games = [(args.out / name / f"game-{plan.seed}.mp4", plan) for name in names for plan in plans(name)]
    for video, plan in [game for game in games if not game[0].exists()][: args.at_most]:
        simulate(video, plan)
        print(video, *plan.troubles, flush=True)


if __name__ == "__main__":
    main()
