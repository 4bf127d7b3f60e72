"""Reads whatever was brought: a folder or zip of YOLO, COCO, labels.csv or bare photos, or a dataset."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from scorer.dataset.files import files_under, is_picture
from scorer.dataset.folder import Dataset, is_dataset
from scorer.dataset.formats.archive import unpack
from scorer.dataset.formats.coco import read_coco
from scorer.dataset.formats.entries import Entry, Findings
from scorer.dataset.formats.names import SPLIT_NAMES, Classes, clip_in_name
from scorer.dataset.formats.sheet import SHEET_NAME, read_sheet
from scorer.dataset.formats.sidefile import SIDE_FILE, completed, read_notes
from scorer.dataset.formats.yolo import read_yolo
from scorer.dataset.labels import Author, State
from scorer.errors import InputError
from scorer.vision.photo import open_photo

LABEL_SUFFIXES = {".yaml", ".yml", ".json", ".csv"}


@contextmanager
def opened(source: Path, classes: Classes, by: Author = Author.PERSON) -> Iterator[tuple[Path, Findings]]:
    """The folder in which the source's files lie for now, and what they hold."""
    if not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source.is_dir():
        yield source, _read(source, source.resolve().name, Findings(classes, by))
    elif source.suffix.lower() in LABEL_SUFFIXES:
        root = source.parent
        if root.resolve().name == "annotations":
            root = root.resolve().parent
        yield root, _read(root, root.resolve().name, Findings(classes, by), source.name)
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with tempfile.TemporaryDirectory() as folder:
            unpack(source, Path(folder))
            try:
                findings = _read(Path(folder), source.stem, Findings(classes, by))
            except InputError as error:
                findings = Findings(classes, faults=[str(error)])
            for messages in (findings.faults, findings.warnings):
                messages[:] = [message.replace(folder, str(source)) for message in messages]
            yield Path(folder), findings
    else:
        raise InputError(f"{source}: expected a folder or a zip")


def clip_of(path: Path, root: Path, source_name: str) -> str:
    """Frames of one recording share a clip, as do Roboflow's copies of one photo. Others stand alone."""
    stem = path.stem.partition(".rf.")[0]
    folders = path.relative_to(root).parent.parts
    own = [name for name in folders if name.lower() != "images" and name.lower() not in SPLIT_NAMES]
    if recording := clip_in_name(stem):
        return "/".join([source_name, *own]) if recording == "frames" else recording
    return "/".join([source_name, *(own if stem != path.stem else folders), stem])


def _read(root: Path, name: str, findings: Findings, chosen: str | None = None) -> Findings:
    files = files_under(root)
    if datasets := [path.parent for path in files if path.name == "data.yaml" and is_dataset(path.parent)]:
        files = [path for path in files if not any(folder in path.parents for folder in datasets)]
    for dataset in map(Dataset.open, datasets):
        findings.entries += [
            Entry(dataset.image_path(p), p.label, p.proposal, p.hint, p.clip, p.split if p.label else None)
            for p in dataset.pictures()
            if p.state is not State.DISCARDED
        ]
    sizes = {}
    for path in tqdm([path for path in files if is_picture(path)], "Reading", disable=None, leave=False):
        try:
            height, width = open_photo(path).shape[:2]
            sizes[path] = width, height
        except InputError as error:
            findings.faults.append(str(error))
    if chosen:
        files = [p for p in files if p.suffix.lower() not in LABEL_SUFFIXES or p.name in (chosen, SIDE_FILE)]
    _read_labels(root, files, sizes, findings, chosen)
    if not findings.entries and not findings.faults:
        findings.faults.append(f"{root}: holds no pictures")
    findings.faults += findings.classes.faults()
    findings.entries = [replace(e, clip=e.clip or clip_of(e.path, root, name)) for e in findings.entries]
    return findings


def _read_labels(
    root: Path, files: list[Path], sizes: dict[Path, tuple[int, int]], findings: Findings, chosen: str | None
) -> None:
    """Where a picture is labelled in several formats, COCO rules, then YOLO, then labels.csv."""
    for path in files:
        if path.suffix.lower() == ".json" and path.name != SIDE_FILE:
            read_coco(root, path, sizes, findings)
    read_yolo(root, files, sizes, findings)
    for path in files:
        if path.suffix.lower() == ".csv" and (path.name.lower() == SHEET_NAME or path.name == chosen):
            rows = read_sheet(path, findings.classes, findings.faults)
            findings.entries += [Entry(row.path, hint=row.hint, clip=row.clip) for row in rows]
    entries: dict[Path, Entry] = {}
    for entry in [*findings.entries, *map(Entry, sizes)]:
        entries.setdefault(entry.path, entry)
    for side_file in (path for path in files if path.name == SIDE_FILE):
        notes = read_notes(side_file)
        for path, size in sizes.items():
            if path.name in notes and side_file.parent in path.parents:
                entries[path] = completed(entries[path], notes[path.name], size)
    findings.entries = [entries[path] for path in sorted(entries)]
