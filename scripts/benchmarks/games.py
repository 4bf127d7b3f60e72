"""Replay games, and print the tables of docs/performance.md: one row for each folder of videos and logs.

python scripts/assets/game_sets.py games && python scripts/benchmarks/games.py games/*
"""

import argparse
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from outcomes import PASSES, THROWS, outcomes_of_passes, outcomes_of_throws
from referee import save_observations

from scorer.capture.video import Video
from scorer.paths import SHIPPED_MODELS
from scorer.recording.log import log_beside, read_log
from scorer.session.pipeline import Step
from scorer.session.replay import final_calls, play_back
from scorer.tracking.observation import Observation
from scorer.vision import Vision


def print_table(title: str, columns: Sequence[str], rows: Mapping[str, Counter[str]]) -> None:
    print("\n|", " | ".join([title, *(name.capitalize() for name in columns)]), "|")
    print("|---" * (len(columns) + 1) + "|")
    for name, counts in rows.items():
        print("|", " | ".join([name, *(str(counts[column]) for column in columns)]), "|")


def noting(steps: Iterable[Step], observations: list[Observation] | None) -> Iterator[Step]:
    for step in steps:
        if step.observation and observations is not None:
            observations.append(step.observation)
        yield step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--models", type=Path, default=SHIPPED_MODELS)
    parser.add_argument("--save", type=Path, help="a folder for the observations, which referee.py replays")
    args = parser.parse_args()
    vision = Vision(args.models, threads=1)
    throws, passes = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
    costs = defaultdict[str, list[float]](list)
    for path in (path for folder in args.folders for path in sorted(folder.glob("*.mp4"))):
        log, video = read_log(log_beside(path)), Video(path)
        observations = list[Observation]() if args.save else None
        started = time.process_time()
        calls = list(final_calls(noting(play_back(video, vision, log), observations)))
        costs[path.stem].append((time.process_time() - started) / (video.seconds or 1))
        if observations:
            save_observations(args.save / f"{path.parent.name}-{path.stem}", log, observations)
        found = list(outcomes_of_throws(log, calls))
        throws[path.parent.name].update(outcome for _, outcome in found)
        if path.parent.name == "seated":
            found += (of_passes := list(outcomes_of_passes(log, calls)))
            passes[str(len(log.players))].update(outcome for _, outcome in of_passes)
        for at, outcome in found:
            if outcome not in (*THROWS[:2], *PASSES[:3]):
                print(f"{path} {at:.1f} s: {outcome}", file=sys.stderr, flush=True)
    print_table("Games", THROWS, throws)
    if passes:
        print_table("Players", PASSES, dict(sorted(passes.items())))
    if plain := costs.get("plain"):  # the same games in several rooms, each named after its room
        rooms = {room: each for room, each in costs.items() if len(each) == len(plain)}
        ratios = (
            f"{room} {statistics.fmean(each) / statistics.fmean(plain):.2f}" for room, each in rooms.items()
        )
        print("\nCPU time against the plain room:", ", ".join(ratios))


if __name__ == "__main__":
    main()
