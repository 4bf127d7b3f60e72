"""A dataset on disk: a one-class YOLO dataset, with a record of our own for each picture.

The record is authoritative, and is written after the picture and its boxes. A picture with no label lies
in queue/, because ultralytics would take it for an empty table if it lay under images/.
"""

from __future__ import annotations

import hashlib
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

import cv2
from pydantic import TypeAdapter, ValidationError

from scorer.dataset.drafts import DRAFT_PREFIX, clear_drafts, locked
from scorer.dataset.files import holds_files, parse_json, read_text, read_yaml
from scorer.dataset.labels import Label, Picture, Split
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.paths import data_home
from scorer.pixels import Box, Image

VERSION = 1
VERSION_KEY = "pigscore_dataset"
SPLITS: tuple[Split, ...] = get_args(Split)
CLIPS_PER_VAL_CLIP = 5
JPEG_QUALITY = 95
COMMITTED_PREFIX = ".committed-"
RECORD = TypeAdapter(Picture)


def encode(image: Image, suffix: str = ".jpg") -> bytes:
    options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY] if suffix == ".jpg" else []
    return cv2.imencode(suffix, image, options)[1].tobytes()


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def clipped(box: Box, width: int, height: int) -> Box:
    return Box(max(box.x1, 0), max(box.y1, 0), min(box.x2, width), min(box.y2, height))


def yolo_line(number: int, box: Box, width: int, height: int) -> str:
    box = clipped(box, width, height)
    x, y = box.centre
    shares = x / width, y / height, (box.x2 - box.x1) / width, (box.y2 - box.y1) / height
    return f"{number} {' '.join(f'{share:.8f}' for share in shares)}\n"


def yolo_text(picture: Picture) -> str:
    pigs = picture.label.pigs if picture.label else ()
    seen = [pig for pig in pigs if clipped(pig.box, picture.width, picture.height).area]
    return "".join(yolo_line(0, pig.box, picture.width, picture.height) for pig in seen)


def splits_yaml(root: Path) -> str:
    """The lines of data.yaml that name the splits. With no `path`, ultralytics finds a moved dataset."""
    filled = [split for split in SPLITS if holds_files(root / "images" / split)]
    lines = [f"{split}: images/{split}" for split in filled]
    for needed in ("train", "val"):
        if needed not in filled:
            stand_in = filled[0] if filled else needed
            lines.append(f"{needed}: images/{stand_in}  # no clip is set aside for this yet")
    return "\n".join(lines) + "\n"


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"{place}: {fault['msg']}" if place else fault["msg"]


def own_dataset() -> Path:
    """Where the owner's labels are kept unless a command names another place."""
    return data_home() / "dataset"


def is_dataset(root: Path) -> bool:
    return (root / "data.yaml").is_file() and VERSION_KEY in read_text(root / "data.yaml")


def _unusable(root: Path, message: str) -> InputError:
    return InputError(message, "dataset_unusable", folder=str(root))


