"""The labelling queue: takes pictures in, and has the model propose a label for each in the background."""

import logging
import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from scorer.dataset.folder import Dataset
from scorer.dataset.index import DatasetIndex
from scorer.dataset.ingest import copies_of, new_picture
from scorer.dataset.labelling.duplicates import flag_duplicate
from scorer.dataset.labelling.editing import LabelEditor, missing
from scorer.dataset.labelling.incoming import IncomingPicture
from scorer.dataset.labelling.models import ModelsInUse
from scorer.dataset.labelling.proposals import with_proposal
from scorer.dataset.labels import Picture, State
from scorer.errors import InputError
from scorer.referee.verdict import SURE
from scorer.session.faults import explained
from scorer.vision.photo import open_photo

NOTICES_KEPT = 5
logger = logging.getLogger(__name__)


class LabelQueue:
    """It opens the dataset only when it is first used, so a game in which nobody labels pays nothing."""

    def __init__(self, root: Path, models: ModelsInUse) -> None:
        self.root = root
        self.notices: deque[InputError] = deque(maxlen=NOTICES_KEPT)
        self.duplicates = 0
        self._models = models
        self._lock = threading.RLock()
        self._opened: tuple[DatasetIndex, LabelEditor] | None = None
        self._worker: threading.Thread | None = None
        self._closed = False

    @property
    def index(self) -> DatasetIndex:
        return self._open()[0]

    @property
    def editor(self) -> LabelEditor:
        return self._open()[1]

    @property
    def busy(self) -> bool:
        return self._worker is not None and self._worker.is_alive()

    def close(self) -> None:
        self._closed = True
        if self._worker:
            self._worker.join(timeout=2)

    def get(self, name: str) -> Picture:
        if picture := self.index.named(name):
            return picture
        raise missing(name)

    def add(self, incoming: IncomingPicture) -> tuple[Picture, bool]:
        """Return the picture's record, and whether it is new. Of a known picture only the hint is taken."""
        image = incoming.load()
        with self._lock:
            if same := copies_of(self.index, image, incoming.name):
                known = self.index.update(same[0].name, lambda now: now.with_hint(incoming.hint or now.hint))
                return known or same[0], False
            picture = new_picture(self.index, image, incoming.name, incoming.clip, incoming.origin)
            return self.index.save(replace(picture, hint=incoming.hint), image.data), True

    def bring_back(self, name: str) -> None:
        """Return a discarded picture to the queue."""
        self.index.update(name, lambda now: replace(now, discarded=False))

    def confident(self, count: int) -> list[Picture]:
        """The waiting pictures whose proposals the model is surest of, if it is sure."""
        return self.index.surest(SURE, count)

    def doubt(self, name: str) -> None:
        """Move a waiting picture to the front of the queue, as a person mistrusts its proposal."""
        self.index.update(name, lambda now: replace(now, sureness=0.0) if now.sureness else now)

    def seen_in(self, picture: Picture) -> Picture:
        """Return the record with the model's own proposal in place of any other. Nothing is saved."""
        image = open_photo(self.index.dataset.image_path(picture))
        return with_proposal(self._models.vision(), replace(picture, label=None, proposal=None), image)

    def propose(self, picture: Picture) -> Picture:
        """Return the picture with the model's proposal, if it is waiting for one."""
        if picture.state is not State.WAITING or picture.sureness is not None:
            return picture
        vision = self._models.vision()
        try:
            image = open_photo(self.index.dataset.image_path(picture))
            proposed = flag_duplicate(self.index, with_proposal(vision, picture, image), image)
        except InputError as error:
            self._notice(InputError(str(error), "picture_damaged", name=picture.name))
            proposed = replace(picture, discarded=True)
        # A person, or the game, may have changed the picture meanwhile.
        return self.index.update(picture.name, lambda now: proposed if now == picture else now) or picture

    def start_worker(self, incoming: Iterable[IncomingPicture] | None = None) -> None:
        """In the background, add these pictures, and then propose for all that the model has not seen."""
        with self._lock:
            if not self.busy and (incoming or self.index.next_unread()):
                self._worker = threading.Thread(target=self._work, args=(incoming or (),), daemon=True)
                self._worker.start()

    def _open(self) -> tuple[DatasetIndex, LabelEditor]:
        with self._lock:
            if self._opened is None:
                index = DatasetIndex(Dataset.create(self.root))
                self._opened = index, LabelEditor(index)
            return self._opened

    def _work(self, incoming: Iterable[IncomingPicture]) -> None:
        try:
            for each in incoming:
                if self._closed:
                    return
                try:
                    added, is_new = self.add(each)
                    self.duplicates += not is_new
                    self.propose(added)
                except InputError as error:
                    self._notice(error)
            while not self._closed and (picture := self.index.next_unread()):
                self.propose(picture)
        except (InputError, OSError) as error:
            self._notice(explained(error))

    def _notice(self, error: InputError) -> None:
        """The page shows the last few, and the terminal all."""
        if str(error) not in map(str, self.notices):
            self.notices.append(error)
            logger.warning("pigscore: %s", error)
