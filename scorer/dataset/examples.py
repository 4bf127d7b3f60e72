"""Pictures with their right answers, from a dataset or from a folder with a labels.csv."""

from dataclasses import dataclass
from pathlib import Path

from scorer.dataset.folder import Dataset, is_dataset
from scorer.dataset.formats.labels_csv import SHEET_NAME, SHEET_SUFFIXES, read_sheets
from scorer.dataset.labels import Label, Split
from scorer.dataset.parsing.names import ClassMap, clip_in_name
from scorer.dataset.parsing.scan import Scan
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

    @classmethod
    def labelled(cls, path: Path, clip: str, label: Label, split: Split | None = None) -> "Example":
        poses = tuple(pig.pose for pig in label.pigs if pig.pose)
        return cls(path, clip, len(label.pigs), poses, label.relation, label, split)


def read_examples(folder: Path) -> list[Example]:
    """Return the labelled pictures of a dataset, or the rows of the sheet at the top of a folder."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder")
    if not is_dataset(folder) and (examples := _from_sheets(folder)):
        return examples
    dataset = Dataset.open(folder)
    return [
        Example.labelled(dataset.image_path(picture), picture.clip, label, picture.split)
        for picture in dataset
        if (label := picture.label)
    ]


def _from_sheets(folder: Path) -> list[Example]:
    """A photo whose row names no clip counts as a clip of its own."""
    scan = Scan(folder, ClassMap())
    sheets = [path for path in scan.unread(*SHEET_SUFFIXES) if path.parent == folder]
    read_sheets(scan, [path for path in sheets if path.name.lower() == SHEET_NAME] or sheets)
    scan.refuse_faults()
    return [
        Example(
            entry.path,
            entry.clip or clip_in_name(entry.path.stem) or entry.path.stem,
            2 if hint.relation else len(hint.poses),
            hint.poses,
            hint.relation,
        )
        for entry in scan.entries.values()
        if (hint := entry.hint)
    ]
