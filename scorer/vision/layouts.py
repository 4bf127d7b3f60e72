"""The one decision about what lies there: no pigs, one, two, a heap or too many.

A layout is a set of proposals that are taken for pigs. One fitted linear model scores them all. The names of
its features are keys in the model files.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from scorer.pixels import Box
from scorer.vision.calibration import Weights, log_softmax, weighted_sum
from scorer.vision.contacts import POSED_ODDS, THROWN_ODDS
from scorer.vision.evidence import Evidence
from scorer.vision.features import Features, PigEstimate, clipped_log, estimate_pig, tilt_feature
from scorer.vision.geometry import degrees_turned, iou, overlap
from scorer.vision.inputs import contact_crop_box
from scorer.vision.networks.detector import NMS_IOU
from scorer.vision.placing import Shape
from scorer.vision.proposals import Proposals


@dataclass(frozen=True)
class Layout:
    pigs: tuple[Evidence, ...]
    heap: bool = False  # its one box holds two pigs that cannot be parted

    @property
    def count(self) -> int:
        return 2 if self.heap else len(self.pigs)

    def holds(self, box: Box) -> bool:
        return any(overlap(pig.box, box) > 0.5 for pig in self.pigs)

    def agrees_with(self, other: "Layout") -> bool:
        """Whether both put as many pigs in the same places, however they are boxed."""
        return self.count == other.count and all(
            second.holds(pig.box) or second.heap
            for first, second in ((self, other), (other, self))
            for pig in first.pigs
        )


def choose_layout(proposals: Proposals, shape: Shape, weights: Weights, posed: bool) -> tuple[Layout, float]:
    """Return the best layout and its probability. Each of its pigs carries its objectness."""
    layouts, features = zip(*describe_layouts(proposals, shape), strict=True)
    logits = np.array([weighted_sum(weights, each) for each in features])
    if not posed:  # a heap is a contact, and those are rarer in a game
        logits[[each.heap for each in layouts]] += math.log(sum(THROWN_ODDS) / sum(POSED_ODDS))
    probabilities = np.exp(log_softmax(logits))
    best: Layout = layouts[int(probabilities.argmax())]
    pigs = tuple(
        replace(pig, objectness=min(float(probabilities @ [each.holds(pig.box) for each in layouts]), 1))
        for pig in best.pigs
    )
    return Layout(pigs, best.heap), min(
        float(probabilities @ [best.agrees_with(each) for each in layouts]), 1
    )


def describe_layouts(proposals: Proposals, shape: Shape) -> list[tuple[Layout, Features]]:
    """List every layout with its features."""
    pigs = [estimate_pig(each, shape) for each in proposals.pigs]
    alone = dict(zip(pigs, _against_the_best([_pig_features(pig) for pig in pigs]), strict=True))
    paired = {pair: _pair_features(*pair) for pair in combinations(pigs, 2)}
    described: list[tuple[Layout, Features]] = []
    for count in range(len(pigs) + 1):
        for chosen in combinations(pigs, count):
            layout = Layout(tuple(pig.evidence for pig in chosen))
            if any(iou(one.box, other.box) > NMS_IOU for one, other in combinations(layout.pigs, 2)):
                continue  # two pigs in nearly one box are a heap
            features = Counter(_whole_features(layout, proposals))
            for part in (*map(alone.get, chosen), *map(paired.get, combinations(chosen, 2))):
                features.update(part)
            described.append((layout, dict(features)))
    if proposals.contact_output:
        heap = Layout(proposals.pigs[:1], heap=True)
        described.append((heap, _whole_features(heap, proposals) | _heap_features(heap.pigs[0])))
    return described


def _pig_features(pig: PigEstimate) -> Features:
    evidence = pig.evidence
    return pig.features | {
        f"from_{evidence.source}": 1.0,
        "score": evidence.score,
        "pose_certainty": -pig.pose_doubt,
        "rejection": -clipped_log(evidence.pigness),
    }


def _against_the_best(pigs: Sequence[Features]) -> list[Features]:
    """Add how far each falls short of the best. Poor light spoils every pig alike, and a pattern does not."""
    compared = "score", "pigness", "pose_certainty"
    return [
        own | {f"{name}_shortfall": max(pig[name] for pig in pigs) - own[name] for name in compared}
        for own in pigs
    ]


def _pair_features(first: PigEstimate, second: PigEstimate) -> Features:
    one, other = first.evidence.box, second.evidence.box
    shared = overlap(one, other)
    alike = math.exp(-tilt_feature(float(degrees_turned(first.rotation, second.rotation))))
    return {
        "overlap": shared,
        "nested": shared**2,
        "same_rotation": shared * alike,  # as two boxes on one pig have
        "same_pose": (shared > 0) * float(np.exp(first.logits + second.logits).sum()),
        "size_ratio": math.log(max(one.length, 1) / max(other.length, 1)) ** 2,
    }


def _heap_features(pig: Evidence) -> Features:
    return {
        "heap_score": pig.score,
        "heap_rejection": -clipped_log(pig.pigness),
        "heap_apart": pig.output.apart,
    }


def _whole_features(layout: Layout, proposals: Proposals) -> Features:
    kind = "heap" if layout.heap else ("none", "one", "two", "many")[min(layout.count, 3)]
    lone = [] if layout.heap else [pig for pig in layout.pigs if not _has_neighbour(pig, layout.pigs)]
    features = {
        kind: 1.0,
        "left_out": sum(pig.score * pig.pigness for pig in proposals.pigs if not layout.holds(pig.box)),
        "touched_by_nothing": -sum(clipped_log(pig.output.apart) for pig in lone),
    }
    if output := proposals.contact_output:
        place = Box.around(proposals.classified)
        there = 2 if layout.heap else sum(overlap(pig.box, place) > 0.5 for pig in layout.pigs)
        features["classifier"] = clipped_log(output.of_count(there))
    return features


def _has_neighbour(pig: Evidence, pigs: Sequence[Evidence]) -> bool:
    return any(other is not pig and contact_crop_box(pig.box, other.box) for other in pigs)
