"""Fitting the calibration by maximum likelihood: layouts, poses, trust, contacts and the mirror test."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from scorer.dataset.labels import Label, Pig
from scorer.errors import InputError
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.training.data.calibration_set import CalibrationSample
from scorer.training.fit_layouts import fit_layouts
from scorer.training.linear_models import DECIMALS, L2_WEIGHT, fit_linear
from scorer.vision.calibration import Calibration, Weights, log_softmax
from scorer.vision.contacts import contact_features
from scorer.vision.features import PigEstimate, estimate_pig, mirror_features, pair_tilts
from scorer.vision.geometry import Array, degrees_between, overlap
from scorer.vision.placing import Shape
from scorer.vision.poses import log_prior, pose_posteriors

POSES, RELATIONS = list(Pose), list(Relation)
LEAST_SAMPLES = 200
OUTLIER_SHARE = 0.003  # the share of readings too far off for the pose model; trust deals with those
POSE_START = 1.0, 15.0, 4.0, 25.0, 2.0, 10.0, 1.0  # `head`, `table`, `pair` and `upright`
# Of thrown pigs that lie close and apart, about these shares have a gap up to so many millimetres.
THROWN_GAPS = {3: 0.06, 5: 0.08, 10: 0.26, np.inf: 0.6}

Estimated = Sequence[tuple[CalibrationSample, list[PigEstimate]]]


def calibrate(samples: Sequence[CalibrationSample], shape: Shape) -> Calibration:
    if len(samples) < LEAST_SAMPLES:
        raise InputError(f"calibration needs at least {LEAST_SAMPLES} pictures, and has {len(samples)}")
    estimated = [(each, [estimate_pig(pig, shape) for pig in each.reading.evidence]) for each in samples]
    calibration = _fit_poses(estimated)
    calibration = replace(calibration, trust=_fit_trust(estimated, calibration))
    return replace(
        calibration,
        contact=_fit_contact(estimated, calibration, shape),
        layout=fit_layouts(samples, shape),
        mirror=_fit_mirror(samples, shape),
    )


def _fit_poses(estimated: Estimated) -> Calibration:
    """Fit the temperature and tilt likelihoods. All poses weigh the same, as the prior is added later."""
    pigs = [
        (sample, pig, estimates, truth.pose)
        for sample, estimates in estimated
        for pig, truth in zip(estimates, sample.truths, strict=True)
        if truth and truth.pose and sample.label.relation in (None, Relation.APART)
    ]
    poses = [pose for *_, pose in pigs]
    truths, weights = (
        np.array([POSES.index(pose) for pose in poses]),
        np.array([1 / poses.count(pose) for pose in poses]),
    )
    logits = np.array([pig.logits for _, pig, _, _ in pigs])
    table_tilts = np.array([degrees_between(pig.normals, sample.normal) for sample, pig, _, _ in pigs])
    paired = np.array([len(estimates) == 2 for _, _, estimates, _ in pigs])
    others = [estimates[-1] if estimates[0] is pig else estimates[0] for _, pig, estimates, _ in pigs]
    other_logits = np.array([other.logits for other in others])
    off_upright = np.array([pig.off_upright for _, pig, _, _ in pigs])
    other_off_upright = np.array([other.off_upright for other in others])
    between = np.array([pair_tilts(pig, other) for (_, pig, _, _), other in zip(pigs, others, strict=True)])

    def with_values(values: Array) -> Calibration:
        table, pair, upright = ((spread, strength) for spread, strength in values[1:].reshape(3, 2).tolist())
        return Calibration(float(values[0]), table, pair, upright, {}, {}, {}, {})

    def log_loss(log_probabilities: Array) -> Array:
        return np.asarray(
            -weights * np.log(np.exp(log_probabilities[np.arange(len(truths)), truths]) + OUTLIER_SHARE)
        )

    start = np.log(POSE_START)

    def cost(logs: Array) -> float:
        calibration = with_values(np.exp(logs))
        total = log_loss(calibration.on_table(logits, table_tilts)).sum()
        own, other = (
            calibration.alone(logits, off_upright),
            calibration.alone(other_logits, other_off_upright),
        )
        total += log_loss(own).sum() + log_loss(calibration.beside(own, other, between))[paired].sum()
        return float(total / weights.mean() + L2_WEIGHT * ((logs - start) ** 2).sum())

    return with_values(np.exp(minimize(cost, start, method="L-BFGS-B").x).round(DECIMALS))


def _fit_trust(estimated: Estimated, calibration: Calibration) -> Weights:
    """Fit it so that a pose is right as often as its probability times the trust says."""
    seen = Counter(truth.pose for sample, _ in estimated for truth in sample.truths if truth and truth.pose)
    shares = np.array([max(seen[pose], 1) for pose in Pose]) / seen.total()
    features, rows = [], []
    for sample, estimates in estimated:
        if sample.label.relation not in (None, Relation.APART):
            continue
        for normal, posed in ((None, True), (sample.normal, False)):
            # These weights make each pose as common as the prior takes it to be.
            weights = np.exp(log_softmax(log_prior(posed))) / shares
            posteriors = pose_posteriors(estimates, calibration, normal, posed)
            for pig, posterior, truth in zip(estimates, posteriors, sample.truths, strict=True):
                if not pig.evidence.readable:
                    continue
                if truth and truth.pose:
                    true = POSES.index(truth.pose)
                    rows.append((posterior.probabilities.max(), posterior.pose == true, weights[true]))
                elif _cannot_be_read(pig.evidence.box, truth, sample.label):
                    rows.append((posterior.probabilities.max(), False, 1))
                else:
                    continue
                features.append(posterior.features)
    probability, right, weight = np.array(rows, float).T[..., None]

    def loss(logits: Array) -> tuple[float, Array]:
        stated, doubt = expit(logits) * probability, expit(-logits)
        wrong = 1 - stated + 1e-9
        value = right * log_expit(logits) + (1 - right) * np.log(wrong)
        return float(-(weight * value).sum()), -weight * doubt * (right - (1 - right) * stated / wrong)

    return fit_linear(features, loss)[0]


def _cannot_be_read(box: Box, truth: Pig | None, label: Label) -> bool:
    """Whether a box that has no true pose is on a pig all the same, so that any pose is wrong."""
    if truth:  # a hand holds one of two; a mirrored pig has no rotation either, and is left out
        return truth.rotation is not None and len(label.pigs) == 2
    return any(overlap(box, each.box) > 0.5 for each in label.pigs)  # half hidden, or badly boxed


def _fit_contact(estimated: Estimated, calibration: Calibration, shape: Shape) -> dict[str, Weights]:
    """Fit log likelihood ratios. The share of contacts here is taken out, so that any base rate can apply."""
    features, labels = [], []
    for (sample, estimates), known in product(estimated, (False, True)):
        reading, normal = sample.reading, sample.normal if known else None
        # The boxes of a heap are often poor, and it must be told from those too.
        on_pigs = all(
            any(overlap(pig.box, each.box) > 0.5 for each in sample.label.pigs) for pig in reading.pigs
        )
        if sample.label.relation and reading.contact_output and on_pigs:
            posteriors = pose_posteriors(estimates, calibration, normal, posed=not known)
            features.append(
                contact_features(reading, estimates, posteriors, shape, calibration, normal)[0] or {}
            )
            labels.append(sample.label)
    truth = np.array([[label.relation is relation for relation in RELATIONS] for label in labels], float)
    if not labels or not truth.any(axis=0).all():
        raise InputError("calibration needs pigs that lie apart, touch and are stacked")
    weight = gap_weights(labels)[:, None]
    log_shares = np.log((weight * truth).sum(axis=0))

    def loss(ratios: Array) -> tuple[float, Array]:
        logs = log_softmax(np.column_stack([np.zeros(len(ratios)), ratios]) + log_shares)
        return float(-(weight * truth * logs).sum()), (weight * (np.exp(logs) - truth))[:, 1:]

    return dict(zip(map(str, RELATIONS[1:]), fit_linear(features, loss, outputs=2), strict=True))


def gap_weights(labels: Sequence[Label]) -> Array:
    """Weigh close pairs so that fine gaps, which calibration makes common, are as rare as among throws."""
    apart, weights = np.array([label.relation is Relation.APART for label in labels]), np.ones(len(labels))
    gaps = np.searchsorted(list(THROWN_GAPS), [label.gap_mm or 0 for label in labels])[apart]
    weights[apart] = apart.sum() * np.array(list(THROWN_GAPS.values()))[gaps] / np.bincount(gaps)[gaps]
    return weights


def _fit_mirror(samples: Sequence[CalibrationSample], shape: Shape) -> Weights:
    """Every picture here is the right way round, and its flipped copy is not."""
    features = [
        mirror_features(each.reading.evidence, each.mirrored, shape) for each in samples if each.mirrored
    ]
    if not features:
        raise InputError("calibration needs pigs that lie apart, touch and are stacked")
    return fit_linear(features, lambda logits: (float(-log_expit(logits).sum()), -expit(-logits)))[0]
