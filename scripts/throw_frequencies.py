"""How often the simulated pigs land in each pose, against real ones."""

import argparse
from collections import Counter
from itertools import islice

import numpy as np

from scorer.game import Relation
from scorer.game.poses import POSE_FREQUENCY, TOUCH_FREQUENCY
from scorer.synth.physics.throws import tosses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    ends = [(one.poses, one.relation, one.rest_time) for one in islice(tosses(args.seed), args.throws)]
    counts = Counter(pose for poses, relation, _ in ends if relation is Relation.APART for pose in poses)
    rows = [(str(pose), counts[pose], counts.total(), real) for pose, real in POSE_FREQUENCY.items()]
    rows.append(("touching", len(ends) - counts.total() // 2, len(ends), TOUCH_FREQUENCY))
    for name, count, total, real in rows:
        print(f"{name:11} {count:5} of {total}  {count / total:6.1%}  real {real:.1%}")
    early, median, late = np.percentile([time for *_, time in ends], [5, 50, 95])
    print(f"at rest after {median:.2f} s (5% {early:.2f}, 95% {late:.2f})")


if __name__ == "__main__":
    main()
