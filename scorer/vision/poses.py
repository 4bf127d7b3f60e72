"""The probabilities of each pig's poses, from its crops and from what is known of the table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, Pose
from scorer.vision.calibration import Calibration, log_softmax, sigmoid, tilt_log_likelihood, weighted_sum
from scorer.vision.features import Features, PigEstimate, pair_tilts, tilt_features
from scorer.vision.geometry import Array, Normal, degrees_between

LOG_FREQUENCIES = np.log([POSE_FREQUENCY[pose] for pose in Pose])
# How people hold a camera for a photo, which renderings cannot tell. It is upright, to within this spread
# and strength, unless it looks down steeply. The weights are by degrees of elevation.
POSED_UPRIGHT = 8.0, 3.0
UPRIGHT_WEIGHTS, ANY_ROLL_WEIGHTS = ((20, 40, 50, 70), (4, 1, 1, 0)), ((45, 70), (0.01, 0.31))


@dataclass(frozen=True)
class PosePosterior:
    probabilities: Array
    features: Features  # for its trust

    @property
    def pose(self) -> int:
        return int(self.probabilities.argmax())

    def trust(self, calibration: Calibration) -> float:
        return sigmoid(weighted_sum(calibration.trust, self.features))


def log_prior(posed: bool) -> Array:
    """The frequencies of throws. They say nothing of a photo, for which people pose the rare ones."""
    return np.zeros(len(Pose)) if posed else np.asarray(LOG_FREQUENCIES)


def pose_posteriors(
    pigs: Sequence[PigEstimate], calibration: Calibration, normal: Normal | None, posed: bool
) -> list[PosePosterior]:
    prior = log_prior(posed)

    def posterior(logits: Array) -> Array:
        return np.exp(log_softmax(logits + prior))

    if normal is not None:
        tilts = [degrees_between(pig.normals, normal) for pig in pigs]
        poses = [
            posterior(calibration.on_table(pig.logits, tilt)) for pig, tilt in zip(pigs, tilts, strict=True)
        ]
        features = [tilt_features(tilt[own.argmax()], None) for own, tilt in zip(poses, tilts, strict=True)]
    elif len(pigs) == 2:
        mutual, logits = pair_tilts(*pigs), [_alone(pig, calibration, posed) for pig in pigs]
        poses = [
            posterior(calibration.beside(own, other, tilts))
            for own, other, tilts in zip(logits, logits[::-1], (mutual, mutual.T), strict=True)
        ]
        features = [tilt_features(None, mutual[poses[0].argmax(), poses[1].argmax()])] * 2
    else:
        poses = [posterior(_alone(pig, calibration, posed)) for pig in pigs]
        features = [tilt_features(None, None)] * len(pigs)
    return [
        PosePosterior(own, pig.features | more) for pig, own, more in zip(pigs, poses, features, strict=True)
    ]


def _alone(pig: PigEstimate, calibration: Calibration, posed: bool) -> Array:
    """Log probabilities of the poses where the table is not known, given how cameras are held."""
    if not posed:
        return calibration.alone(pig.logits, pig.off_upright)
    elevations = np.degrees(np.arcsin(-pig.normals[:, 2].clip(-1, 1)))
    upright = np.exp(tilt_log_likelihood(pig.off_upright, *POSED_UPRIGHT))
    prior = upright * np.interp(elevations, *UPRIGHT_WEIGHTS) + np.interp(elevations, *ANY_ROLL_WEIGHTS)
    return log_softmax(calibration.head * pig.logits + np.log(prior))
