"""`pigscore tune` as a child process, so that the server never imports torch and a crash harms nothing."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from scorer.errors import InputError
from scorer.paths import HOW_TO_GET_TRAINING, IS_APP

TRAINING_PACKAGES = "onnx", "safetensors", "torch", "torchvision", "ultralytics"
MOST_MINUTES = 600


def tuning_obstacle() -> InputError | None:
    """Return what to install, if this Pig Scorer cannot tune."""
    if IS_APP:
        return InputError(HOW_TO_GET_TRAINING, "app_cannot_tune")
    if not all(map(find_spec, TRAINING_PACKAGES)):
        return InputError(f"Tuning needs more packages. {HOW_TO_GET_TRAINING}", "training_not_installed")
    return None


class TuningProcess:
    def __init__(self, dataset: Path, on_new_models: Callable[[], None]) -> None:
        self._dataset = dataset
        self._on_new_models = on_new_models
        self._process: subprocess.Popen[str] | None = None
        self._starting = threading.Lock()
        self._cancelled = False
        self.latest: dict[str, Any] = {"event": "idle"}  # else progress, end, cancelled or failed

    @property
    def running(self) -> bool:
        return bool(self.latest["event"] == "progress")

    def refuse_while_running(self) -> None:
        if self.running:
            raise InputError("a tuning is running: wait for it, or cancel it", "tuning_running")

    def start(self, *, in_full: bool = False) -> None:
        """`in_full` lets a slow computer take the time that all the training needs."""
        flags = ["--minutes", str(MOST_MINUTES)] if in_full else []
        with self._starting:
            if obstacle := tuning_obstacle():
                raise obstacle
            self.refuse_while_running()
            self._process = subprocess.Popen(
                [sys.executable, "-m", "scorer", "tune", "--json", *flags, "--", str(self._dataset)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONUTF8": "1"},
            )
            self._cancelled = False
            self.latest = {
                "event": "progress",
                "stage": "Starting",
                "stage_code": "starting",
                "done": 0,
                "seconds_left": None,
            }
            threading.Thread(target=self._follow, args=(self._process,), daemon=True).start()

    def cancel(self) -> None:
        if self._process and self.running:
            self._cancelled = True
            self._process.terminate()

    def _follow(self, process: subprocess.Popen[str]) -> None:
        end, last_line = None, "it was stopped"
        with process:
            for line in process.stdout or ():
                try:
                    event = json.loads(line)
                    if event["event"] == "end":
                        end = event
                    else:
                        self.latest = event
                except (ValueError, TypeError, KeyError):
                    last_line = line.strip().removeprefix("pigscore: ") or last_line
        try:
            if end and end["adopted"]:
                self._on_new_models()
        finally:
            self.latest = end or {"event": "cancelled" if self._cancelled else "failed", "cause": last_line}
