"""Pictures on their way into the labelling queue, from files, an upload or the camera."""

import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath

import cv2

from scorer.capture.video import Video
from scorer.dataset.drafts import temporary_folder
from scorer.dataset.files import is_picture
from scorer.dataset.folder import digest_of
from scorer.dataset.formats.labels_csv import read_sheets
from scorer.dataset.ingest import EncodedImage
from scorer.dataset.labels import Hint
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.dataset.sources import LABEL_SUFFIXES, clips_of
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.recording.log import Log, Start, log_beside, read_log
from scorer.session.replay import final_calls, play_back
from scorer.vision import Vision
from scorer.vision.photo import MOST_MEGAPIXELS, open_photo


@dataclass(frozen=True)
class IncomingPicture:
    name: str
    clip: str
    origin: str
    load: Callable[[], EncodedImage]
    hint: Hint | None = None


def pictures_from(
    source: Path, vision: Vision, classes: ClassMap, *, mirrored: bool, dataset: Path
) -> tuple[Iterator[IncomingPicture], list[str]]:
    """Return the pictures, which are made as they are iterated, and a line for each file that is not used.

    A source that cannot be used is refused at once. `dataset` is left out if it lies inside the source.
    """
    if source.is_dir():
        return _from_folder(source.resolve(), classes, mirrored, dataset.resolve())
    if is_picture(source):
        open_photo(source)
        load = partial(_load, source, source.name, mirrored)
        return iter([IncomingPicture(source.stem, source.stem, source.name, load)]), []
    log = read_log(log_beside(source)) if log_beside(source).is_file() else None
    # The pipeline turns the frames back, as the log says or as it finds out itself.
    if mirrored and not (log and log.start.mirrored):
        log = Log(Start(mirrored=True), ())
    return _from_video(Video(source), vision, log), []


def from_upload(file_name: str, data: bytes) -> IncomingPicture:
    def load() -> EncodedImage:
        with temporary_folder() as folder:
            path = folder / "upload"
            path.write_bytes(data)
            return _load(path, file_name, mirrored=False)

    # Phones call every photo image.jpg, so the name says nothing of the clip.
    return IncomingPicture(PureWindowsPath(file_name).stem, f"upload-{digest_of(data)[:12]}", file_name, load)


def from_camera(image: Image, hint: Hint) -> IncomingPicture:
    # The pigs are placed anew for each photo, so each is a clip of its own.
    name = f"camera-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
    return IncomingPicture(name, name, "camera", partial(EncodedImage.from_image, image), hint)


def _load(path: Path, shown_as: str, mirrored: bool) -> EncodedImage:
    try:
        image = open_photo(path)  # also where the file is only copied, to refuse one that is cut off
    except InputError as error:
        message = str(error).replace(str(path), shown_as)
        raise InputError(message, "bad_photo", name=shown_as, megapixels=MOST_MEGAPIXELS) from None
    return EncodedImage.from_image(cv2.flip(image, 1)) if mirrored else EncodedImage.from_file(path)


def _from_folder(
    folder: Path, classes: ClassMap, mirrored: bool, dataset: Path
) -> tuple[Iterator[IncomingPicture], list[str]]:
    scan = Scan(folder, classes)
    if dataset.is_relative_to(folder):
        scan.files = [path for path in scan.files if not path.is_relative_to(dataset)]
    paths = list(filter(is_picture, scan.files))
    if not paths:
        raise InputError(f"{folder}: holds no pictures")
    read_sheets(scan)
    scan.refuse_faults()
    scan.used.update(paths)
    for path in scan.unread(*LABEL_SUFFIXES, ".txt"):
        scan.skip(path, "label reads only sheets such as labels.csv; pigscore dataset import reads boxes")

    clips = clips_of(paths, folder, folder.name)

    def incoming(path: Path) -> IncomingPicture:
        entry, origin = scan.entries.get(path, Entry(path)), path.relative_to(folder).as_posix()
        clip = entry.clip or clips[path]
        return IncomingPicture(path.stem, clip, origin, partial(_load, path, origin, mirrored), entry.hint)

    return map(incoming, paths), scan.remarks + scan.unused()


def _from_video(video: Video, vision: Vision, log: Log | None) -> Iterator[IncomingPicture]:
    path, number = video.path, 0
    try:
        for number, call in enumerate(final_calls(play_back(video, vision, log)), 1):
            origin, load = f"{path.name} at {call.time:.1f} s", partial(EncodedImage.from_image, call.picture)
            yield IncomingPicture(f"{path.stem}-{number:04}", path.stem, origin, load)
    except InputError as error:
        raise InputError(str(error), "video_unreadable", name=path.name) from None
    if not number:
        raise InputError(f"{path.name}: no throw was seen in it", "video_without_throws", name=path.name)
