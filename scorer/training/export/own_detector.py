"""Turning a detector that someone trained with Ultralytics into a folder that `--models` takes."""

import ast
import shutil
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnx

from scorer.dataset.parsing.names import ClassMap
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.training.export.graphs import OPSET, onnx_bytes
from scorer.vision.inputs import STRIDE
from scorer.vision.models import SETTINGS_VERSION
from scorer.vision.networks.detector import INPUT_PIG_LENGTH, Layout

MOST_BYTES = 1000 * 2**20
USUAL_SIDE = 640  # Ultralytics' default `imgsz`
LEAST_ZOOM, MOST_ZOOM = 0.5, 4.0
ROW_LENGTH = 6  # corners, score and class


def install_detector(
    path: Path, classes: ClassMap, pig_lengths: Sequence[float], others_from: Path, folder: Path
) -> bool:
    """Write the detector beside the other networks of `others_from`, and return whether it tells poses.

    `pig_lengths` are those in the pictures that it was trained on, as shares of a picture's longer side.
    """
    model = _load(path)
    facts = {prop.key: prop.value for prop in model.metadata_props}
    names = _class_names(path, facts, classes)
    trained_side = max(_literal(facts, "imgsz") or [USUAL_SIDE])
    zoom = statistics.median(pig_lengths) * trained_side / INPUT_PIG_LENGTH if pig_lengths else 1.0
    layout = _layout(path, model, facts, round(min(max(zoom, LEAST_ZOOM), MOST_ZOOM), 2))
    settings = {"version": SETTINGS_VERSION, "role": "detector", "layout": asdict(layout)}
    write_atomically(folder / "detector.onnx", onnx_bytes(model, settings))
    for other in others_from.glob("*.onnx"):
        if other.stem != "detector":
            write_atomically(folder / other.name, other.read_bytes())
    return len(names) > 1


def _load(path: Path) -> onnx.ModelProto:
    if not path.is_file():
        raise InputError(f"{path}: no such file")
    if path.suffix.lower() not in (".pt", ".onnx"):
        raise InputError(f"{path}: expected a .pt or an .onnx file")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path}: larger than the limit of {MOST_BYTES >> 20} MB")
    try:
        model = _exported(path) if path.suffix.lower() == ".pt" else onnx.load(path, "protobuf")
    except ModuleNotFoundError:
        raise
    except Exception as error:  # torch, Ultralytics and ONNX each have their own for a broken file
        raise InputError(f"{path} is damaged, or is not a model that Ultralytics wrote") from error
    if len(model.graph.input) != 1 or not model.graph.output:
        raise InputError(f"{path} is damaged, or is not a model that Ultralytics wrote")
    return model


def _exported(path: Path) -> onnx.ModelProto:
    from scorer.training.yolo import YOLO

    # Ultralytics writes beside the checkpoint, where the owner may have an export already.
    with tempfile.TemporaryDirectory(prefix="pigscore-detector-") as folder:
        model = YOLO(shutil.copy(path, Path(folder, "theirs.pt")))
        return onnx.load(model.export(format="onnx", dynamic=True, simplify=False, opset=OPSET, device="cpu"))


def _literal(facts: dict[str, str], key: str) -> Any:
    try:
        return ast.literal_eval(facts.get(key, "None"))
    except (ValueError, SyntaxError):
        return None


def _class_names(path: Path, facts: dict[str, str], known: ClassMap) -> list[str]:
    if facts.get("task", "detect") != "detect":
        raise InputError(f"{path} is a model for the task {facts['task']}; a detector is needed")
    names = list((_literal(facts, "names") or {}).values())
    if len(names) > 1 and (strangers := [name for name in names if not known.is_pig(name, "")]):
        listed = ", ".join(strangers[:3])
        raise InputError(
            f"{path} has classes that are not poses ({listed}): train one class or the six poses, "
            "or say what they mean with --map"
        )
    return names


def _layout(path: Path, model: onnx.ModelProto, facts: dict[str, str], zoom: float) -> Layout:
    pictures = model.graph.input[0].type.tensor_type
    shape, output = (
        [dim.dim_value for dim in each.shape.dim]
        for each in (pictures, model.graph.output[0].type.tensor_type)
    )
    fits = len(shape) == 4 and len(output) == 3 and shape[0] <= 1 and shape[1] == 3
    if not fits or pictures.elem_type != onnx.TensorProto.FLOAT or any(side % STRIDE for side in shape[2:]):
        raise InputError(f"{path}: export it as a detector, with a batch of 1 and without half precision")
    has_rows = output[2] == ROW_LENGTH or facts.get("end2end") == "True"
    return Layout("rows" if has_rows else "cells", (shape[3], shape[2]) if all(shape[2:]) else None, zoom)
