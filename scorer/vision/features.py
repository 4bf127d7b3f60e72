"""The features of the calibration's logistic regressions. Their names are keys in the model files."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.calibration import log_softmax
from scorer.vision.evidence import Evidence, ReaderOutput
from scorer.vision.geometry import Array, Normal, degrees_between, degrees_turned, nearest_rotation, unit
from scorer.vision.placing import Gap, Shape, levelled, measure_gap, place

AMPLE_PIXELS = 80  # a longer pig is read no better
WIDE_GAP_MM = 12.0
LEAST_PROBABILITY = 0.003  # label smoothing trains the reader to go no lower
LOW_VIEW = 0.65  # the sine of an elevation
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


def estimate_pig(evidence: Evidence, shape: Shape) -> PigEstimate:
    output, box = evidence.output, evidence.box
    poses = np.exp(log_softmax(output.classes[:, :-1]))
    mean = nearest_rotation((output.rotations * output.rotation_confidence[:, None, None]).sum(axis=0))
    rotation = evidence.lens.facing(box) @ mean
    features = {
        "always": 1.0,  # the intercept
        "pigness": -math.log(max(1 - evidence.pigness, LEAST_PROBABILITY)),
        # How uncertain each crop's rotation is, and how much the crops differ in rotation and in pose.
        "hedging": math.log(max(1 - output.rotation_confidence.mean(), 0) + 0.05),
        "wavering": math.log(degrees_turned(output.rotations, mean).mean() + 3),
        "dissent": float(np.abs(poses - poses.mean(axis=0)).sum(axis=1).mean()),
        "misfit": place(shape.surface, rotation, box, evidence.lens).misfit,
        "smallness": math.log(AMPLE_PIXELS / min(max(box.length, 1), AMPLE_PIXELS)),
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
        "table_tilt": math.log1p(((against_table or 0) / TILT_UNIT) ** 2),
        "pair_known": float(against_other is not None),
        "pair_tilt": math.log1p(((against_other or 0) / TILT_UNIT) ** 2),
    }


def _contact_log_odds(output: ReaderOutput | None) -> Array:
    """Of touching and of stacked, against apart. With no crop, the pigs are taken to be apart."""
    probabilities = np.exp(output.relations).mean(axis=0) if output else np.array([1.0, 0.0, 0.0])
    logits: Array = np.log(probabilities.clip(LEAST_PROBABILITY))
    return np.asarray(logits[1:] - logits[0])


def contact_features(
    pigs: Sequence[PigEstimate],
    pair_output: ReaderOutput | None,
    poses: Sequence[int],
    shape: Shape,
    normal: Normal | None,
    trust: float,
) -> tuple[Features, Gap]:
    """`trust` is that in both pigs. A gap is measured well only between pigs that were read well."""
    implied = [pig.normals[pose] for pig, pose in zip(pigs, poses, strict=True)]
    table = unit(implied[0] + implied[1]) if normal is None else normal
    placed = [
        place(shape.surface, levelled(pig.rotation, own, table), pig.evidence.box, pig.evidence.lens)
        for pig, own in zip(pigs, implied, strict=True)
    ]
    gap = measure_gap(placed, table)
    touching, stacked = np.mean([_contact_log_odds(pig.evidence.output) for pig in pigs], axis=0)
    pair_touching, pair_stacked = _contact_log_odds(pair_output)
    first, second = (pig.evidence.box for pig in pigs)
    tilt = max(float(degrees_between(own, table)) for own in implied)
    table_gap = math.log1p(min(gap.on_table_mm, WIDE_GAP_MM))
    features = {
        "always": 1.0,
        "head_touching": touching,
        "head_stacked": stacked,
        "pair_touching": pair_touching,
        "pair_stacked": pair_stacked,
        "table_gap": table_gap,
        "trust": trust,
        "trusted_gap": trust * table_gap,
        "picture_gap": min(gap.in_picture_mm, WIDE_GAP_MM),
        "overlap": first.shared_area(second) / max(min(first.area, second.area), 1),
        # From low down, pigs that lie well apart overlap too. With no normal, the photo may be posed.
        "low_view": 0.0 if normal is None else max(LOW_VIEW + float(normal @ unit(placed[0].centre)), 0),
        "lean": math.log1p((tilt / TILT_UNIT) ** 2),
    }
    return features, gap
