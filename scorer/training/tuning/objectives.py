"""The loss of one step of fine-tuning, for each network. Their first layers are frozen."""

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
from scorer.training.data.augmentation import recolour
from scorer.training.data.packed import LabelledImage
from scorer.training.data.samples import Mixture, jittered, reader_sample
from scorer.training.losses import ROTATION_WEIGHT, Target, detector_loss, reader_loss
from scorer.training.networks import Networks
from scorer.training.tasks import DetectorTask, ReaderTask
from scorer.training.tuning.rotation_targets import LabelledPig, with_rotations
from scorer.vision.geometry import Array, iou, nearest_rotation
from scorer.vision.inputs import as_batch, crop, detector_input, spin
from scorer.vision.networks.reader import HEADS

OWN_CROPS, OWN_OTHER_CROPS, NEGATIVE_CROPS, RENDERED_CROPS = 10, 2, 3, 12  # in a step
FROZEN_READER_LAYERS, FROZEN_DETECTOR_LAYERS = 2, 3
ROTATION_TURNS = (0.0, 0.4, -0.4)
RELABEL_AT = (0.0, 0.2, 0.5)  # shares of the way; a better reader gives better headings
ANY_TURN_SHARE, USUAL_TURN = 0.3, 0.25
RECOLOURED_SHARE = 0.5
NORMAL_WEIGHT = 3.0
DISTILLATION_WEIGHT, DETECTOR_DISTILLATION_WEIGHT = 2.0, 8.0
TEMPERATURE = 2.0  # the temperature at which the reader is distilled
MOSAICS, MOSAIC_SIDE = 4, 224  # of each kind, in a step
NEGATIVE_SIDES = 640, 320  # of the detector's input
LEAST_NEGATIVE_SCORE = 0.1
CLEAR = 0.2  # boxes that share less than this are of different things


class InMemory(Mixture):
    """A mixture of pictures that are held in memory."""

    def __init__(self, examples: Sequence[LabelledImage]) -> None:
        super().__init__(())
        self._examples = examples

    def draw(self, rng: Generator) -> tuple[Image, Label]:
        example = self._examples[int(rng.integers(len(self._examples)))]
        return example.image, example.label


def _tensor(images: Sequence[Image]) -> Tensor:
    return torch.from_numpy(as_batch(images)).contiguous(memory_format=torch.channels_last)


def _prepare(network: Any, frozen: Sequence[nn.Module]) -> None:
    # Batches this small and one-sided would spoil the normalising statistics, so those stay too.
    network.to(memory_format=torch.channels_last).eval()
    nn.ModuleList(frozen).requires_grad_(False)


class DetectorObjective:
    """Supervised on the owner's pictures, and distilled from the starting detector on rendered ones."""

    rate = 2e-4

    def __init__(
        self, networks: Networks, own: Sequence[LabelledImage], rendered: Sequence[LabelledImage]
    ) -> None:
        self.network = networks.detector
        self._task, self._own, self._rendered = DetectorTask(MOSAIC_SIDE), InMemory(own), InMemory(rendered)
        _prepare(self.network, self._task.layers(self.network)[:FROZEN_DETECTOR_LAYERS])
        self._teacher = copy.deepcopy(self.network).requires_grad_(False)

    def loss(self, rng: Generator, done: float) -> Tensor:
        (own, boxes), (rendered, _) = (
            self._task.batch(examples, rng, MOSAICS) for examples in (self._own, self._rendered)
        )
        pictures, distilled = (
            torch.from_numpy(batch).contiguous(memory_format=torch.channels_last) for batch in (own, rendered)
        )
        distillation = _detector_distillation(self.network(distilled)[1], self._teacher(distilled)[1])
        return detector_loss(self.network, pictures, boxes) + DETECTOR_DISTILLATION_WEIGHT * distillation


def _detector_distillation(now: dict[str, Tensor], before: dict[str, Tensor]) -> Tensor:
    """Compare the score of every cell, and the distribution of each box edge where the teacher saw a pig."""
    found = before["scores"].sigmoid()
    scores = functional.binary_cross_entropy_with_logits(now["scores"], found, reduction="sum")
    new, old = (torch.unflatten(each["boxes"], 1, (4, -1)).log_softmax(dim=2) for each in (now, before))
    edges = functional.kl_div(new, old, reduction="none", log_target=True).sum(dim=2).mean(dim=1)
    return (scores + (edges * found[:, 0]).sum()) / found.sum().clamp(min=1)


@torch.no_grad()
def find_hard_negatives(networks: Networks, example: LabelledImage) -> list[LabelledPig]:
    """List the detector's weak false positives in a picture, which the reader learns to reject."""
    negatives: list[Box] = []
    for side in NEGATIVE_SIDES:
        scale = side / max(example.image.shape[:2])
        rows = networks.detector(_tensor([detector_input(example.image, scale)]))[0][0].T
        rows = rows[rows[:, 4] > LEAST_NEGATIVE_SCORE]
        for x, y, width, height in (rows[rows[:, 4].argsort(descending=True), :4] / scale).tolist():
            box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
            clear = all(
                box.shared_area(pig.box) < CLEAR * min(box.area, pig.box.area) for pig in example.label.pigs
            )
            if clear and not any(iou(box, other) > CLEAR for other in negatives):
                negatives.append(box)
    return [LabelledPig(example, Pig(box, None)) for box in negatives]


