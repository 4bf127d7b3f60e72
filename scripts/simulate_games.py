"""Render the benchmarks' games, each set into a folder of OUT.

Games that are there already are left alone, so a stopped run goes on where it was.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import cv2

from scorer.capture.frames import SAMPLES_A_SECOND
from scorer.synth.games.game import Plan, simulate
from scorer.synth.games.seat_troubles import SEAT_TROUBLES
from scorer.synth.games.troubles import TROUBLES

THROWS = 20


def troubled(seed: int) -> list[Plan]:
    """Ten games, with each trouble twice among them."""
    troubles = list(TROUBLES) * 2
    return [Plan(seed + game, THROWS, tuple(troubles[game::10])) for game in range(10)]


# The other sets have only the frames that the pipeline takes, which renders three times as fast.
def plain(seed: int) -> list[Plan]:
    return [Plan(seed + 1000 + game, THROWS, frame_rate=SAMPLES_A_SECOND) for game in range(50)]


def seated(seed: int) -> list[Plan]:
    """Seven games each of two, three and four players, and three each of five and six."""
    return [
        Plan(
            seed + 2000 + game,
            THROWS,
            tuple(SEAT_TROUBLES),
            bank_at=5,
            players=count,
            frame_rate=SAMPLES_A_SECOND,
        )
        for game, count in enumerate([2, 3, 4] * 7 + [5, 6] * 3)
    ]


SETS: dict[str, Callable[[int], list[Plan]]] = {"troubled": troubled, "plain": plain, "seated": seated}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", nargs="+", choices=list(SETS), default=list(SETS))
    parser.add_argument("--seed", type=int, default=500, help="take another, such as 300, to tune on")
    parser.add_argument("--at-most", type=int, help="stop after so many new games")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    games = [
        (args.out / name / f"game-{plan.seed}.mp4", plan)
        for name in args.only
        for plan in SETS[name](args.seed)
    ]
    for video, plan in [game for game in games if not game[0].exists()][: args.at_most]:
        simulate(video, plan)
        print(video, *plan.troubles, flush=True)


if __name__ == "__main__":
    main()
