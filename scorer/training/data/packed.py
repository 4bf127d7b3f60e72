"""Labelled pictures held in memory, and the two rendered sets that ship as zip files."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from pydantic import TypeAdapter

from scorer.dataset.labels import Label
from scorer.paths import SHIPPED_DATASETS
from scorer.pixels import Image

RENDERED_TRAIN = SHIPPED_DATASETS / "rendered" / "train.zip"  # mixed into tuning
RENDERED_VALIDATION = SHIPPED_DATASETS / "rendered" / "validation.zip"  # never trained on
LABELS = TypeAdapter(list[Label])
JPEG = [cv2.IMWRITE_JPEG_QUALITY, 85, cv2.IMWRITE_JPEG_OPTIMIZE, 1]


@dataclass(frozen=True, eq=False)
class LabelledImage:
    image: Image
    label: Label
    clip: str = ""


def load_pack(path: Path) -> list[LabelledImage]:
    with zipfile.ZipFile(path) as packed:
        examples = []
        for number, label in enumerate(LABELS.validate_json(packed.read("labels.json"))):
            image = cv2.imdecode(np.frombuffer(packed.read(f"{number:04}.jpg"), np.uint8), cv2.IMREAD_COLOR)
            assert image is not None
            examples.append(LabelledImage(image, label))
        return examples


def save_pack(path: Path, examples: Sequence[LabelledImage]) -> None:
    files = {
        f"{n:04}.jpg": cv2.imencode(".jpg", example.image, JPEG)[1].tobytes()
        for n, example in enumerate(examples)
    }
    files["labels.json"] = LABELS.dump_json([example.label for example in examples], exclude_defaults=True)
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
