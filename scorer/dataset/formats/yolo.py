"""YOLO labels, as ultralytics, Roboflow, CVAT and Label Studio write them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from scorer.dataset.files import read_text, read_yaml
from scorer.dataset.folder import clipped, splits_yaml, yolo_line
from scorer.dataset.formats.entries import Findings
from scorer.dataset.formats.names import SPLIT_NAMES, split_in
from scorer.dataset.formats.sheet import PictureFinder
from scorer.dataset.labels import Picture, Pig, Split
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box

CLASS_LISTS = {"classes.txt", "obj.names", "classes.names", "_darknet.labels"}
BOX_NUMBERS = 4
SLACK = 0.01  # tools round a little past the picture's edge


@dataclass(frozen=True)
class Mark:
    """One line of a label file."""

    line: int
    kind: str  # the class, as written
    box: Box  # in shares of the picture's size
    guessed: bool  # it ends in a model's confidence


def parse_line(line: int, text: str, *, keypoints: bool = False) -> Mark:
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
    if max(numbers) > 1 + SLACK or min(numbers) < -SLACK:
        raise InputError("coordinates must lie between 0 and 1; divide pixels by the picture's size")
    if len(numbers) == BOX_NUMBERS:
        x, y, width, height = numbers
        box = Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    else:
        box = Box(min(numbers[::2]), min(numbers[1::2]), max(numbers[::2]), max(numbers[1::2]))
    if not clipped(box, 1, 1).area:
        raise InputError("the box is empty")
    with suppress(ValueError):
        kind = f"{float(kind.replace(',', '.')):g}"
    return Mark(line, kind, clipped(box, 1, 1), guessed=not last.is_integer())


def read_marks(path: Path, faults: list[str], *, keypoints: bool = False) -> Iterator[Mark]:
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


def read_class_lists(files: list[Path]) -> list[ClassList]:
    """The YAML files first, as they rule where a folder has both kinds."""
    lists = []
    for path in (path for path in files if path.suffix.lower() in (".yaml", ".yml")):
        content = read_yaml(path)
        if (names := content.get("names")) is None:
            continue
        if not isinstance(names, list | dict):
            raise InputError(f"{path}: 'names' must be a list or a map")
        pairs = names.items() if isinstance(names, dict) else enumerate(names)
        lists.append(ClassList(path, {str(n): str(name) for n, name in pairs}, "kpt_shape" in content))
    for path in (path for path in files if path.name.lower() in CLASS_LISTS):
        lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
        lists.append(ClassList(path, {str(number): name for number, name in enumerate(lines)}))
    return lists


def _class_list_for(label_file: Path, lists: list[ClassList]) -> ClassList | None:
    """The nearest one above the label file, as a folder may hold several exports."""
    for folder in label_file.parents:
        for listed in lists:
            if listed.path.parent == folder:
                return listed
    return lists[0] if lists else None


def _place(path: Path) -> tuple[str, ...]:
    """The same for a picture and its label file."""
    folders = [part.casefold() for part in path.parent.parts]
    return *(SPLIT_NAMES.get(name, name) for name in folders if name not in ("images", "labels")), path.stem


def _pair(root: Path, files: list[Path], pictures: list[Path], findings: Findings) -> dict[Path, Path]:
    """Each picture's label file."""
    texts = {_place(p): p for p in files if p.suffix.lower() == ".txt" and p.name.lower() not in CLASS_LISTS}
    pairs = {picture: texts[_place(picture)] for picture in pictures if _place(picture) in texts}
    unpaired = defaultdict(list)
    for picture in pictures:
        if picture not in pairs:
            unpaired[picture.stem.casefold()].append(picture)
    strays = defaultdict(list)
    for text in sorted(set(texts.values()) - set(pairs.values())):
        strays[text.stem.casefold()].append(text)
    for stem, found in strays.items():
        if len(found) == len(unpaired[stem]) == 1:
            pairs[unpaired[stem][0]] = found[0]
            continue
        for text in found:
            if unpaired[stem]:
                findings.faults.append(f"{text}:1: several files have this name; mirror images/ in labels/")
            elif any(n.lower() == "labels" or n.startswith("obj_") for n in text.relative_to(root).parts):
                findings.warnings.append(f"{text}:1: its picture is missing")
    return pairs


def _listed_splits(files: list[Path], finder: PictureFinder) -> dict[Path, Split]:
    """From lists such as train.txt."""
    splits = {}
    for path in files:
        if path.suffix.lower() == ".txt" and path.stem.lower() in SPLIT_NAMES:
            for line in read_text(path).splitlines():
                with suppress(InputError):
                    splits[finder.find(line, path.parent)] = SPLIT_NAMES[path.stem.lower()]
    return splits


def read_yolo(
    root: Path, files: list[Path], sizes: Mapping[Path, tuple[int, int]], findings: Findings
) -> None:
    lists = read_class_lists(files)
    listed_splits = _listed_splits(files, PictureFinder(root))
    for picture, label_file in _pair(root, files, list(sizes), findings).items():
        width, height = sizes[picture]
        listed = _class_list_for(label_file, lists)
        pigs, guessed = [], False
        for mark in read_marks(label_file, findings.faults, keypoints=bool(listed and listed.keypoints)):
            place = f"{label_file}:{mark.line}"
            name = listed.names.get(mark.kind, mark.kind) if listed else mark.kind
            if findings.classes.is_pig(name, place):
                x1, y1, x2, y2 = mark.box
                pig = Pig(Box(x1 * width, y1 * height, x2 * width, y2 * height), findings.classes.pose(name))
                pigs += [] if pig in pigs else [pig]
                guessed |= mark.guessed
        split = listed_splits.get(picture) or split_in(picture.relative_to(root).parent.parts)
        findings.add(picture, pigs, split, guessed=guessed)


def write_yolo(out: Path, pictures: Mapping[Picture, list[tuple[Pose, Box]]]) -> None:
    for picture, pigs in pictures.items():
        lines = [yolo_line(list(Pose).index(pose), box, picture.width, picture.height) for pose, box in pigs]
        write_atomically(out / "labels" / picture.split / f"{picture.name}.txt", "".join(lines).encode())
    names = "".join(f"  {number}: {pose}\n" for number, pose in enumerate(Pose))
    advice = "# Train with fliplr=0 and flipud=0: a mirror swaps side_dot and side_blank.\n"
    write_atomically(out / "data.yaml", f"{advice}{splits_yaml(out)}names:\n{names}".encode())
