"""A scan of a source: its files, what the readers of the formats found in them, and what they left unused."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from scorer.dataset.files import parse_json, read_text, walk
from scorer.dataset.folder import clipped, first_fault
from scorer.dataset.labels import Author, Hint, Label, Pig, Split
from scorer.dataset.parsing.finder import PictureFinder
from scorer.dataset.parsing.names import ClassMap, split_in
from scorer.dataset.parsing.orientation import possible_canvases
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.pixels import Box

UNKNOWN_KIND = "it is neither a picture nor a label file of a known format"
ADVICE_BY_SUFFIXES = {
    (".xlsx", ".xls", ".ods", ".numbers"): "spreadsheets are read only as CSV; save it as that",
    (".mp4", ".mov", ".avi", ".mkv", ".webm"): "it is a video; pigscore label VIDEO takes its throws",
    (".zip",): "it is a zip; import it by itself",
    (".json",): "it is neither COCO nor LabelMe",
    (".txt",): "no picture has its name, and it is no list or sheet",
}


class Schema(BaseModel):
    """A part of another tool's label file."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


SchemaT = TypeVar("SchemaT", bound=Schema)


@dataclass(frozen=True)
class Entry:
    """A picture of a source, with what its label file says of it."""

    path: Path
    label: Label | None = None
    proposal: Label | None = None
    hint: Hint | None = None
    clip: str | None = None
    split: Split | None = None
    confirmed: bool = False  # on the labelling page of the dataset that it comes from


class Shape(NamedTuple):
    """One object in a label file."""

    place: str  # its file and line, for messages
    name: str  # its class, as written
    box: Box | None  # None if its coordinates give no box
    predicted: bool = False  # it has a model's confidence


def box_around(points: Iterable[tuple[float, float]]) -> Box | None:
    boxes = [Box(x, y, x, y) for x, y in points]
    return Box.around(boxes) if boxes else None


def rotated(box: Box, degrees: float) -> Box:
    """Return the upright box round one that is turned about its centre, as CVAT's `rotation` means it."""
    if not degrees:
        return box
    cos, sin = (abs(part(math.radians(degrees))) for part in (math.cos, math.sin))
    (x, y), across, down = box.centre, (box.x2 - box.x1) / 2, (box.y2 - box.y1) / 2
    across, down = across * cos + down * sin, across * sin + down * cos
    return Box(x - across, y - down, x + across, y + down)


