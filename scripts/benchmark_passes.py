"""Replay simulated games with seats, and count the passes that are seen and the banks that are false.

python scripts/simulate_games.py games --only seated && python scripts/benchmark_passes.py games/seated

The banks of the log are hidden from the referee. Each mistake is mended before the next throw, as a family
would mend it, so that it counts once.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from scorer.capture.video import Video
from scorer.evaluation.expectation import Heard, pair_up
from scorer.paths import SHIPPED_MODELS
from scorer.recording.log import Log, LoggedThrow, log_beside, read_log
from scorer.referee.calls import Call
from scorer.session.passing import Passing
from scorer.session.replay import final_calls, play_back
from scorer.vision import Vision


def outcomes_of(log: Log, calls: Sequence[Call]) -> Iterator[tuple[float, str]]:
    pairs = pair_up(log.throws, [Heard(call.time, call.throw, call.sure, call.thrown) for call in calls])
    at_time = {call.time: call for call in calls}
    call_on = {pair.truth.time: at_time[pair.call.time] for pair in pairs if pair.truth and pair.call}
    match, passing, banked = log.start.match(), Passing(on=True), False
    for move in log.moves:
        if not isinstance(move, LoggedThrow):
            banked = True
            continue
        thrown, call = match.throw(move.throw), call_on.get(move.time)
        kept, passed = passing.hear(match, thrown, call) if call else (thrown, None)
        passing.decline()
        yield move.time, "throws"
        if banked:
            yield move.time, "passes"
            yield move.time, "banked" if kept is not thrown else "asked" if passed else "missed"
        elif passed:
            yield move.time, "false questions" if kept is thrown else "false banks"
        last = next((entry.id for entry in reversed(match.entries) if entry.throw), 0)
        match, banked = thrown.bank_after(last) if banked else thrown, False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=Path, help="a folder of videos with their logs")
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()
    vision = Vision(SHIPPED_MODELS, args.threads)
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for path in sorted(args.games.glob("*.mp4")):
        log = read_log(log_beside(path))
        for time, outcome in outcomes_of(log, list(final_calls(play_back(Video(path), vision, log)))):
            counts[len(log.players)][outcome] += 1
            if outcome not in ("throws", "passes", "banked"):
                print(f"{path.name} {time:.1f} s: {outcome}", flush=True)
    for players, count in sorted(counts.items()):
        print(f"{players} players:", ", ".join(f"{number} {name}" for name, number in count.most_common()))


if __name__ == "__main__":
    main()
