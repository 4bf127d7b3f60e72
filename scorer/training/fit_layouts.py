"""Fitting the model that scores layouts."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from scorer.dataset.labels import Label
from scorer.training.data.calibration_set import CalibrationSample, true_pig
from scorer.training.linear_models import fit_linear
from scorer.vision.features import Features
from scorer.vision.geometry import Array, iou, overlap
from scorer.vision.inputs import contact_crop_box
from scorer.vision.layouts import Layout, describe_layouts
from scorer.vision.placing import Shape

AS_GOOD = 0.1  # of IoU: layouts whose boxes fit this nearly as well as the best are right too


def fit_layouts(samples: Sequence[CalibrationSample], shape: Shape) -> dict[str, float]:
    """Maximise the probability, among each picture's layouts, of those that are right."""
    features: list[Features] = []
    right, picture = [], []
    for number, sample in enumerate(samples):
        layouts, described = zip(*describe_layouts(sample.proposals, shape), strict=True)
        features += described
        right += right_layouts(layouts, sample.label)
        picture += [number] * len(layouts)

    def loss(logits: Array) -> tuple[float, Array]:
        highest = np.full(len(samples), -np.inf)
        np.maximum.at(highest, picture, logits[:, 0])
        every = np.exp((logits[:, 0] - highest[picture]).clip(-100))
        wanted = every * right
        total, total_wanted = np.bincount(picture, every), np.bincount(picture, wanted)
        gradient = every / total[picture] - wanted / total_wanted[picture]
        return float(np.log(total / total_wanted).sum()), gradient[:, None]

    return fit_linear(features, loss)[0]


def right_layouts(layouts: Sequence[Layout], label: Label) -> list[bool]:
    """Mark the layouts that box the most true pigs and nothing else, or a heap where none parts two."""
    fits = [None if layout.heap else _fit(layout, label) for layout in layouts]
    count, best = max(
        (layout.count, fit) for layout, fit in zip(layouts, fits, strict=True) if fit is not None
    )
    boxes = [pig.box for pig in label.pigs]
    if count < len(boxes) == 2 and contact_crop_box(*boxes) and boxes[0].shared_area(boxes[1]):
        heaps = [each.heap and any(overlap(each.pigs[0].box, box) > 0.5 for box in boxes) for each in layouts]
        if any(heaps):
            return heaps
    return [
        layout.count == count and fit is not None and fit >= best - AS_GOOD
        for layout, fit in zip(layouts, fits, strict=True)
    ]


def _fit(layout: Layout, label: Label) -> float | None:
    """The mean IoU of its boxes with as many true pigs, or None if some box has no pig of its own."""
    trues = [true_pig(pig.box, label.pigs) for pig in layout.pigs]
    ious = {id(true): iou(pig.box, true.box) for pig, true in zip(layout.pigs, trues, strict=True) if true}
    return fmean(ious.values() or [0]) if len(ious) == len(trues) else None
