"""relations.json: what an export must say that YOLO and COCO have no place for."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from scorer.dataset.files import read_json
from scorer.dataset.folder import clipped, first_fault
from scorer.dataset.formats.entries import Entry
from scorer.dataset.labels import Label, Picture, Pig, Split
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box

SIDE_FILE = "relations.json"
VERSION = 1
UNPOSED = "unposed"  # the folder for pictures that six classes cannot describe
SAME_CORNER = 0.05  # pixels


@dataclass(frozen=True)
class Note:
    clip: str
    split: Split
    label: Label


NOTES = TypeAdapter(dict[str, Note])


def write_notes(out: Path, pictures: list[Picture]) -> None:
    notes = {p.name + p.suffix: Note(p.clip, p.split, p.label) for p in pictures if p.label}
    body = NOTES.dump_json(notes, indent=1, exclude_defaults=True)
    write_atomically(out / SIDE_FILE, b'{"version": %d, "pictures": %b}\n' % (VERSION, body))


def read_notes(path: Path) -> dict[str, Note]:
    content = read_json(path)
    version = content.get("version") if isinstance(content, dict) else None
    if version != VERSION:
        raise InputError(f"{path}: version {version}, but this Pig Scorer reads version {VERSION}")
    try:
        return NOTES.validate_python(content.get("pictures"))
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from None


def seen_pigs(label: Label, width: int, height: int) -> list[tuple[Pose | None, Box]]:
    """As an export shows them: cut off at the picture's edge."""
    return [(pig.pose, box) for pig in label.pigs if (box := clipped(pig.box, width, height)).area]


def _same(pig: Pig, pose: Pose | None, box: Box) -> bool:
    return pig.pose is pose and all(abs(a - b) < SAME_CORNER for a, b in zip(pig.box, box, strict=True))


def completed(entry: Entry, note: Note, size: tuple[int, int]) -> Entry:
    """The note restores the whole label, unless the boxes or poses were changed after the export."""
    label = entry.label
    if entry.path.parent.name == UNPOSED and not label:
        label = note.label
    elif label:
        exported = seen_pigs(note.label, *size)
        if len(exported) == len(label.pigs) and all(
            _same(pig, *seen) for pig, seen in zip(label.pigs, exported, strict=True)
        ):
            label = note.label
        elif len(label.pigs) == 2:
            label = replace(label, relation=note.label.relation or label.relation)
    return replace(entry, label=label, clip=note.clip, split=entry.split or note.split)
