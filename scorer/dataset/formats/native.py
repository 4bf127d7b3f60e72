"""Pig Scorer's own datasets, as a source to merge into another."""

from pathlib import Path

from scorer.dataset.folder import Dataset, is_dataset
from scorer.dataset.labels import State
from scorer.dataset.parsing.scan import Entry, Scan


def read_datasets(scan: Scan, destination: Path | None = None) -> None:
    """Take the datasets among the files, except `destination`, and hide their files from other readers."""
    for root in [path.parent for path in scan.files if path.name == "data.yaml" and is_dataset(path.parent)]:
        inside = [path for path in scan.files if root in path.parents]
        scan.files = [path for path in scan.files if root not in path.parents]
        if destination and root.resolve() == destination.resolve():
            continue
        dataset = Dataset.open(root)
        scan.used.add(root / "data.yaml")
        for picture in dataset.pictures():
            path, record = dataset.image_path(picture), dataset.record_path(picture.name)
            scan.used |= {record, dataset.yolo_path(picture)}
            if picture.state is State.DISCARDED:
                scan.skip(path, "it was discarded on the labelling page")
            else:
                split = picture.split if picture.label else None
                known = picture.label, picture.proposal, picture.hint, picture.clip, split, picture.confirmed
                scan.add(record, Entry(path, *known))
        for path in inside:
            scan.skip(path, "it lies in a dataset that has no record of it")
