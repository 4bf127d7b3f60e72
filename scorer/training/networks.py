"""The two networks in torch, and their checkpoints. Both take `scorer.vision.inputs.as_batch` pictures."""

import copy
import json
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn
from torchvision.models import resnet18

from scorer.errors import InputError
from scorer.training.yolo import DetectionModel
from scorer.vision.models import SETTINGS_KEY, SETTINGS_VERSION, check_version
from scorer.vision.networks.reader import HEADS

GREY, CONTRAST = 0.45, 0.225  # the mean and spread of ImageNet, on which ResNet-18 was pretrained
STAGE_3_CHANNELS = 256


class ReaderNet(nn.Module):
    """ResNet-18 without its last stage. The output's columns are `networks.reader.HEADS`."""

    def __init__(self) -> None:
        super().__init__()
        self.resnet = resnet18()
        self.resnet.layer4 = nn.Identity()
        self.resnet.fc = nn.Linear(STAGE_3_CHANNELS, sum(HEADS))

    def forward(self, pictures: Tensor) -> Tensor:
        output: Tensor = self.resnet((pictures - GREY) / CONTRAST)
        return output


def new_detector() -> Any:
    """YOLO11n with one class."""
    detector = DetectionModel("yolo11n.yaml", nc=1, verbose=False)
    detector.args = SimpleNamespace(box=7.5, cls=1.0, dfl=1.5)  # the weights of its losses
    return detector


@dataclass
class Networks:
    """All that a folder of models holds."""

    detector: Any  # an ultralytics DetectionModel
    reader: ReaderNet
    detector_settings: dict[str, Any]
    reader_settings: dict[str, Any]  # class order, crop_side, crop_margin, up_at_rest by pose, surface


def load_networks(folder: Path) -> Networks:
    """Load the folder's checkpoints, in evaluation mode."""
    detector, reader = new_detector().eval(), ReaderNet().eval()
    return Networks(
        detector,
        reader,
        _load(detector, folder / "detector.safetensors"),
        _load(reader, folder / "reader.safetensors"),
    )


def blended(start: Networks, trained: Networks, detector_share: float, reader_share: float) -> Networks:
    """Interpolate between the starting and the trained weights, which keeps most gains and forgets less."""
    detector = _blend(start.detector, trained.detector, detector_share)
    return replace(trained, detector=detector, reader=_blend(start.reader, trained.reader, reader_share))


@torch.no_grad()
def _blend(start: nn.Module, trained: nn.Module, share: float) -> Any:
    blend, before = copy.deepcopy(trained).cpu(), start.state_dict()
    for name, values in blend.state_dict().items():
        if values.is_floating_point():
            values.lerp_(before[name], 1 - share)
    return blend


def _load(network: nn.Module, path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise InputError(f"{path}: no such checkpoint")
    try:
        with safe_open(path, "pt") as file:
            settings: dict[str, Any] = json.loads(file.metadata()[SETTINGS_KEY])
        check_version(settings, path, SETTINGS_VERSION)
        network.load_state_dict(load_file(path))
    except (SafetensorError, RuntimeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is damaged, or is not a Pig Scorer checkpoint") from error
    return settings


def checkpoint_bytes(network: nn.Module, settings: dict[str, Any]) -> bytes:
    """Serialise in half precision, which halves the file and changes no reading."""
    weights = {
        name: (tensor.to(torch.float16) if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in network.state_dict().items()
    }
    return save(weights, {SETTINGS_KEY: json.dumps(settings)})
