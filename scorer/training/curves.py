"""How the loss fell, as a table and as a picture."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure


class Point(NamedTuple):
    step: int
    training: float | None  # the mean loss since the point before
    validation: float | None


def draw_curves(points: Sequence[Point], stem: Path) -> None:
    with stem.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([Point._fields, *points])
    figure = Figure(figsize=(6, 4), layout="tight")
    axes = figure.subplots()
    for name in ("training", "validation"):
        known = [point for point in points if getattr(point, name) is not None]
        axes.plot([point.step for point in known], [getattr(point, name) for point in known], label=name)
    axes.set(title=stem.name, xlabel="step", ylabel="loss")
    axes.legend()
    figure.savefig(stem.with_suffix(".png"))
