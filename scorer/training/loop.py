"""Training one network, in a way that can stop at any moment and go on later."""

import io
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset
from tqdm import tqdm

from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.training.curves import Point, draw_curves
from scorer.training.data.samples import Mixture
from scorer.training.optimiser import Optimiser
from scorer.training.recipe import Schedule
from scorer.training.tasks import Batch, Task

WARM_UP = 0.04  # share of the steps
WEIGHT_DECAY = 0.02
CHECKPOINTS = 25  # in a run
VALIDATION_BATCHES = 8
GPU_LOADERS = 8


@dataclass
class Batches(Dataset[Batch]):
    """A step's batch depends on the seed and the step alone, so a resumed run is the same run."""

    task: Task
    scenes: Mixture
    count: int
    seed: int

    def __getitem__(self, step: int) -> Batch:
        return self.task.batch(self.scenes, np.random.default_rng([self.seed, step]), self.count)


def _unchanged(batch: Any) -> Any:
    return batch


class Trainer:
    """Keeps its checkpoint in `stem`.pt, and its curves in `stem`.csv and `stem`.png."""

    def __init__(self, network: nn.Module, task: Task, schedule: Schedule, stem: Path) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._network = network.to(self._device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._task, self._schedule, self._stem = task, schedule, stem
        self._frozen = nn.ModuleList(task.layers(network)[: schedule.frozen]).requires_grad_(False)
        self._optimiser = Optimiser(network, schedule.rate, WARM_UP, WEIGHT_DECAY)
        self._step = 0
        self._curve: list[Point] = []
        if stem.with_suffix(".pt").exists():
            self._resume(stem.with_suffix(".pt"))

    def train(self, scenes: Mixture, validation: Mixture | None, seed: int, deadline: float) -> bool:
        """Go on until the schedule ends or `time.monotonic()` passes the deadline. True if it ended."""
        steps, count = self._schedule.steps, self._schedule.batch
        if self._step >= steps:
            return True
        batches = Batches(self._task, validation, count, seed) if validation else None
        if not self._curve:
            self._curve.append(Point(0, None, self._validate(batches)))
        loader = DataLoader(
            Batches(self._task, scenes, count, seed),
            batch_size=None,
            sampler=range(self._step, steps),
            collate_fn=_unchanged,
            num_workers=GPU_LOADERS if self._device.type == "cuda" else 0,
        )
        losses = []
        with tqdm(
            desc=self._stem.name, total=steps, initial=self._step, unit="step", disable=None
        ) as progress:
            for batch in loader:
                losses.append(self._train_step(batch))
                progress.update()
                late = time.monotonic() > deadline
                if late or self._step == steps or self._step % max(steps // CHECKPOINTS, 10) == 0:
                    self._curve.append(Point(self._step, fmean(losses), self._validate(batches)))
                    progress.set_postfix(loss=f"{fmean(losses):.3f}")
                    losses.clear()
                    self._save()
                if late:
                    break
        return self._step == steps

    def _loss(self, batch: Batch) -> Tensor:
        pictures = torch.from_numpy(batch[0]).to(self._device, memory_format=torch.channels_last)
        return self._task.loss(self._network, pictures, batch[1])

    def _train_step(self, batch: Batch) -> float:
        self._network.train()
        self._frozen.eval()
        for module in self._network.modules():
            if self._schedule.keep_norms and isinstance(module, nn.BatchNorm2d):
                module.eval()
        loss = self._loss(batch)
        self._optimiser.step(loss, (self._step + 0.5) / self._schedule.steps)
        self._step += 1
        return loss.item()

    @torch.no_grad()
    def _validate(self, batches: Batches | None) -> float | None:
        if batches is None:
            return None
        self._network.eval()
        return fmean(self._loss(batches[number]).item() for number in range(VALIDATION_BATCHES))

    def _save(self) -> None:
        state = {
            "network": self._network.state_dict(),
            "optimiser": self._optimiser.adam.state_dict(),
            "step": self._step,
            "curve": [tuple(point) for point in self._curve],
        }
        file = io.BytesIO()
        torch.save(state, file)
        write_atomically(self._stem.with_suffix(".pt"), file.getvalue())
        draw_curves(self._curve, self._stem)

    def _resume(self, path: Path) -> None:
        try:
            state = torch.load(path, map_location=self._device, weights_only=True)
            self._network.load_state_dict(state["network"])
            self._optimiser.adam.load_state_dict(state["optimiser"])
        except Exception as error:  # torch raises a different kind for each way in which a file is broken
            raise InputError(
                f"{path} is damaged, or is from another recipe: delete it to start afresh"
            ) from error
        self._step, self._curve = state["step"], [Point(*point) for point in state["curve"]]
