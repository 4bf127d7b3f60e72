"""`pigscore read`: the pigs in photos."""

import argparse
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from scorer.cli.main import BAD_INPUT, complain
from scorer.dataset.files import PICTURE_SUFFIXES
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.recording.drawing import annotate
from scorer.referee.verdict import judge
from scorer.session.result import Result
from scorer.tracking.normal import shared_normal
from scorer.vision import Reading, Vision
from scorer.vision.photo import open_photo


def add_models_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=Path,
        metavar="DIR",
        help="a folder of models (default: your tuned ones, or the shipped)",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "images", nargs="+", metavar="IMAGE", help="JPEG, PNG, WebP or HEIC, or a folder of them"
    )
    parser.add_argument("--one-camera", action="store_true", help="the photos share one view of one table")
    parser.add_argument("--annotate", type=Path, metavar="DIR", help="save the pictures with boxes and names")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each photo")
    add_models_flag(parser)


def run(args: argparse.Namespace) -> int:
    vision, names = Vision(args.models), [photo for name in args.images for photo in _photos_in(name)]
    if args.annotate:
        args.annotate.mkdir(parents=True, exist_ok=True)
    readings: Iterable[tuple[str, Reading]] = _read_each(vision, names)
    if args.one_camera:
        alone = list(readings)
        normal = shared_normal(reading for _, reading in alone)
        if normal is None and alone:
            complain("too few pigs agree on one table, so each photo is read alone")
        readings = [(name, vision.rescore(reading, normal)) for name, reading in alone]
    done = 0
    for name, reading in readings:
        fields = Result.of_reading(reading, file=name).to_dict()
        print(json.dumps(fields) if args.json else _in_words(name, reading), flush=True)
        if args.annotate:
            _save(annotate(open_photo(Path(name)), reading.pigs), args.annotate, Path(name).stem)
        done += 1
    return 0 if done == len(names) else BAD_INPUT


def _photos_in(name: str) -> list[str]:
    """A folder's photos in order of name, without its subfolders'. Anything else stands for itself."""
    if not Path(name).is_dir():
        return [name]
    shown = (path for path in Path(name).iterdir() if path.is_file() and not path.name.startswith("."))
    return sorted(str(path) for path in shown if path.suffix.lower() in PICTURE_SUFFIXES) or [name]


def _read_each(vision: Vision, names: list[str]) -> Iterator[tuple[str, Reading]]:
    for name in names:
        try:
            if Path(name).is_dir():
                raise InputError(f"{name}: the folder has no photos")
            yield name, vision.read(open_photo(Path(name)))
        except InputError as error:
            complain(error)


def _in_words(name: str, reading: Reading) -> str:
    verdict = judge(reading)
    poses = " + ".join(f"{pig.pose} ({pig.confidence:.0%})" for pig in reading.pigs)
    if verdict.throw is None:
        count = {0: "no pigs", 1: "one pig: "}.get(len(reading.pigs), f"{len(reading.pigs)} pigs: ")
        return f"{name}: {count}{poses}"
    points = "1 point" if verdict.throw.points == 1 else f"{verdict.throw.points} points"
    sureness = "sure" if verdict.sure else "not sure"
    return f"{name}: {verdict.throw.roll}, {points}, {sureness}: {poses}, {reading.relation}"


def _save(image: Image, folder: Path, stem: str) -> None:
    """Under a name that is free: the folder may hold the originals, and two photos may share a name."""
    path, copy = folder / f"{stem}.jpg", 1
    while path.exists():
        copy += 1
        path = folder / f"{stem}-{copy}.jpg"
    path.write_bytes(cv2.imencode(".jpg", image)[1].tobytes())
