"""Fitting linear models over named features, by maximum likelihood with L2 regularisation."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

from scorer.vision.geometry import Array

L2_WEIGHT = 1.0  # more leaves layouts and contacts too unsure, and less gains little
DECIMALS = 3

Loss = Callable[
    [Array], tuple[float, Array]
]  # from the logits, rows by outputs, to the loss and its gradient


def fit_linear(
    features: Sequence[Mapping[str, float]], loss: Loss, outputs: int = 1
) -> list[dict[str, float]]:
    """Return each output's weights by feature. Each is penalised in units of its feature's spread."""
    names = sorted({name for row in features for name in row})
    table = np.array([[row.get(name, 0) for name in names] for row in features])
    spread = table.std(axis=0)
    varies = spread > 1e-9  # the intercept is not penalised
    scale = np.where(varies, spread, 1)
    standard = table / scale

    def penalised(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(-1, outputs)
        value, gradient = loss(standard @ weights)
        penalty = L2_WEIGHT * weights * varies[:, None]
        return value + float((penalty * weights).sum()), (standard.T @ gradient + 2 * penalty).ravel()

    best = minimize(penalised, np.zeros(len(names) * outputs), jac=True, method="L-BFGS-B").x
    columns = (best.reshape(-1, outputs) / scale[:, None]).T.round(DECIMALS)
    return [dict(zip(names, column.tolist(), strict=True)) for column in columns]
