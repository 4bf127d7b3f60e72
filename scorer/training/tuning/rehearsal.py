"""Labelled pictures held in memory, and the two rendered sets that ship for tuning."""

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

PRACTICE = SHIPPED_DATASETS / "rehearsal" / "practice.zip"  # mixed into training
EXAM = SHIPPED_DATASETS / "rehearsal" / "exam.zip"  # never trained on
LABELS = TypeAdapter(list[Label])
JPEG = [cv2.IMWRITE_JPEG_QUALITY, 85, cv2.IMWRITE_JPEG_OPTIMIZE, 1]


@dataclass(frozen=True, eq=False)
class Shot:
    image: Image
    label: Label
    clip: str = ""


def load_shots(path: Path) -> list[Shot]:
    with zipfile.ZipFile(path) as packed:
        shots = []
        for number, label in enumerate(LABELS.validate_json(packed.read("labels.json"))):
            image = cv2.imdecode(np.frombuffer(packed.read(f"{number:04}.jpg"), np.uint8), cv2.IMREAD_COLOR)
            assert image is not None
            shots.append(Shot(image, label))
        return shots


def save_shots(path: Path, shots: Sequence[Shot]) -> None:
    files = {
        f"{n:04}.jpg": cv2.imencode(".jpg", shot.image, JPEG)[1].tobytes() for n, shot in enumerate(shots)
    }
    files["labels.json"] = LABELS.dump_json([shot.label for shot in shots], exclude_defaults=True)
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in files.items():
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
