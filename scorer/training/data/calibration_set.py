"""The networks' outputs for rendered pictures that they were not trained on, beside the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from scorer.dataset.examples import Example
from scorer.dataset.labels import Label, Pig
from scorer.evaluation.outcomes import MATCH_IOU
from scorer.pixels import Box, Image
from scorer.synth.maths import log_uniform
from scorer.training.data.augmentation import augment
from scorer.vision import Vision
from scorer.vision.evidence import Evidence, ReaderOutput
from scorer.vision.geometry import Normal, iou, unit
from scorer.vision.networks.contact import ContactOutput
from scorer.vision.photo import open_photo

AUGMENTED_SHARE = 0.4
COVERED_SHARE = 0.08
FOCAL_ERROR = 1.4  # how far off a typical lens may be from the true one, as a factor
NORMAL_ERROR = 0.04  # of a learned table normal, in radians along each axis


@dataclass(frozen=True, eq=False)
class CalibrationSample:
    label: Label
    normal: Normal  # about as good as one learned in play
    evidence: tuple[Evidence, ...]
    pair_output: ReaderOutput | None
    truths: tuple[Pig | None, ...]  # for each piece of evidence; None where it is no pig, or half hidden
    contact_output: ContactOutput | None


def calibration_samples(
    vision: Vision, examples: Sequence[Example], seed: int
) -> Iterator[CalibrationSample]:
    for index, example in enumerate(tqdm(examples, desc="calibration", unit="picture", disable=None)):
        label, rng = example.label, np.random.default_rng([seed, index])
        assert label and label.normal and label.focal
        image, pigs = open_photo(example.path), list(label.pigs)
        if pigs and rng.random() < COVERED_SHARE:
            _cover_half(image, pigs.pop().box, rng)
        if pigs and rng.random() < AUGMENTED_SHARE:
            image = augment(image, rng, pigs[0].box.length)
        # A small rendering is a piece of a larger picture, so the typical lens for its size does not apply.
        focal = label.focal * log_uniform(rng, 1 / FOCAL_ERROR, FOCAL_ERROR)
        reading = vision.read_at([image], vision.search(image))
        evidence = tuple(replace(each, lens=replace(each.lens, focal=focal)) for each in reading.evidence)
        normal = unit(np.array(label.normal) + rng.normal(0, NORMAL_ERROR, 3))
        truths = tuple(true_pig(each.box, pigs) for each in evidence)
        yield CalibrationSample(label, normal, evidence, reading.pair_output, truths, reading.contact_output)


def _cover_half(image: Image, box: Box, rng: Generator) -> None:
    angle, reach = rng.uniform(0, 2 * np.pi), box.length / 2
    centre = np.array(box.centre) + reach * np.array([np.cos(angle), np.sin(angle)])
    cv2.circle(
        image, centre.astype(int).tolist(), round(1.1 * reach), rng.integers(256, size=3).tolist(), cv2.FILLED
    )


def true_pig(box: Box, pigs: Sequence[Pig]) -> Pig | None:
    nearest = max(pigs, key=lambda pig: iou(pig.box, box), default=None)
    return nearest if nearest and iou(nearest.box, box) >= MATCH_IOU else None
