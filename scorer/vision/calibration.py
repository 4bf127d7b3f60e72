"""The few fitted numbers that turn the networks' outputs into probabilities. `pigscore train` fits them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scorer.vision.geometry import Array

Weights = Mapping[str, float]  # of a logistic regression, by the name of a feature; see features.py


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    log_probabilities: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return log_probabilities


def weighted_sum(weights: Weights, features: Mapping[str, float]) -> float:
    return sum(weight * features[name] for name, weight in weights.items())


def tilt_log_likelihood(tilts: Array, spread: float, strength: float) -> Array:
    """The log likelihood of two normals being so many degrees apart, with a long tail for misread pigs."""
    return -strength * np.log1p((tilts / spread) ** 2)


@dataclass(frozen=True)
class Calibration:
    """The field names are keys in the model files. The defaults change the networks' outputs little."""

    head: float = 1.0  # the inverse temperature of the reader's pose head
    table: tuple[float, float] = 15.0, 4.0  # spread and strength of a pig's tilt against the table
    pair: tuple[float, float] = 25.0, 2.0  # the same against the other pig, where the table is not known
    trust: Weights = field(default_factory=lambda: {"always": 2.0, "pigness": 1.0})
    touching: Weights = field(
        default_factory=lambda: {"always": 2.5, "head_touching": 1.0, "table_gap": -3.0}
    )
    stacked: Weights = field(default_factory=lambda: {"always": 2.5, "head_stacked": 1.0, "table_gap": -3.0})

    def on_table(self, logits: Array, tilts: Array) -> Array:
        """Log probabilities of the poses, before any prior, given each pose's tilt against the table."""
        return log_softmax(self.head * logits + tilt_log_likelihood(tilts, *self.table))

    def beside(self, logits: Array, other_logits: Array, tilts: Array) -> Array:
        """The same, given the other pig. `tilts` has this pig's poses in rows, and the other's in columns."""
        other = log_softmax(self.head * other_logits)[..., None, :]
        agreement = np.log(np.exp(other + tilt_log_likelihood(tilts, *self.pair)).sum(axis=-1))
        return log_softmax(self.head * logits + agreement)