class Dataset:
    """Get one from `open` or `create`. Several processes may add pictures of different names at once."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.records = root / "records"

    @classmethod
    def open(cls, root: Path) -> Dataset:
        if not is_dataset(root):
            cause = "not a Pig Scorer dataset; make one with pigscore dataset import"
            raise _unusable(root, f"{root}: {cause if root.is_dir() else 'no such folder'}")
        try:
            version = read_yaml(root / "data.yaml").get(VERSION_KEY)
        except InputError as error:
            raise _unusable(root, str(error)) from None
        if version != VERSION:
            cause = f"dataset version {version}, but this Pig Scorer reads version {VERSION}"
            raise _unusable(root, f"{root / 'data.yaml'}: {cause}; install a newer one")
        dataset = cls(root)
        dataset._finish_commits()
        clear_drafts(root)
        return dataset

    @classmethod
    def create(cls, root: Path) -> Dataset:
        """Open the dataset at `root`, or start one if the folder is new or empty."""
        if is_dataset(root):
            return cls.open(root)
        if root.is_file() or holds_files(root):
            raise _unusable(root, f"{root}: holds other files; name a new folder or a Pig Scorer dataset")
        dataset = cls(root)
        dataset._write_data_yaml()
        return dataset

    def __iter__(self) -> Iterator[Picture]:
        """The labelled pictures, by name."""
        return (picture for picture in self.pictures() if picture.label)

    def pictures(self) -> Iterator[Picture]:
        """All pictures, labelled or not."""
        return (self.get(name) for name in self.names())

    def names(self) -> list[str]:
        return sorted(path.stem for path in self.records.glob("[!.]*.json"))

    def get(self, name: str) -> Picture:
        path = self.record_path(name)
        try:
            picture = RECORD.validate_python(parse_json(path.read_bytes(), path))
            if picture.name != name:
                raise InputError(
                    f"{path}:1: holds the record of '{picture.name}'", "picture_damaged", name=name
                )
        except (InputError, ValidationError) as error:
            message = f"{path}:1: {first_fault(error)}" if isinstance(error, ValidationError) else str(error)
            raise InputError(message, "picture_damaged", name=name) from None
        return picture

    def record_path(self, name: str) -> Path:
        return self.records / f"{name}.json"

    def image_path(self, picture: Picture) -> Path:
        folder = self.root / "images" / picture.split if picture.label else self.root / "queue"
        return folder / (picture.name + picture.suffix)

    def yolo_path(self, picture: Picture) -> Path:
        return self.root / "labels" / picture.split / f"{picture.name}.txt"

    def add(
        self,
        name: str,
        image: Image,
        label: Label | None,
        *,
        clip: str,
        split: Split | None = None,
        suffix: Literal[".jpg", ".png"] = ".jpg",
    ) -> Picture:
        """Store a picture, in place of any of that name. By default its clip decides its split."""
        if split is None:
            split = "train" if zlib.crc32(clip.encode()) % CLIPS_PER_VAL_CLIP else "val"
        height, width = image.shape[:2]
        return self.save(Picture(name, suffix, width, height, clip, split, label), encode(image, suffix))

    def save(self, picture: Picture, data: bytes | None = None) -> Picture:
        """Write a record, with the picture's encoded `data` if it is new, and return it as stored."""
        if data is not None:
            picture = replace(picture, digest=digest_of(data))
        record = RECORD.dump_json(picture, warnings=False, fallback=lambda array: array.tolist())
        picture = RECORD.validate_json(record)
        before = self.get(picture.name) if self.record_path(picture.name).exists() else None
        path = self.image_path(picture)
        moved = before is not None and self.image_path(before) != path
        if data is None and before and moved:
            data = self.image_path(before).read_bytes()
        # The boxes come before their picture and go after it, or a crash could leave it looking empty.
        if picture.label:
            write_atomically(self.yolo_path(picture), yolo_text(picture).encode())
        if data is not None:
            write_atomically(path, data)
        write_atomically(self.record_path(picture.name), RECORD.dump_json(picture) + b"\n")
        if before and moved:
            with suppress(PermissionError):  # Windows, while the page is still reading the old file
                self.image_path(before).unlink(missing_ok=True)
                if not picture.label or before.split != picture.split:
                    self.yolo_path(before).unlink(missing_ok=True)
        if data is not None:
            self._write_data_yaml()
        return picture

    def remove(self, picture: Picture) -> None:
        self._delete_files(picture)
        self._write_data_yaml()

    def absorb(self, draft: Dataset) -> None:
        """Take all the pictures of a draft inside this dataset, in place of any with the same names.

        Renaming the draft commits it. If the process dies after that, the next `open` moves the rest.
        """
        draft.root.rename(self.root / draft.root.name.replace(DRAFT_PREFIX, COMMITTED_PREFIX))
        self._finish_commits()

    def _finish_commits(self) -> None:
        for name in {path.name.removesuffix(".lock") for path in self.root.glob(f"{COMMITTED_PREFIX}*")}:
            committed = Dataset(self.root / name)
            with locked(committed.root):
                for picture in committed.pictures():
                    self._move_in(committed, picture)
                write_atomically(committed.root / "data.yaml", self._data_yaml())
                (committed.root / "data.yaml").replace(self.root / "data.yaml")
                shutil.rmtree(committed.root, ignore_errors=True)

    def _move_in(self, source: Dataset, picture: Picture) -> None:
        """The record moves last, so this can be repeated wherever it was cut short."""
        moves = zip(source._files(picture), self._files(picture), strict=True)
        self._delete_files(picture, keep=picture)
        for old, new in reversed(list(moves)):
            if old.exists():
                new.parent.mkdir(parents=True, exist_ok=True)
                old.replace(new)

    def _delete_files(self, picture: Picture, keep: Picture | None = None) -> None:
        """Delete every file that a picture has in the queue or in any split, except those of `keep`."""
        kept = self._files(keep) if keep else []
        paths = [self.record_path(picture.name), self.root / "queue" / (picture.name + picture.suffix)]
        for split in SPLITS:
            paths.append(self.root / "images" / split / (picture.name + picture.suffix))
            paths.append(self.yolo_path(replace(picture, split=split)))
        for path in paths:
            if path not in kept:
                path.unlink(missing_ok=True)

    def _files(self, picture: Picture) -> list[Path]:
        boxes = [self.yolo_path(picture)] if picture.label else []
        return [self.record_path(picture.name), self.image_path(picture), *boxes]

    def _data_yaml(self) -> bytes:
        return f"{VERSION_KEY}: {VERSION}\n{splits_yaml(self.root)}names:\n  0: pig\n".encode()

    def _write_data_yaml(self) -> None:
        path, content = self.root / "data.yaml", self._data_yaml()
        if not path.exists() or path.read_bytes() != content:
            write_atomically(path, content)
