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
    return _names("adopted")


def rolled_back() -> list[str]:
    """The folders that were rolled back. Going forward takes the last."""
    return _names("rolled_back")


def adopt(folder: Path) -> None:
    """Put a finished folder of models, inside `tuned_folder`, to use."""
    names, undone = [*adopted(), folder.name], rolled_back()
    _record(names[-TUNINGS_KEPT:], undone[-TUNINGS_KEPT:])
    for old in tuned_folder().iterdir():
        if old.name in names[:-TUNINGS_KEPT] + undone[:-TUNINGS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)


def use(name: str | None) -> Path:
    """Go back or forward to a tuning, or with None to the shipped models. No folder is deleted."""
    names, undone = adopted(), rolled_back()
    if name is None or name in names:
        kept = names.index(name) + 1 if name else 0
        _record(names[:kept], undone + names[kept:][::-1])
    elif name in undone and (tuned_folder() / name).is_dir():
        _record([*names, name], [other for other in undone if other != name])
    else:
        raise InputError(f"the tuned models {name} are no longer kept", "tuning_gone")
    return models_in_use()


def _names(key: str) -> list[str]:
    models_in_use()  # refuses a file that is damaged or newer
    path = tuned_folder() / "tuned.json"
    return list(json.loads(path.read_bytes()).get(key, [])) if path.exists() else []


def _record(names: list[str], undone: list[str]) -> None:
    content = json.dumps({"version": FORMAT_VERSION, "adopted": names, "rolled_back": undone})
    write_atomically(tuned_folder() / "tuned.json", content.encode())
