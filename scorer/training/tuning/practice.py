"""The loss of one step of tuning, for each network. Their first layers stay as they are."""

import copy
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scorer.dataset.labels import Label, Pig
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box, Image
from scorer.training.faults import recolour
from scorer.training.lessons import DetectorLesson, ReaderLesson
from scorer.training.losses import ROTATION_WEIGHT, Answer, detector_loss, reader_loss
from scorer.training.networks import Networks
from scorer.training.samples import Mixture, jittered, reader_sample
from scorer.training.tuning.bearings import Subject, find_bearings
from scorer.training.tuning.rehearsal import Shot
from scorer.vision.detector import overlap
from scorer.vision.geometry import Array, nearest_rotation
from scorer.vision.inputs import as_batch, crop, detector_input, spin
from scorer.vision.reader import HEADS

OWN_CROPS, OWN_OTHER_CROPS, DECOY_CROPS, RENDERED_CROPS = 10, 2, 3, 12  # in a step
FROZEN_READER_LAYERS, FROZEN_DETECTOR_LAYERS = 2, 3
BEARING_TURNS = (0.0, 0.4, -0.4)
BEARINGS_AT = (0.0, 0.2, 0.5)  # shares of the way; a better reader gives better headings
ANY_TURN_SHARE, USUAL_TURN = 0.3, 0.25
RECOLOURED_SHARE = 0.5
NORMAL_WEIGHT = 3.0
REHEARSAL_WEIGHT, DETECTOR_REHEARSAL_WEIGHT = 2.0, 8.0
SOFTNESS = 2.0  # the temperature at which two readers' odds are compared
MOSAICS, MOSAIC_SIDE = 4, 224  # of each kind, in a step
DECOY_SIDES = 640, 320  # of the detector's input
LEAST_DECOY_SCORE = 0.1
CLEAR = 0.2  # boxes that share less than this are of different things


class Shots(Mixture):
    """Pictures in memory."""

    def __init__(self, shots: Sequence[Shot]) -> None:
        super().__init__(())
        self._shots = shots

    def draw(self, rng: Generator) -> tuple[Image, Label]:
        shot = self._shots[int(rng.integers(len(self._shots)))]
        return shot.image, shot.label


def _tensor(images: Sequence[Image]) -> Tensor:
    return torch.from_numpy(as_batch(images)).contiguous(memory_format=torch.channels_last)


def _prepare(network: Any, frozen: Sequence[nn.Module]) -> None:
    # Batches this small and one-sided would spoil the normalising statistics, so those stay too.
    network.to(memory_format=torch.channels_last).eval()
    nn.ModuleList(frozen).requires_grad_(False)


class DetectorPractice:
    """On the owner's pictures it learns their boxes. On rendered ones it must answer as it did before."""

    rate = 2e-4

    def __init__(self, networks: Networks, own: Sequence[Shot], rendered: Sequence[Shot]) -> None:
        self.network = networks.detector
        self._lesson, self._own, self._rendered = DetectorLesson(MOSAIC_SIDE), Shots(own), Shots(rendered)
        _prepare(self.network, self._lesson.layers(self.network)[:FROZEN_DETECTOR_LAYERS])
        self._before = copy.deepcopy(self.network).requires_grad_(False)

    def loss(self, rng: Generator, done: float) -> Tensor:
        (own, boxes), (rendered, _) = (
            self._lesson.batch(shots, rng, MOSAICS) for shots in (self._own, self._rendered)
        )
        pictures, rehearsed = (
            torch.from_numpy(batch).contiguous(memory_format=torch.channels_last) for batch in (own, rendered)
        )
        drift = _detector_drift(self.network(rehearsed)[1], self._before(rehearsed)[1])
        return detector_loss(self.network, pictures, boxes) + DETECTOR_REHEARSAL_WEIGHT * drift


def _detector_drift(now: dict[str, Tensor], before: dict[str, Tensor]) -> Tensor:
    """In the score at every place, and in the odds of each box edge where there was something."""
    found = before["scores"].sigmoid()
    scores = functional.binary_cross_entropy_with_logits(now["scores"], found, reduction="sum")
    new, old = (torch.unflatten(each["boxes"], 1, (4, -1)).log_softmax(dim=2) for each in (now, before))
    edges = functional.kl_div(new, old, reduction="none", log_target=True).sum(dim=2).mean(dim=1)
    return (scores + (edges * found[:, 0]).sum()) / found.sum().clamp(min=1)


@torch.no_grad()
def find_decoys(networks: Networks, shot: Shot) -> list[Subject]:
    """What the detector half takes for a pig on the owner's table, for the reader to learn to turn down."""
    decoys: list[Box] = []
    for side in DECOY_SIDES:
        scale = side / max(shot.image.shape[:2])
        rows = networks.detector(_tensor([detector_input(shot.image, scale)]))[0][0].T
        rows = rows[rows[:, 4] > LEAST_DECOY_SCORE]
        for x, y, width, height in (rows[rows[:, 4].argsort(descending=True), :4] / scale).tolist():
            box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            clear = all(
                box.shared_area(pig.box) < CLEAR * min(box.area, pig.box.area) for pig in shot.label.pigs
            )
            if clear and not any(overlap(box, other) > CLEAR for other in decoys):
                decoys.append(box)
    return [Subject(shot, Pig(box, None)) for box in decoys]


