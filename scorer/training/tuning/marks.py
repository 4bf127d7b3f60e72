"""How well a folder of models reads a set of pictures, from the detector to the referee."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from scorer.dataset.examples import Example
from scorer.evaluation.outcomes import Outcome
from scorer.tracking.normal import shared_normal
from scorer.training.tuning.owner import by_camera
from scorer.training.tuning.rehearsal import Shot
from scorer.vision import Reading, Vision

MOST_LOST = 0.005  # of the rendered pictures


@dataclass(frozen=True)
class Mark:
    count: int
    right: int  # the number of pigs, every pose and the relation
    sure_right: int
    sure_wrong: int

    @classmethod
    def of(cls, shots: Sequence[Shot], readings: Iterable[Reading]) -> "Mark":
        outcomes = [outcome(shot, reading) for shot, reading in zip(shots, readings, strict=True)]
        return cls(
            len(outcomes),
            sum(each.all_right for each in outcomes),
            sum(each.all_right and each.verdict.sure for each in outcomes),
            sum(each.sure_but_wrong for each in outcomes),
        )

    def beats(self, other: "Mark") -> bool:
        """More right or, with as many, fewer unnoticed mistakes or fewer questions. Never more unnoticed."""
        ours, theirs = ((mark.right, -mark.sure_wrong, mark.sure_right) for mark in (self, other))
        return ours > theirs and self.sure_wrong <= other.sure_wrong

    def keeps_up_with(self, other: "Mark") -> bool:
        return other.right - self.right <= MOST_LOST * self.count


def outcome(shot: Shot, reading: Reading) -> Outcome:
    label = shot.label
    poses = tuple(pig.pose for pig in label.pigs if pig.pose)
    return Outcome(Example(Path(), shot.clip, len(label.pigs), poses, label.relation, label), reading)


def read_as_played(vision: Vision, shot: Shot) -> Reading:
    """A table in play knows how large its pigs are."""
    lengths = [pig.box.length for pig in shot.label.pigs]
    return vision.read_at([shot.image], vision.find(shot.image, fmean(lengths) if lengths else None))


def mark_owner(vision: Vision, shots: Sequence[Shot], tick: Callable[[], None] = lambda: None) -> Mark:
    """Each camera's table normal is learned from the readings, with no labels."""
    readings = []
    for shot in shots:
        readings.append(vision.read(shot.image))
        tick()
    for group in by_camera(shots):
        normal = shared_normal(readings[index] for index in group)
        for index in group:
            readings[index] = vision.settle(readings[index], normal)
    return Mark.of(shots, readings)


def mark_rendered(vision: Vision, shots: Sequence[Shot], tick: Callable[[], None] = lambda: None) -> Mark:
    """Each is a small piece of another camera's picture, so its lens and table normal are given."""
    readings = []
    for shot in shots:
        assert shot.label.focal and shot.label.normal
        reading = read_as_played(vision, shot)
        evidence = tuple(replace(e, lens=replace(e.lens, focal=shot.label.focal)) for e in reading.evidence)
        readings.append(vision.settle(replace(reading, evidence=evidence), np.array(shot.label.normal)))
        tick()
    return Mark.of(shots, readings)
