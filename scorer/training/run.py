"""A recipe, from its data to a folder of models."""

import json
import time
from dataclasses import asdict
from pathlib import Path

from pydantic import ValidationError

from scorer.dataset.files import holds_files, read_text
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.paths import SHIPPED_MODELS
from scorer.training.calibrate import calibrate
from scorer.training.contact import ContactNet, ContactTask, export_classifier
from scorer.training.data.calibration_set import calibration_samples
from scorer.training.data.contact_samples import balanced
from scorer.training.data.hard_mining import favouring_hard, rate
from scorer.training.data.sources import AutoLabeller, gather, rendered
from scorer.training.export.graphs import export_networks
from scorer.training.loop import Trainer
from scorer.training.networks import blended, load_networks
from scorer.training.recipe import Recipe
from scorer.training.tasks import DetectorTask, ReaderTask
from scorer.vision import Vision
from scorer.vision.calibration import SHIPPED_CALIBRATION
from scorer.vision.networks.contact import CONTACT_FILE


def run_recipe(recipe: Recipe, folder: Path, cache: Path, seconds: float) -> Path | None:
    """Start or resume the run in `folder`. Returns the folder of models, or None if time ran out first."""
    start = recipe.start or SHIPPED_MODELS
    networks = load_networks(start)
    _claim(folder, recipe)
    scenes, validation = gather(recipe.data, AutoLabeller(Vision(start), folder / "boxes.json"), cache)
    any_hard = recipe.detector.hard or recipe.reader.hard
    rated = rate(scenes, start, folder / "hardness.json") if any_hard else {}
    to_find = favouring_hard(
        scenes, {path: each.to_find for path, each in rated.items()}, recipe.detector.hard
    )
    to_read = favouring_hard(scenes, {path: each.to_read for path, each in rated.items()}, recipe.reader.hard)
    deadline = time.monotonic() + seconds
    settings = networks.reader_settings
    detector = Trainer(
        networks.detector, DetectorTask(recipe.detector.side), recipe.detector, folder / "detector"
    )
    reader_task = ReaderTask(settings["crop_side"], settings["crop_margin"])
    reader = Trainer(networks.reader, reader_task, recipe.reader, folder / "reader")
    for trainer, mixture in ((detector, to_find), (reader, to_read)):
        if not trainer.train(mixture, validation, recipe.seed, deadline):
            return None
    classifier = ContactNet(load_networks(start).reader)
    contact = Trainer(classifier, ContactTask(), recipe.contact, folder / "contact")
    if recipe.contact.steps and not contact.train(
        balanced(scenes), validation and balanced(validation), recipe.seed, deadline
    ):
        return None
    models = folder / "models"
    networks = blended(load_networks(start), networks, recipe.detector.blend, recipe.reader.blend)
    export_networks(networks, models)
    if recipe.contact.steps:
        export_classifier(classifier, models)
    elif (start / CONTACT_FILE).is_file():
        write_atomically(models / CONTACT_FILE, (start / CONTACT_FILE).read_bytes())
    if recipe.calibration:
        vision = Vision(models)
        examples = [example for rendering in recipe.calibration for example in rendered(rendering, cache)]
        settings["calibration"] = asdict(
            calibrate(list(calibration_samples(vision, examples, recipe.seed)), vision.shape)
        )
        export_networks(networks, models)
        text = json.dumps(settings["calibration"], indent=2) + "\n"
        write_atomically(models / SHIPPED_CALIBRATION.name, text.encode())
    return models


def _claim(folder: Path, recipe: Recipe) -> None:
    """Record the recipe in the folder, and refuse a folder with checkpoints of another recipe."""
    path, text = folder / "recipe.json", recipe.model_dump_json(indent=2)
    if not path.is_file() and holds_files(folder):
        raise InputError(f"{folder} holds other files: give --out a new folder")
    if path.is_file() and not _holds(path, recipe):
        if any(folder.glob("*.pt")):
            raise InputError(f"{folder} holds a run of another recipe: give --out a new folder")
        (folder / "hardness.json").unlink(missing_ok=True)
    write_atomically(path, text.encode())


def _holds(path: Path, recipe: Recipe) -> bool:
    """Compare as recipes and not as text, since a run that an earlier release began names fewer keys."""
    try:
        return Recipe.model_validate_json(read_text(path)) == recipe
    except ValidationError:
        return False
