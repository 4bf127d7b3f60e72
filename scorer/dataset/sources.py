"""Reading a source to import: a folder, a zip or a label file, in any mix of the known formats."""

import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from scorer.dataset.drafts import temporary_folder
from scorer.dataset.files import is_picture
from scorer.dataset.formats.coco import read_coco
from scorer.dataset.formats.labelme import read_labelme
from scorer.dataset.formats.labels_csv import read_sheets
from scorer.dataset.formats.native import read_datasets
from scorer.dataset.formats.reports import read_reports
from scorer.dataset.formats.roboflow import read_roboflow_readmes
from scorer.dataset.formats.sidecar import SIDECAR_NAME, read_sidecars
from scorer.dataset.formats.split_lists import read_split_lists
from scorer.dataset.formats.voc import read_voc
from scorer.dataset.formats.yolo import read_yolo
from scorer.dataset.labels import Author
from scorer.dataset.parsing.archive import UNPACK_FIRST, unpack
from scorer.dataset.parsing.names import SPLIT_NAMES, ClassMap, clip_in_name
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.dataset.progress import Progress, Stage, terminal_bar
from scorer.errors import InputError
from scorer.vision.photo import open_photo

# Where several formats label one picture, the first wins.
LABEL_READERS = read_reports, read_coco, read_labelme, read_voc, read_yolo, read_sheets
# These add to the entries that the label readers have made.
METADATA_READERS = read_split_lists, read_sidecars, read_roboflow_readmes
LABEL_SUFFIXES = ".yaml", ".yml", ".json", ".xml", ".csv", ".tsv"


@contextmanager
def scanned(
    source: Path,
    classes: ClassMap,
    by: Author = Author.PERSON,
    destination: Path | None = None,
    progress: Progress = terminal_bar,
) -> Iterator[Scan]:
    """Yield what the source holds. The paths in it are valid until the block ends."""
    if not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source.is_dir():
        yield _read(Scan(source, classes, by), source.resolve().name, destination, progress)
    elif source.suffix.lower() in (*LABEL_SUFFIXES, ".txt"):
        root = source.parent
        if root.absolute().name.lower() == "annotations":
            root, source = root.absolute().parent, source.absolute()
        scan = Scan(root, classes, by)
        for path in scan.unread(*LABEL_SUFFIXES):
            if path.name not in (source.name, SIDECAR_NAME):
                scan.skip(path, f"only {source.name} was asked for")
        yield _read(scan, root.resolve().name, destination, progress)
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with temporary_folder() as folder:
            advice = "" if unpack(source, folder) else UNPACK_FIRST
            scan = _read(Scan(folder, classes, by, advice), source.stem, destination, progress)
            for messages in (scan.faults, scan.warnings, scan.remarks):
                messages[:] = [message.replace(str(folder), str(source)) for message in messages]
            yield scan
    else:
        raise InputError(f"{source}: expected a folder or a zip")


def clips_of(paths: Iterable[Path], root: Path, source_name: str) -> dict[Path, str]:
    """Frames of one recording share a clip, as do Roboflow's copies of one photo. Others stand alone.

    A recording has each frame once. So if a frame's name recurs in two folders, each has its own recording.
    """
    clips = {path: _clip_by_name(path, root, source_name) for path in paths}
    folders: dict[tuple[str, str], set[Path]] = defaultdict(set)
    for path, clip in clips.items():
        if clip_in_name(path.stem):
            folders[clip, path.stem.partition(".rf.")[0]].add(path.parent)
    ambiguous = {clip for (clip, _), places in folders.items() if len(places) > 1}
    return {
        path: "/".join([clip, *path.relative_to(root).parent.parts]) if clip in ambiguous else clip
        for path, clip in clips.items()
    }


def _clip_by_name(path: Path, root: Path, source_name: str) -> str:
    stem = path.stem.partition(".rf.")[0]
    folders = path.relative_to(root).parent.parts
    own = [name for name in folders if name.lower() != "images" and name.lower() not in SPLIT_NAMES]
    if recording := clip_in_name(stem):
        return "/".join([source_name, *own]) if recording == "frames" else recording
    return "/".join([source_name, *(own if stem != path.stem else folders), stem])


def _read(scan: Scan, name: str, destination: Path | None, progress: Progress) -> Scan:
    try:
        read_datasets(scan, destination)
        _measure_pictures(scan, progress)
        for read in LABEL_READERS:
            read(scan)
        scan.entries = {path: Entry(path) for path in scan.sizes} | scan.entries
        for read in METADATA_READERS:
            read(scan)
    except InputError as error:
        scan.faults.append(str(error))
    if not scan.entries and not scan.faults:
        scan.faults.append(
            f"{scan.root}: holds no pictures" + "".join(f"; {line}" for line in scan.unused()[:1])
        )
    scan.faults += scan.classes.faults()
    scan.remarks += scan.unused()
    clips = clips_of(scan.entries, scan.root, name)
    scan.entries = {
        path: replace(entry, clip=entry.clip or clips[path]) for path, entry in sorted(scan.entries.items())
    }
    return scan


def _measure_pictures(scan: Scan, progress: Progress) -> None:
    for path in progress(list(filter(is_picture, scan.files)), Stage.READING):
        try:
            height, width = open_photo(path).shape[:2]
            scan.sizes[path] = width, height
        except InputError as error:
            scan.faults.append(str(error))
