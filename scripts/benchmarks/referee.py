"""Replay saved observations through the referee alone. It runs no network, so it takes seconds.

python scripts/benchmarks/games.py games/* --save seen && python scripts/benchmarks/referee.py seen

The files are pickles of today's classes: open only your own, and save them again when tracking changes.
"""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from outcomes import THROWS, outcomes_of_throws

from scorer.recording.log import Log
from scorer.referee.calls import Call, Status
from scorer.referee.state_machine import RefereeState, step
from scorer.session.pipeline import Step
from scorer.session.replay import final_calls
from scorer.tracking.observation import Observation

NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


def save_observations(path: Path, log: Log, observations: Sequence[Observation]) -> None:
    small = [
        replace(each, rest=each.rest and replace(each.rest, picture=NO_PICTURE)) for each in observations
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".pickle").write_bytes(pickle.dumps((log, small)))


def steps_of(observations: Sequence[Observation]) -> Iterator[Step]:
    state = RefereeState()
    for observation in observations:
        state, made = step(state, observation)
        if made:
            call = Call(made.rest.time, made.throw, made.doubt, NO_PICTURE, (), made.thrown, made.revises)
            yield Step(observation.time, None, Status.PICK_UP, call)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    counts = Counter[str]()
    for path in sorted(parser.parse_args().folder.glob("*.pickle")):
        log, observations = pickle.loads(path.read_bytes())
        for at, outcome in outcomes_of_throws(log, list(final_calls(steps_of(observations)))):
            counts[outcome] += 1
            if outcome not in THROWS[:2]:
                print(f"{path.stem} {at:.1f} s: {outcome}")
    for name in THROWS:
        print(f"{counts[name]:5}  {name}")


if __name__ == "__main__":
    main()
