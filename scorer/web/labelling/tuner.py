"""`pigscore tune` as a child process, so that the server never imports torch and a crash harms nothing."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scorer.errors import InputError


class Tuner:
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

    def start(self) -> None:
        with self._starting:
            if self.running:
                raise InputError("a tuning is running already")
            self._process = subprocess.Popen(
                [sys.executable, "-m", "scorer", "tune", "--json", "--", str(self._dataset)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"PYTHONUTF8": "1"},
            )
            self._cancelled = False
            self.latest = {"event": "progress", "stage": "Starting", "done": 0, "seconds_left": None}
            threading.Thread(target=self._follow, args=(self._process,), daemon=True).start()

    def cancel(self) -> None:
        if self._process and self.running:
            self._cancelled = True
            self._process.terminate()

    def _follow(self, process: subprocess.Popen[str]) -> None:
        end, last_words = None, "it was stopped"
        with process:
            for line in process.stdout or ():
                try:
                    event = json.loads(line)
                    if event["event"] == "end":
                        end = event
                    else:
                        self.latest = event
                except (ValueError, TypeError, KeyError):
                    last_words = line.strip().removeprefix("pigscore: ") or last_words
        try:
            if end and end["adopted"]:
                self._on_new_models()
        finally:
            self.latest = end or {"event": "cancelled" if self._cancelled else "failed", "cause": last_words}
