"""What differs between the two networks in a training step: the batches and the loss."""

from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn

from scorer.training.data.augmentation import deform
from scorer.training.data.samples import Mixture, detector_sample, reader_sample
from scorer.training.losses import detector_loss, reader_loss
from scorer.vision.inputs import as_batch

Batch: TypeAlias = tuple[NDArray[np.float32], list[Any]]  # pictures, and the target for each


class Task(Protocol):
    def batch(self, scenes: Mixture, rng: Generator, count: int) -> Batch: ...

    def loss(self, network: Any, pictures: Tensor, targets: list[Any]) -> Tensor: ...

    def layers(self, network: Any) -> list[nn.Module]:
        """List the layers from the input on, as a recipe's `frozen` counts them."""


@dataclass(frozen=True)
class DetectorTask:
    side: int

    def batch(self, scenes: Mixture, rng: Generator, count: int) -> Batch:
        pictures, boxes = zip(*(detector_sample(scenes, rng, self.side) for _ in range(count)), strict=True)
        return as_batch(pictures), list(boxes)

    def loss(self, network: Any, pictures: Tensor, targets: list[Any]) -> Tensor:
        return detector_loss(network, pictures, targets)

    def layers(self, network: Any) -> list[nn.Module]:
        return list(network.model[:-1])


@dataclass(frozen=True)
class ReaderTask:
    side: int
    margin: float

    def batch(self, scenes: Mixture, rng: Generator, count: int) -> Batch:
        samples = (reader_sample(scenes, rng, self.side, self.margin) for _ in range(count))
        pictures, targets = zip(*samples, strict=True)
        return as_batch([deform(picture, rng) for picture in pictures]), list(targets)

    def loss(self, network: Any, pictures: Tensor, targets: list[Any]) -> Tensor:
        return reader_loss(network(pictures), targets)

    def layers(self, network: Any) -> list[nn.Module]:
        resnet = network.resnet
        return [nn.Sequential(resnet.conv1, resnet.bn1), resnet.layer1, resnet.layer2, resnet.layer3]
