"""All that is kept about a film under review, so that a restart loses nothing."""

import shutil
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game import Match, Rules
from scorer.game.names import MAX_PLAYERS
from scorer.recording.log import PigsLine
from scorer.referee.calls import Doubt
from scorer.seats.origin import Origin
from scorer.session.commands import Word
from scorer.tracking.quality import PictureFault

VERSION = 1


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class SeenThrow(PigsLine):
    """A call without its picture."""

    thrown: bool = True
    doubt: Doubt | None = None
    origin: Origin | None = None
    camera_moves: int = 0


class Scan(Frozen):
    """What the referee saw. It does not depend on who played."""

    throws: tuple[SeenThrow, ...] = ()  # the row of each is its number, from 1
    cards: tuple[float, ...] = ()  # when the bank card was shown
    mirrored: bool = False
    picture_fault: PictureFault | None = None
    damaged_at: tuple[float, ...] = ()
    trouble: dict[str, Any] | None = None  # the error that ended it early
    seconds: float = 0  # how far it got


class Table(Frozen):
    players: Annotated[tuple[Word, ...], Field(max_length=MAX_PLAYERS)]
    rules: Annotated[dict[Word, Any], Field(max_length=20)] = {}

    def match(self) -> Match:
        return Match.start(self.players, Rules.from_dict(self.rules).within_limits())


class Correct(Frozen):
    action: Literal["correct"]
    row: int
    throw: Word | None  # None: it didn't count


class Insert(Frozen):
    """A missed throw. Its own row is minus the number of this mend."""

    action: Literal["insert_before", "insert_after"]
    row: int
    throw: Word


class Answer(Frozen):
    """Whether the thrower banked after this throw, or whether it begins another match."""

    action: Literal["bank", "next_match"]
    row: int
    yes: bool


class Reassign(Frozen):
    action: Literal["reassign"]
    row: int
    player: Word


Mend: TypeAlias = Annotated[Correct | Insert | Answer | Reassign, Field(discriminator="action")]


class Kept(Frozen):
    """A match that this review has put into the history."""

    id: int
    events: int
    checksum: int


class Film(Frozen):
    format: Literal["pigscore-film"] = "pigscore-film"
    version: int = VERSION
    id: str
    name: str  # of the user's file
    filmed: datetime
    seconds: float | None
    scan: Scan | None = None  # once it has ended
    table: Table | None = None
    mends: tuple[Mend, ...] = ()
    undone: tuple[Mend, ...] = ()
    changes: int = 0
    kept: tuple[Kept, ...] = ()

    @property
    def revision(self) -> str:
        return f"{self.id}.{self.changes}"

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update={**fields, "changes": self.changes + 1})


class FilmFolder:
    """Holds the video and all that is made of it."""

    def __init__(self, path: Path) -> None:
        self.path, self._record = path, path / "film.json"
        self.video = path / "video"  # with no suffix, by which FFmpeg could take it for a playlist

    def picture(self, row: int) -> Path:
        return self.path / f"throw-{row}.jpg"

    def load(self) -> Film | None:
        if not self._record.is_file():
            return None
        try:
            film = Film.model_validate_json(self._record.read_bytes())
        except ValidationError:
            film = None
        if film is None or film.version > VERSION:
            message = f"{self.path} is damaged, or is a newer Pig Scorer's: upgrade, or delete that folder"
            raise InputError(message, "film_unreadable", folder=str(self.path))
        return film

    def save(self, film: Film) -> None:
        write_atomically(self._record, film.model_dump_json().encode())

    def forget(self) -> None:
        # The record goes first. Windows keeps a file that is being sent, and the next film clears that up.
        self._record.unlink(missing_ok=True)
        shutil.rmtree(self.path, ignore_errors=True)
