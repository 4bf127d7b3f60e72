"""Evidence as named numbers, for the calibration to weigh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.vision.calibration import log_softmax
from scorer.vision.evidence import Evidence, Looks
from scorer.vision.geometry import Array, Normal, degrees_between, degrees_turned, nearest_rotation, unit
from scorer.vision.placing import Gap, Shape, levelled, measure_gap, place

AMPLE_PIXELS = 80  # more help the reader no further
WIDE_GAP_MM = 12.0
SMALLEST_ODDS = 0.003  # the reader is trained to go no lower
TILT_UNIT = 15.0  # degrees
ZOOMS = 2, 1, 1 / 2, 1 / 3, 1 / 4  # of a typical lens


@dataclass(frozen=True, eq=False)
class Study:
    """One pig's crops, combined."""

    evidence: Evidence
    head: Array  # log odds of each pose
    rotation: Array  # from the pig's axes to the camera's
    normals: Array  # that each pose would imply
    clues: dict[str, float]


def study(evidence: Evidence, shape: Shape) -> Study:
    looks, box = evidence.looks, evidence.box
    poses = np.exp(log_softmax(looks.classes[:, :-1]))
    mean = nearest_rotation((looks.rotations * looks.firmness[:, None, None]).sum(axis=0))
    strays = degrees_turned(looks.rotations, mean)
    rotation = evidence.lens.facing(box) @ mean
    clues = {
        "always": 1.0,
        "pigness": -math.log(max(1 - evidence.pigness, SMALLEST_ODDS)),
        "hedging": math.log(max(1 - looks.firmness.mean(), 0) + 0.05),
        "wavering": math.log(strays.mean() + 3),
        "dissent": float(np.abs(poses - poses.mean(axis=0)).sum(axis=1).mean()),
        "misfit": place(shape.surface, rotation, box, evidence.lens).misfit,
        "smallness": math.log(AMPLE_PIXELS / min(max(box.length, 1), AMPLE_PIXELS)),
    }
    log_odds = np.log(poses.mean(axis=0).clip(np.finfo(np.float32).tiny))
    return Study(evidence, log_odds, rotation, shape.up_at_rest @ rotation.T, clues)


def pair_tilts(first: Study, second: Study) -> Array:
    """Degrees between the normals of each pose of one pig and of the other, through the kindest lens.

    A lone photo may have been cropped or set in a border, so its size says little about its lens.
    """

    def normals(pig: Study) -> Array:
        lens, box = pig.evidence.lens, pig.evidence.box
        zoomed = [replace(lens, focal=lens.focal * zoom).facing(box).T for zoom in ZOOMS]
        return np.asarray(pig.normals @ lens.facing(box) @ zoomed)

    return np.asarray(degrees_between(normals(first)[:, :, None], normals(second)[:, None]).min(axis=0))


def tilt_clues(against_table: float | None, against_other: float | None) -> dict[str, float]:
    """How far, in degrees, the chosen pose is from resting on the table, or on the other pig's."""
    return {
        "table_known": float(against_table is not None),
        "table_tilt": math.log1p(((against_table or 0) / TILT_UNIT) ** 2),
        "pair_known": float(against_other is not None),
        "pair_tilt": math.log1p(((against_other or 0) / TILT_UNIT) ** 2),
    }


def _against_apart(looks: Looks | None) -> Array:
    """The log odds of touching and of stacked. Pigs too far apart to be looked at together do neither."""
    odds = np.exp(looks.relations).mean(axis=0) if looks else np.array([1.0, 0.0, 0.0])
    log_odds: Array = np.log(odds.clip(SMALLEST_ODDS))
    return np.asarray(log_odds[1:] - log_odds[0])


def contact_clues(
    pigs: Sequence[Study], poses: Sequence[int], shape: Shape, normal: Normal | None
) -> tuple[dict[str, float], Gap]:
    implied = [pig.normals[pose] for pig, pose in zip(pigs, poses, strict=True)]
    table = unit(implied[0] + implied[1]) if normal is None else normal
    placed = [
        place(shape.surface, levelled(pig.rotation, own, table), pig.evidence.box, pig.evidence.lens)
        for pig, own in zip(pigs, implied, strict=True)
    ]
    gap = measure_gap(placed, table)
    touching, stacked = np.mean([_against_apart(pig.evidence.looks) for pig in pigs], axis=0)
    pair_touching, pair_stacked = _against_apart(pigs[0].evidence.meeting)
    first, second = (pig.evidence.box for pig in pigs)
    tilt = max(float(degrees_between(own, table)) for own in implied)
    clues = {
        "always": 1.0,
        "head_touching": touching,
        "head_stacked": stacked,
        "pair_touching": pair_touching,
        "pair_stacked": pair_stacked,
        "table_gap": math.log1p(min(gap.on_table_mm, WIDE_GAP_MM)),
        "picture_gap": min(gap.in_picture_mm, WIDE_GAP_MM),
        "overlap": first.shared_area(second) / max(min(first.area, second.area), 1),
        "lean": math.log1p((tilt / TILT_UNIT) ** 2),
    }
    return clues, gap
