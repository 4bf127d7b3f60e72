"""Finding, reading and writing the files of a dataset."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chardet
import yaml

from scorer.errors import InputError

JPEG_SUFFIXES = {".jpg", ".jpeg", ".jpe", ".jfif"}
HEIF_SUFFIXES = {".heic", ".heif", ".hif", ".avif"}
PICTURE_SUFFIXES = JPEG_SUFFIXES | HEIF_SUFFIXES | {".png", ".webp", ".bmp", ".gif", ".tif", ".tiff"}
MOST_TEXT_BYTES = 256 * 2**20
# Unicode, or what Excel writes in western Europe. One umlaut is too little to choose among more code pages.
TEXT_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
SYSTEM_FILES = re.compile(r"\.DS_Store|\._.*|__MACOSX|Thumbs\.db|desktop\.ini|\.index-\d+\.sqlite")


def decode(data: bytes, encodings: list[str]) -> str:
    found = chardet.detect(
        data, include_encodings=encodings, no_match_encoding="utf-8", max_bytes=len(data) + 1
    )
    return data.decode(str(found["encoding"]))


def read_text(path: Path) -> str:
    """Return a file's text, with every line ending as a newline."""
    if path.stat().st_size > MOST_TEXT_BYTES:
        raise InputError(f"{path}: larger than the limit of {MOST_TEXT_BYTES >> 20} MB")
    try:
        return re.sub(r"\r\n?", "\n", decode(path.read_bytes(), TEXT_ENCODINGS))
    except (UnicodeDecodeError, LookupError):
        raise InputError(f"{path}: not readable as text; save it as UTF-8") from None


def parse_json(text: str | bytes, path: Path) -> Any:
    try:
        return json.loads(text)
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


def walk(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[Path, str | None]]:
    """Yield every file at any depth, following links, with the reason if it cannot be used.

    Files that the operating system adds to a folder are left out.
    """
    above = (*above, folder.resolve())
    for path in sorted(folder.iterdir()):
        if SYSTEM_FILES.fullmatch(path.name):
            continue
        if path.name.startswith("."):
            yield path, "it is hidden"
        elif not path.exists():
            yield path, "it is a link that leads nowhere"
        elif not os.access(path, os.R_OK):
            yield path, "there is no permission to read it"
        elif not path.is_dir():
            yield path, None if path.is_file() else "it is not an ordinary file"
        elif any(parent.is_relative_to(path.resolve()) for parent in above):
            yield path, "it is a link to a folder that contains it"
        else:
            yield from walk(path, above)


def files_under(folder: Path) -> list[Path]:
    """Return the usable files at any depth, in order."""
    return [path for path, obstacle in walk(folder) if not obstacle] if folder.is_dir() else []


def holds_files(folder: Path) -> bool:
    """Whether the folder has anything in it that is not hidden."""
    if not folder.is_dir():
        return False
    with os.scandir(folder) as entries:
        return any(not entry.name.startswith(".") for entry in entries)


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES
