"""The loss of each network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.vision.geometry import Array
from scorer.vision.networks.reader import CLASSES, HEADS, NOT_A_PIG

SMOOTHING = 0.01
ROTATION_WEIGHT = 8
UNKNOWN = -1


@dataclass(frozen=True, eq=False)
class Target:
    """The truth about one crop. A field that is None is unknown, and is left out of the loss."""

    pig: bool | None = True
    pose: Pose | None = None
    relation: Relation | None = None
    rotation: Array | None = None  # from the pig's axes to the crop's: see Lens.facing and inputs.spin


def reader_loss(output: Tensor, targets: Sequence[Target]) -> Tensor:
    """`output` is ReaderNet's, with a row for each target."""
    classes, relations, _, rotations = torch.split(output.float(), HEADS, dim=1)

    def column(values: Sequence[Any]) -> Tensor:
        return torch.as_tensor(np.array(values), device=output.device)

    def cross_entropy(logits: Tensor, names: Sequence[str], truths: Sequence[str | None]) -> Tensor:
        wanted = column([UNKNOWN if truth is None else names.index(truth) for truth in truths]).long()
        return functional.cross_entropy(
            logits, wanted, ignore_index=UNKNOWN, reduction="none", label_smoothing=SMOOTHING
        )

    loss = cross_entropy(
        classes, CLASSES, [NOT_A_PIG if target.pig is False else target.pose for target in targets]
    )
    loss = loss + cross_entropy(relations, list(Relation), [target.relation for target in targets])
    any_pose = column([target.pig is True and target.pose is None for target in targets])
    loss = loss - classes.log_softmax(dim=1)[:, :-1].logsumexp(dim=1) * any_pose
    turned = column([target.rotation is not None for target in targets])
    wanted = column([np.eye(3) if target.rotation is None else target.rotation for target in targets])
    loss = loss + ROTATION_WEIGHT * (rotations - wanted.flatten(1).float()).abs().mean(dim=1) * turned
    return torch.mean(loss)


def detector_loss(detector: Any, pictures: Tensor, boxes: Sequence[Sequence[Box]]) -> Tensor:
    """Ultralytics' own loss, for each picture. Boxes are in the pixels of `pictures`."""
    height, width = pictures.shape[2:]
    rows = [
        (
            index,
            box.centre[0] / width,
            box.centre[1] / height,
            (box.x2 - box.x1) / width,
            (box.y2 - box.y1) / height,
        )
        for index, found in enumerate(boxes)
        for box in found
    ]
    table = torch.tensor(rows, dtype=torch.float32, device=pictures.device).view(-1, 5)
    batch = {"img": pictures, "batch_idx": table[:, 0], "cls": table[:, :1] * 0, "bboxes": table[:, 1:]}
    total: Tensor = detector.loss(batch)[0].sum()
    return total / len(pictures)
