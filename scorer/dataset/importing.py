"""Bringing labelled pictures into a dataset."""

from collections import Counter, defaultdict
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from tqdm import tqdm

from scorer.dataset.catalogue import Catalogue
from scorer.dataset.folder import Dataset
from scorer.dataset.formats.entries import Entry
from scorer.dataset.formats.names import Classes
from scorer.dataset.intake import Photo, new_picture
from scorer.dataset.labels import Author, Split
from scorer.dataset.sources import opened
from scorer.errors import InputError


class Outcome(StrEnum):
    LABELLED = "labelled"
    QUEUED = "queued for pigscore label"
    KNOWN = "there already"
    KEPT = "there already with another label, which --replace would overwrite"


def import_source(
    source: Path, root: Path, classes: Classes, by: Author = Author.PERSON, *, overwrite: bool = False
) -> tuple[Counter[Outcome], list[str]]:
    """Returns what became of the pictures, and any warnings. A source with a fault changes nothing."""
    if source.resolve() == root.resolve():
        raise InputError(f"{root}: cannot be imported into itself; name another folder for the dataset")
    with opened(source, classes, by) as (folder, findings):
        if findings.faults:
            more = len(findings.faults) - 1
            advice = f" (and {more} more: see pigscore dataset check)" if more else ""
            raise InputError(findings.faults[0] + advice)
        entries = [entry for entry in findings.entries if root.resolve() not in entry.path.resolve().parents]
        importer = Importer(Catalogue(Dataset.create(root)), folder, overwrite=overwrite)
        splits = _splits_by_clip(entries)
        outcomes = Counter(
            importer.take(entry, splits.get(entry.clip))
            for entry in tqdm(entries, "Importing", disable=None, leave=False)
        )
    return outcomes, findings.warnings


def _splits_by_clip(entries: list[Entry]) -> dict[str | None, Split]:
    """Other tools split by frame. A clip goes whole to where most of it was."""
    votes: dict[str | None, Counter[Split]] = defaultdict(Counter)
    for entry in entries:
        if entry.split:
            votes[entry.clip][entry.split] += 1
    return {clip: counts.most_common(1)[0][0] for clip, counts in votes.items()}


class Importer:
    def __init__(self, catalogue: Catalogue, folder: Path, *, overwrite: bool = False) -> None:
        self._catalogue = catalogue
        self._folder = folder
        self._overwrite = overwrite
        self._taken: set[str] = set()

    def take(self, entry: Entry, split: Split | None = None) -> Outcome:
        photo = Photo.from_file(entry.path)
        origin = entry.path.relative_to(self._folder).as_posix()
        same = self._catalogue.with_digest(photo.digest)
        # A picture stands for one entry only, so copies within a source each keep their own label.
        free = [picture for picture in same if picture.name not in self._taken]
        known = max(free, key=lambda p: (p.origin == origin, p.name == entry.path.stem), default=None)
        if known is None:
            picture = new_picture(self._catalogue, photo, entry.path.stem, entry.clip or origin, origin)
            picture = replace(picture, label=entry.label, proposal=entry.proposal, hint=entry.hint)
            if same:
                picture = replace(picture, twin=same[0].name, clip=same[0].clip)
            self._taken.add(self._catalogue.save(picture, photo.data, split).name)
            return Outcome.LABELLED if entry.label else Outcome.QUEUED
        self._taken.add(known.name)
        if entry.label and entry.label != known.label:
            if known.label and not self._overwrite:
                return Outcome.KEPT
            self._catalogue.save(replace(known, label=entry.label, discarded=False), wish=split)
            return Outcome.LABELLED
        if entry.hint and entry.hint != known.hint and not known.label:
            self._catalogue.save(replace(known, hint=entry.hint, proposal=None, sureness=None))
            return Outcome.QUEUED
        return Outcome.KNOWN
