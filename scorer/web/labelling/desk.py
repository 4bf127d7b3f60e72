"""What the labelling page does to a dataset: bring pictures in, propose, edit and undo."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from scorer.dataset.arrivals import Arrival
from scorer.dataset.catalogue import Catalogue
from scorer.dataset.checking import label_fault
from scorer.dataset.folder import Dataset, clipped
from scorer.dataset.intake import new_picture, with_twin
from scorer.dataset.labels import Author, Label, Picture, Pig, State
from scorer.dataset.proposals import proposed
from scorer.errors import InputError
from scorer.game.poses import Relation
from scorer.vision import Vision
from scorer.vision.photo import open_photo

UNDO_STEPS = 500
NOTICES_KEPT = 5


class Desk:
    """It opens no dataset and loads no model until it is first used, so a game pays nothing for it."""

    def __init__(self, root: Path, models: Path | None = None) -> None:
        self.root = root
        self.notices: deque[str] = deque(maxlen=NOTICES_KEPT)
        self.duplicates = 0
        self._models = models
        self._vision: Vision | None = None
        self._writing = threading.RLock()
        self._undo: deque[Picture] = deque(maxlen=UNDO_STEPS)
        self._worker: threading.Thread | None = None
        self._closed = False

    @cached_property
    def catalogue(self) -> Catalogue:
        with self._writing:
            return Catalogue(Dataset.create(self.root))

    @property
    def vision(self) -> Vision:
        self._vision = vision = self._vision or Vision(self._models, threads=1)
        return vision

    @property
    def busy(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def forget_models(self) -> None:
        self._vision = None

    def close(self) -> None:
        self._closed = True
        if self._worker:
            self._worker.join(timeout=2)

    def work(self, arrivals: Iterator[Arrival] | None = None) -> None:
        """In the background: take these pictures in, then propose for all that the model has not seen."""
        with self._writing:
            if not self.busy and (arrivals or self.catalogue.next_unread()):
                self._worker = threading.Thread(target=self._work, args=(arrivals or (),), daemon=True)
                self._worker.start()

    def _work(self, arrivals: Iterator[Arrival]) -> None:
        try:
            for arrival in arrivals:
                if self._closed:
                    return
                try:
                    self.take(arrival)
                except InputError as error:
                    self.notices.append(str(error))
            while not self._closed and (picture := self.catalogue.next_unread()):
                self.read(picture)
        except (InputError, OSError) as error:
            if str(error) not in self.notices:
                self.notices.append(str(error))

    def take(self, arrival: Arrival) -> Picture:
        photo = arrival.fetch()
        with self._writing:
            if same := self.catalogue.with_digest(photo.digest):
                self.duplicates += 1
                return same[0]
            picture = new_picture(self.catalogue, photo, arrival.name, arrival.clip, arrival.origin)
            picture = self.catalogue.save(replace(picture, hint=arrival.hint), photo.data)
        return self.read(picture)

    def read(self, picture: Picture) -> Picture:
        """With a proposal, if it is waiting for one."""
        if picture.state is not State.WAITING or picture.sureness is not None:
            return picture
        vision = self.vision
        try:
            image = open_photo(self.catalogue.dataset.image_path(picture))
            guess = with_twin(self.catalogue, proposed(vision, picture, image), image)
        except InputError as error:
            self.notices.append(str(error))
            guess = replace(picture, discarded=True)
        with self._writing:
            now = self.catalogue.dataset.get(picture.name)
            return self.catalogue.save(guess) if now == picture else now  # a person may have been quicker

    def edit(self, name: str, state: State, pigs: Sequence[Pig], relation: Relation | None) -> Picture:
        with self._writing:
            before = self.catalogue.dataset.get(name)
            label = _edited(before, pigs, relation)
            if state is State.LABELLED:
                if fault := label_fault(label):
                    raise InputError(fault)
                after = replace(before, label=label, discarded=False)
            else:
                discarded = state is State.DISCARDED
                after = replace(before, label=None, proposal=label, discarded=discarded)
            after = self.catalogue.save(replace(after, sureness=before.sureness or 0.0))
            self._undo.append(before)
            return after

    def undo(self) -> Picture:
        with self._writing:
            if not self._undo:
                raise InputError("there is nothing to undo")
            picture = self.catalogue.save(self._undo[-1], wish=self._undo[-1].split)
            self._undo.pop()
            return picture


def _edited(picture: Picture, pigs: Sequence[Pig], relation: Relation | None) -> Label:
    """What the page does not show, such as a rendered pig's rotation, stays while it is still true."""
    old = picture.label or picture.proposal or Label((), None, Author.PERSON)
    unchanged = {(pig.box, pig.pose): pig for pig in old.pigs}
    kept = tuple(
        unchanged.get((pig.box, pig.pose)) or Pig(clipped(pig.box, picture.width, picture.height), pig.pose)
        for pig in pigs
    )
    if not all(pig.box.area for pig in kept):
        raise InputError("a box is empty, or lies outside the picture")
    relation = relation if len(kept) == 2 else None
    gap_mm = old.gap_mm if relation is old.relation else None
    return replace(old, pigs=kept, relation=relation, by=Author.PERSON, gap_mm=gap_mm)
