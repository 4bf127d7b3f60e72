"""From evidence to a reading. No network runs here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, Pose, Relation
from scorer.vision.calibration import Calibration, log_softmax, weighed
from scorer.vision.clues import Study, contact_clues, pair_tilts, tilt_clues
from scorer.vision.geometry import Array, Normal, degrees_between
from scorer.vision.placing import Shape
from scorer.vision.reading import Pig, Reading

LOG_PRIOR = np.log([POSE_FREQUENCY[pose] for pose in Pose])
# With no table normal the picture may well be posed, and people pose the rare throws.
PRIOR_WEIGHT_UNPLAYED = 0.25
# One other pig is a weak witness of the table: it may overturn a guess, but cannot make that sure.
PAIR_SHARE = 0.5
# Beyond what the reader has learned from, its answers count for nothing, however firm they are.
# Trust rises from none at the first value to full at the second.
READABLE_PIXELS = 14, 24
READABLE_LIGHT = 10, 64
READABLE_SHARPNESS = 0.2, 0.3


@dataclass(frozen=True)
class Settled:
    """One pig's pose, with all that is known of the table."""

    odds: Array
    clues: dict[str, float]

    @property
    def pose(self) -> int:
        return int(self.odds.argmax())


def settle_poses(
    pigs: Sequence[Study], calibration: Calibration, normal: Normal | None, log_prior: Array
) -> list[Settled]:
    if normal is not None:
        tilts = [degrees_between(pig.normals, normal) for pig in pigs]
        odds = [
            _odds(calibration.on_table(pig.head, tilt), log_prior)
            for pig, tilt in zip(pigs, tilts, strict=True)
        ]
        clues = [tilt_clues(tilt[own.argmax()], None) for own, tilt in zip(odds, tilts, strict=True)]
    elif len(pigs) == 2:
        first, second = pigs
        between = pair_tilts(first, second)
        odds = [
            PAIR_SHARE * _odds(calibration.beside(pig.head, other.head, tilts), log_prior)
            + (1 - PAIR_SHARE) * _odds(calibration.head * pig.head, log_prior)
            for pig, other, tilts in ((first, second, between), (second, first, between.T))
        ]
        clues = [tilt_clues(None, between[odds[0].argmax(), odds[1].argmax()])] * 2
    else:
        odds = [_odds(calibration.head * pig.head, log_prior) for pig in pigs]
        clues = [tilt_clues(None, None)] * len(pigs)
    return [Settled(own, pig.clues | more) for pig, own, more in zip(pigs, odds, clues, strict=True)]


def conclude(
    studies: Sequence[Study], shape: Shape, calibration: Calibration, normal: Normal | None
) -> Reading:
    evidence = tuple(each.evidence for each in studies)
    log_prior = LOG_PRIOR * (PRIOR_WEIGHT_UNPLAYED if normal is None else 1)
    settled = settle_poses(studies, calibration, normal, log_prior)
    pigs = tuple(_pig(each, pose, calibration) for each, pose in zip(studies, settled, strict=True))
    if len(pigs) != 2:
        return Reading(pigs, evidence=evidence)
    clues, gap = contact_clues(studies, [each.pose for each in settled], shape, normal)
    logits = np.array([0, weighed(calibration.touching, clues), weighed(calibration.stacked, clues)])
    relation_odds = dict(zip(Relation, np.exp(log_softmax(logits)).tolist(), strict=True))
    return Reading(pigs, relation_odds, gap.on_table_mm, evidence)


def familiarity(pig: Study, calibration: Calibration) -> float:
    """The chance that the reader knows what it is looking at. It tells pigs from flowers and sweets."""
    return _trust(pig.clues | tilt_clues(None, None), calibration)


def _trust(clues: dict[str, float], calibration: Calibration) -> float:
    return (1 + math.tanh(weighed(calibration.trust, clues) / 2)) / 2


def _odds(logits: Array, log_prior: Array) -> Array:
    return np.exp(log_softmax(logits + log_prior))


def _pig(pig: Study, settled: Settled, calibration: Calibration) -> Pig:
    evidence = pig.evidence
    readable = min(
        np.interp(evidence.box.length, READABLE_PIXELS, (0, 1)),
        np.interp(evidence.light, READABLE_LIGHT, (0, 1)),
        np.interp(evidence.sharpness, READABLE_SHARPNESS, (0, 1)),
    )
    return Pig(
        evidence.box,
        odds=dict(zip(Pose, settled.odds.tolist(), strict=True)),
        trust=float(readable) * _trust(settled.clues, calibration),
        cut=evidence.cut,
        rotation=pig.rotation,
        clarity=float(readable) * familiarity(pig, calibration),
        normals=dict(zip(Pose, pig.normals, strict=True)),
        odds_alone=dict(zip(Pose, np.exp(pig.head).tolist(), strict=True)),
    )
