"""Fitting the calibration: first poses, then trust, then contact, each by maximum likelihood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from scorer.errors import InputError
from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.training.data.calibration_set import CalibrationSample
from scorer.vision.calibration import Calibration, log_softmax
from scorer.vision.features import PigEstimate, contact_features, estimate_pig, pair_tilts
from scorer.vision.geometry import Array, degrees_between
from scorer.vision.placing import Shape
from scorer.vision.postprocessing import LOG_PRIOR, fusion, pose_posteriors, trust_in_all

POSES, RELATIONS = list(Pose), list(Relation)
LEAST_SAMPLES = 200
OUTLIER_SHARE = 0.003  # the share of readings too far off for the pose model; trust deals with those
L2_WEIGHT = 3.0  # keeps the weights modest, as real pictures differ from rendered ones
# A contact scored unasked is among the worst errors, and false ones are caught by the question.
CONTACT_WEIGHT = 2.5
DECIMALS = 3

Estimated = Sequence[tuple[CalibrationSample, list[PigEstimate]]]


def calibrate(samples: Sequence[CalibrationSample], shape: Shape) -> Calibration:
    if len(samples) < LEAST_SAMPLES:
        raise InputError(f"calibration needs at least {LEAST_SAMPLES} pictures, and has {len(samples)}")
    estimated = [(sample, [estimate_pig(each, shape) for each in sample.evidence]) for sample in samples]
    calibration = _fit_poses(estimated)
    calibration = replace(calibration, trust=_fit_trust(estimated, calibration))
    touching, stacked = _fit_contact(estimated, calibration, shape)
    return replace(calibration, touching=touching, stacked=stacked)


def _minimise(cost: Callable[[Array], float], start: Array) -> Array:
    best: Array = minimize(cost, start, method="L-BFGS-B").x
    return best


def _as_thrown(poses: Sequence[Pose]) -> Array:
    """Weights that give these pigs the pose frequencies of real throws, with a mean of 1."""
    shares = {pose: poses.count(pose) / len(poses) for pose in Pose}
    return np.array([POSE_FREQUENCY[pose] / shares[pose] for pose in poses])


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
    between = np.array([pair_tilts(pig, other) for (_, pig, _, _), other in zip(pigs, others, strict=True)])

    def with_values(logs: Array) -> Calibration:
        head, table_spread, table_strength, pair_spread, pair_strength = np.exp(logs).tolist()
        return Calibration(head, (table_spread, table_strength), (pair_spread, pair_strength))

    def log_loss(log_probabilities: Array) -> Array:
        return np.asarray(
            -weights * np.log(np.exp(log_probabilities[np.arange(len(truths)), truths]) + OUTLIER_SHARE)
        )

    usual = Calibration()
    start = np.log([usual.head, *usual.table, *usual.pair])

    def cost(logs: Array) -> float:
        calibration = with_values(logs)
        total = log_loss(calibration.on_table(logits, table_tilts)).sum()
        total += log_loss(calibration.beside(logits, other_logits, between))[paired].sum()
        return float(total / weights.mean() + L2_WEIGHT * ((logs - start) ** 2).sum())

    fitted = with_values(_minimise(cost, start))
    table, pair = np.round(fitted.table, DECIMALS).tolist(), np.round(fitted.pair, DECIMALS).tolist()
    return Calibration(round(fitted.head, DECIMALS), tuple(table), tuple(pair))


def _fit_trust(estimated: Estimated, calibration: Calibration) -> dict[str, float]:
    """Fit a mixture: either a reading is trusted and its probabilities hold, or it says nothing."""
    features, probabilities, poses = [], [], []
    for sample, estimates in estimated:
        if sample.label.relation not in (None, Relation.APART):
            continue
        for normal in (None, sample.normal):
            for pig, truth in zip(
                pose_posteriors(estimates, calibration, normal, LOG_PRIOR), sample.truths, strict=True
            ):
                if truth is None or truth.pose:
                    features.append(pig.features)
                    probabilities.append(
                        pig.probabilities[POSES.index(truth.pose)] if truth and truth.pose else 0.0
                    )
                    poses.append(truth.pose if truth else None)
    weights, is_pig = np.ones(len(poses)), np.array([pose is not None for pose in poses])
    weights[is_pig] = _as_thrown([pose for pose in poses if pose])
    by_chance = np.array([POSE_FREQUENCY[pose] if pose else 1 / len(POSES) for pose in poses])

    def cost(logits: Array) -> float:
        trust = expit(logits[:, 0])
        return float(-(weights * np.log(trust * probabilities + (1 - trust) * by_chance + 1e-12)).sum())

    return _fit_weights(features, cost, outputs=1)[0]


def _fit_contact(estimated: Estimated, calibration: Calibration, shape: Shape) -> list[dict[str, float]]:
    features, relations, fusions = [], [], []
    for sample, estimates in estimated:
        relation = sample.label.relation
        # The boxes of a heap are often poor, and it must be told from those too.
        if relation and sample.pair_output and (all(sample.truths) or relation is not Relation.APART):
            for normal in (None, sample.normal):
                pigs = pose_posteriors(estimates, calibration, normal, LOG_PRIOR)
                poses, trust = [pig.pose for pig in pigs], trust_in_all(pigs, calibration)
                features.append(
                    contact_features(estimates, sample.pair_output, poses, shape, normal, trust)[0]
                )
                relations.append(RELATIONS.index(relation))
                fusions.append(fusion(sample.contact_output))
    if len(set(relations)) < len(RELATIONS):
        raise InputError("calibration needs pigs that lie apart, touch and are stacked")
    weights = np.where(np.array(relations) == RELATIONS.index(Relation.APART), 1, CONTACT_WEIGHT)
    shares, offsets = map(np.array, zip(*fusions, strict=True))

    def cost(logits: Array) -> float:
        measured = np.column_stack([np.zeros(len(logits)), logits])
        log_probabilities = log_softmax(shares[:, None] * measured + offsets)
        return float(-(weights * log_probabilities[np.arange(len(logits)), relations]).sum())

    return _fit_weights(features, cost, outputs=2)


def _fit_weights(
    features: Sequence[Mapping[str, float]], cost: Callable[[Array], float], outputs: int
) -> list[dict[str, float]]:
    """Fit a linear model with L2 regularisation, and return the weights of each output by feature."""
    names = [name for name in features[0] if name != "always"]
    table = np.array([[row[name] for name in names] for row in features])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-9
    standard = (table - mean) / spread

    def penalised(flat: Array) -> float:
        values = flat.reshape(-1, outputs)
        return cost(values[0] + standard @ values[1:]) + L2_WEIGHT * float((values[1:] ** 2).sum())

    values = _minimise(penalised, np.zeros((len(names) + 1) * outputs)).reshape(-1, outputs)
    weights = values[1:] / spread[:, None]
    columns = np.vstack([values[0] - mean @ weights, weights]).T.round(DECIMALS)
    return [dict(zip(["always", *names], column.tolist(), strict=True)) for column in columns]
