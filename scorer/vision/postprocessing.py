"""From the networks' outputs to a reading: poses, trust and the relation. No network runs here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.vision.calibration import Calibration, log_softmax, weighted_sum
from scorer.vision.evidence import ReaderOutput
from scorer.vision.features import Features, PigEstimate, contact_features, pair_tilts, tilt_features
from scorer.vision.geometry import Array, Normal, degrees_between
from scorer.vision.placing import Shape
from scorer.vision.reading import Pig, Reading

LOG_PRIOR = np.log([POSE_FREQUENCY[pose] for pose in Pose])
# With no table normal the picture may well be posed, and people pose the rare throws.
PRIOR_WEIGHT_UNPLAYED = 0.25
# One other pig says little about the table: it may overturn a guess, but cannot make that sure.
PAIR_SHARE = 0.5
# Beyond what the reader was trained on, its outputs count for nothing, however confident they are.
# Trust rises from none at the first value to full at the second.
READABLE_PIXELS = 14, 24
READABLE_LIGHT = 10, 64
READABLE_SHARPNESS = 0.2, 0.3


@dataclass(frozen=True)
class PosePosterior:
    """The probabilities of one pig's poses given all that is known of the table, and its trust features."""

    probabilities: Array
    features: Features

    @property
    def pose(self) -> int:
        return int(self.probabilities.argmax())


def log_prior(normal: Normal | None) -> Array:
    return np.asarray(LOG_PRIOR * (PRIOR_WEIGHT_UNPLAYED if normal is None else 1))


def pose_posteriors(
    pigs: Sequence[PigEstimate], calibration: Calibration, normal: Normal | None, prior: Array
) -> list[PosePosterior]:
    def posterior(logits: Array) -> Array:
        return np.exp(log_softmax(logits + prior))

    if normal is not None:
        tilts = [degrees_between(pig.normals, normal) for pig in pigs]
        poses = [
            posterior(calibration.on_table(pig.logits, tilt)) for pig, tilt in zip(pigs, tilts, strict=True)
        ]
        features = [tilt_features(tilt[own.argmax()], None) for own, tilt in zip(poses, tilts, strict=True)]
    elif len(pigs) == 2:
        first, second = pigs
        between = pair_tilts(first, second)
        poses = [
            PAIR_SHARE * posterior(calibration.beside(pig.logits, other.logits, tilts))
            + (1 - PAIR_SHARE) * posterior(calibration.head * pig.logits)
            for pig, other, tilts in ((first, second, between), (second, first, between.T))
        ]
        features = [tilt_features(None, between[poses[0].argmax(), poses[1].argmax()])] * 2
    else:
        poses = [posterior(calibration.head * pig.logits) for pig in pigs]
        features = [tilt_features(None, None)] * len(pigs)
    return [
        PosePosterior(own, pig.features | more) for pig, own, more in zip(pigs, poses, features, strict=True)
    ]


def make_reading(
    estimates: Sequence[PigEstimate],
    pair_output: ReaderOutput | None,
    shape: Shape,
    calibration: Calibration,
    normal: Normal | None,
) -> Reading:
    evidence = tuple(each.evidence for each in estimates)
    posteriors = pose_posteriors(estimates, calibration, normal, log_prior(normal))
    pigs = tuple(_pig(each, pose, calibration) for each, pose in zip(estimates, posteriors, strict=True))
    if len(pigs) != 2:
        return Reading(pigs, evidence=evidence)
    poses = [each.pose for each in posteriors]
    features, gap = contact_features(estimates, pair_output, poses, shape, normal)
    logits = [0, weighted_sum(calibration.touching, features), weighted_sum(calibration.stacked, features)]
    relations = dict(zip(Relation, np.exp(log_softmax(np.array(logits))).tolist(), strict=True))
    return Reading(pigs, relations, gap.on_table_mm, evidence, pair_output)


def familiarity(pig: PigEstimate, calibration: Calibration) -> float:
    """The probability that the crop is like the reader's training data. It tells pigs from sweets."""
    return trust_of(pig.features | tilt_features(None, None), calibration)


def trust_of(features: Features, calibration: Calibration) -> float:
    """A sigmoid, in a form that cannot overflow."""
    return (1 + math.tanh(weighted_sum(calibration.trust, features) / 2)) / 2


def _pig(pig: PigEstimate, posterior: PosePosterior, calibration: Calibration) -> Pig:
    evidence = pig.evidence
    readable = min(
        np.interp(evidence.box.length, READABLE_PIXELS, (0, 1)),
        np.interp(evidence.light, READABLE_LIGHT, (0, 1)),
        np.interp(evidence.sharpness, READABLE_SHARPNESS, (0, 1)),
    )
    return Pig(
        evidence.box,
        probabilities=dict(zip(Pose, posterior.probabilities.tolist(), strict=True)),
        trust=float(readable) * trust_of(posterior.features, calibration),
        cut=evidence.cut,
        rotation=pig.rotation,
        clarity=float(readable) * familiarity(pig, calibration),
        normals=dict(zip(Pose, pig.normals, strict=True)),
        crop_probabilities=dict(zip(Pose, np.exp(pig.logits).tolist(), strict=True)),
    )