class ReaderObjective:
    """Supervised on the owner's crops, and distilled from the starting reader on rendered ones.

    The starting reader is a better guide than the rendered labels, since a few hundred pictures would be
    learned by heart and make the reader overconfident.
    """

    rate = 1.5e-4

    def __init__(
        self,
        networks: Networks,
        own: Sequence[LabelledImage],
        rendered: Sequence[LabelledImage],
        negatives: Sequence[LabelledPig],
    ) -> None:
        self.network, self._negatives = networks.reader, negatives
        settings = networks.reader_settings
        self._side, self._margin = settings["crop_side"], settings["crop_margin"]
        self._up = {pose: np.array(settings["up_at_rest"][pose]) for pose in Pose}
        self._own, self._rendered = own, InMemory(rendered)
        layers = ReaderTask(self._side, self._margin).layers(self.network)
        _prepare(self.network, layers[:FROZEN_READER_LAYERS])
        self._teacher = copy.deepcopy(self.network).requires_grad_(False)
        self._relabel_due = list(RELABEL_AT)
        self._pigs: list[LabelledPig] = []

    def loss(self, rng: Generator, done: float) -> Tensor:
        if self._relabel_due and done >= self._relabel_due[0]:
            self._relabel_due.pop(0)
            self._pigs = with_rotations(self._own, self._up, self._predict_rotation)
        crops, targets, ups, normals = zip(
            *(self._own_crop(each, rng) for each in self._draw(rng)), strict=True
        )
        # The usual sampler adds the full augmentation, and negatives.
        others, other_targets = self._samples(InMemory(self._own), rng, OWN_OTHER_CROPS)
        for index in rng.integers(len(self._negatives), size=NEGATIVE_CROPS) if self._negatives else ():
            others.append(self._own_crop(self._negatives[index], rng)[0])
            other_targets.append(Target(pig=False))
        rendered, _ = self._samples(self._rendered, rng, RENDERED_CROPS)
        pictures = _tensor([*crops, *others, *rendered])
        own, distilled = self.network(pictures).split([OWN_CROPS + len(others), RENDERED_CROPS])
        rotations = own[:OWN_CROPS, -HEADS[-1] :].reshape(-1, 3, 3)
        up, normal = (torch.tensor(np.array(vectors), dtype=torch.float32) for vectors in (ups, normals))
        tilt = ((rotations @ up[..., None])[..., 0] - normal).abs().mean()
        distillation = _reader_distillation(distilled, self._teacher(pictures[-RENDERED_CROPS:]))
        loss: Tensor = reader_loss(own, [*targets, *other_targets]) + NORMAL_WEIGHT * tilt
        return loss + DISTILLATION_WEIGHT * distillation

    def _samples(self, examples: InMemory, rng: Generator, count: int) -> tuple[list[Image], list[Target]]:
        samples = [reader_sample(examples, rng, self._side, self._margin) for _ in range(count)]
        return [image for image, _ in samples], [target for _, target in samples]

    def _draw(self, rng: Generator) -> list[LabelledPig]:
        """Oversample the rare poses. Play applies the poses' frequencies itself, as a prior."""
        counts = Counter(labelled.pig.pose for labelled in self._pigs)
        weights = np.array([counts[labelled.pig.pose] ** -0.5 for labelled in self._pigs])
        return [self._pigs[index] for index in rng.choice(len(weights), OWN_CROPS, p=weights / weights.sum())]

    def _own_crop(self, labelled: LabelledPig, rng: Generator) -> tuple[Image, Target, Array, Array]:
        """Return a crop, its target, the pig's up and where that should point. The last two may be zero."""
        pig, label = labelled.pig, labelled.example.label
        turn = rng.uniform(-math.pi, math.pi) if rng.random() < ANY_TURN_SHARE else rng.normal(0, USUAL_TURN)
        box = jittered(pig.box, rng)
        image = crop(labelled.example.image, box, self._side, self._margin, turn)
        if rng.random() < RECOLOURED_SHARE:
            image = recolour(image, rng)
        target = Target(
            pose=None if label.relation is Relation.STACKED else pig.pose,
            relation=Relation.APART if len(label.pigs) == 1 else label.relation,
            rotation=None if labelled.rotation is None else spin(turn) @ labelled.rotation,
        )
        if labelled.normal is None or pig.pose is None:
            return image, target, np.zeros(3), np.zeros(3)
        return image, target, self._up[pig.pose], spin(turn) @ labelled.normal

    @torch.no_grad()
    def _predict_rotation(self, example: LabelledImage, pig: Pig) -> Array:
        crops = [crop(example.image, pig.box, self._side, self._margin, turn) for turn in ROTATION_TURNS]
        seen = self.network(_tensor(crops))[:, -HEADS[-1] :].double().numpy().reshape(-1, 3, 3)
        return nearest_rotation((np.stack([spin(-turn) for turn in ROTATION_TURNS]) @ seen).mean(axis=0))


def _reader_distillation(now: Tensor, before: Tensor) -> Tensor:
    *logits, _, rotations = torch.split(now, list(HEADS), dim=1)
    *old_logits, _, old_rotations = torch.split(before, list(HEADS), dim=1)
    distillation = ROTATION_WEIGHT * (rotations - old_rotations).abs().mean()
    for pair in zip(logits, old_logits, strict=True):
        new, old = ((each / TEMPERATURE).log_softmax(dim=1) for each in pair)
        distillation = distillation + TEMPERATURE**2 * functional.kl_div(
            new, old, reduction="batchmean", log_target=True
        )
    return distillation
