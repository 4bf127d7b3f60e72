"""How well a folder of models reads a set of pictures, from the detector to the referee."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from scorer.dataset.examples import Example
from scorer.evaluation.outcomes import Outcome
from scorer.tracking.normal import shared_normal
from scorer.training.data.packed import LabelledImage
from scorer.training.tuning.splits import by_camera
from scorer.vision import Reading, Vision
from scorer.vision.geometry import Normal

MOST_LOST = 0.005  # of the rendered pictures


@dataclass(frozen=True)
class Metrics:
    count: int
    right: int  # the number of pigs, every pose and the relation
    sure_right: int
    sure_wrong: int

    @classmethod
    def of(cls, examples: Sequence[LabelledImage], readings: Iterable[Reading]) -> "Metrics":
        outcomes = [outcome(example, reading) for example, reading in zip(examples, readings, strict=True)]
        return cls(
            len(outcomes),
            sum(each.all_right for each in outcomes),
            sum(each.all_right and each.verdict.sure for each in outcomes),
            sum(each.sure_but_wrong for each in outcomes),
        )

    def beats(self, other: "Metrics") -> bool:
        """Compare by right readings, then unnoticed mistakes, then questions. More unnoticed never wins."""
        ours, theirs = ((metrics.right, -metrics.sure_wrong, metrics.sure_right) for metrics in (self, other))
        return ours > theirs and self.sure_wrong <= other.sure_wrong

    def keeps_up_with(self, other: "Metrics") -> bool:
        return other.right - self.right <= MOST_LOST * self.count


def outcome(example: LabelledImage, reading: Reading) -> Outcome:
    return Outcome(Example.labelled(Path(), example.clip, example.label), reading)


def read_as_played(vision: Vision, example: LabelledImage) -> Reading:
    """Read with one pass of the detector, as play does once it knows the pigs' size."""
    lengths = [pig.box.length for pig in example.label.pigs]
    return vision.read_at([example.image], vision.find(example.image, fmean(lengths) if lengths else None))


class Seen(NamedTuple):
    """The networks' outputs for one picture, and the table normal to read them against."""

    example: LabelledImage
    reading: Reading
    normal: Normal | None


def measure(vision: Vision, seen: Sequence[Seen]) -> Metrics:
    """Conclude with the calibration of these models. No network runs."""
    readings = (vision.rescore(each.reading, each.normal) for each in seen)
    return Metrics.of([each.example for each in seen], readings)


def read_photos(
    vision: Vision, examples: Sequence[LabelledImage], tick: Callable[[], None] = lambda: None
) -> list[Seen]:
    """Read the owner's pictures. Each camera's table normal is learned with no labels."""
    readings = []
    for example in examples:
        readings.append(vision.read(example.image))
        tick()
    seen = []
    for group in by_camera(examples):
        normal = shared_normal(readings[index] for index in group)
        seen += [Seen(examples[index], readings[index], normal) for index in group]
    return seen


def read_rendered(
    vision: Vision, examples: Sequence[LabelledImage], tick: Callable[[], None] = lambda: None
) -> list[Seen]:
    """Read renderings. Each is a piece of another camera's picture, so lens and normal are given."""
    seen = []
    for example in examples:
        assert example.label.focal and example.label.normal
        reading = read_as_played(vision, example)
        evidence = tuple(
            replace(e, lens=replace(e.lens, focal=example.label.focal)) for e in reading.evidence
        )
        seen.append(Seen(example, replace(reading, evidence=evidence), np.array(example.label.normal)))
        tick()
    return seen
