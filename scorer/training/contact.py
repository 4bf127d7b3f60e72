"""Training the contact classifier, which starts from the reader's weights."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from numpy.random import Generator
from torch import Tensor, nn

from scorer.files import write_atomically
from scorer.training.data.augmentation import deform
from scorer.training.data.contact_samples import contact_sample
from scorer.training.data.samples import Mixture
from scorer.training.export.graphs import onnx_bytes, reader_graph
from scorer.training.export.quantise import quantised
from scorer.training.networks import STAGE_3_CHANNELS, ReaderNet
from scorer.training.tasks import Batch, ReaderTask
from scorer.vision.inputs import as_batch
from scorer.vision.models import FORMAT_VERSION
from scorer.vision.networks.contact import CLASSES, CONTACT_FILE, LONE_MARGIN, SIDE

LABEL_SMOOTHING = 0.01


def new_classifier(reader: ReaderNet) -> ReaderNet:
    classifier = copy.deepcopy(reader)
    classifier.resnet.fc = head = nn.Linear(STAGE_3_CHANNELS, len(CLASSES))
    for values in head.parameters():
        nn.init.zeros_(values)
    return classifier


def export_classifier(classifier: ReaderNet, folder: Path) -> None:
    graph = quantised(reader_graph(classifier, SIDE), SIDE, LONE_MARGIN)
    settings = {"version": FORMAT_VERSION, "role": "contact", "classes": CLASSES}
    write_atomically(folder / CONTACT_FILE, onnx_bytes(graph, settings))


@dataclass(frozen=True)
class ContactTask(ReaderTask):
    side: int = SIDE
    margin: float = 1

    def batch(self, scenes: Mixture, rng: Generator, count: int) -> Batch:
        pictures, classes = zip(*(contact_sample(scenes, rng) for _ in range(count)), strict=True)
        return as_batch([deform(picture, rng) for picture in pictures]), list(classes)

    def loss(self, network: Any, pictures: Tensor, targets: list[Any]) -> Tensor:
        classes = torch.tensor(targets, device=pictures.device)
        return nn.functional.cross_entropy(network(pictures), classes, label_smoothing=LABEL_SMOOTHING)
