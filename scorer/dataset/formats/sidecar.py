"""relations.json: the sidecar file of an export, with what YOLO and COCO have no place for."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from scorer.dataset.files import parse_json, read_text
from scorer.dataset.folder import clipped, first_fault
from scorer.dataset.labels import Label, Picture, Pig, Split
from scorer.dataset.parsing.scan import Entry, Scan
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box

SIDECAR_NAME = "relations.json"
VERSION = 1
UNPOSED = "unposed"  # the folder for pictures that six classes cannot describe
SAME_CORNER = 0.05  # pixels


@dataclass(frozen=True)
class Metadata:
    clip: str
    split: Split
    label: Label
    confirmed: bool = False


METADATA = TypeAdapter(dict[str, Metadata])


def write_sidecar(out: Path, pictures: list[Picture]) -> None:
    by_name = {
        p.name + p.suffix: Metadata(p.clip, p.split, p.label, p.confirmed) for p in pictures if p.label
    }
    body = METADATA.dump_json(by_name, indent=1, exclude_defaults=True)
    write_atomically(out / SIDECAR_NAME, b'{"version": %d, "pictures": %b}\n' % (VERSION, body))


def read_sidecars(scan: Scan) -> None:
    """Complete the entries that the other formats have given."""
    for path in scan.unread(".json"):
        if path.name == SIDECAR_NAME:
            scan.used.add(path)
            by_name = _parse(path)
            for picture, size in scan.sizes.items():
                if picture.name in by_name and path.parent in picture.parents:
                    scan.entries[picture] = _completed(scan.entries[picture], by_name[picture.name], size)


def _parse(path: Path) -> dict[str, Metadata]:
    content = parse_json(read_text(path), path)
    version = content.get("version") if isinstance(content, dict) else None
    if version != VERSION:
        raise InputError(f"{path}: version {version}, but this Pig Scorer reads version {VERSION}")
    try:
        return METADATA.validate_python(content.get("pictures"))
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from None


def seen_pigs(label: Label, width: int, height: int) -> list[tuple[Pose | None, Box]]:
    """Return each pig as an export holds it: cut off at the picture's edge."""
    return [(pig.pose, box) for pig in label.pigs if (box := clipped(pig.box, width, height)).area]


def _same(pig: Pig, pose: Pose | None, box: Box) -> bool:
    return pig.pose is pose and all(abs(a - b) < SAME_CORNER for a, b in zip(pig.box, box, strict=True))


def _completed(entry: Entry, saved: Metadata, size: tuple[int, int]) -> Entry:
    """Restore the whole label, unless the boxes or poses were changed after the export."""
    label = entry.label
    if entry.path.parent.name == UNPOSED and not label:
        label = saved.label
    elif label:
        exported = seen_pigs(saved.label, *size)
        if len(exported) == len(label.pigs) and all(
            _same(pig, *seen) for pig, seen in zip(label.pigs, exported, strict=True)
        ):
            label = saved.label
        elif len(label.pigs) == 2:
            label = replace(label, relation=saved.label.relation or label.relation)
    confirmed = saved.confirmed and label == saved.label
    return replace(entry, label=label, clip=saved.clip, split=entry.split or saved.split, confirmed=confirmed)
