"""How often each pose and roll came up, with 95% intervals, beside what Kern's counts give."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from statistics import NormalDist
from typing import NamedTuple

from scorer.game.events import Kind
from scorer.game.poses import POSE_FREQUENCY, TOUCH_FREQUENCY, Pose, Relation
from scorer.game.rolls import Roll, Throw
from scorer.game.tally import Entry

_Z = NormalDist().inv_cdf(0.975)

# The pigs are taken to fall independently.
THROW_FREQUENCY = {
    Throw((first, second)): POSE_FREQUENCY[first] * POSE_FREQUENCY[second] * (1 - TOUCH_FREQUENCY)
    for first, second in product(Pose, repeat=2)
}
# Kern counts every touch alike, so a Piggyback has no figure of its own.
ROLL_FREQUENCY = {
    roll: sum(chance for throw, chance in THROW_FREQUENCY.items() if throw.roll is roll) for roll in Roll
} | {Roll.OINKER: TOUCH_FREQUENCY}


class Share(NamedTuple):
    """One line of the table. All but `occurrences` are fractions."""

    id: str
    occurrences: int
    share: float | None  # None while nothing has been thrown
    low: float
    high: float
    kern: float


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Return the 95% interval of a proportion. Wilson's holds for rare rolls too, even at a count of 0."""
    if not total:
        return 0.0, 1.0
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return middle - half if count else 0.0, middle + half if count < total else 1.0


def _share(name: str, count: int, total: int, kern: float) -> Share:
    return Share(name, count, count / total if total else None, *wilson_interval(count, total), kern)


@dataclass(frozen=True)
class Frequencies:
    poses: Counter[Pose]  # as in Kern's counts, only of pigs that lie apart
    rolls: Counter[Roll]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Frequencies":
        """Count the throws that stand."""
        throws = Counter(
            each.throw for each in entries if each.kind is Kind.THROW and each.throw and each.stands
        )
        counted = cls(Counter(), Counter())
        for throw, count in throws.items():
            counted.rolls[throw.roll] += count
            for pose in throw.poses if throw.poses and throw.relation is Relation.APART else ():
                counted.poses[pose] += count
        return counted

    def pose_shares(self) -> list[Share]:
        return [_share(pose, self.poses[pose], self.poses.total(), POSE_FREQUENCY[pose]) for pose in Pose]

    def roll_shares(self) -> list[Share]:
        return [_share(roll, self.rolls[roll], self.rolls.total(), ROLL_FREQUENCY[roll]) for roll in Roll]
