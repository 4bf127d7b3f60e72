"""A misread throw as one zip, which players can send us. It holds no names."""

from __future__ import annotations

import hashlib
import io
import platform
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from pydantic import BaseModel, ValidationError

from scorer.errors import InputError
from scorer.game import Entry, Match, Pose, Relation, Throw
from scorer.game.events import Correction, Move
from scorer.recording.clip import write_clip
from scorer.recording.log import Log, LoggedThrow, Start, log_beside, pigs_of, read_log

VERSION = 1
FACTS, PICTURE, CLIP, CLIP_LOG = "report.json", "picture.jpg", "clip.mp4", "clip.jsonl"
MOST_BYTES = 200 * 2**20  # a clip has about 2 MB


class Answer(BaseModel):
    """What the referee or the players said of the throw."""

    poses: tuple[Pose, Pose] | None = None
    relation: Relation = Relation.APART
    counted: bool = True
    doubt: str | None = None

    @property
    def throw(self) -> Throw | None:
        return LoggedThrow(time=0, poses=self.poses, relation=self.relation).throw


class Facts(BaseModel):
    format: Literal["pigscore-report"]
    version: int
    reading: Answer | None  # None for a throw that was entered by hand
    correction: Answer | None
    versions: dict[str, str] = {}


@dataclass(frozen=True)
class Report:
    facts: Facts
    picture: bytes | None  # a JPEG
    clip: bytes | None
    clip_log: bytes | None

    @contextmanager
    def unpacked(self) -> Iterator[Path]:
        """Yield a temporary folder with its files."""
        with tempfile.TemporaryDirectory(prefix="pigscore-report-") as name:
            for file, content in self._files().items():
                Path(name, file).write_bytes(content)
            yield Path(name)

    @property
    def truth(self) -> Log:
        """The throw as the players left it, as a log for `replay --expect`."""
        if self.clip and self.clip_log:
            with self.unpacked() as folder:
                return read_log(folder / CLIP_LOG)
        answer = self.facts.correction or self.facts.reading or Answer(counted=False)
        return Log(Start(), (LoggedThrow(time=0, counted=answer.counted, **pigs_of(answer.throw)),))

    def to_zip(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, data in self._files().items():
                archive.writestr(name, data)
        return content.getvalue()

    def _files(self) -> dict[str, bytes]:
        facts = self.facts.model_dump_json(indent=2).encode()
        files = {FACTS: facts, PICTURE: self.picture, CLIP: self.clip, CLIP_LOG: self.clip_log}
        return {name: content for name, content in files.items() if content}


def make_report(
    match: Match, move: int, picture: bytes | None, recording: Path | None, models: Path
) -> Report:
    """Report one throw of the match. `recording` is the video whose last match this is, if there is one."""
    entry = match.entry(move)
    correction = Answer(counted=entry.counted, **pigs_of(entry.throw))
    facts = Facts(
        format="pigscore-report",
        version=VERSION,
        reading=_reading(match, entry),
        correction=correction if entry.corrected or entry.time is None else None,
        versions=_versions(models),
    )
    return Report(facts, picture, *(_clip(recording, entry) if recording else (None, None)))


def _reading(match: Match, entry: Entry) -> Answer | None:
    """The referee's last word: its call, or its revision of that call, which always asks."""
    reading = None
    for event in match.events if entry.time is not None else ():
        if (isinstance(event, Move) and event.id == entry.id) or (
            isinstance(event, Correction) and event.of == entry.id and event.question
        ):
            reading = Answer(counted=event.counted, doubt=event.question, **pigs_of(event.throw))
    return reading


def is_recorded(recording: Path, move: int) -> bool:
    """Whether this throw of the recording's last match was made while it ran."""
    return _logged(read_log(log_beside(recording)), move) is not None


def _logged(log: Log, move: int) -> LoggedThrow | None:
    logged = None
    for line in log.lines:
        if isinstance(line, Start):
            logged = None
        elif isinstance(line, LoggedThrow) and line.id == move:
            logged = line
    return logged


def _clip(recording: Path, entry: Entry) -> tuple[bytes | None, bytes | None]:
    log = read_log(log_beside(recording))
    if logged := _logged(log, entry.id):
        logged = logged.model_copy(update={"counted": entry.counted, **pigs_of(entry.throw)})
    with tempfile.TemporaryDirectory(prefix="pigscore-report-") as folder:
        clip = Path(folder, CLIP)
        if logged is None or not write_clip(recording, log, logged, clip):
            return None, None
        return clip.read_bytes(), log_beside(clip).read_bytes()


def _versions(models: Path) -> dict[str, str]:
    """The models are named by their content, as a folder's path may hold a person's name."""
    digests = {
        path.stem: hashlib.sha256(path.read_bytes()).hexdigest()[:12] for path in models.glob("*.onnx")
    }
    return {
        "pigscore": version("pig-scorer"),
        **digests,
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
        "av": version("av"),
        "opencv": cv2.__version__,
        "numpy": np.__version__,
    }


def is_report(path: Path) -> bool:
    """Whether this is a report's zip, or the folder that some browsers unpack it to."""
    if path.is_dir():
        return (path / FACTS).is_file()
    try:
        with zipfile.ZipFile(path) as archive:
            return _folder_in(archive) is not None
    except (OSError, zipfile.BadZipFile):
        return False


def _folder_in(archive: zipfile.ZipFile) -> str | None:
    """Zipping an unpacked report again puts its files in a folder."""
    names = (name for name in archive.namelist() if name.rpartition("/")[2] == FACTS)
    return next((name.removesuffix(FACTS) for name in names), None)


def read_report(path: Path) -> Report:
    try:
        files = _read_folder(path) if path.is_dir() else _read_zip(path)
        facts = Facts.model_validate_json(files[FACTS])
    except (zipfile.BadZipFile, zlib.error, KeyError, ValidationError):
        raise InputError(f"{path}: the report is damaged, or is no Pig Scorer report") from None
    if facts.version > VERSION:
        raise InputError(f"{path}: version {facts.version} of a report needs a newer Pig Scorer")
    return Report(facts, files.get(PICTURE), files.get(CLIP), files.get(CLIP_LOG))


def _read_folder(folder: Path) -> dict[str, bytes]:
    paths = [folder / name for name in (FACTS, PICTURE, CLIP, CLIP_LOG) if (folder / name).is_file()]
    _check_sizes(folder, [path.stat().st_size for path in paths])
    return {path.name: path.read_bytes() for path in paths}


def _read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        wanted = {f"{_folder_in(archive)}{name}": name for name in (FACTS, PICTURE, CLIP, CLIP_LOG)}
        members = [member for member in archive.infolist() if member.filename in wanted]
        _check_sizes(path, [member.file_size for member in members])
        return {wanted[member.filename]: archive.read(member) for member in members}


def _check_sizes(path: Path, sizes: list[int]) -> None:
    if sum(sizes) > MOST_BYTES:
        raise InputError(f"{path}: a report may hold at most {MOST_BYTES >> 20} MB")
