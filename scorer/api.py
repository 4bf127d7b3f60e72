"""The Python API: `read` for a photo, `watch` for a camera or a video, and `replay` for a filmed game."""

import logging
import math
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from scorer.capture.address import StreamAddress
from scorer.capture.sources import Webcam, parse_source
from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.evaluation.expectation import Fault, Heard, Pairing, pair_up
from scorer.game import Match, Rules, Throw
from scorer.pixels import Image
from scorer.recording.log import read_log, read_log_beside
from scorer.session.pipeline import Step
from scorer.session.replay import MIRRORED, final_calls, play_back
from scorer.session.result import Result, throw_text
from scorer.session.scoresheet import Scoresheet, first_match
from scorer.session.watching import live_results
from scorer.vision import Vision
from scorer.vision.models import models_in_use
from scorer.vision.photo import as_bgr, open_photo

__all__ = ["Difference", "Replay", "Result", "read", "replay", "watch"]

_TO_BGR = {1: cv2.COLOR_GRAY2BGR, 4: cv2.COLOR_BGRA2BGR}  # by the number of channels
_Path: TypeAlias = str | os.PathLike[str]
logger = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Difference:
    """A throw on which the referee and the log disagree."""

    time: float
    kind: Fault
    expected: Throw | None
    read: Throw | None

    def __repr__(self) -> str:
        sides = f"the log has {throw_text(self.expected)}, read {throw_text(self.read)}"
        return f"<{self.kind} at {self.time:.1f} s: {sides}>"


@dataclass(frozen=True, repr=False)
class Replay:
    """A scored video."""

    match: Match  # the last, if there are several
    throws: list[Result]
    differences: list[Difference]
    mirrored: bool  # the referee found that it is, and turned it round

    def __repr__(self) -> str:
        return (
            f"<Replay: {len(self.throws)} throws, {len(self.differences)} differences, {self.match.totals}>"
        )


def read(picture: _Path | Image | PIL.Image.Image, *, models: _Path | None = None) -> Result:
    """Read the pigs in a photo: a file, a PIL image, or an 8-bit array in OpenCV's order of colours, BGR."""
    file = None
    if isinstance(picture, str | os.PathLike):
        file, image = os.fspath(picture), open_photo(Path(picture))
    else:
        image = _checked_array(
            as_bgr(PIL.ImageOps.exif_transpose(picture)) if isinstance(picture, PIL.Image.Image) else picture
        )
    return Result.of_reading(_vision(models).read(image), image, file)


def watch(source: int | _Path, *, models: _Path | None = None) -> Generator[Result, None, None]:
    """Yield each throw that a camera (by its number), a stream (by its URL) or a video file shows.

    A file is read as fast as it goes. A camera is held until the loop is left.
    """
    camera = parse_source(str(source)) if isinstance(source, int | str) else None
    if isinstance(camera, Webcam | StreamAddress):
        yield from live_results(camera, _vision(models))
        return
    path = Path(str(source) if isinstance(source, int) else source)
    with (
        closing(Video(path)) as video,
        closing(play_back(video, _vision(models), read_log_beside(path))) as steps,
    ):
        calls = final_calls(_telling_of_mirror(steps, path))
        yield from (Result.of_call(call) for call in calls if call.thrown and call.throw)


def replay(
    video: _Path,
    players: Sequence[str] | None = None,
    *,
    rules: Rules | None = None,
    expect: _Path | None = None,
    pass_to_bank: bool | None = None,
    models: _Path | None = None,
) -> Replay:
    """Score a video as `pigscore replay` does, and compare it with `expect` or else the log beside it."""
    if isinstance(players, str):
        raise InputError('players are a list of names, such as ["Ann", "Bo"]')
    path, throws, heard = Path(video), [], []
    with closing(Video(path)) as opened:
        try:
            truth = read_log(Path(expect)) if expect else None
            log = read_log_beside(path) or truth
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from None
        sheet = Scoresheet(
            first_match(log, players, lambda found: rules or found or Rules()), log, pass_to_bank
        )
        with closing(play_back(opened, _vision(models), log)) as steps:
            for call in sheet.calls(_telling_of_mirror(steps, path)):
                sheet.call(call)
                heard.append(Heard(call.time, call.throw, call.sure, call.thrown))
                if call.thrown and call.throw:
                    throws.append(Result.of_call(call))
    sheet.moves_until(math.inf)
    truth = truth or log
    pairs = pair_up(truth.throws, heard) if truth else []
    return Replay(sheet.match, throws, list(_differences(pairs)), sheet.mirrored)


def _differences(pairs: Iterable[Pairing]) -> Iterator[Difference]:
    for pair in pairs:
        if pair.fault:
            counted = pair.call.throw if pair.call and pair.call.thrown else None
            yield Difference(pair.time, pair.fault, pair.truth.throw if pair.truth else None, counted)


def _telling_of_mirror(steps: Iterable[Step], path: Path) -> Iterator[Step]:
    for step in steps:
        if step.mirrored:
            logger.warning("pigscore: %s: %s", path, MIRRORED)
        yield step


def _vision(models: _Path | None) -> Vision:
    return _loaded(Path(models).resolve() if models else models_in_use())


@lru_cache(maxsize=1)
def _loaded(folder: Path) -> Vision:
    return Vision(folder)


def _checked_array(picture: Image) -> Image:
    shape = picture.shape if isinstance(picture, np.ndarray) and picture.dtype == np.uint8 else ()
    channels = {2: 1, 3: shape[-1]}.get(len(shape)) if shape and all(shape) else None
    if channels not in (1, 3, 4):
        raise InputError("a picture is a file, a PIL image, or a NumPy array of uint8 in BGR order")
    image = np.array(picture, order="C")  # a copy, as the caller may reuse its array before `plot`
    return cv2.cvtColor(image, _TO_BGR[channels]) if channels in _TO_BGR else image
