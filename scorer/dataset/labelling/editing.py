"""A person's changes to labels: checked, never written over a newer label, and undoable."""

import threading
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorer.dataset.checking import label_fault
from scorer.dataset.folder import clipped, digest_of
from scorer.dataset.index import DatasetIndex
from scorer.dataset.labels import Author, Label, Picture, Pig, State
from scorer.errors import InputError
from scorer.game.poses import Relation

UNDO_STEPS = 500


class StaleLabelError(InputError):
    """The picture has been changed since the editor saw it."""


class NoSuchPictureError(InputError):
    pass


def missing(name: str) -> NoSuchPictureError:
    return NoSuchPictureError(f"there is no picture '{name}'", "no_such_picture", name=name)


def version_of(picture: Picture) -> str:
    """Return a text that changes with what the page shows: after an edit, or a correction in play."""
    return digest_of(repr((picture.state, picture.label or picture.proposal, picture.hint)).encode())[:16]


class _Change(NamedTuple):
    before: Picture
    after: Picture


class _Step(NamedTuple):
    """What one undo takes back."""

    tab: str
    changes: list[_Change]


class LabelEditor:
    """Each browser tab undoes only its own changes."""

    def __init__(self, index: DatasetIndex) -> None:
        self._index = index
        self._lock = threading.Lock()
        self._steps: deque[_Step] = deque(maxlen=UNDO_STEPS)

    def edit(
        self,
        name: str,
        state: State,
        pigs: Sequence[Pig],
        relation: Relation | None,
        version: str | None = None,
        tab: str = "",
    ) -> Picture:
        """`version` is that of the picture as the tab last saw it."""
        seen: list[Picture] = []

        def change(before: Picture) -> Picture:
            after = _edited(before, state, pigs, relation)
            # A save that is sent again, because its answer was lost, finds its own result.
            if version_of(after) != version_of(before):
                _check_version(before, version)
                seen.append(before)
            return after

        with self._lock:
            if not (picture := self._index.update(name, change)):
                raise missing(name)
            self._steps += [_Step(tab, [_Change(before, picture)]) for before in seen]
            return picture

    def confirm_all(self, versions: Mapping[str, str], tab: str = "") -> int:
        """Confirm these pictures' proposals, and return how many. One that has changed is left as it is."""
        step = _Step(tab, [])

        def confirm(before: Picture) -> Picture:
            if version_of(before) != versions[before.name] or before.label or not before.proposal:
                return before
            after = _edited(before, State.LABELLED, before.proposal.pigs, before.proposal.relation)
            step.changes.append(_Change(before, after))
            return after

        with self._lock:
            try:
                for name in versions:
                    self._index.update(name, confirm)
            finally:
                self._steps += [step] if step.changes else []
        return len(step.changes)

    def undo(self, tab: str = "") -> Picture:
        with self._lock:
            step = next((step for step in reversed(self._steps) if step.tab == tab), None)
            if step is None:
                raise InputError("there is nothing to undo", "no_label_to_undo")
            place = max(place for place, other in enumerate(self._steps) if other is step)
            del self._steps[place]
            restored, refusals = [], []
            try:
                for change in step.changes:
                    try:
                        restored.append(self._restore(change))
                    except InputError as error:
                        refusals.append(error)
            except OSError:
                self._steps.insert(place, step)
                raise
            if not restored:
                raise refusals[0]
            return restored[0]

    def _restore(self, change: _Change) -> Picture:
        def restore(now: Picture) -> Picture:
            _check_version(now, version_of(change.after))
            return change.before

        if picture := self._index.update(change.before.name, restore, change.before.split):
            return picture
        raise missing(change.before.name)


def _check_version(picture: Picture, version: str | None) -> None:
    if version not in (None, version_of(picture)):
        message = f"{picture.name} has been changed in the game or on another page: look at it again"
        raise StaleLabelError(message, "stale_label", name=picture.name)


def _edited(picture: Picture, state: State, pigs: Sequence[Pig], relation: Relation | None) -> Picture:
    """What the page does not show, such as a rendered pig's rotation, stays while it is still true."""
    old = picture.label or picture.proposal or Label((), None, Author.PERSON)
    unchanged = {(pig.box, pig.pose): pig for pig in old.pigs}
    kept = tuple(
        unchanged.get((pig.box, pig.pose)) or Pig(clipped(pig.box, picture.width, picture.height), pig.pose)
        for pig in pigs
    )
    if not all(pig.box.area for pig in kept):
        raise InputError("a box is empty, or lies outside the picture", "empty_box")
    relation = relation if len(kept) == 2 else None
    gap_mm = old.gap_mm if relation is old.relation else None
    label = replace(old, pigs=kept, relation=relation, by=Author.PERSON, gap_mm=gap_mm)
    picture = replace(picture, discarded=state is State.DISCARDED, sureness=picture.sureness or 0.0)
    if state is not State.LABELLED:
        return replace(picture, label=None, proposal=label)
    if fault := label_fault(label):
        raise InputError(fault, "pose_missing")
    return replace(picture, label=label, dispute=None)
