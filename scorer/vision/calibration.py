"""The fitted numbers that turn the networks' outputs into probabilities. `pigscore train` fits them."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from scorer.paths import SHIPPED_MODELS
from scorer.vision.geometry import Array

SHIPPED_CALIBRATION = SHIPPED_MODELS / "calibration.json"

Weights = Mapping[str, float]  # of a linear model, by the name of a feature


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    log_probabilities: Array = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return log_probabilities


def sigmoid(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2  # this form cannot overflow


def weighted_sum(weights: Weights, features: Mapping[str, float]) -> float:
    """A feature that does not apply is left out, and counts as 0."""
    return sum(weights.get(name, 0) * value for name, value in features.items())


def tilt_log_likelihood(tilts: Array, spread: float, strength: float) -> Array:
    """The log likelihood of two normals being so many degrees apart, with a long tail for misread pigs."""
    return -strength * np.log1p((tilts / spread) ** 2)


@dataclass(frozen=True)
class Calibration:
    """The field names are keys in the model files."""

    head: float  # the inverse temperature of the reader's pose head
    table: tuple[float, float]  # spread and strength of a pig's tilt against the table
    pair: tuple[float, float]  # the same against the other pig, where the table is not known
    upright: tuple[float, float]  # and against the nearest table that an upright camera could see
    trust: Weights  # give the log odds that a pig can be read
    layout: Weights  # give a layout's logit
    contact: Mapping[str, Weights]  # by Relation; give its log likelihood ratio against "apart"
    mirror: Weights  # give the log likelihood that a pig is seen the right way round

    @classmethod
    def of_reader(cls, stored: Mapping[str, Any]) -> "Calibration":
        """The numbers stored in a reader, and the shipped ones wherever it has none."""
        shipped = json.loads(SHIPPED_CALIBRATION.read_bytes())
        merged = {**shipped, **stored}
        return cls(**{field.name: merged[field.name] for field in fields(cls)})

    def on_table(self, logits: Array, tilts: Array) -> Array:
        """Log probabilities of the poses, before any prior, given each pose's tilt against the table."""
        return log_softmax(self.head * logits + tilt_log_likelihood(tilts, *self.table))

    def alone(self, logits: Array, off_upright: Array) -> Array:
        """The same where the table is not known. Cameras are mostly upright, which stands in for it."""
        return log_softmax(self.head * logits + tilt_log_likelihood(off_upright, *self.upright))

    def beside(self, own: Array, other: Array, tilts: Array) -> Array:
        """Combine two results of `alone`. `tilts` has this pig's poses in rows, the other's in columns."""
        agreement = np.exp(other[..., None, :] + tilt_log_likelihood(tilts, *self.pair)).sum(axis=-1)
        return log_softmax(own + np.log(agreement))
