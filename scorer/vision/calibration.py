"""The few fitted numbers that turn evidence into odds. `pigscore train` fits them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scorer.vision.geometry import Array

Weights = Mapping[str, float]  # by the name of a clue; see clues.py


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    log_odds: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return log_odds


def weighed(weights: Weights, clues: Mapping[str, float]) -> float:
    return sum(weight * clues[name] for name, weight in weights.items())


def support(tilts: Array, spread: float, strength: float) -> Array:
    """The log likelihood of two normals being so many degrees apart, with a long tail for misread pigs."""
    return -strength * np.log1p((tilts / spread) ** 2)


@dataclass(frozen=True)
class Calibration:
    """The defaults take the networks much at their word."""

    head: float = 1.0  # the weight of the pose head's log odds
    table: tuple[float, float] = 15.0, 4.0  # see `support`: of a pig's normal against the table's
    pair: tuple[float, float] = 25.0, 2.0  # and against the other pig's, where the table's is not known
    trust: Weights = field(default_factory=lambda: {"always": 2.0, "pigness": 1.0})
    touching: Weights = field(
        default_factory=lambda: {"always": 2.5, "head_touching": 1.0, "table_gap": -3.0}
    )
    stacked: Weights = field(default_factory=lambda: {"always": 2.5, "head_stacked": 1.0, "table_gap": -3.0})

    def on_table(self, head: Array, tilts: Array) -> Array:
        """Log odds of each pose, before any prior, from the head's and each pose's tilt against the table."""
        return log_softmax(self.head * head + support(tilts, *self.table))

    def beside(self, head: Array, other_head: Array, tilts: Array) -> Array:
        """The same, where only the other pig tells of the table. Tilts: this pig's poses by the other's."""
        other = log_softmax(self.head * other_head)[..., None, :]
        agreement = np.log(np.exp(other + support(tilts, *self.pair)).sum(axis=-1))
        return log_softmax(self.head * head + agreement)
