"""Opening and running one ONNX file."""

import json
import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scorer.vision.models import SETTINGS_KEY, SETTINGS_VERSION, check_version, unusable

# ONNX Runtime reads this as it is imported. With telemetry on, it leaves files in the user's home.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()  # Windows builds have a switch of their own

ONLY_FATAL_LOGS = 4


class Network:
    """One ONNX file, with the settings that travel inside it."""

    def __init__(self, folder: Path, role: str, threads: int | None) -> None:
        self.path = path = folder / f"{role}.onnx"
        if not path.is_file():
            raise unusable(path, ": no such model file")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        # Threads that spin between layers are quicker, but between pictures they must sleep.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.log_severity_level = ONLY_FATAL_LOGS
        # Input sizes vary, and a memory plan for each would only pile up.
        options.enable_mem_pattern = False
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise unusable(path, " is damaged, or is not an ONNX model") from error
        self._input = self._session.get_inputs()[0].name
        try:
            self.settings = json.loads(self._session.get_modelmeta().custom_metadata_map[SETTINGS_KEY])
            check_version(self.settings, path, SETTINGS_VERSION)
            fits = self.settings["role"] == role
        except (ValueError, KeyError, TypeError):
            fits = False
        if not fits:
            raise unusable(path, f" is not a Pig Scorer {role}")

    def run(self, pictures: NDArray[np.float32]) -> NDArray[np.float32]:
        output: NDArray[np.float32] = self._session.run(None, {self._input: pictures})[0]
        return output
