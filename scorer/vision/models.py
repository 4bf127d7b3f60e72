"""A folder of models: the version of its format, and which folder is in use."""

import json
from pathlib import Path
from typing import Any

from scorer.errors import InputError
from scorer.paths import SHIPPED_MODELS, data_home

FORMAT_VERSION = 1  # of the list of tuned models
SETTINGS_VERSION = 3  # 2 added the detector's `layout`, and 3 the calibration of layouts
SETTINGS_KEY = "pigscore"  # where a model file keeps its settings, as JSON


def unusable(path: Path, cause: str) -> InputError:
    return InputError(f"{path}{cause}", "models_unusable", folder=str(path.parent))


def check_version(settings: dict[str, Any], path: Path, newest: int = FORMAT_VERSION) -> None:
    if settings["version"] > newest:
        raise unusable(path, " was written by a newer Pig Scorer: please upgrade")


def models_in_use() -> Path:
    """The tuned models that the owner adopted last, or else the shipped ones."""
    path = data_home() / "models" / "tuned.json"
    if not path.exists():
        return SHIPPED_MODELS
    try:
        tuned = json.loads(path.read_bytes())
        check_version(tuned, path)
        return path.parent / str(tuned["adopted"][-1]) if tuned["adopted"] else SHIPPED_MODELS
    except (ValueError, KeyError, TypeError) as error:
        raise unusable(path, " is damaged: delete it to go back to the shipped models") from error
