"""From the networks' outputs to a reading: poses, trust and the relation. No network runs here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.vision.calibration import Calibration, log_softmax, tilt_log_likelihood, weighted_sum
from scorer.vision.evidence import Evidence, ReaderOutput
from scorer.vision.features import Features, PigEstimate, contact_features, pair_tilts, tilt_features
from scorer.vision.geometry import Array, Normal, degrees_between, degrees_off_upright
from scorer.vision.inputs import between
from scorer.vision.networks.contact import ContactOutput
from scorer.vision.placing import Shape
from scorer.vision.reading import Pig, Reading

LOG_PRIOR = np.log([POSE_FREQUENCY[pose] for pose in Pose])
# With no table normal the picture may well be posed, and people pose the rare throws.
PRIOR_WEIGHT_UNPLAYED = 0.25
# One other pig says little about the table: it may overturn a guess, but cannot make that sure.
PAIR_SHARE = 0.5
# Cameras are nearly always upright. These are the spread and strength of a pig's tilt against such a
# camera's table, and the least weight that a pose keeps in case the camera is not upright.
UPRIGHT, NOT_UPRIGHT = (8.0, 3.0), 0.01
# Weights by degrees of elevation. A camera that looks down steeply is mounted at any angle, which makes
# each angle less likely. The reader saw few low views, so it favours a pose that implies a higher one.
UPRIGHT_WEIGHTS = (50, 70), (1, 0)
STEEP_WEIGHTS = (45, 70), (0, 0.3)
LOW_WEIGHTS = (20, 40), (4, 1)
# The weights of the measured and the classified logits, and the offset of each Relation.
# A calibration is fitted on top of these. They also suit older ones, which were fitted with no classifier.
FUSION, FUSION_BIAS = (0.7, 0.5), (0.0, 0.6, 1.1)
# From the odds of contact among the calibration's pictures to those among close pigs in a game.
BASE_RATE_SHIFT = 0.0, -2.0, -3.0
LEAST_PROBABILITY = 0.005  # the classifier is never so sure that the measurement does not count
LEAST_FAMILIARITY = 0.3  # below it, a thing that the detector found is seldom a pig
# Beyond what the reader was trained on, its outputs count for nothing, however confident they are.
# Trust rises from none at the first value to full at the second.
READABLE_PIXELS = 14, 21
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


def log_prior(normal: Normal | None, pigs: int) -> Array:
    """The frequencies of throws. A lone pig with no table normal was posed, so they say nothing of it."""
    return np.asarray(LOG_PRIOR * (1 if normal is not None else PRIOR_WEIGHT_UNPLAYED if pigs > 1 else 0))


def _if_upright(pig: PigEstimate, calibration: Calibration, pigs: int) -> Array:
    """The pig's logits with the prior of an upright camera, which stands in for a table normal."""
    elevations = np.degrees(np.arcsin(-pig.normals[:, 2].clip(-1, 1)))
    fit = np.exp(tilt_log_likelihood(degrees_off_upright(pig.normals), *UPRIGHT))
    upright = np.interp(elevations, *UPRIGHT_WEIGHTS)
    low = np.interp(elevations, *LOW_WEIGHTS) if pigs == 1 else 1  # a second pig tells the elevation
    prior = fit * upright * low + np.interp(elevations, *STEEP_WEIGHTS)
    return np.asarray(pig.logits + np.log(prior + NOT_UPRIGHT) / calibration.head)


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
        mutual, logits = pair_tilts(first, second), [_if_upright(pig, calibration, 2) for pig in pigs]
        poses = [
            PAIR_SHARE * posterior(calibration.beside(own, other, tilts))
            + (1 - PAIR_SHARE) * posterior(calibration.head * own)
            for own, other, tilts in zip(logits, logits[::-1], (mutual, mutual.T), strict=True)
        ]
        features = [tilt_features(None, mutual[poses[0].argmax(), poses[1].argmax()])] * 2
    else:
        poses = [posterior(calibration.head * _if_upright(pig, calibration, len(pigs))) for pig in pigs]
        features = [tilt_features(None, None)] * len(pigs)
    return [
        PosePosterior(own, pig.features | more) for pig, own, more in zip(pigs, poses, features, strict=True)
    ]


def make_reading(
    estimates: Sequence[PigEstimate],
    pair_output: ReaderOutput | None,
    contact_output: ContactOutput | None,
    shape: Shape,
    calibration: Calibration,
    normal: Normal | None,
) -> Reading:
    evidence = tuple(each.evidence for each in estimates)
    posteriors = pose_posteriors(estimates, calibration, normal, log_prior(normal, len(estimates)))
    pigs = tuple(_pig(each, pose, calibration) for each, pose in zip(estimates, posteriors, strict=True))
    if len(pigs) == 1 and contact_output and is_heap(contact_output, evidence[0]):
        # The two pigs cannot be parted, so they share one box, and they are certainly not scored as apart.
        relations = _by_relation(np.r_[-np.inf, np.log(contact_output.relations[1:] + LEAST_PROBABILITY)])
        return Reading(pigs * 2, relations, None, evidence, None, contact_output)
    if len(pigs) != 2:
        return Reading(pigs, evidence=evidence)
    poses, trust = [each.pose for each in posteriors], trust_in_all(posteriors, calibration)
    features, gap = contact_features(estimates, pair_output, poses, shape, normal, trust)
    logits = [0, weighted_sum(calibration.touching, features), weighted_sum(calibration.stacked, features)]
    weight, offsets = fusion(contact_output)
    fused = weight * np.array(logits) + offsets + (BASE_RATE_SHIFT if normal is not None else 0)
    if between(pigs[0].box, pigs[1].box) is None:  # too far to touch, however badly they were read
        fused[1:] = -np.inf
    outputs = pair_output, contact_output
    return Reading(pigs, _by_relation(fused), gap.on_table_mm, evidence, *outputs, posed=normal is None)


def is_heap(output: ContactOutput, pig: Evidence) -> bool:
    """Whether this pig is really two in contact. The classifier and the reader have equal votes."""
    return output.contact > pig.output.apart


def fusion(output: ContactOutput | None) -> tuple[float, Array]:
    """The weight of the relations' measured logits, and what the contact classifier adds to them."""
    if output is None:
        return 1, np.zeros(len(Relation))
    return FUSION[0], np.asarray(FUSION[1] * np.log(output.relations + LEAST_PROBABILITY) + FUSION_BIAS)


def _by_relation(logits: Array) -> dict[Relation, float]:
    return dict(zip(Relation, np.exp(log_softmax(logits)).tolist(), strict=True))


def familiarity(pig: PigEstimate, calibration: Calibration) -> float:
    """The probability that the crop is like the reader's training data. It tells pigs from sweets."""
    return trust_of(pig.features | tilt_features(None, None), calibration)


def readable_size(pig: Evidence) -> float:
    """From 0 for a speck, which the reader may take for anything, to 1 for a pig that is large enough."""
    return float(np.interp(pig.box.length, READABLE_PIXELS, (0, 1)))


def trust_of(features: Features, calibration: Calibration) -> float:
    """A sigmoid, in a form that cannot overflow."""
    return (1 + math.tanh(weighted_sum(calibration.trust, features) / 2)) / 2


def trust_in_all(posteriors: Sequence[PosePosterior], calibration: Calibration) -> float:
    return math.prod(trust_of(each.features, calibration) for each in posteriors)


def _pig(pig: PigEstimate, posterior: PosePosterior, calibration: Calibration) -> Pig:
    evidence = pig.evidence
    readable = min(
        readable_size(evidence),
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
