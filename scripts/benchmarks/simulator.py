"""Print the tables of docs/simulation.md: how simulated pigs land, and what rendering costs."""

import argparse
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from scorer.game import Relation
from scorer.game.poses import POSE_FREQUENCY, TOUCH_FREQUENCY
from scorer.synth.games.film import frame_count
from scorer.synth.games.game import Plan, play_through, simulate
from scorer.synth.generator import SceneGenerator
from scorer.synth.physics.throws import tosses
from scorer.synth.scenes import Kind, SceneSpec

WARM_UP, PICTURES = 40, 100
SPECS = {
    "mix, 320 × 320": SceneSpec(size=(320, 320)),
    "mix, 640 × 480": SceneSpec(),
    "throws, 1280 × 720": SceneSpec(Kind.THROWS),
}


def show_frequencies(throws: int, seed: int) -> None:
    ends = [(one.poses, one.relation, one.rest_time) for one in islice(tosses(seed), throws)]
    counts = Counter(pose for poses, relation, _ in ends if relation is Relation.APART for pose in poses)
    rows = [(str(pose), counts[pose], counts.total(), real) for pose, real in POSE_FREQUENCY.items()]
    rows.append(("touching", len(ends) - counts.total() // 2, len(ends), TOUCH_FREQUENCY))
    for name, count, total, real in rows:
        print(f"{name:11} {count:5} of {total}  {count / total:6.1%}  real {real:.1%}")
    early, median, late = np.percentile([seconds for *_, seconds in ends], [5, 50, 95])
    print(f"at rest after {median:.2f} s (5% {early:.2f}, 95% {late:.2f})")


def show_costs() -> None:
    cv2.setNumThreads(1)
    for name, spec in SPECS.items():
        generator = SceneGenerator(spec)
        for index in range(WARM_UP):
            generator.picture(index)
        start = time.process_time()
        for index in range(WARM_UP, WARM_UP + PICTURES):
            generator.picture(index)
        print(f"{name}: {1000 * (time.process_time() - start) / PICTURES:.0f} ms a picture")
    plan = Plan(throws=3)
    frames = frame_count(play_through(plan).script)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        simulate(Path(folder) / "game.mp4", plan)
        print(f"game, 1280 × 720: {1000 * (time.process_time() - start) / frames:.0f} ms a frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    show_frequencies(args.throws, args.seed)
    show_costs()


if __name__ == "__main__":
    main()