class ReaderPractice:
    """On the owner's crops it learns their labels. On rendered ones it must answer as it did before.

    Its old answers are a better guide than the rendered labels: a few hundred pictures would be learned
    by heart, and the confidences, which were calibrated, would drift.
    """

    rate = 1.5e-4

    def __init__(
        self, networks: Networks, own: Sequence[Shot], rendered: Sequence[Shot], decoys: Sequence[Subject]
    ) -> None:
        self.network, self._decoys = networks.reader, decoys
        settings = networks.reader_settings
        self._side, self._margin = settings["crop_side"], settings["crop_margin"]
        self._up = {pose: np.array(settings["up_at_rest"][pose]) for pose in Pose}
        self._own, self._rendered = own, Shots(rendered)
        layers = ReaderLesson(self._side, self._margin).layers(self.network)
        _prepare(self.network, layers[:FROZEN_READER_LAYERS])
        self._before = copy.deepcopy(self.network).requires_grad_(False)
        self._bearings_due = list(BEARINGS_AT)
        self._subjects: list[Subject] = []

    def loss(self, rng: Generator, done: float) -> Tensor:
        if self._bearings_due and done >= self._bearings_due[0]:
            self._bearings_due.pop(0)
            self._subjects = find_bearings(self._own, self._up, self._look)
        crops, answers, ups, normals = zip(
            *(self._own_crop(each, rng) for each in self._draw(rng)), strict=True
        )
        # The usual sampler adds the camera's faults, and things that are no pig.
        others, other_answers = self._samples(Shots(self._own), rng, OWN_OTHER_CROPS)
        for index in rng.integers(len(self._decoys), size=DECOY_CROPS) if self._decoys else ():
            others.append(self._own_crop(self._decoys[index], rng)[0])
            other_answers.append(Answer(pig=False))
        rendered, _ = self._samples(self._rendered, rng, RENDERED_CROPS)
        pictures = _tensor([*crops, *others, *rendered])
        own, rehearsed = self.network(pictures).split([OWN_CROPS + len(others), RENDERED_CROPS])
        rotations = own[:OWN_CROPS, -HEADS[-1] :].reshape(-1, 3, 3)
        up, normal = (torch.tensor(np.array(vectors), dtype=torch.float32) for vectors in (ups, normals))
        tilt = ((rotations @ up[..., None])[..., 0] - normal).abs().mean()
        drift = _drift(rehearsed, self._before(pictures[-RENDERED_CROPS:]))
        loss: Tensor = reader_loss(own, [*answers, *other_answers]) + NORMAL_WEIGHT * tilt
        return loss + REHEARSAL_WEIGHT * drift

    def _samples(self, shots: Shots, rng: Generator, count: int) -> tuple[list[Image], list[Answer]]:
        samples = [reader_sample(shots, rng, self._side, self._margin) for _ in range(count)]
        return [image for image, _ in samples], [answer for _, answer in samples]

    def _draw(self, rng: Generator) -> list[Subject]:
        """Rare poses more often than they were labelled: play weighs the poses by their frequency itself."""
        counts = Counter(subject.pig.pose for subject in self._subjects)
        weights = np.array([counts[subject.pig.pose] ** -0.5 for subject in self._subjects])
        return [
            self._subjects[index] for index in rng.choice(len(weights), OWN_CROPS, p=weights / weights.sum())
        ]

    def _own_crop(self, subject: Subject, rng: Generator) -> tuple[Image, Answer, Array, Array]:
        """Also the pig's up and where it should point; both zero where that is not known."""
        pig, label = subject.pig, subject.shot.label
        turn = rng.uniform(-math.pi, math.pi) if rng.random() < ANY_TURN_SHARE else rng.normal(0, USUAL_TURN)
        box = jittered(pig.box, rng)
        image = crop(subject.shot.image, box, self._side, self._margin, turn)
        if rng.random() < RECOLOURED_SHARE:
            image = recolour(image, rng)
        answer = Answer(
            pose=None if label.relation is Relation.STACKED else pig.pose,
            relation=Relation.APART if len(label.pigs) == 1 else label.relation,
            rotation=None if subject.rotation is None else spin(turn) @ subject.rotation,
        )
        if subject.normal is None or pig.pose is None:
            return image, answer, np.zeros(3), np.zeros(3)
        return image, answer, self._up[pig.pose], spin(turn) @ subject.normal

    @torch.no_grad()
    def _look(self, shot: Shot, pig: Pig) -> Array:
        crops = [crop(shot.image, pig.box, self._side, self._margin, turn) for turn in BEARING_TURNS]
        seen = self.network(_tensor(crops))[:, -HEADS[-1] :].double().numpy().reshape(-1, 3, 3)
        return nearest_rotation((np.stack([spin(-turn) for turn in BEARING_TURNS]) @ seen).mean(axis=0))


def _drift(now: Tensor, before: Tensor) -> Tensor:
    *logits, _, rotations = torch.split(now, list(HEADS), dim=1)
    *old_logits, _, old_rotations = torch.split(before, list(HEADS), dim=1)
    drift = ROTATION_WEIGHT * (rotations - old_rotations).abs().mean()
    for pair in zip(logits, old_logits, strict=True):
        new, old = ((each / SOFTNESS).log_softmax(dim=1) for each in pair)
        drift = drift + SOFTNESS**2 * functional.kl_div(new, old, reduction="batchmean", log_target=True)
    return drift
