"""Finding every fault of a dataset, each with its file and line."""

import math
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from scorer.dataset.disputes import REASONS, find_dispute
from scorer.dataset.files import files_under, is_picture, read_yaml
from scorer.dataset.folder import Dataset, is_dataset, yolo_text
from scorer.dataset.formats.yolo import parse_line, read_annotations
from scorer.dataset.labels import Author, Label, Picture
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.progress import Stage, terminal_bar
from scorer.dataset.sources import scanned
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.vision.photo import open_photo

SAME_BOX = 1e-4  # of the picture's size


def label_fault(label: Label) -> str | None:
    if label.relation and len(label.pigs) != 2:
        return f"a relation needs two pigs, not {len(label.pigs)}"
    # The renderer also draws pigs that are held, and so have no pose.
    needs_poses = label.relation in (None, Relation.APART) and label.by is not Author.RENDERER
    if needs_poses and not all(pig.pose for pig in label.pigs):
        return "only pigs that touch may lack a pose"
    if not all(pig.box.area for pig in label.pigs):
        return "a box is empty"
    return None


def find_faults(source: Path, classes: ClassMap) -> tuple[list[str], list[str]]:
    """Return the faults and the remarks, for a dataset of ours or for anything that could be imported."""
    if is_dataset(source):
        return _dataset_faults(source), []
    with scanned(source, classes) as scan:
        disputes = [
            f"{entry.path.relative_to(scan.root).as_posix()}:1: {REASONS[dispute]}; an import would queue it"
            for entry in terminal_bar(list(scan.entries.values()), Stage.CHECKING)
            if entry.label and not entry.confirmed and (dispute := find_dispute(entry.path, entry.label))
        ]
        return scan.faults + scan.warnings + disputes, scan.remarks


def _dataset_faults(source: Path) -> list[str]:
    dataset = Dataset.open(source)
    faults: list[str] = []
    if read_yaml(source / "data.yaml").get("names") not in (["pig"], {0: "pig"}):
        faults.append(f"{source / 'data.yaml'}:1: 'names' must hold the one class, pig")
    expected = set()
    first_of_clip: dict[str, Picture] = {}
    for name in terminal_bar(dataset.names(), Stage.CHECKING):
        try:
            picture = dataset.get(name)
        except InputError as error:
            faults.append(str(error))
            continue
        faults += _picture_faults(dataset, picture)
        if picture.label:
            expected |= {dataset.image_path(picture), dataset.yolo_path(picture)}
            first = first_of_clip.setdefault(picture.clip, picture)
            if first.split != picture.split:
                place = dataset.record_path(name)
                faults.append(
                    f"{place}:1: clip '{picture.clip}' is in both {first.split} and {picture.split}"
                )
    for path in files_under(source / "images") + files_under(source / "labels"):
        if path not in expected and (is_picture(path) or path.suffix == ".txt"):
            faults.append(f"{path}:1: it has no labelled record, but ultralytics would read it")
    return faults


def _picture_faults(dataset: Dataset, picture: Picture) -> Iterator[str]:
    path, record = dataset.image_path(picture), dataset.record_path(picture.name)
    if not path.is_file():
        yield f"{record}:1: its picture {path} is missing"
    else:
        try:
            height, width = open_photo(path).shape[:2]
            if (width, height) != (picture.width, picture.height):
                yield f"{record}:1: is for another size than the {width}×{height} pixels of {path}"
            elif picture.label and not picture.confirmed and (dispute := find_dispute(path, picture.label)):
                yield f"{record}:1: {REASONS[dispute]}; mend or confirm it with pigscore label"
        except InputError as error:
            yield str(error)
    if picture.label:
        if fault := label_fault(picture.label):
            yield f"{record}:1: {fault}"
        yield from _yolo_faults(dataset.yolo_path(picture), record, yolo_text(picture))


def _yolo_faults(path: Path, record: Path, right_text: str) -> list[str]:
    if not path.is_file():
        return [f"{record}:1: its label file {path} is missing"]
    faults: list[str] = []
    annotations = list(read_annotations(path, faults))
    if faults:
        return faults
    expected = [parse_line(number, text) for number, text in enumerate(right_text.splitlines(), 1)]
    for found, right in zip_longest(annotations, expected):
        if found is None:
            faults.append(f"{path}:{right.line}: lacks a box that {record} has")
        elif found.kind != "0":
            faults.append(f"{path}:{found.line}: class {found.kind}, but the only class is 0")
        elif right is None or math.dist(found.box, right.box) > SAME_BOX:
            faults.append(f"{path}:{found.line}: this box is not in {record}")
    return faults
