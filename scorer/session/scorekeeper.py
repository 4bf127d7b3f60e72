"""The scorekeeper: the one thread that changes the match. Each event is on disk before it is shown."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from scorer.errors import InputError
from scorer.game import IllegalMoveError, Match, Rules
from scorer.game.events import Move
from scorer.referee.calls import Call
from scorer.session.commands import AnyCommand, Close, Resume, Start
from scorer.session.pictures import close_up
from scorer.session.scoring import apply_call
from scorer.session.state import StateBroadcaster
from scorer.session.views import match_view
from scorer.store.export import entry_to_dict
from scorer.store.matches import Store

_REMEMBERED_COMMANDS = 1000
_log = logging.getLogger(__name__)


class StaleCommandError(InputError):
    """The sender had not seen the match as it stands."""


class Change(NamedTuple):
    """What has just been saved and shown."""

    action: str  # a command's action, or "revise" where the referee takes back a call
    match: Match | None
    move: int | None = None
    call: Call | None = None


class Scorekeeper:
    def __init__(self, store: Store, broadcaster: StateBroadcaster) -> None:
        self.store = store
        self.match: Match | None = None
        self.match_id = 0
        self.listeners: list[Callable[[Change], None]] = []
        self._broadcaster = broadcaster
        self._writer = ThreadPoolExecutor(1, "writer")
        self._obeyed: deque[str] = deque(maxlen=_REMEMBERED_COMMANDS)
        self._last_call: int | None = None
        self._show(Change("close", None))

    @property
    def revision(self) -> str:
        """It comes from what is stored, so it holds across a restart."""
        return f"{self.match_id}.{len(self.match.events)}" if self.match else "0.0"

    def start(self, match: Match) -> None:
        self._writer.submit(self._start, match).result()

    def resume(self, match_id: int) -> None:
        self._writer.submit(self._resume, match_id).result()

    def delete(self, match_id: int) -> None:
        self._writer.submit(self._delete, match_id).result()

    def obey(self, command: AnyCommand) -> None:
        self._writer.submit(self._obey, command).result()

    def need_revision(self, revision: str) -> None:
        if revision != self.revision:
            raise StaleCommandError("the match has moved on, so nothing was done")

    def hear_call(self, call: Call) -> None:
        self._writer.submit(self._unasked, lambda: self._score(call))

    def hear_bank(self) -> None:
        self._writer.submit(self._unasked, lambda: self._save(Change("bank", self._current().bank())))

    def wait(self) -> None:
        """Until everything that has been heard is scored."""
        self._writer.submit(lambda: None).result()

    def close(self) -> None:
        self._writer.shutdown()

    # The rest runs on the writer's thread.

    def _unasked(self, job: Callable[[], None]) -> None:
        try:
            # Pigs thrown between games, or the card shown with nothing to bank, are no fault.
            with suppress(IllegalMoveError):
                job()
        except InputError as error:
            _log.error("pigscore: %s", error)
            self._broadcaster.warn("not_saved", error)
        except Exception as error:
            _log.exception("pigscore: a move was not scored")
            self._broadcaster.warn("not_saved", error)

    def _current(self) -> Match:
        if self.match is None:
            raise IllegalMoveError("no match has begun")
        return self.match

    def _obey(self, command: AnyCommand) -> None:
        if command.id in self._obeyed:
            return
        self.need_revision(command.revision)
        if isinstance(command, Start):
            self._start(Match.start(command.players, Rules.from_dict(command.rules)))
        elif isinstance(command, Resume):
            self._resume(command.match)
        elif isinstance(command, Close):
            self._open(0, Change("close", None))
        else:
            self._save(Change(command.action, command.apply(self._current()), getattr(command, "move", None)))
        self._obeyed.append(command.id)

    def _start(self, match: Match) -> None:
        self._open(self.store.create(match), Change("start", match))

    def _resume(self, match_id: int) -> None:
        self._open(match_id, Change("resume", self.store.load(match_id)))

    def _delete(self, match_id: int) -> None:
        self.store.delete(match_id)
        if self.match is None or match_id == self.match_id:
            self._open(0, Change("close", None))

    def _open(self, match_id: int, change: Change) -> None:
        self.match_id = match_id
        self._last_call = None
        self._show(change)

    def _score(self, call: Call) -> None:
        last_call, self._last_call = self._last_call, None
        if scored := apply_call(self._current(), call, last_call):
            match, move = scored
            change = Change("revise" if call.revises else "throw", match, move, call)
            self._save(change, (move, close_up(call.picture, call.boxes)))
            self._last_call = move

    def _save(self, change: Change, picture: tuple[int, bytes] | None = None) -> None:
        assert change.match is not None
        self.store.append(self.match_id, change.match, len(self._current().events), picture)
        event = change.match.events[-1]
        self._show(change._replace(move=event.id) if isinstance(event, Move) else change)

    def _show(self, change: Change) -> None:
        self.match = change.match
        entry = self.match.entry(change.move) if self.match and change.move else None
        self._broadcaster.post(
            revision=self.revision,
            news={"action": change.action, "entry": entry and entry_to_dict(entry)},
            match=match_view(self.store, self.match_id, self.match) if self.match else None,
            lobby=None if self.match else self._lobby(),
        )
        for listener in self.listeners:
            listener(change)

    def _lobby(self) -> dict[str, Any]:
        latest = self.store.listing(limit=1)
        return {
            "names": self.store.recent_names(),
            "latest": latest[0] if latest else None,
            "unfinished": self.store.unfinished(),
        }
