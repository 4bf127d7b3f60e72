"""A picture on its way in from another tool's files."""

from dataclasses import dataclass, field
from pathlib import Path

from scorer.dataset.formats.names import Classes
from scorer.dataset.labels import Author, Hint, Label, Pig, Split
from scorer.game.poses import Relation


@dataclass(frozen=True)
class Entry:
    path: Path
    label: Label | None = None
    proposal: Label | None = None
    hint: Hint | None = None
    clip: str | None = None
    split: Split | None = None


@dataclass
class Findings:
    """What a reader found. Faults stop an import; after warnings it goes on."""

    classes: Classes
    by: Author = Author.PERSON
    entries: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, path: Path, pigs: list[Pig], split: Split | None, *, guessed: bool = False) -> None:
        """A model's guesses, and boxes with no pose, wait for somebody to confirm them."""
        # Boxes that are clear of each other prove a gap. Boxes that overlap prove nothing.
        apart = len(pigs) == 2 and not pigs[0].box.shared_area(pigs[1].box)
        label = Label(tuple(pigs), Relation.APART if apart else None, Author.MODEL if guessed else self.by)
        if guessed or not all(pig.pose for pig in pigs):
            self.entries.append(Entry(path, proposal=label, split=split))
        else:
            self.entries.append(Entry(path, label, split=split))
