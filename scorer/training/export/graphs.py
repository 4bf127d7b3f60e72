"""Tracing both networks, and writing a folder that `--models` takes."""

import copy
import io
import json
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from scorer.files import write_atomically
from scorer.training.export.quantise import quantised
from scorer.training.export.sparse_head import SparseHead
from scorer.training.networks import Networks, checkpoint_bytes
from scorer.vision.models import SETTINGS_KEY, SETTINGS_VERSION

OPSET = 17
EXAMPLE_SIDE = 128
LARGE_TENSOR = 1024  # values


def export_networks(networks: Networks, folder: Path) -> None:
    """Write both ONNX files and both checkpoints. The networks themselves are left as they are."""
    folder.mkdir(parents=True, exist_ok=True)
    settings = networks.reader_settings | {"version": SETTINGS_VERSION}
    reader = quantised(reader_graph(networks.reader), settings["crop_side"], settings["crop_margin"])
    files = {
        "detector.onnx": onnx_bytes(detector_graph(networks.detector), networks.detector_settings),
        "reader.onnx": onnx_bytes(reader, settings),
        "detector.safetensors": checkpoint_bytes(networks.detector, networks.detector_settings),
        "reader.safetensors": checkpoint_bytes(networks.reader, settings),
    }
    for name, content in files.items():
        write_atomically(folder / name, content)


def detector_graph(detector: Any) -> onnx.ModelProto:
    detector = copy.deepcopy(detector).cpu().float().eval().fuse(verbose=False)
    detector.model[-1] = SparseHead(detector.model[-1])
    model = traced(detector, {"pictures": {2: "height", 3: "width"}, "output": {2: "cells"}})
    _store_in_half_precision(model.graph)
    return model


def reader_graph(reader: nn.Module, side: int = EXAMPLE_SIDE) -> onnx.ModelProto:
    """Trace the reader, still in floating point."""
    reader = copy.deepcopy(reader).cpu().float().eval()
    return traced(reader, {"pictures": {0: "count"}, "output": {0: "count"}}, side)


def traced(
    network: nn.Module, free_axes: dict[str, dict[int, str]], side: int = EXAMPLE_SIDE
) -> onnx.ModelProto:
    file: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracer remarks on every shape that it meets
        torch.onnx.export(
            network,
            (torch.zeros(1, 3, side, side),),
            file,
            input_names=["pictures"],
            output_names=["output"],
            dynamic_axes=free_axes,
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def onnx_bytes(model: onnx.ModelProto, settings: dict[str, Any]) -> bytes:
    helper.set_model_props(model, {SETTINGS_KEY: json.dumps(settings)})
    content: bytes = model.SerializeToString()
    return content


def _store_in_half_precision(graph: onnx.GraphProto) -> None:
    """Halve the file. ONNX Runtime widens the weights again as it loads them."""
    for tensor in graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size >= LARGE_TENSOR:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))
