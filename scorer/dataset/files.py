"""Reading and writing the small files of a dataset."""

import json
import os
from pathlib import Path
from typing import Any

import yaml

from scorer.errors import InputError

PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif"}
MOST_TEXT_BYTES = 256 * 2**20


def read_text(path: Path) -> str:
    if path.stat().st_size > MOST_TEXT_BYTES:
        raise InputError(f"{path}: larger than the limit of {MOST_TEXT_BYTES >> 20} MB")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{path}:1: not valid JSON") from None


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        # YAML forbids the tabs that people indent with.
        content = yaml.safe_load(read_text(path).expandtabs(2))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}:{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise InputError(f"{path}: not valid YAML") from None
    if not isinstance(content, dict):
        raise InputError(f"{path}:1: expected lines of 'key: value'")
    return {str(key).lower(): value for key, value in content.items()}


def files_under(folder: Path) -> list[Path]:
    """Every file at any depth, in order, but for hidden ones and those that macOS adds to a zip."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(found)


def holds_files(folder: Path) -> bool:
    """Stops at the first, however many there are."""
    if not folder.is_dir():
        return False
    with os.scandir(folder) as entries:
        return any(not entry.name.startswith(".") for entry in entries)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES
