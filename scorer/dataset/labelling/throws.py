"""Throws from play: their whole frames, and their place in the labelling queue.

The store keeps only a close-up of each throw. The newest whole frames are kept here, on disk, so that a throw
can still be queued when it is corrected after a restart.
"""

import re
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scorer.dataset.folder import Dataset, encode, is_dataset, own_dataset
from scorer.dataset.index import DatasetIndex
from scorer.dataset.ingest import EncodedImage, new_picture
from scorer.dataset.labels import Hint, State
from scorer.files import write_atomically
from scorer.paths import data_home
from scorer.pixels import Image
from scorer.store.matches import Store

MOST_WAITING = 20_000
FRAMES_KEPT = 150  # about two matches


class MatchPictures:
    """The frames and queued pictures of one saved match."""

    def __init__(self, store: Store, match_id: int) -> None:
        # The time tells it from a match with the same id on another computer, or in an earlier store.
        started = re.sub(r"\D", "", store.describe(match_id)["started"][:19])
        self._clip = f"play-{match_id}-{started}"
        self._folder = data_home() / "frames" / self._clip

    def frame_path(self, move: int) -> Path:
        return self._folder / f"{move}.jpg"

    def keep_frame(self, move: int, image: Image) -> None:
        write_atomically(self.frame_path(move), encode(image))
        frames = sorted(self._folder.parent.glob("*/*.jpg"), key=lambda path: path.stat().st_mtime_ns)
        for path in frames[:-FRAMES_KEPT]:
            path.unlink()
            with suppress(OSError):  # it holds more frames
                path.parent.rmdir()

    def queue(self, move: int, hint: Hint | None) -> None:
        """Put a throw's frame in the queue with what a player said it was, or update what was said."""
        index, name = DatasetIndex(Dataset.create(own_dataset())), self._name(move)
        if index.update(name, lambda picture: picture.with_hint(hint)) or not self.frame_path(move).is_file():
            return
        if index.totals()[State.WAITING] < MOST_WAITING:
            image = EncodedImage.from_file(self.frame_path(move))
            index.save(replace(new_picture(index, image, name, self._clip, "play"), hint=hint), image.data)

    def withdraw(self, move: int) -> None:
        """Take a throw out of the queue again, unless a person has worked on it."""
        if index := _own_index():
            index.update(
                self._name(move), lambda picture: picture.with_hint(None) if picture.reviewed else None
            )

    def forget(self) -> int:
        """Delete the frames, and every picture that has no label. Return how many pictures that were."""
        shutil.rmtree(self._folder, ignore_errors=True)
        if not (index := _own_index()):
            return 0
        names = [name for name in index.dataset.names() if name.startswith(f"{self._clip}-")]
        return sum(
            not index.update(name, lambda picture: picture if picture.label else None) for name in names
        )

    def _name(self, move: int) -> str:
        return f"{self._clip}-{move}"


def _own_index() -> DatasetIndex | None:
    return DatasetIndex(Dataset.open(own_dataset())) if is_dataset(own_dataset()) else None


def forget_match(store: Store, match_id: int) -> int:
    """Call this before a match is deleted. Labelled pictures stay. Returns how many others were deleted."""
    return MatchPictures(store, match_id).forget()


def kept_frame(store: Store, match_id: int, move: int) -> bytes | None:
    """Return a throw's whole frame as a JPEG, if it is still kept."""
    try:
        return MatchPictures(store, match_id).frame_path(move).read_bytes()
    except FileNotFoundError:
        return None
