"""The Python API: `scorer.read` for a photo, and `scorer.watch` for a camera or a video."""

import os
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from queue import Empty, SimpleQueue

import cv2
import numpy as np

from scorer.capture.sources import open_source
from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.game import Relation, Roll, Throw
from scorer.pixels import Image
from scorer.recording.log import log_beside, read_log
from scorer.referee.calls import Call, Status
from scorer.referee.verdict import judge
from scorer.session.live import LiveTable
from scorer.session.replay import final_calls, play_back
from scorer.vision import Pig, Vision
from scorer.vision.models import models_in_use
from scorer.vision.photo import open_photo

_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}  # by the number of channels
_WAKE_SECONDS = 0.5  # Windows delivers Ctrl-C only between waits


@dataclass(frozen=True)
class Result:
    """One throw. `roll`, `points` and `relation` are None unless exactly two pigs were seen."""

    roll: Roll | None
    points: int | None
    relation: Relation | None
    sure: bool  # False where the referee would ask
    pigs: tuple[Pig, ...]
    time: float | None = None  # seconds since `watch` began, or into the video
    revises: bool = False  # it replaces the throw before it, as when a pig topples


def read(picture: str | os.PathLike[str] | Image, *, models: str | os.PathLike[str] | None = None) -> Result:
    """Read the pigs in a photo: a file, or an 8-bit array in OpenCV's order of colours, BGR."""
    image = open_photo(Path(picture)) if isinstance(picture, str | os.PathLike) else _as_bgr(picture)
    reading = _vision(models).read(image)
    verdict = judge(reading)
    return _result(verdict.throw, verdict.sure, reading.pigs)


def watch(
    source: int | str | os.PathLike[str], *, models: str | os.PathLike[str] | None = None
) -> Generator[Result, None, None]:
    """Yield each throw that a camera (by its number), a stream (by its URL) or a video file shows.

    A file is read as fast as it goes. A camera is held until the loop is left.
    """
    name = str(source)
    if isinstance(source, int | str) and (name.isdecimal() or "://" in name):
        calls = _live_calls(name, _vision(models))
    else:
        calls = _recorded_calls(Path(name), _vision(models))
    counted = False
    with closing(calls):
        for call in calls:
            revises = call.revises and counted
            counted = call.thrown and call.throw is not None
            if counted:
                yield _result(call.throw, call.sure, call.pigs, call.time, revises)


def _result(
    throw: Throw | None, sure: bool, pigs: tuple[Pig, ...], time: float | None = None, revises: bool = False
) -> Result:
    roll, points, relation = (throw.roll, throw.points, throw.relation) if throw else (None, None, None)
    return Result(roll, points, relation, sure, pigs, time, revises)


def _vision(models: str | os.PathLike[str] | None) -> Vision:
    return _loaded(Path(models).resolve() if models else models_in_use())


@lru_cache(maxsize=1)
def _loaded(folder: Path) -> Vision:
    return Vision(folder)


def _as_bgr(picture: Image) -> Image:
    shape = picture.shape if isinstance(picture, np.ndarray) and picture.dtype == np.uint8 else ()
    channels = {2: 1, 3: shape[-1]}.get(len(shape)) if shape and all(shape) else None
    if channels not in (1, 3, 4):
        raise InputError("a picture is a file, or a NumPy array of uint8: height × width × 3, in BGR order")
    image = np.ascontiguousarray(picture)
    return cv2.cvtColor(image, _TO_BGR[channels]) if channels in _TO_BGR else image


def _recorded_calls(path: Path, vision: Vision) -> Generator[Call, None, None]:
    with closing(Video(path)) as video:
        log = read_log(log_beside(path)) if log_beside(path).is_file() else None
        with closing(play_back(video, vision, log)) as steps:
            yield from final_calls(steps)


def _live_calls(name: str, vision: Vision) -> Generator[Call, None, None]:
    calls: SimpleQueue[Call] = SimpleQueue()
    with closing(LiveTable(vision, calls.put, on_bank=lambda: None, on_status=lambda _: None)) as table:
        table.use(open_source(name))
        while table.status is not Status.VIDEO_ENDED or not calls.empty():
            with suppress(Empty):
                yield calls.get(timeout=_WAKE_SECONDS)
