"""Our detector as a checkpoint that `yolo train` fine-tunes."""

import io
import math
from collections.abc import Sequence
from pathlib import Path

import torch

from scorer.files import write_atomically
from scorer.training.networks import load_networks
from scorer.training.yolo import DetectionModel


def write_starting_point(path: Path, models: Path, classes: Sequence[str], side: int) -> None:
    """Ultralytics starts unknown classes from random weights, so each class starts as our one, "pig".

    `side` becomes the checkpoint's `imgsz`, which `yolo train` takes over.
    """
    ours = load_networks(models).detector
    start = DetectionModel(ours.yaml, nc=len(classes), verbose=False)
    start.names = dict(enumerate(classes))
    weights = ours.state_dict()
    with torch.no_grad():
        for name, tensor in start.state_dict().items():
            tensor.copy_(weights[name])
        for branch in start.model[-1].cv3:
            branch[-1].bias -= math.log(len(classes))  # the classes share a pig's odds between them
    file = io.BytesIO()
    torch.save({"model": start.eval().half(), "train_args": {"task": "detect", "imgsz": side}}, file)
    write_atomically(path, file.getvalue())
