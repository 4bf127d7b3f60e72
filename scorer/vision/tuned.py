"""Which tuned models are in use. One small file says so, and is replaced in one step."""

import json
import shutil
from pathlib import Path

from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.paths import data_home
from scorer.vision.models import FORMAT_VERSION, models_in_use

TUNINGS_KEPT = 10


def tuned_folder() -> Path:
    return data_home() / "models"


def adopted() -> list[str]:
    """The folders' names, oldest first. The last is in use."""
    models_in_use()  # refuses a file that is damaged or newer
    path = tuned_folder() / "tuned.json"
    return list(json.loads(path.read_bytes())["adopted"]) if path.exists() else []


def adopt(folder: Path) -> None:
    """Put a finished folder of models, inside `tuned_folder`, to use."""
    names = [*adopted(), folder.name]
    _record(names[-TUNINGS_KEPT:])
    for old in tuned_folder().iterdir():
        if old.name in names[:-TUNINGS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)


def roll_back() -> Path:
    """Go back to the models that were in use before. The folder stays, for `--models`."""
    names = adopted()
    if not names:
        raise InputError(
            "the shipped models are in use: there is nothing to roll back", "rolled_back_already"
        )
    _record(names[:-1])
    return models_in_use()


def _record(names: list[str]) -> None:
    content = json.dumps({"version": FORMAT_VERSION, "adopted": names})
    write_atomically(tuned_folder() / "tuned.json", content.encode())
