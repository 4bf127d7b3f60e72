"""Bringing labelled pictures into a dataset.

The new files are written to a draft inside the dataset, which takes them all in one step.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from scorer.dataset.disputes import REASONS, find_dispute, same_boxes
from scorer.dataset.drafts import draft_in, written_whole
from scorer.dataset.files import holds_files
from scorer.dataset.folder import Dataset
from scorer.dataset.index import DatasetIndex, split_for_new_clip
from scorer.dataset.ingest import EncodedImage, copies_of, new_picture
from scorer.dataset.labels import Author, Dispute, Picture, Split, State
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.parsing.scan import Entry
from scorer.dataset.progress import Progress, Stage, terminal_bar
from scorer.dataset.sources import scanned
from scorer.errors import InputError


class Outcome(StrEnum):
    LABELLED = "labelled"
    QUEUED = "queued for pigscore label"
    DISPUTED = "queued for pigscore label, as the models plainly disagree with the label"
    KNOWN = "there already"
    KEPT = "there already with another label, which --replace would overwrite"
    WITHDRAWN = "discarded or edited on the labelling page, which --replace would undo"
    DEFENDED = "left with the label that was there, as the models plainly disagree with the new one"


@dataclass
class ImportReport:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    disputes: Counter[Dispute] = field(default_factory=Counter)
    # Tools export unfinished pictures as "no pigs", and the models cannot dispute that if they see none.
    without_pigs: int = 0
    remarks: list[str] = field(default_factory=list)  # on warnings, disputes and files that were not used


def import_source(
    source: Path,
    root: Path,
    classes: ClassMap,
    by: Author = Author.PERSON,
    *,
    overwrite: bool = False,
    progress: Progress = terminal_bar,
) -> ImportReport:
    """If the source has a fault, or the import is interrupted, the dataset stays as it was."""
    if source.resolve() == root.resolve():
        raise InputError(f"{root}: cannot be imported into itself; name another folder for the dataset")
    with scanned(source, classes, by, destination=root, progress=progress) as scan:
        scan.refuse_faults()
        entries = list(scan.entries.values())
        with nullcontext(root) if root.is_file() or holds_files(root) else written_whole(root) as folder:
            index = DatasetIndex(Dataset.create(folder))
            with draft_in(folder) as draft:
                importer = _Importer(index, Dataset.create(draft), scan.root, entries, overwrite=overwrite)
                importer.take_all(progress(entries, Stage.IMPORTING))
        importer.report.remarks += scan.warnings + scan.remarks
        return importer.report


def _splits_by_clip(entries: list[Entry]) -> dict[str | None, Split]:
    """Other tools split by frame. A clip goes whole to where most of it was."""
    votes: dict[str | None, Counter[Split]] = defaultdict(Counter)
    for entry in entries:
        if entry.split:
            votes[entry.clip][entry.split] += 1
    return {clip: counts.most_common(1)[0][0] for clip, counts in votes.items()}


class _Importer:
    def __init__(
        self, index: DatasetIndex, draft: Dataset, source: Path, entries: list[Entry], *, overwrite: bool
    ) -> None:
        self.report = ImportReport()
        self._index, self._draft, self._source, self._overwrite = index, draft, source, overwrite
        self._source_splits = _splits_by_clip(entries)
        self._splits: dict[str, Split] = {}
        self._totals = index.totals()
        self._taken: set[str] = set()  # folded names
        self._first_copies: dict[str, Picture] = {}  # by digest
        self._replaced: dict[str, Picture | None] = {}  # by name, the record that each drafted one replaces

    def take_all(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.report.outcomes[self._take(entry)] += 1
        self._index.absorb(self._draft, self._replaced)

    def _take(self, entry: Entry) -> Outcome:
        image = EncodedImage.from_file(entry.path)
        origin = entry.path.relative_to(self._source).as_posix()
        copies = copies_of(self._index, image, entry.path.stem)
        # A picture stands for one entry only, so copies within a source each keep their own label.
        free = [picture for picture in copies if picture.name.casefold() not in self._taken]
        known = max(free, key=lambda p: (p.origin == origin, p.name == entry.path.stem), default=None)
        picture = known or new_picture(
            self._index, image, entry.path.stem, entry.clip or origin, origin, self._taken
        )
        self._taken.add(picture.name.casefold())
        first = self._first_copies.setdefault(image.digest, copies[0] if copies else picture)
        if not known and first is not picture:
            picture = replace(picture, twin=first.name, clip=first.clip)
        if entry.label:
            picture, outcome = self._with_label(picture, entry, origin)
        else:
            picture = _with_suggestions(picture, entry)
            outcome = Outcome.KNOWN if picture == known else Outcome.QUEUED
        if picture != known:
            self._replaced[picture.name] = known
            self._draft.save(self._with_split(picture, entry), image.data)
        return outcome

    def _with_label(self, picture: Picture, entry: Entry, origin: str) -> tuple[Picture, Outcome]:
        assert entry.label
        if entry.label == picture.label:
            return picture, Outcome.KNOWN
        if picture.reviewed and not self._overwrite:
            return picture, Outcome.KEPT if picture.label else Outcome.WITHDRAWN
        dispute = None if entry.confirmed else find_dispute(entry.path, entry.label)
        fresh = replace(picture, label=None, proposal=None, sureness=None, dispute=None, discarded=False)
        # Whoever replaces a label only to change a pose is correcting the models on purpose.
        corrects = dispute is Dispute.OTHER_POSE and picture.label and same_boxes(picture.label, entry.label)
        if dispute is None or corrects:
            self.report.without_pigs += not entry.label.pigs
            sureness = 0.0 if entry.confirmed or corrects else None  # see `Picture.confirmed`
            return replace(fresh, label=entry.label, sureness=sureness), Outcome.LABELLED
        self.report.disputes[dispute] += 1
        self.report.remarks.append(f"{origin}: {REASONS[dispute]}")
        if picture.label:
            return picture, Outcome.DEFENDED
        return replace(fresh, proposal=entry.label, dispute=dispute), Outcome.DISPUTED

    def _with_split(self, picture: Picture, entry: Entry) -> Picture:
        """A picture that must wait remembers its split in the source, for when it is labelled."""
        wanted = self._source_splits.get(entry.clip)
        if not picture.label:
            return replace(picture, split=wanted or picture.split)
        if picture.clip not in self._splits:
            split = self._index.split_of(picture.clip) or wanted or split_for_new_clip(self._totals)
            self._splits[picture.clip] = split
        self._totals[f"splits.{self._splits[picture.clip]}"] += 1
        return replace(picture, split=self._splits[picture.clip])


def _with_suggestions(picture: Picture, entry: Entry) -> Picture:
    """Take an entry's hint, and its boxes if the picture has no proposal yet."""
    picture = picture.with_hint(entry.hint) if entry.hint else picture
    if entry.proposal and not picture.proposal and picture.state is State.WAITING:
        return replace(picture, proposal=entry.proposal, sureness=None)
    return picture
