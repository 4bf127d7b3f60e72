"""Render the benchmarks' games, each set into a folder of OUT.

Games that are there already are left alone, so a stopped run goes on where it was.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2

from scorer.capture.frames import SAMPLES_A_SECOND
from scorer.synth.games.card_troubles import CARD_TROUBLES
from scorer.synth.games.conditions import CONDITIONS
from scorer.synth.games.game import Plan, simulate
from scorer.synth.games.room import LOW_ELEVATION
from scorer.synth.games.seat_troubles import SEAT_TROUBLES
from scorer.synth.games.troubles import TROUBLES

LONG, SHORT = 20, 6  # throws


def plain(seed: int) -> list[Plan]:
    return [Plan(seed + 1000 + game, LONG) for game in range(50)]


def troubled(seed: int) -> list[Plan]:
    """Each trouble comes once in five games."""
    return [Plan(seed + game, 10, tuple(TROUBLES)[game % 5 :: 5]) for game in range(10)]


def conditions(seed: int) -> list[Plan]:
    return [Plan(seed + 3000 + game, SHORT, (kind,)) for game, kind in enumerate(CONDITIONS)]


def cards(seed: int) -> list[Plan]:
    return [Plan(seed + 4000 + game, SHORT, (kind,)) for game, kind in enumerate([*CARD_TROUBLES] * 2)]


def low(seed: int) -> list[Plan]:
    return [Plan(seed + 5000 + game, 10, elevation=LOW_ELEVATION) for game in range(10)]


def seated(seed: int) -> list[Plan]:
    counts = [2, 3, 4] * 7 + [5, 6] * 3
    return [
        Plan(seed + 2000 + game, LONG, tuple(SEAT_TROUBLES), bank_at=5, players=count)
        for game, count in enumerate(counts)
    ]


SETS: dict[str, Callable[[int], list[Plan]]] = {
    each.__name__: each for each in (plain, troubled, conditions, cards, low, seated)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", nargs="+", choices=list(SETS), default=list(SETS))
    parser.add_argument("--seed", type=int, default=10500, help="take another, such as 300, to tune on")
    parser.add_argument("--games", type=int, help="render only the first so many of each set")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for name in args.only:
        for plan in SETS[name](args.seed)[: args.games]:
            video = args.out / name / f"game-{plan.seed}.mp4"
            if not video.exists():
                # Only the frames that the pipeline takes, which renders three times as fast.
                simulate(video, replace(plan, frame_rate=SAMPLES_A_SECOND))
                print(video, *plan.troubles, flush=True)


if __name__ == "__main__":
    main()
