"""The referee's calls against the truth in a log."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from scorer.game import Relation, Throw
from scorer.game.notation import describe_throw
from scorer.recording.log import LoggedThrow

# A call belongs to a logged throw that is at most so many seconds after it, or before it.
EARLY, LATE = 1.5, 3.0


class Fault(StrEnum):
    MISSED = "missed"
    EXTRA = "extra"  # counted twice, or invented
    MISREAD = "misread"


@dataclass(frozen=True)
class Heard:
    """A call without its picture, of which a long video has too many to keep."""

    time: float
    throw: Throw | None
    sure: bool
    thrown: bool


@dataclass(frozen=True)
class Pairing:
    truth: LoggedThrow | None
    call: Heard | None

    @property
    def time(self) -> float:
        return next(side.time for side in (self.call, self.truth) if side)

    @property
    def fault(self) -> Fault | None:
        counted = self.call.throw if self.call and self.call.thrown else None
        expected = self.truth.throw if self.truth else None
        if expected is None or counted is None:
            return Fault.MISSED if expected else Fault.EXTRA if counted else None
        same_poses = sorted(expected.poses or ()) == sorted(counted.poses or ())
        same = expected.relation is counted.relation and (
            same_poses or counted.relation is not Relation.APART
        )
        return None if same else Fault.MISREAD

    def to_dict(self) -> dict[str, Any]:
        return {
            "event": "difference",
            "time": self.time,
            "kind": self.fault,
            "expected": self.truth and describe_throw(self.truth.throw),
            "read": self.call and {**describe_throw(self.call.throw), "sure": self.call.sure},
        }


def pair_up(truths: Sequence[LoggedThrow], calls: Sequence[Heard]) -> list[Pairing]:
    """Every throw and every call, in order of time, together where they are the same throw."""
    free = set(range(len(calls)))
    chosen: dict[int, int] = {}
    offers = [
        (not call.thrown, abs(call.time - truth.time), at, number)
        for at, truth in enumerate(truths)
        for number, call in enumerate(calls)
        if not truth.typed and -EARLY <= call.time - truth.time <= LATE
    ]
    for *_, at, number in sorted(offers):
        if at not in chosen and number in free:
            chosen[at] = number
            free.remove(number)
    # A throw that was entered by hand has no time of its own, only a place between its neighbours.
    for at in (at for at, truth in enumerate(truths) if truth.typed):
        after = max((number for place, number in chosen.items() if place < at), default=-1)
        before = min((number for place, number in chosen.items() if place > at), default=len(calls))
        if between := [number for number in free if after < number < before]:
            chosen[at] = min(between, key=lambda number: (not calls[number].thrown, number))
            free.remove(chosen[at])
    pairs = [Pairing(truth, calls[chosen[at]] if at in chosen else None) for at, truth in enumerate(truths)]
    return sorted([*pairs, *(Pairing(None, calls[number]) for number in free)], key=lambda pair: pair.time)
