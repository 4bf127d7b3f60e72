"""Which models are in use: those that the running game has loaded, or else those that a game would load."""

import threading
from pathlib import Path
from typing import Any

from scorer.paths import SHIPPED_MODELS
from scorer.session.live import LiveTable
from scorer.vision import Vision
from scorer.vision.models import models_in_use
from scorer.vision.tuned import adopted, rolled_back, use


class ModelsInUse:
    """`given` is the folder of --models, which outranks any tuning."""

    def __init__(self, given: Path | None = None, table: LiveTable | None = None) -> None:
        self._given, self._table = given, table
        self._vision: Vision | None = None
        self._choosing = threading.Lock()

    @property
    def _chosen(self) -> Path:
        return self._given or models_in_use()

    @property
    def _loaded(self) -> Path:
        return self._table.vision.models if self._table else self._chosen

    def vision(self) -> Vision:
        """Return the models for proposals. They have one thread of their own, so as not to hold up a game."""
        if self._vision is None or self._vision.models != self._loaded:
            self._vision = Vision(self._loaded, threads=1)
        return self._vision

    def describe(self) -> dict[str, Any]:
        """`outdated` means that a tuning or a rollback elsewhere has not reached the running game."""
        loaded = self._loaded
        return {
            "kind": "given" if self._given else "shipped" if loaded == SHIPPED_MODELS else "tuned",
            "name": str(loaded) if self._given else loaded.name,
            "outdated": loaded != self._chosen,
            "tunings": sorted([*adopted(), *rolled_back()]),  # their names begin with the date
        }

    def reload(self) -> None:
        """Give the running game the models that were adopted last."""
        if self._table and self._loaded != self._chosen:
            self._table.vision = Vision(self._chosen)

    def use(self, tuning: str | None) -> None:
        with self._choosing:
            use(tuning)
            self.reload()
