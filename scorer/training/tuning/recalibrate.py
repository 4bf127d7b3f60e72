"""Calibrating tuned models afresh, so that "sure" keeps its meaning.

There are too few pictures to fit every weight again. As in Platt scaling, two numbers are fitted: a factor on
the reader's inverse temperature, and an offset on the log odds of trust.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from scorer.game.poses import Pose, Relation
from scorer.training.data.calibration_set import true_pig
from scorer.training.linear_models import DECIMALS
from scorer.training.tuning.metrics import Seen
from scorer.vision.calibration import Calibration
from scorer.vision.features import estimate_pig
from scorer.vision.geometry import Array
from scorer.vision.placing import Shape
from scorer.vision.poses import pose_posteriors

L2_WEIGHTS = 4.0, 0.5  # without evidence, both stay as they were
OWN_WEIGHT = 3.0  # of one of the owner's pictures, against a rendered one


def recalibrate(
    start: Calibration, shape: Shape, own: Sequence[Seen], rendered: Sequence[Seen]
) -> Calibration:
    """Maximise the likelihood of the true poses, in pictures that were not trained on."""
    cases = [
        (seen, weight, [estimate_pig(each, shape) for each in seen.reading.evidence])
        for pictures, weight in ((own, OWN_WEIGHT), (rendered, 1.0))
        for seen in pictures
        if seen.example.label.relation in (None, Relation.APART)
    ]

    def changed(values: Array) -> Calibration:
        log_factor, offset = values.tolist()
        trust = {**start.trust, "always": start.trust["always"] + offset}
        return replace(start, head=start.head * math.exp(log_factor), trust=trust)

    def cost(values: Array) -> float:
        calibration, total = changed(values), float(values**2 @ L2_WEIGHTS)
        for seen, weight, pigs in cases:
            posteriors = pose_posteriors(pigs, calibration, seen.normal, seen.reading.posed)
            for pig, posterior in zip(pigs, posteriors, strict=True):
                truth = true_pig(pig.evidence.box, seen.example.label.pigs)
                right = posterior.probabilities[list(Pose).index(truth.pose)] if truth and truth.pose else 0
                trust = posterior.trust(calibration)
                total -= weight * math.log(trust * right + (1 - trust) / len(Pose) + 1e-12)
        return total

    best = minimize(cost, np.zeros(2), method="L-BFGS-B", options={"maxiter": 8}).x
    return changed(best.round(DECIMALS))
