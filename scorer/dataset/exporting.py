"""A dataset as other tools take it, with the six poses as classes."""

from pathlib import Path

from scorer.dataset.drafts import written_whole
from scorer.dataset.files import holds_files
from scorer.dataset.folder import Dataset
from scorer.dataset.formats.coco import write_coco
from scorer.dataset.formats.sidecar import UNPOSED, seen_pigs, write_sidecar
from scorer.dataset.formats.yolo import write_yolo
from scorer.dataset.labels import Picture
from scorer.dataset.metadata import read_without_metadata
from scorer.errors import InputError
from scorer.game.poses import Pose
from scorer.pixels import Box

WRITERS = {"yolo": write_yolo, "coco": write_coco}


def export_dataset(dataset: Dataset, out: Path, format: str) -> tuple[int, int]:
    """Return how many pictures were written, and how many of those were set aside for an unknown pose."""
    if out.is_file() or holds_files(out):
        raise InputError(f"{out}: is not empty; name a new folder")
    pictures = list(dataset)
    if not pictures:
        raise InputError(f"{dataset.root}: no picture is labelled yet; confirm some with pigscore label")
    with written_whole(out) as draft:
        posed = _copy_pictures(dataset, pictures, draft)
        WRITERS[format](draft, posed)
        write_sidecar(draft, pictures)
    return len(pictures), len(pictures) - len(posed)


def _copy_pictures(
    dataset: Dataset, pictures: list[Picture], out: Path
) -> dict[Picture, list[tuple[Pose, Box]]]:
    """Return the pigs of those pictures in which every pig has a pose."""
    posed = {}
    for picture in pictures:
        assert picture.label
        seen = seen_pigs(picture.label, picture.width, picture.height)
        known = [(pose, box) for pose, box in seen if pose]
        # With a box left out, the picture would teach that its pig is part of the table.
        folder = out / UNPOSED
        if len(known) == len(seen):
            posed[picture] = known
            folder = out / "images" / picture.split
        folder.mkdir(parents=True, exist_ok=True)
        data = read_without_metadata(dataset.image_path(picture))
        (folder / (picture.name + picture.suffix)).write_bytes(data)
    return posed
