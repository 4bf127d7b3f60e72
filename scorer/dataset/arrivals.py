"""Pictures to be labelled, from a folder or a video."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2

from scorer.capture.video import Video
from scorer.dataset.files import files_under, is_picture
from scorer.dataset.formats.sheet import find_sheet, sound_rows
from scorer.dataset.intake import Photo
from scorer.dataset.labels import Hint
from scorer.dataset.sources import clip_of
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.recording.log import Log, log_beside, read_log
from scorer.session.replay import final_calls, play_back
from scorer.vision import Vision
from scorer.vision.photo import open_photo


@dataclass(frozen=True)
class Arrival:
    name: str
    clip: str
    origin: str
    fetch: Callable[[], Photo]
    hint: Hint | None = None


def arrivals_from(source: Path, vision: Vision, *, mirrored: bool, skip: Path) -> Iterator[Arrival]:
    """A source that cannot be used is refused at once; the work is done as the result is iterated."""
    if source.is_dir():
        paths = [path for path in files_under(source.resolve()) if is_picture(path)]
        if skip.is_relative_to(source.resolve()):
            paths = [path for path in paths if not path.is_relative_to(skip)]
        if not paths:
            raise InputError(f"{source}: holds no pictures")
        return _photos(source.resolve(), paths, mirrored)
    if is_picture(source):
        open_photo(source)
        return iter([Arrival(source.stem, source.stem, source.name, partial(_photo, source, mirrored))])
    log = read_log(log_beside(source)) if log_beside(source).is_file() else None
    # The loop turns back what a recording's log calls mirrored.
    return _throws(Video(source), vision, log, mirrored and not (log and log.start.mirrored))


def turned_back(image: Image, mirrored: bool) -> Photo:
    return Photo.from_image(cv2.flip(image, 1) if mirrored else image)


def _photo(path: Path, mirrored: bool) -> Photo:
    return turned_back(open_photo(path), mirrored) if mirrored else Photo.from_file(path)


def _photos(folder: Path, paths: list[Path], mirrored: bool) -> Iterator[Arrival]:
    sheet = find_sheet(folder)
    rows = {row.path: row for row in sound_rows(sheet)} if sheet else {}

    def arrival(path: Path) -> Arrival:
        row = rows.get(path)
        clip = row.clip if row and row.clip else clip_of(path, folder, folder.name)
        origin = path.relative_to(folder).as_posix()
        return Arrival(path.stem, clip, origin, partial(_photo, path, mirrored), row.hint if row else None)

    return map(arrival, paths)


def _throws(video: Video, vision: Vision, log: Log | None, mirrored: bool) -> Iterator[Arrival]:
    path, number = video.path, 0
    for number, call in enumerate(final_calls(play_back(video, vision, log)), 1):
        fetch = partial(turned_back, call.picture, mirrored)
        yield Arrival(f"{path.stem}-{number:04}", path.stem, f"{path.name} at {call.time:.1f} s", fetch)
    if not number:
        raise InputError(f"{path.name}: no throw was seen in it")
