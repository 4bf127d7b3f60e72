"""How far a tuning has come, and how long the rest will take."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

REPORT_SECONDS = 0.5
FIRST_ESTIMATE_AT = 0.01  # share of the work


STAGES = {
    "measuring": "Measuring the models in use",
    "detector": "Learning to find your pigs",
    "reader": "Learning to read your pigs",
    "comparing": "Comparing before and after",
    "gentler": "Trying a gentler change",
}


@dataclass(frozen=True)
class Report:
    stage: str
    stage_code: str  # a key of STAGES
    done: float  # 0 to 1
    seconds_left: int | None


class Progress:
    """Work is counted in any one unit. The time for a unit is measured as it goes."""

    def __init__(self, listener: Callable[[Report], None], seconds: float) -> None:
        self.planned = 0.0
        self.spent = 0.0
        self.training_left = 0.0  # the part of the remaining work that the deadline can cut
        self._listener = listener
        self._stage = "measuring"
        self._started = self._reported = time.monotonic()
        self._deadline = self._started + seconds

    @property
    def seconds_allowed(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def seconds_a_unit(self) -> float:
        return (time.monotonic() - self._started) / self.spent

    def begin(self, stage: str) -> None:
        self._stage = stage
        self._report()

    def spend(self, work: float) -> None:
        self.spent += work
        if time.monotonic() - self._reported > REPORT_SECONDS:
            self._report()

    def skip_training(self, work: float) -> None:
        self.planned -= work
        self.training_left -= work

    def _seconds_left(self) -> float:
        """Measuring and comparing take their time, however late it is."""
        everything = max(self.planned - self.spent, 0) * self.seconds_a_unit
        fixed = everything - self.training_left * self.seconds_a_unit
        return max(fixed, min(everything, self.seconds_allowed), 1)

    def _report(self) -> None:
        self._reported = time.monotonic()
        done, left = min(self.spent / self.planned, 1), None
        if done >= FIRST_ESTIMATE_AT:
            left = ceil(self._seconds_left())
        self._listener(Report(STAGES[self._stage], self._stage, round(done, 3), left))
