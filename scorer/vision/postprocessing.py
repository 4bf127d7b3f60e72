"""From the networks' outputs for a layout to its poses and its relation. No network runs here."""

from dataclasses import replace

import numpy as np

from scorer.game.poses import Pose
from scorer.vision.calibration import Calibration
from scorer.vision.contacts import contact_features, relation_probabilities
from scorer.vision.features import PigEstimate, estimate_pig
from scorer.vision.geometry import Normal
from scorer.vision.placing import Shape
from scorer.vision.poses import PosePosterior, pose_posteriors
from scorer.vision.reading import Pig, Reading


def conclude(reading: Reading, shape: Shape, calibration: Calibration, normal: Normal | None) -> Reading:
    """Work out the pigs and their relation from the evidence that the reading holds."""
    estimates = [estimate_pig(each, shape) for each in reading.evidence]
    posteriors = pose_posteriors(estimates, calibration, normal, reading.posed)
    pigs = tuple(_pig(each, pose, calibration) for each, pose in zip(estimates, posteriors, strict=True))
    if reading.heap:  # both share one box, from which neither pose can be read
        pigs = (replace(pigs[0], trust=0.0),) * 2
    if len(pigs) != 2:
        return replace(reading, pigs=pigs)
    features, gap = contact_features(reading, estimates, posteriors, shape, calibration, normal)
    relations = relation_probabilities(features, calibration, reading.posed)
    return replace(reading, pigs=pigs, relation_probabilities=relations, gap_mm=gap)


def _pig(pig: PigEstimate, posterior: PosePosterior, calibration: Calibration) -> Pig:
    return Pig(
        pig.evidence.box,
        probabilities=dict(zip(Pose, posterior.probabilities.tolist(), strict=True)),
        trust=posterior.trust(calibration) if pig.evidence.readable else 0.0,
        cut=pig.evidence.cut,
        rotation=pig.rotation,
        objectness=pig.evidence.objectness,
        normals=dict(zip(Pose, pig.normals, strict=True)),
        crop_probabilities=dict(zip(Pose, np.exp(pig.logits).tolist(), strict=True)),
    )
