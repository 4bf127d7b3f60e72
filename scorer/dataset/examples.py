"""Pictures with their right answers, from a dataset or from a folder with a labels.csv."""

from dataclasses import dataclass
from pathlib import Path

from scorer.dataset.folder import Dataset, is_dataset
from scorer.dataset.formats.names import clip_in_name
from scorer.dataset.formats.sheet import find_sheet, sound_rows
from scorer.dataset.labels import Label, Split
from scorer.errors import InputError
from scorer.game.poses import Pose, Relation


@dataclass(frozen=True)
class Example:
    path: Path
    clip: str
    pig_count: int
    poses: tuple[Pose, ...]  # those that are known, in no order
    relation: Relation | None
    label: Label | None = None  # with boxes, which a labels.csv lacks
    split: Split | None = None


def read_examples(folder: Path) -> list[Example]:
    """In a labels.csv, a photo that names no clip counts as one of its own."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if not is_dataset(folder) and (sheet := find_sheet(folder)):
        return [
            Example(
                row.path,
                row.clip or clip_in_name(row.path.stem) or row.path.stem,
                2 if row.hint.relation else len(row.hint.poses),
                row.hint.poses,
                row.hint.relation,
            )
            for row in sound_rows(sheet)
        ]
    dataset = Dataset.open(folder)
    return [
        Example(
            dataset.image_path(picture),
            picture.clip,
            len(label.pigs),
            tuple(pig.pose for pig in label.pigs if pig.pose),
            label.relation,
            label,
            picture.split,
        )
        for picture in dataset
        if (label := picture.label)
    ]
