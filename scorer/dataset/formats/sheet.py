"""A folder of photos with a labels.csv, which names poses but has no boxes."""

import csv
import io
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from scorer.dataset.files import files_under, is_picture, read_text
from scorer.dataset.formats.names import RELATION_NAMES, Classes, plain, split_in
from scorer.dataset.labels import Hint, Split
from scorer.errors import InputError
from scorer.game.poses import Relation

SHEET_NAME = "labels.csv"
SEPARATORS = ",;\t|"
FILE_COLUMNS = {"file", "filename", "image", "photo", "picture"}
NOTHING = {"", "na", "none", "null", "nan"}


@dataclass(frozen=True)
class Row:
    path: Path
    hint: Hint
    clip: str | None


class PictureFinder:
    """Finds the picture that a label speaks of, by a path that may come from another machine."""

    def __init__(self, folder: Path) -> None:
        self._by_name: dict[str, list[Path]] = defaultdict(list)
        for path in filter(is_picture, files_under(folder)):
            self._by_name[self._folded(path.name)].append(path)

    @staticmethod
    def _folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    def find(self, written: str, beside: Path, split: Split | None = None) -> Path:
        """Of pictures with that name, the one whose folders match best, then the nearest to `beside`."""
        parts = PureWindowsPath(written.strip()).parts  # splits at either slash

        def fit(path: Path) -> tuple[int, bool, bool, bool]:
            pairs = zip(reversed(parts), reversed(path.parts), strict=False)
            same = [self._folded(ours) == self._folded(theirs) for ours, theirs in pairs]
            in_split = split is not None and split_in(path.parent.parts) == split
            return (
                [*same, False].index(False),
                path == beside.joinpath(*parts),
                beside in path.parents,
                in_split,
            )

        found = sorted(self._by_name.get(self._folded(parts[-1]), []) if parts else [], key=fit, reverse=True)
        if not found:
            raise InputError(f"no picture '{written}'")
        if len(found) > 1 and fit(found[0]) == fit(found[1]):
            raise InputError(f"'{written}' could be {found[0]} or {found[1]}")
        return found[0]


def find_sheet(folder: Path) -> Path | None:
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == SHEET_NAME), None)


def read_sheet(sheet: Path, classes: Classes, faults: list[str]) -> list[Row]:
    """Faulty rows are left out, and named in `faults` or, for an unknown pose, by `classes`."""
    finder = PictureFinder(sheet.parent)
    rows: dict[Path, Row] = {}
    for line, cells in _named_cells(sheet):
        place = f"{sheet}:{line}"
        names = [name for column in ("pig1", "pig2") if plain(name := cells.get(column, "")) not in NOTHING]
        poses = [classes.pose(name) for name in names if classes.is_pig(name, place)]
        try:
            path = finder.find(cells["file"], sheet.parent)
            hint = Hint(
                tuple(pose for pose in poses if pose), _relation(cells.get("relation", ""), len(names))
            )
            row = Row(path, hint, cells.get("clip") or None)
            if rows.setdefault(path, row) != row:
                raise InputError(f"'{cells['file']}' has another label in an earlier row")
        except InputError as error:
            faults.append(f"{place}: {error}")
    return list(rows.values())


def sound_rows(sheet: Path) -> list[Row]:
    """Refuses a sheet with any fault."""
    classes = Classes()
    faults: list[str] = []
    rows = read_sheet(sheet, classes, faults)
    if faults := faults + classes.faults():
        raise InputError(faults[0])
    return rows


def _named_cells(sheet: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, wherever that stands and whatever separates its cells."""
    text = read_text(sheet)
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            headers = (["file" if plain(c) in FILE_COLUMNS else plain(c) for c in row] for row in reader)
            header = next((names for names in headers if {"file", "pig1"} <= set(names)), None)
            if header is None:
                continue
            for row in reader:
                cells = dict(zip(header, (cell.strip() for cell in row), strict=False))
                repeats_header = plain(cells.get("pig1", "")) == "pig1"
                if any(cells.values()) and not repeats_header and not row[0].startswith("#"):
                    yield reader.line_num, {"file": "", **cells}
            return
        except csv.Error as error:
            raise InputError(f"{sheet}:{reader.line_num}: {error}") from None
    raise InputError(f"{sheet}:1: no header row with the columns file, pig_1, pig_2 and relation")


def _relation(written: str, pose_count: int) -> Relation | None:
    if plain(written) in NOTHING:
        return Relation.APART if pose_count == 2 else None
    if plain(written) not in RELATION_NAMES:
        raise InputError(f"unknown relation '{written}'; use {', '.join(Relation)}")
    relation = RELATION_NAMES[plain(written)]
    if relation is Relation.APART and pose_count != 2:
        raise InputError("pigs that lie apart need two poses")
    return relation
