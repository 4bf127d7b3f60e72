"""Replay simulated games and count the referee's faults against their logs.

python scripts/simulate_games.py games && python scripts/benchmark_games.py games/troubled
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from scorer.capture.video import Video
from scorer.evaluation.expectation import Fault, Heard, Pairing, pair_up
from scorer.game import Relation
from scorer.paths import SHIPPED_MODELS
from scorer.recording.log import Trouble, log_beside, read_log
from scorer.session.replay import final_calls, play_back
from scorer.vision import Vision

TROUBLE_SECONDS = 4.0  # a throw this near to a trouble is troubled


def outcomes_of(pair: Pairing, troubles: Sequence[str]) -> Iterator[str]:
    truth, call = pair.truth, pair.call
    if truth and truth.throw:
        yield "throws"
        if not troubles and truth.throw.relation is Relation.APART:
            yield "untroubled and apart"
            if call and not call.sure:
                yield "untroubled and apart, but asked about"
    if pair.fault is Fault.EXTRA:
        yield "counted twice or invented"
    elif pair.fault is Fault.MISSED:
        yield "missed, with a question" if call else "missed in silence"
    elif pair.fault is Fault.MISREAD and call:
        yield "sure but wrong" if call.sure else "wrong guess in a question"
    elif not truth:
        yield "questions where nothing was thrown"
    elif call and not call.sure:
        yield "right guess in a question"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a folder of videos with their logs")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--models", type=Path, default=SHIPPED_MODELS)
    args = parser.parse_args()
    vision = Vision(args.models, args.threads)
    counts: Counter[str] = Counter()
    delays = []
    for path in sorted(args.games.glob("*.mp4")):
        log = read_log(log_beside(path))
        calls = final_calls(play_back(Video(path), vision, log))
        heard = [Heard(call.time, call.throw, call.sure, call.thrown) for call in calls]
        troubles = [line for line in log.lines if isinstance(line, Trouble)]
        for pair in pair_up(log.throws, heard):
            near = [line.kind for line in troubles if abs(line.time - pair.time) < TROUBLE_SECONDS]
            found = list(outcomes_of(pair, near))
            counts.update(found)
            if pair.truth and pair.call:
                delays.append(pair.call.time - pair.truth.time)
            if pair.fault or (pair.call and not pair.call.sure):
                print(f"{path.name} {pair.time:.1f} s: {found[-1]} {near}", flush=True)
    for name, count in counts.most_common():
        print(f"{count:5}  {name}")
    median, late = np.percentile(delays, [50, 95])
    print(f"From rest to the call, in the video's time: median {median:.2f} s, 95% within {late:.2f} s")


if __name__ == "__main__":
    main()
