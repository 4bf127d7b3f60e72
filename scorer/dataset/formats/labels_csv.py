"""A spreadsheet such as labels.csv, which names the poses in each photo but has no boxes."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from scorer.dataset.files import read_text
from scorer.dataset.labels import Hint
from scorer.dataset.parsing.finder import PictureFinder
from scorer.dataset.parsing.names import RELATION_NAMES, plain
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.errors import InputError
from scorer.game.poses import Relation

SHEET_NAME = "labels.csv"
SHEET_SUFFIXES = ".csv", ".tsv", ".txt"  # Excel's "Unicode Text" is a .txt
SEPARATORS = ",;\t|"
FILE_COLUMNS = {"file", "filename", "image", "photo", "picture"}
NOTHING = {"", "na", "none", "null", "nan"}
NO_HEADER = "no header row with the columns file, pig_1, pig_2 and relation"


def read_sheets(scan: Scan, paths: Iterable[Path] | None = None) -> None:
    """Read every file that has the header, whatever its name. Where two disagree, labels.csv wins."""
    paths = scan.unread(*SHEET_SUFFIXES) if paths is None else paths
    for path in sorted(paths, key=lambda path: path.name.lower() != SHEET_NAME):
        is_named = path.name.lower() == SHEET_NAME
        rows = _rows(path, read_text(path) if is_named else scan.text_of(path))
        if rows is not None:
            _read_sheet(scan, path, rows)
        elif is_named:
            raise InputError(f"{path}:1: {NO_HEADER}")
        elif path.suffix.lower() != ".txt":
            scan.skip(path, f"it has {NO_HEADER}")


def _read_sheet(scan: Scan, sheet: Path, rows: list[tuple[int, dict[str, str]]]) -> None:
    finder = PictureFinder((path for path in scan.files if sheet.parent in path.parents), scan.advice)
    entries: dict[Path, Entry] = {}
    for line, cells in rows:
        place = f"{sheet}:{line}"
        names = [name for column in ("pig1", "pig2") if plain(name := cells.get(column, "")) not in NOTHING]
        poses = [scan.classes.pose(name) for name in names if scan.classes.is_pig(name, place)]
        try:
            path = finder.find(cells["file"], sheet.parent)
            relation = _relation(cells.get("relation", ""), len(names))
            hint = Hint(tuple(pose for pose in poses if pose), relation)
            entry = Entry(path, hint=hint, clip=cells.get("clip") or None)
            if entries.setdefault(path, entry) != entry:
                raise InputError(f"'{cells['file']}' has another label in an earlier row")
        except InputError as error:
            scan.faults.append(f"{place}: {error}")
    scan.skip(sheet, "it has no rows under its header")
    for entry in entries.values():
        scan.add(sheet, entry)


def _rows(sheet: Path, text: str) -> list[tuple[int, dict[str, str]]] | None:
    """Return the line number and cells of each row under the header, or None if there is no header."""
    if "pig1" not in plain(text):
        return None
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            headers = (["file" if plain(c) in FILE_COLUMNS else plain(c) for c in row] for row in reader)
            header = next((names for names in headers if {"file", "pig1"} <= set(names)), None)
            if header is None:
                continue
            rows = []
            for row in reader:
                cells = dict(zip(header, (cell.strip() for cell in row), strict=False))
                repeats_header = plain(cells.get("pig1", "")) == "pig1"
                if any(cells.values()) and not repeats_header and not row[0].startswith("#"):
                    rows.append((reader.line_num, {"file": "", **cells}))
            return rows
        except csv.Error as error:
            raise InputError(f"{sheet}:{reader.line_num}: {error}") from None
    return None


def _relation(written: str, pose_count: int) -> Relation | None:
    if plain(written) in NOTHING:
        return Relation.APART if pose_count == 2 else None
    if plain(written) not in RELATION_NAMES:
        raise InputError(f"unknown relation '{written}'; use {', '.join(Relation)}")
    relation = RELATION_NAMES[plain(written)]
    if relation is Relation.APART and pose_count != 2:
        raise InputError("pigs that lie apart need two poses")
    return relation
