"""Training the contact classifier, which starts from the reader's weights."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from scorer.files import write_atomically
from scorer.pixels import Box
from scorer.training.data.augmentation import deform
from scorer.training.data.contact_samples import contact_sample
from scorer.training.data.samples import Mixture
from scorer.training.export.graphs import onnx_bytes, reader_graph
from scorer.training.export.quantise import quantised
from scorer.training.networks import CONTRAST, GREY, STAGE_3_CHANNELS, ReaderNet
from scorer.training.tasks import Batch, ReaderTask
from scorer.vision.inputs import as_batch
from scorer.vision.models import SETTINGS_VERSION
from scorer.vision.networks.contact import CELL_VALUES, CELLS, CLASSES, CONTACT_FILE, LONE_MARGIN, SIDE

LABEL_SMOOTHING = 0.01
BOX_WEIGHT, SCORE_WEIGHT = 12, 6
CENTRE_SPREAD = 0.25  # pig lengths from a pig's centre, within which the cells learn its box
USELESS_ERROR = 0.125  # pig lengths, in the mean over a box's edges


class ContactNet(nn.Module):
    """The output is the logits of CLASSES, then a score and a box for each cell, as in a detector."""

    def __init__(self, reader: ReaderNet) -> None:
        super().__init__()
        self.resnet = copy.deepcopy(reader.resnet)
        self.resnet.fc = nn.Linear(STAGE_3_CHANNELS, len(CLASSES))
        self.cells = nn.Linear(STAGE_3_CHANNELS, CELL_VALUES)
        for values in (*self.resnet.fc.parameters(), *self.cells.parameters()):
            nn.init.zeros_(values)

    def forward(self, pictures: Tensor) -> Tensor:
        net = self.resnet
        stem = net.maxpool(net.relu(net.bn1(net.conv1((pictures - GREY) / CONTRAST))))
        features = net.layer3(net.layer2(net.layer1(stem)))
        cells = self.cells(features.permute(0, 2, 3, 1).reshape(-1, STAGE_3_CHANNELS))
        # From the cell's centre to the corners of a box of a usual size, which the network corrects.
        usual = torch.cat([torch.zeros(CELLS**2, 1), _centres() - 0.2, _centres() + 0.2], dim=1)
        scales = torch.tensor([1, 0.1, 0.1, 0.1, 0.1])
        cells = cells.view(-1, CELLS**2, CELL_VALUES) * scales.to(cells) + usual.to(cells)
        return torch.cat([net.fc(features.mean(dim=(2, 3))), cells.flatten(1)], dim=1)


def _centres() -> Tensor:
    """The x and y of each cell, row by row, in shares of the crop's side."""
    steps = (torch.arange(CELLS) + 0.5) / CELLS
    return torch.stack([steps.repeat(CELLS), steps.repeat_interleave(CELLS)], dim=1)


def _box_loss(cells: Tensor, boxes: list[Box]) -> Tensor:
    """Each cell learns the box of the nearest pig, and a score that says how well it will do so."""
    scores, corners = cells[:, 0], cells[:, 1:]
    quality, box_loss = torch.zeros_like(scores), scores.new_zeros(())
    if boxes:
        pigs = torch.tensor(boxes).to(cells)
        distances = torch.cdist(_centres().to(cells), (pigs[:, :2] + pigs[:, 2:]) / 2)
        distance, nearest = distances.min(dim=1)
        length = max(box.length for box in boxes)
        weights = torch.exp(-0.5 * (distance / (CENTRE_SPREAD * length)) ** 2)
        errors = (corners - pigs[nearest]).abs().mean(dim=1)
        box_loss = (weights * errors).sum() / (weights.sum() + 1e-3)
        quality = weights * (1 - errors.detach() / (USELESS_ERROR * length)).clip(0.05)
    return BOX_WEIGHT * box_loss + SCORE_WEIGHT * functional.binary_cross_entropy_with_logits(scores, quality)


def export_classifier(classifier: ContactNet, folder: Path) -> None:
    graph = quantised(reader_graph(classifier, SIDE), SIDE, LONE_MARGIN)
    settings = {"version": SETTINGS_VERSION, "role": "contact", "classes": CLASSES}
    write_atomically(folder / CONTACT_FILE, onnx_bytes(graph, settings))


@dataclass(frozen=True)
class ContactTask(ReaderTask):
    side: int = SIDE
    margin: float = 1

    def batch(self, scenes: Mixture, rng: Generator, count: int) -> Batch:
        pictures, targets = zip(*(contact_sample(scenes, rng) for _ in range(count)), strict=True)
        return as_batch([deform(picture, rng) for picture in pictures]), list(targets)

    def loss(self, network: Any, pictures: Tensor, targets: list[Any]) -> Tensor:
        output = network(pictures)
        logits, cells = output[:, : len(CLASSES)], output[:, len(CLASSES) :]
        classes = torch.tensor([CLASSES.index(target.name) for target in targets], device=pictures.device)
        loss = functional.cross_entropy(logits, classes, label_smoothing=LABEL_SMOOTHING)
        for own, target in zip(cells, targets, strict=True):
            if target.boxes is not None:
                loss = loss + _box_loss(own.view(-1, CELL_VALUES), target.boxes) / len(targets)
        return loss
