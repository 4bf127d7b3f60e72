"""A recipe, from its data to a folder of models."""

import time
from dataclasses import asdict
from pathlib import Path

from scorer.dataset.files import holds_files, read_text, write_atomically
from scorer.errors import InputError
from scorer.paths import SHIPPED_MODELS
from scorer.training.calibrate import calibrate
from scorer.training.cases import cases
from scorer.training.export import export_networks
from scorer.training.lessons import DetectorLesson, ReaderLesson
from scorer.training.loop import Trainer
from scorer.training.networks import load_networks
from scorer.training.recipe import Recipe
from scorer.training.sources import Boxer, gather, rendered
from scorer.vision import Vision


def follow(recipe: Recipe, folder: Path, cache: Path, seconds: float) -> Path | None:
    """Start or resume the run in `folder`. Returns the folder of models, or None if time ran out first."""
    start = recipe.start or SHIPPED_MODELS
    networks = load_networks(start)
    _claim(folder, recipe)
    scenes, held_out = gather(recipe.data, Boxer(Vision(start), folder / "boxes.json"), cache)
    deadline = time.monotonic() + seconds
    settings = networks.reader_settings
    detector = Trainer(
        networks.detector, DetectorLesson(recipe.detector.side), recipe.detector, folder / "detector"
    )
    reader_lesson = ReaderLesson(settings["crop_side"], settings["crop_margin"])
    reader = Trainer(networks.reader, reader_lesson, recipe.reader, folder / "reader")
    if not all(trainer.train(scenes, held_out, recipe.seed, deadline) for trainer in (detector, reader)):
        return None
    models = folder / "models"
    export_networks(networks, models)
    if recipe.calibration:
        vision = Vision(models)
        examples = [example for rendering in recipe.calibration for example in rendered(rendering, cache)]
        settings["calibration"] = asdict(calibrate(list(cases(vision, examples, recipe.seed)), vision.shape))
        export_networks(networks, models)
    return models


def _claim(folder: Path, recipe: Recipe) -> None:
    """Checkpoints go on only under the recipe that made them."""
    path, text = folder / "recipe.json", recipe.model_dump_json(indent=2)
    if not path.is_file() and holds_files(folder):
        raise InputError(f"{folder} holds other files: give --out a new folder")
    if path.is_file() and any(folder.glob("*.pt")) and read_text(path) != text:
        raise InputError(f"{folder} holds a run of another recipe: give --out a new folder")
    write_atomically(path, text.encode())
