"""Fitting the calibration: first the odds of poses, then trust, then contact. All by maximum likelihood."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from scorer.errors import InputError
from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.training.cases import Case
from scorer.vision.calibration import Calibration, log_softmax
from scorer.vision.clues import Study, contact_clues, pair_tilts, study
from scorer.vision.geometry import Array, degrees_between
from scorer.vision.inference import LOG_PRIOR, settle_poses
from scorer.vision.placing import Shape

POSES, RELATIONS = list(Pose), list(Relation)
LEAST_CASES = 200
STRAY = 0.003  # the share of readings too far off for any odds; trust deals with those
SHRINKAGE = 3.0  # keeps the weights modest, as real pictures differ from rendered ones
# A contact scored unasked is among the worst errors, and false ones are caught by the question.
CONTACT_WEIGHT = 0.5
DECIMALS = 3

Studied = Sequence[tuple[Case, list[Study]]]


def calibrate(cases: Sequence[Case], shape: Shape) -> Calibration:
    if len(cases) < LEAST_CASES:
        raise InputError(f"calibration needs at least {LEAST_CASES} pictures, and has {len(cases)}")
    studied = [(case, [study(each, shape) for each in case.evidence]) for case in cases]
    calibration = _fit_poses(studied)
    calibration = replace(calibration, trust=_fit_trust(studied, calibration))
    touching, stacked = _fit_contact(studied, calibration, shape)
    return replace(calibration, touching=touching, stacked=stacked)


def _minimise(cost: Callable[[Array], float], start: Array) -> Array:
    best: Array = minimize(cost, start, method="L-BFGS-B").x
    return best


def _as_thrown(poses: Sequence[Pose]) -> Array:
    """Weights that give these pigs the pose frequencies of real throws, with a mean of 1."""
    shares = {pose: poses.count(pose) / len(poses) for pose in Pose}
    return np.array([POSE_FREQUENCY[pose] / shares[pose] for pose in poses])


def _fit_poses(studied: Studied) -> Calibration:
    """Every pose counts alike here, since the prior is added afterwards."""
    pigs = [
        (case, pig, studies, truth.pose)
        for case, studies in studied
        for pig, truth in zip(studies, case.truths, strict=True)
        if truth and truth.pose and case.label.relation in (None, Relation.APART)
    ]
    poses = [pose for *_, pose in pigs]
    truths, weights = (
        np.array([POSES.index(pose) for pose in poses]),
        np.array([1 / poses.count(pose) for pose in poses]),
    )
    heads = np.array([pig.head for _, pig, _, _ in pigs])
    table_tilts = np.array([degrees_between(pig.normals, case.normal) for case, pig, _, _ in pigs])
    paired = np.array([len(studies) == 2 for _, _, studies, _ in pigs])
    others = [studies[-1] if studies[0] is pig else studies[0] for _, pig, studies, _ in pigs]
    other_heads = np.array([other.head for other in others])
    between = np.array([pair_tilts(pig, other) for (_, pig, _, _), other in zip(pigs, others, strict=True)])

    def with_values(logs: Array) -> Calibration:
        head, table_spread, table_strength, pair_spread, pair_strength = np.exp(logs).tolist()
        return Calibration(head, (table_spread, table_strength), (pair_spread, pair_strength))

    def surprise(log_odds: Array) -> Array:
        return np.asarray(-weights * np.log(np.exp(log_odds[np.arange(len(truths)), truths]) + STRAY))

    usual = Calibration()
    start = np.log([usual.head, *usual.table, *usual.pair])

    def cost(logs: Array) -> float:
        calibration = with_values(logs)
        total = surprise(calibration.on_table(heads, table_tilts)).sum()
        total += surprise(calibration.beside(heads, other_heads, between))[paired].sum()
        return float(total / weights.mean() + SHRINKAGE * ((logs - start) ** 2).sum())

    fitted = with_values(_minimise(cost, start))
    table, pair = np.round(fitted.table, DECIMALS).tolist(), np.round(fitted.pair, DECIMALS).tolist()
    return Calibration(round(fitted.head, DECIMALS), tuple(table), tuple(pair))


def _fit_trust(studied: Studied, calibration: Calibration) -> dict[str, float]:
    """Either a reading is trusted and its odds hold, or it says nothing, as when it is of no pig."""
    clues, odds, poses = [], [], []
    for case, studies in studied:
        if case.label.relation not in (None, Relation.APART):
            continue
        for normal in (None, case.normal):
            for pig, truth in zip(
                settle_poses(studies, calibration, normal, LOG_PRIOR), case.truths, strict=True
            ):
                if truth is None or truth.pose:
                    clues.append(pig.clues)
                    odds.append(pig.odds[POSES.index(truth.pose)] if truth and truth.pose else 0.0)
                    poses.append(truth.pose if truth else None)
    weights, is_pig = np.ones(len(poses)), np.array([pose is not None for pose in poses])
    weights[is_pig] = _as_thrown([pose for pose in poses if pose])
    by_chance = np.array([POSE_FREQUENCY[pose] if pose else 1 / len(POSES) for pose in poses])

    def cost(logits: Array) -> float:
        trust = expit(logits[:, 0])
        return float(-(weights * np.log(trust * odds + (1 - trust) * by_chance + 1e-12)).sum())

    return _fit_weights(clues, cost, outputs=1)[0]


def _fit_contact(studied: Studied, calibration: Calibration, shape: Shape) -> list[dict[str, float]]:
    clues, relations = [], []
    for case, studies in studied:
        if case.label.relation and len(studies) == 2 and all(case.truths):
            for normal in (None, case.normal):
                poses = [pig.pose for pig in settle_poses(studies, calibration, normal, LOG_PRIOR)]
                clues.append(contact_clues(studies, poses, shape, normal)[0])
                relations.append(RELATIONS.index(case.label.relation))
    if len(set(relations)) < len(RELATIONS):
        raise InputError("calibration needs pigs that lie apart, touch and are stacked")
    weights = np.where(np.array(relations) == RELATIONS.index(Relation.APART), 1, CONTACT_WEIGHT)

    def cost(logits: Array) -> float:
        log_odds = log_softmax(np.column_stack([np.zeros(len(logits)), logits]))
        return float(-(weights * log_odds[np.arange(len(logits)), relations]).sum())

    return _fit_weights(clues, cost, outputs=2)


def _fit_weights(
    clues: Sequence[Mapping[str, float]], cost: Callable[[Array], float], outputs: int
) -> list[dict[str, float]]:
    """For each output, the weights of the clues whose sums cost least."""
    names = [name for name in clues[0] if name != "always"]
    table = np.array([[row[name] for name in names] for row in clues])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-9
    standard = (table - mean) / spread

    def penalised(flat: Array) -> float:
        values = flat.reshape(-1, outputs)
        return cost(values[0] + standard @ values[1:]) + SHRINKAGE * float((values[1:] ** 2).sum())

    values = _minimise(penalised, np.zeros((len(names) + 1) * outputs)).reshape(-1, outputs)
    weights = values[1:] / spread[:, None]
    columns = np.vstack([values[0] - mean @ weights, weights]).T.round(DECIMALS)
    return [dict(zip(["always", *names], column.tolist(), strict=True)) for column in columns]
