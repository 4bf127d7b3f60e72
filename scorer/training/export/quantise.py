"""Quantising the reader to 8 bits, which nearly halves its time."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quant_pre_process, quantize_static

from scorer.training.data.packed import RENDERED_TRAIN, load_pack
from scorer.vision.inputs import as_batch, crop

CROPS = 128
# The last layer stays in floating point, so that the logits and the rotation are not rounded.
LAYERS = ["Conv", "Relu", "Add", "MaxPool"]


class _Crops:
    """Rendered pigs, which show ONNX Runtime the range of each layer's values."""

    def __init__(self, side: int, margin: float) -> None:
        pigs = [
            (example.image, pig.box) for example in load_pack(RENDERED_TRAIN) for pig in example.label.pigs
        ]
        self._batches: Iterator[dict[str, NDArray[np.float32]]] = (
            {"pictures": as_batch([crop(image, box, side, margin)])} for image, box in pigs[:CROPS]
        )

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self._batches, None)


def quantised(reader: onnx.ModelProto, side: int, margin: float) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "reader.onnx"
        onnx.save(reader, path)
        quant_pre_process(path, path, skip_symbolic_shape=True)
        quantize_static(
            path,
            path,
            _Crops(side, margin),
            op_types_to_quantize=LAYERS,
            activation_type=QuantType.QUInt8,
            per_channel=True,
            reduce_range=True,  # weights of a full 8 bits overflow on processors without VNNI
        )
        return onnx.load(path)
