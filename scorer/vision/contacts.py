"""The probabilities that two pigs lie apart, touch or are stacked."""

import math
from collections.abc import Sequence

import numpy as np

from scorer.game.poses import TOUCH_FREQUENCY, Relation
from scorer.vision.calibration import Calibration, log_softmax, weighted_sum
from scorer.vision.features import Features, PigEstimate, clipped_log, tilt_feature
from scorer.vision.geometry import Array, Normal, degrees_between, overlap, unit
from scorer.vision.placing import Shape, levelled, measure_gap, place
from scorer.vision.poses import PosePosterior
from scorer.vision.reading import Reading

# The odds of touching and of a stack against lying apart, among pigs that lie close. About one throw in
# ten does. Kern saw no stack in 6,000 throws, for which three is the upper end of the 95% interval.
THROWN_ODDS = TOUCH_FREQUENCY / 0.1, 3 / 6000 / 0.1
POSED_ODDS = 0.2, 0.05


def relation_probabilities(
    features: Features | None, calibration: Calibration, posed: bool
) -> dict[Relation, float]:
    """With no features, the pigs lie too far apart to touch, however badly they were read."""
    logits = np.array([0, -np.inf, -np.inf])
    if features is not None:
        ratios = [weighted_sum(calibration.contact[relation], features) for relation in list(Relation)[1:]]
        logits[1:] = ratios + np.log(POSED_ODDS if posed else THROWN_ODDS)
    return dict(zip(Relation, np.exp(log_softmax(logits)).tolist(), strict=True))


def contact_features(
    reading: Reading,
    pigs: Sequence[PigEstimate],
    posteriors: Sequence[PosePosterior],
    shape: Shape,
    calibration: Calibration,
    normal: Normal | None,
) -> tuple[Features | None, float | None]:
    """Describe two pigs or a heap, and give their gap. The features' names are keys in the model files."""
    heads = [_log_odds("head", np.exp(pig.evidence.output.relations).mean(axis=0)) for pig in pigs]
    features = {name: float(np.mean([head[name] for head in heads])) for name in heads[0]} | {"always": 1.0}
    if reading.contact_output:
        features |= _log_odds("classifier", reading.contact_output.relations)
    if reading.heap:
        return features | {"heap": 1.0}, None
    implied = [pig.normals[each.pose] for pig, each in zip(pigs, posteriors, strict=True)]
    table = unit(implied[0] + implied[1]) if normal is None else normal
    placed = [
        place(shape.surface, levelled(pig.rotation, own, table), pig.evidence.box, pig.evidence.lens)
        for pig, own in zip(pigs, implied, strict=True)
    ]
    gap = measure_gap(placed, table)
    if reading.pair_output is None:
        return None, gap
    trust = math.prod(each.trust(calibration) for each in posteriors)
    table_gap, known = math.log1p(gap), float(normal is not None)
    low_view = (1 + float(table @ unit(placed[0].centre))) ** 2
    lean = tilt_feature(max(float(degrees_between(own, table)) for own in implied))
    return features | _log_odds("pair", np.exp(reading.pair_output.relations).mean(axis=0)) | {
        "trust": trust,
        "table_known": known,
        "low_view": low_view,  # from low down, pigs that lie well apart overlap too
        "overlap": overlap(pigs[0].evidence.box, pigs[1].evidence.box),
        "lean": lean,
        "known_lean": known * lean,
        # A gap is measured best between pigs that were read well, on a known table, from above.
        "table_gap": table_gap,
        "trusted_gap": trust * table_gap,
        "known_gap": known * table_gap,
        "low_gap": low_view * table_gap,
    }, gap


def _log_odds(network: str, probabilities: Array) -> Features:
    apart, touching, stacked = map(clipped_log, probabilities)
    return {f"{network}_touching": touching - apart, f"{network}_stacked": stacked - apart}
