"""Bringing labelled pictures into a dataset."""

from collections import Counter, defaultdict
from contextlib import nullcontext
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from tqdm import tqdm

from scorer.dataset.files import holds_files, written_whole
from scorer.dataset.folder import Dataset
from scorer.dataset.index import DatasetIndex
from scorer.dataset.ingest import EncodedImage, new_picture
from scorer.dataset.labels import Author, Picture, Split
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.parsing.scan import Entry
from scorer.dataset.sources import scanned
from scorer.errors import InputError


class Outcome(StrEnum):
    LABELLED = "labelled"
    QUEUED = "queued for pigscore label"
    KNOWN = "there already"
    KEPT = "there already with another label, which --replace would overwrite"


def import_source(
    source: Path, root: Path, classes: ClassMap, by: Author = Author.PERSON, *, overwrite: bool = False
) -> tuple[Counter[Outcome], list[str]]:
    """Return what became of the pictures, and a line for each warning and each file that was not used.

    If the source has a fault, or the import is interrupted, the dataset stays as it was.
    """
    if source.resolve() == root.resolve():
        raise InputError(f"{root}: cannot be imported into itself; name another folder for the dataset")
    with scanned(source, classes, by, destination=root) as scan:
        scan.refuse_faults()
        with nullcontext(root) if root.is_file() or holds_files(root) else written_whole(root) as folder:
            importer = Importer(DatasetIndex(Dataset.create(folder)), scan.root, overwrite=overwrite)
            return importer.take_all(list(scan.entries.values())), scan.warnings + scan.remarks


def _splits_by_clip(entries: list[Entry]) -> dict[str | None, Split]:
    """Other tools split by frame. A clip goes whole to where most of it was."""
    votes: dict[str | None, Counter[Split]] = defaultdict(Counter)
    for entry in entries:
        if entry.split:
            votes[entry.clip][entry.split] += 1
    return {clip: counts.most_common(1)[0][0] for clip, counts in votes.items()}


class Importer:
    def __init__(self, index: DatasetIndex, folder: Path, *, overwrite: bool = False) -> None:
        self._index = index
        self._folder = folder
        self._overwrite = overwrite
        self._taken: set[str] = set()
        self._journal: list[tuple[Picture | None, Picture]] = []  # each record before and after

    def take_all(self, entries: list[Entry]) -> Counter[Outcome]:
        splits = _splits_by_clip(entries)
        try:
            return Counter(
                self._take(entry, splits.get(entry.clip))
                for entry in tqdm(entries, "Importing", disable=None, leave=False)
            )
        except BaseException:
            self._roll_back()
            raise

    def _take(self, entry: Entry, split: Split | None) -> Outcome:
        image = EncodedImage.from_file(entry.path)
        origin = entry.path.relative_to(self._folder).as_posix()
        same = self._index.with_digest(image.digest)
        # A picture stands for one entry only, so copies within a source each keep their own label.
        free = [picture for picture in same if picture.name not in self._taken]
        known = max(free, key=lambda p: (p.origin == origin, p.name == entry.path.stem), default=None)
        if known is None:
            picture = new_picture(self._index, image, entry.path.stem, entry.clip or origin, origin)
            picture = replace(picture, label=entry.label, proposal=entry.proposal, hint=entry.hint)
            if same:
                picture = replace(picture, twin=same[0].name, clip=same[0].clip)
            self._taken.add(picture.name)
            self._save(None, picture, image.data, split)
            return Outcome.LABELLED if entry.label else Outcome.QUEUED
        self._taken.add(known.name)
        if entry.label and entry.label != known.label:
            if known.label and not self._overwrite:
                return Outcome.KEPT
            self._save(known, replace(known, label=entry.label, discarded=False), split=split)
            return Outcome.LABELLED
        if entry.hint and entry.hint != known.hint and not known.label:
            self._save(known, replace(known, hint=entry.hint, proposal=None, sureness=None))
            return Outcome.QUEUED
        return Outcome.KNOWN

    def _save(
        self, before: Picture | None, after: Picture, data: bytes | None = None, split: Split | None = None
    ) -> None:
        self._journal.append((before, after))  # first, so that a save that is cut short is undone too
        self._index.save(after, data, split)

    def _roll_back(self) -> None:
        """The index notices by itself that the records have changed."""
        for before, after in reversed(self._journal):
            if before:
                self._index.dataset.save(before)
            self._index.dataset.remove(after, keep=before)
