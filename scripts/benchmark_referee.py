"""Feed the referee physics throws as noisy observations, with no pictures, and count its faults.

python scripts/benchmark_referee.py [--throws 5000] [--seed 3]

Tracking is imitated here, so this measures only the state machine.
"""

import argparse
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from scipy.spatial.transform import Rotation

from scorer.game import Relation
from scorer.pixels import Box, RelativeBox
from scorer.referee.state_machine import Decision, Referee
from scorer.synth.physics.throws import sample_at, tosses
from scorer.synth.physics.world import Motion
from scorer.tracking.observation import Observation, TrackedPig
from scorer.vision import Pig, Reading

LENGTH = 0.04  # of a pig, in the picture's longer side
STEP = 0.1  # seconds
JITTER = 0.05  # of a box, in pig lengths
STIR = math.radians(6)  # a turn that changes a pig's looks
DROPOUT, GHOST, FALSE_STIR = 0.03, 0.01, 0.01  # chances in each frame
UNSEEN_SPEED = 8.0  # pig lengths a second, at which a pig is a blur
HAND_OVER, BUMP, UNSEEN_HAND = 0.15, 0.05, 0.1  # chances in each throw
NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


class NoisyTable:
    def __init__(self, seed: int) -> None:
        self.rng, self.referee, self.time = np.random.default_rng(seed), Referee(), 0.0
        self.shift = np.zeros(2)
        self.places = np.zeros((0, 2))
        self.since = [0.0, 0.0]
        self.motion: Motion | None = None

    def box(self, place: Sequence[float], jitter: float = 0) -> RelativeBox:
        x, y = (np.array(place) + self.shift + self.rng.normal(0, jitter, 2)) * LENGTH
        return RelativeBox(x, y, x + LENGTH, y + LENGTH)

    def show(
        self, visible: Sequence[bool], hand: bool = False, camera_moving: bool = False
    ) -> Decision | None:
        self.time += STEP
        rng, motion, really = self.rng, self.motion, [self.box(place.tolist()) for place in self.places]
        seen = [k for k in range(len(really)) if visible[k] and rng.random() > DROPOUT]
        for k in (0, 1):
            if not visible[k] or rng.random() < FALSE_STIR:
                self.since[k] = self.time
        tracked = [TrackedPig(self.box(self.places[k], JITTER), self.since[k]) for k in seen]
        pigs = tuple(Pig(Box(*tracked[n].box), {motion.poses[k]: 1.0}) for n, k in enumerate(seen) if motion)
        reading = Reading(pigs, {motion.relation: 1.0} if motion and len(pigs) == 2 else {})
        if rng.random() < GHOST:
            tracked.append(TrackedPig(self.box(rng.uniform(0, 15, 2).tolist()), self.time))
        hand_seen = hand and rng.random() > UNSEEN_HAND

        def contrast(box: RelativeBox) -> float:
            covered = max((box.shared_area(pig) / box.area for pig in really), default=0)
            return max(covered, float(hand)) + abs(rng.normal(0, 0.1))

        return self.referee.observe(
            Observation(
                self.time,
                NO_PICTURE,
                tuple(tracked),
                lambda: reading,
                contrast,
                lambda _: hand_seen,
                camera_moving=camera_moving,
            )
        )

    def hold(
        self, least: float, most: float, visible: bool = True, hand: bool = False
    ) -> Iterator[Decision | None]:
        for _ in range(round(self.rng.uniform(least, most) / STEP)):
            yield self.show([visible] * 2, hand)

    def turn(self, motion: Motion) -> Iterator[Decision | None]:
        """One throw, from the hand to the empty table."""
        self.motion, anchors = motion, motion.rotations[0].copy()
        for time in np.arange(self.rng.uniform(0, STEP), motion.rest_time + STEP, STEP):
            now, before = sample_at(motion, time), sample_at(motion, time - STEP)
            self.places = motion.positions[now, :, :2]
            speeds = np.linalg.norm(motion.positions[now] - motion.positions[before], axis=1) / STEP
            turns = Rotation.from_matrix(motion.rotations[now] @ anchors.transpose(0, 2, 1)).magnitude()
            for k in np.flatnonzero(turns > STIR):
                anchors[k], self.since[k] = motion.rotations[now, k], self.time + STEP
            yield self.show(((speeds < UNSEEN_SPEED) & (now > before)).tolist())
        yield from self.hold(0.6, 2)
        if self.rng.random() < HAND_OVER:
            yield from self.hold(0.3, 2, visible=False, hand=True)
            yield from self.hold(0.3, 1.5)
        if self.rng.random() < BUMP:
            self.shift += self.rng.normal(0, 1, 2)
            yield from (self.show([False] * 2, camera_moving=True) for _ in range(3))
            yield from self.hold(0.3, 1.5)
        yield from self.hold(0.2, 0.6, visible=False, hand=True)
        self.places = np.zeros((0, 2))
        yield from self.hold(0.2, 2, visible=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=3)
    args = parser.parse_args()
    table = NoisyTable(args.seed)
    table.show([False] * 2)
    ends, apart, decisions = [], [], list[Decision]()
    for motion in islice(tosses(args.seed), args.throws):
        decisions += filter(None, table.turn(motion))
        ends.append(table.time)
        apart.append(motion.relation is Relation.APART)
    # A question about snatched pigs may come late: it belongs to the turn that its frame shows.
    turns = [(bisect_left(ends, decision.observation.time), decision) for decision in decisions]
    thrown = Counter(turn for turn, decision in turns if decision.thrown and not decision.revises)
    asked = {turn for turn, decision in turns if decision.doubt}
    counts = {
        "throws": len(ends),
        "counted twice or invented": thrown.total() - len(thrown),
        "missed": len(ends) - len(thrown),
        "asked about, though apart": sum(apart[turn] for turn in asked),
    }
    for name, count in counts.items():
        print(f"{count:5}  {name}")


if __name__ == "__main__":
    main()
