"""YOLO labels, as ultralytics, Roboflow, CVAT and Label Studio write them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scorer.dataset.files import read_text, read_yaml
from scorer.dataset.folder import clipped, splits_yaml, yolo_line
from scorer.dataset.labels import Picture
from scorer.dataset.parsing.finder import decoded, folded
from scorer.dataset.parsing.names import SPLIT_NAMES
from scorer.dataset.parsing.scan import Scan, Shape
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box, NormalizedBox

YAML_STEMS = {"data", "dataset"}  # a fault in one of these stops the import; any other may be a stray
CLASS_LISTS = {"classes.txt", "obj.names", "classes.names", "_darknet.labels"}
BOX_NUMBERS = 4
FARTHEST = 2  # a corner may lie outside the picture, but a number beyond this is in pixels


@dataclass(frozen=True)
class Annotation:
    """One line of a label file."""

    line: int
    kind: str  # the class, as written
    box: NormalizedBox
    predicted: bool  # it ends in a model's confidence


def parse_line(line: int, text: str, *, keypoints: bool = False) -> Annotation:
    words = text.replace(";", " ").split()
    if len(words) == 1 and "." in text:
        words = words[0].split(",")
    kind, *written = [word.strip(",") for word in words] or [""]
    try:
        numbers = [float(word.replace(",", ".")) for word in written]
    except ValueError:
        numbers = []
    if len(numbers) < BOX_NUMBERS or not all(map(math.isfinite, numbers)):
        raise InputError(f"expected 'class x y width height', not '{text.strip()[:80]}'")
    if keypoints:
        numbers = numbers[:BOX_NUMBERS]
    last = numbers.pop() if len(numbers) % 2 else 0.0  # a track's number, or a confidence
    if max(numbers) > FARTHEST:
        raise InputError("coordinates must lie between 0 and 1; divide pixels by the picture's size")
    if len(numbers) == BOX_NUMBERS:
        x, y, width, height = numbers
        box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    else:
        box = Box(min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2]))
    if not clipped(box, 1, 1).area:
        raise InputError("the box is empty, or lies outside the picture")
    with suppress(ValueError):
        kind = f"{float(kind.replace(',', '.')):g}"
    return Annotation(line, kind, NormalizedBox(*clipped(box, 1, 1)), predicted=not last.is_integer())


def read_annotations(path: Path, faults: list[str], *, keypoints: bool = False) -> Iterator[Annotation]:
    try:
        lines = read_text(path).split("\n")
    except InputError as error:
        faults.append(str(error))
        return
    for number, text in enumerate(lines, 1):
        if text.strip() and not text.lstrip().startswith("#"):
            try:
                yield parse_line(number, text, keypoints=keypoints)
            except InputError as error:
                faults.append(f"{path}:{number}: {error}")


@dataclass(frozen=True)
class ClassList:
    path: Path
    names: dict[str, str]  # by number
    keypoints: bool = False


def read_yolo(scan: Scan) -> None:
    lists = _class_lists(scan)
    for picture, label_file in _label_files(scan).items():
        listed = _class_list_for(label_file, lists)
        width, height = scan.sizes[picture]
        shapes = []
        for found in read_annotations(label_file, scan.faults, keypoints=bool(listed and listed.keypoints)):
            name = listed.names.get(found.kind, found.kind) if listed else found.kind
            x1, y1, x2, y2 = found.box
            box = Box(x1 * width, y1 * height, x2 * width, y2 * height)
            shapes.append(Shape(f"{label_file}:{found.line}", name, box, found.predicted))
        scan.add_shapes(label_file, picture, shapes)
        if listed:
            scan.used.add(listed.path)


def _class_lists(scan: Scan) -> list[ClassList]:
    """Where a folder has several, data.yaml comes first, then other YAML files, then plain lists."""
    lists = []
    for path in sorted(scan.unread(".yaml", ".yml"), key=lambda path: path.stem.lower() != "data"):
        if not re.search(r"\bnames\W*:", scan.text_of(path), re.IGNORECASE):
            scan.skip(path, "it has no 'names' of YOLO classes")
            continue
        try:
            lists.append(_yaml_class_list(path))
        except InputError as error:
            if path.stem.lower() in YAML_STEMS:
                raise
            scan.skip(path, str(error).removeprefix(f"{path}:").strip())
    for path in scan.files:
        if path.name.lower() in CLASS_LISTS:
            lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
            lists.append(ClassList(path, {str(number): name for number, name in enumerate(lines)}))
    for listed in lists:
        scan.skip(listed.path, "no YOLO label file takes its class names from it")
    return lists


def _yaml_class_list(path: Path) -> ClassList:
    content = read_yaml(path)
    if not isinstance(names := content.get("names"), list | dict):
        raise InputError(f"{path}: 'names' must be a list or a map")
    pairs = names.items() if isinstance(names, dict) else enumerate(names)
    return ClassList(path, {str(number): str(name) for number, name in pairs}, "kpt_shape" in content)


def _class_list_for(label_file: Path, lists: list[ClassList]) -> ClassList | None:
    """The nearest one above the label file, as a folder may hold several exports."""
    for folder in label_file.parents:
        for listed in lists:
            if listed.path.parent == folder:
                return listed
    return lists[0] if lists else None


def _pairing_key(path: Path) -> tuple[str, ...]:
    """The same for a picture and its label file."""
    folders = [SPLIT_NAMES.get(name, name) for name in map(folded, path.parent.parts)]
    return *(name for name in folders if name not in ("images", "labels")), decoded(path.stem)


def _label_files(scan: Scan) -> dict[Path, Path]:
    """Pair pictures with label files: by their folders, or else by a name that only one of each has."""
    texts = {_pairing_key(path): path for path in scan.unread(".txt")}
    pairs = {picture: text for picture in scan.sizes if (text := texts.get(_pairing_key(picture)))}
    unpaired = defaultdict(list)
    for picture in scan.sizes:
        if picture not in pairs:
            unpaired[folded(picture.stem)].append(picture)
    strays = defaultdict(list)
    for text in sorted(set(texts.values()) - set(pairs.values())):
        strays[folded(text.stem)].append(text)
    for stem, found in strays.items():
        if len(found) == len(unpaired[stem]) == 1:
            pairs[unpaired[stem][0]] = found[0]
            continue
        for text in found:
            if unpaired[stem]:
                scan.faults.append(f"{text}:1: several files have this name; mirror images/ in labels/")
            elif any(
                n.lower() == "labels" or n.startswith("obj_") for n in text.relative_to(scan.root).parts
            ):
                scan.warn(text, f"its picture is missing{scan.advice}")
    return pairs


def write_yolo(out: Path, pictures: Mapping[Picture, list[tuple[Pose, Box]]]) -> None:
    for picture, pigs in pictures.items():
        lines = [yolo_line(list(Pose).index(pose), box, picture.width, picture.height) for pose, box in pigs]
        write_atomically(out / "labels" / picture.split / f"{picture.name}.txt", "".join(lines).encode())
    names = "".join(f"  {number}: {pose}\n" for number, pose in enumerate(Pose))
    advice = "# Train with fliplr=0 and flipud=0: a mirror swaps side_dot and side_blank.\n"
    write_atomically(out / "data.yaml", f"{advice}{splits_yaml(out)}names:\n{names}".encode())
