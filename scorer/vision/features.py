"""The features of the calibration's logistic regressions. Their names are keys in the model files."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.calibration import log_softmax
from scorer.vision.evidence import Evidence
from scorer.vision.geometry import (
    Array,
    degrees_between,
    degrees_off_upright,
    degrees_turned,
    nearest_rotation,
)
from scorer.vision.placing import Shape, place

LEAST_PROBABILITY = 0.003  # label smoothing trains the reader to go no lower
TILT_UNIT = 15.0  # degrees
ZOOMS = 2, 1, 1 / 2, 1 / 3, 1 / 4  # of a typical lens

Features = dict[str, float]


@dataclass(frozen=True, eq=False)
class PigEstimate:
    """The reader's predictions for one pig, averaged over its crops."""

    evidence: Evidence
    logits: Array  # log probabilities of the poses
    rotation: Array  # from the pig's axes to the camera's
    normals: Array  # the table normal that each pose would imply
    features: Features

    @property
    def pose_doubt(self) -> float:
        return clipped_log(1 - np.exp(self.logits.max()))

    @property
    def off_upright(self) -> Array:
        return degrees_off_upright(self.normals)


def clipped_log(probability: float) -> float:
    return math.log(max(probability, LEAST_PROBABILITY))


def estimate_pig(evidence: Evidence, shape: Shape) -> PigEstimate:
    output, box = evidence.output, evidence.box
    poses = np.exp(log_softmax(output.classes[:, :-1]))
    mean = nearest_rotation((output.rotations * output.rotation_confidence[:, None, None]).sum(axis=0))
    rotation = evidence.lens.facing(box) @ mean
    features = {
        "always": 1.0,  # the intercept
        "pigness": -clipped_log(1 - evidence.pigness),
        # How uncertain each crop's rotation is, and how much the crops differ in rotation and in pose.
        "hedging": math.log(max(1 - output.rotation_confidence.mean(), 0) + 0.05),
        "wavering": math.log(degrees_turned(output.rotations, mean).mean() + 3),
        "dissent": float(np.abs(poses - poses.mean(axis=0)).sum(axis=1).mean()),
        "misfit": place(shape.surface, rotation, box, evidence.lens).misfit,
    }
    logits = np.log(poses.mean(axis=0).clip(np.finfo(np.float32).tiny))
    return PigEstimate(evidence, logits, rotation, shape.up_at_rest @ rotation.T, features)


def pair_tilts(first: PigEstimate, second: PigEstimate) -> Array:
    """Degrees between the normals of each pose of one pig and of the other: the least over several lenses.

    A lone photo may have been cropped or set in a border, so its size says little about its lens.
    """

    def normals(pig: PigEstimate) -> Array:
        lens, box = pig.evidence.lens, pig.evidence.box
        zoomed = [replace(lens, focal=lens.focal * zoom).facing(box).T for zoom in ZOOMS]
        return np.asarray(pig.normals @ lens.facing(box) @ zoomed)

    return np.asarray(degrees_between(normals(first)[:, :, None], normals(second)[:, None]).min(axis=0))


def tilt_features(against_table: float | None, against_other: float | None) -> Features:
    """Describe by how many degrees the chosen pose is tilted against the table, or against the other pig."""
    return {
        "table_known": float(against_table is not None),
        "table_tilt": tilt_feature(against_table or 0),
        "pair_known": float(against_other is not None),
        "pair_tilt": tilt_feature(against_other or 0),
    }


def tilt_feature(degrees: float) -> float:
    return math.log1p((degrees / TILT_UNIT) ** 2)


def mirror_features(pigs: Sequence[Evidence], mirrored: Sequence[Evidence], shape: Shape) -> Features:
    """By how much each feature of the pigs exceeds that of their mirror images."""
    differences: Counter[str] = Counter()
    for evidence, combine in ((pigs, differences.update), (mirrored, differences.subtract)):
        for pig in (estimate_pig(each, shape) for each in evidence):
            combine({name: pig.features[name] for name in ("pigness", "hedging", "dissent", "misfit")})
            combine({"pose_doubt": pig.pose_doubt})
    return dict(differences)
