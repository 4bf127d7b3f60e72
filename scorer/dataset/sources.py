"""Reading a source to import: a folder, a zip or a label file, in any mix of the known formats."""

import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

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
from scorer.dataset.parsing.archive import unpack
from scorer.dataset.parsing.names import SPLIT_NAMES, ClassMap, clip_in_name
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.errors import InputError
from scorer.vision.photo import open_photo

# Where several formats label one picture, the first wins.
LABEL_READERS = read_reports, read_coco, read_labelme, read_voc, read_yolo, read_sheets
# These add to the entries that the label readers have made.
METADATA_READERS = read_split_lists, read_sidecars, read_roboflow_readmes
LABEL_SUFFIXES = ".yaml", ".yml", ".json", ".xml", ".csv", ".tsv"


@contextmanager
def scanned(
    source: Path, classes: ClassMap, by: Author = Author.PERSON, destination: Path | None = None
) -> Iterator[Scan]:
    """Yield what the source holds. The paths in it are valid until the block ends."""
    if not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source.is_dir():
        yield _read(Scan(source, classes, by), source.resolve().name, destination)
    elif source.suffix.lower() in (*LABEL_SUFFIXES, ".txt"):
        root = source.parent
        if root.absolute().name.lower() == "annotations":
            root, source = root.absolute().parent, source.absolute()
        scan = Scan(root, classes, by)
        for path in scan.unread(*LABEL_SUFFIXES):
            if path.name not in (source.name, SIDECAR_NAME):
                scan.skip(path, f"only {source.name} was asked for")
        yield _read(scan, root.resolve().name, destination)
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with tempfile.TemporaryDirectory() as folder:
            unpack(source, Path(folder))
            scan = _read(Scan(Path(folder), classes, by), source.stem, destination)
            for messages in (scan.faults, scan.warnings, scan.remarks):
                messages[:] = [message.replace(folder, str(source)) for message in messages]
            yield scan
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


def _read(scan: Scan, name: str, destination: Path | None) -> Scan:
    try:
        read_datasets(scan, destination)
        _measure_pictures(scan)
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
    scan.entries = {
        path: replace(entry, clip=entry.clip or clip_of(path, scan.root, name))
        for path, entry in sorted(scan.entries.items())
    }
    return scan


def _measure_pictures(scan: Scan) -> None:
    for path in tqdm(list(filter(is_picture, scan.files)), "Reading", disable=None, leave=False):
        try:
            height, width = open_photo(path).shape[:2]
            scan.sizes[path] = width, height
        except InputError as error:
            scan.faults.append(str(error))