class Scan:
    """Faults stop an import. Warnings do not, but `check` counts them as faults. Remarks only inform."""

    def __init__(self, root: Path, classes: ClassMap, by: Author = Author.PERSON, advice: str = "") -> None:
        """`advice` ends each message about a picture that cannot be found."""
        self.root, self.classes, self.by, self.advice = root, classes, by, advice
        found = dict(walk(root))
        self.files = [path for path, obstacle in found.items() if not obstacle]
        self.sizes: dict[Path, tuple[int, int]] = {}  # of each readable picture, upright
        self.entries: dict[Path, Entry] = {}
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self.remarks: list[str] = []
        self.used: set[Path] = set()
        self._skipped = {path: obstacle for path, obstacle in found.items() if obstacle}
        self._label_files: dict[Path, Path] = {}

    @cached_property
    def finder(self) -> PictureFinder:
        return PictureFinder(self.files, self.advice)

    def unread(self, *suffixes: str) -> list[Path]:
        """Return the files with these suffixes that no reader has used or skipped."""
        files = (path for path in self.files if path.suffix.lower() in suffixes)
        return [path for path in files if path not in self.used and path not in self._skipped]

    def skip(self, path: Path, reason: str) -> None:
        """Say why a file is of no use. The reason is shown unless the file is used after all."""
        self._skipped.setdefault(path, reason)

    def warn(self, path: Path, reason: str) -> None:
        self.used.add(path)
        self.warnings.append(f"{path}:1: {reason}")

    def text_of(self, path: Path) -> str:
        """Return the text of a file that may be a stray. One that holds no text is skipped."""
        try:
            return read_text(path)
        except InputError as error:
            self.skip(path, str(error).removeprefix(f"{path}: "))
            return ""

    def json_with(self, path: Path, key: str, schema: type[SchemaT]) -> SchemaT | None:
        """Parse a JSON file if it has a list of objects under `key`, which marks the format."""
        text = self.text_of(path)
        if not re.search(rf'"{key}"\s*:', text):
            return None
        content = parse_json(text, path)
        items = content.get(key) if isinstance(content, dict) else None
        if not isinstance(items, list) or (items and not isinstance(items[0], dict)):
            return None
        try:
            return schema.model_validate(content)
        except ValidationError as error:
            raise InputError(f"{path}: {first_fault(error)}") from None

    def add(self, label_file: Path, entry: Entry) -> None:
        """Take what a label file says of a picture, unless an earlier file has labelled that picture."""
        self.used.add(label_file)
        first = self._label_files.setdefault(entry.path, label_file)
        if replace(self.entries.setdefault(entry.path, entry), split=entry.split) != entry:
            self.remarks.append(f"{label_file}: not used for {entry.path.name}, which {first} labels")

    def add_shapes(
        self,
        label_file: Path,
        picture: Path,
        shapes: list[Shape],
        stated_size: tuple[float | None, float | None] = (None, None),
        split: Split | None = None,
        *,
        boxes_upright: bool = False,
    ) -> None:
        """Label a picture with boxes. Predictions, and boxes with no pose, become a proposal instead."""
        if picture not in self.sizes:
            return  # it is damaged, which is a fault already
        shapes = [shape for shape in shapes if self.classes.is_pig(shape.name, shape.place)]
        pigs = self._pigs(picture, shapes, stated_size, boxes_upright) if shapes else ()
        predicted = any(shape.predicted for shape in shapes)
        # Boxes that are clear of each other prove a gap. Boxes that overlap prove nothing.
        apart = len(pigs) == 2 and not pigs[0].box.shared_area(pigs[1].box)
        label = Label(pigs, Relation.APART if apart else None, Author.MODEL if predicted else self.by)
        split = split or split_in(picture.relative_to(self.root).parent.parts)
        if predicted or not all(pig.pose for pig in pigs):
            self.add(label_file, Entry(picture, proposal=label, split=split))
        else:
            self.add(label_file, Entry(picture, label, split=split))

    def _pigs(
        self,
        picture: Path,
        shapes: list[Shape],
        stated_size: tuple[float | None, float | None],
        boxes_upright: bool,
    ) -> tuple[Pig, ...]:
        size = self.sizes[picture]
        try:
            canvases = possible_canvases(picture, size, stated_size, [s.box for s in shapes if s.box])
        except InputError as error:
            self.faults.append(f"{shapes[0].place}: {error}")
            return ()
        canvas = canvases[-1 if boxes_upright else 0]
        if len(canvases) > 1 and not boxes_upright:
            self.remarks.append(
                f"{picture}: its labels state a sideways size, so its boxes were turned with the photo; "
                "look at them with pigscore label"
            )
        pigs = []
        for shape in shapes:
            if shape.box is None:
                self.faults.append(f"{shape.place}: has no box of four numbers and no polygon")
            elif not (box := clipped(canvas.upright(shape.box, *size), *size)).area:
                self.faults.append(f"{shape.place}: has a box that is empty or lies outside its picture")
            else:
                pigs.append(Pig(box, self.classes.pose(shape.name)))
        return tuple(dict.fromkeys(pigs))

    def unused(self) -> list[str]:
        """Return a line for each file that gave nothing, with the reason."""
        paths = sorted({*self.files, *self._skipped} - self.used - self.entries.keys())
        return [f"{path}: not used: {self._skipped.get(path) or _advice(path)}" for path in paths]

    def refuse_faults(self) -> None:
        if faults := self.faults or self.classes.faults():
            more = f" (and {len(faults) - 1} more: see pigscore dataset check)" if faults[1:] else ""
            raise InputError(faults[0] + more)


def _advice(path: Path) -> str:
    fitting = (advice for suffixes, advice in ADVICE_BY_SUFFIXES.items() if path.suffix.lower() in suffixes)
    return next(fitting, UNKNOWN_KIND)
