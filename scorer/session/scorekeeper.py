"""The scorekeeper: the one thread that changes the match. Each event is on disk before it is shown."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from scorer.errors import InputError
from scorer.game import IllegalMoveError, Match, Rules
from scorer.game.events import Move
from scorer.game.stakes import moments
from scorer.referee.calls import Call, Status
from scorer.session.commands import Again, AnyCommand, CallRoll, Close, Resume, Start
from scorer.session.passing import Passing
from scorer.session.scoring import apply_call
from scorer.session.state import StateBroadcaster
from scorer.session.views.lobby import lobby_view, offered_rules
from scorer.session.views.match import match_view
from scorer.session.views.pictures import close_up
from scorer.store import evening
from scorer.store.export import entry_to_dict
from scorer.store.matches import Store

_REMEMBERED_COMMANDS = 1000
_THROWING_ACTIONS = ("throw", "revise", "correct")
_QUIET_ACTIONS = ("start", "resume", "rename", "delete", "undo")
_log = logging.getLogger(__name__)


class StaleCommandError(InputError):
    """The sender had not seen the match as it stands."""


class Change(NamedTuple):
    """What has just been saved and shown."""

    action: str  # a command's action, or "revise" where the referee takes back a call
    match: Match | None
    move: int | None = None
    call: Call | None = None
    bank: int | None = None  # the id of the bank that this throw brought, as it came from the next seat


def unchanged_rules(rules: Rules | None) -> Rules:
    return rules or Rules()


class Scorekeeper:
    def __init__(
        self,
        store: Store,
        broadcaster: StateBroadcaster,
        house_rules: Callable[[Rules | None], Rules] = unchanged_rules,
        pass_to_bank: bool = False,
    ) -> None:
        self.store = store
        self.match: Match | None = None
        self.match_id = 0
        self.listeners: list[Callable[[Change], None]] = []
        self.before_deleting: list[Callable[[Store, int], object]] = []  # each is given the match's id
        self._broadcaster, self._house_rules = broadcaster, house_rules
        self._history_changes = 0
        self._last_command: tuple[str, str] | None = None  # its id, and the revision that it gave
        self._writer = ThreadPoolExecutor(1, "writer")
        self._obeyed: deque[str] = deque(maxlen=_REMEMBERED_COMMANDS)
        self._last_call: int | None = None
        self._passing = Passing(pass_to_bank or bool(store.setting("pass_to_bank")))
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

    def rename(self, old: str, new: str) -> None:
        self._writer.submit(self._rename, old, new).result()

    def obey(self, command: AnyCommand) -> None:
        self._writer.submit(self._obey, command).result()

    def switch_passing(self, on: bool) -> None:
        self._writer.submit(self._switch_passing, on).result()

    def decline_pass(self) -> None:
        self._writer.submit(self._decline_pass).result()

    def current(self) -> Match:
        if self.match is None:
            raise IllegalMoveError("no match has begun", "no_match")
        return self.match

    def need_revision(self, revision: str) -> None:
        if revision != self.revision:
            raise StaleCommandError("the match has moved on, so nothing was done", "stale")

    def hear_call(self, call: Call) -> None:
        self._writer.submit(self._unasked, lambda: self._score(call))

    def hear_bank(self) -> None:
        self._writer.submit(self._unasked, lambda: self._save(Change("bank", self.current().bank())))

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

    def _obey(self, command: AnyCommand) -> None:
        if command.id in self._obeyed:
            return
        if (command.after, self.revision) != self._last_command:
            self.need_revision(command.revision)
        if isinstance(command, Start):
            self._start(Match.start(command.players, Rules.from_dict(command.rules)), command.best_of)
        elif isinstance(command, Again):
            self._play_again(command.best_of)
        elif isinstance(command, Resume):
            self._resume(command.match)
        elif isinstance(command, Close):
            self._open(0, Change("close", None))
        elif isinstance(command, CallRoll) and self._pigs_are_rolling:
            raise IllegalMoveError("it is too late to call: the pigs have been thrown", "call_too_late")
        else:
            self._save(Change(command.action, command.apply(self.current()), getattr(command, "move", None)))
        self._obeyed.append(command.id)
        self._last_command = command.id, self.revision

    @property
    def _pigs_are_rolling(self) -> bool:
        camera = self._broadcaster.state.get("camera", {})
        return camera.get("status") is Status.ROLLING and not camera["paused"]

    def _start(self, match: Match, best_of: int = 1) -> None:
        match_id = self.store.create(match)
        if best_of > 1:
            evening.begin_series(self.store, best_of, match_id)
        self._open(match_id, Change("start", match))

    def _play_again(self, best_of: int) -> None:
        match = self.current().next_match()
        if best_of > 1:
            evening.begin_series(self.store, best_of, self.match_id)
        series, match_id = evening.series_of(self.store, self.match_id), self.store.create(match)
        if series and not series["winner"]:
            evening.extend_series(self.store, match_id)
        self._open(match_id, Change("start", match))

    def _resume(self, match_id: int) -> None:
        self._open(match_id, Change("resume", self.store.load(match_id)))

    def _delete(self, match_id: int) -> None:
        for forget in self.before_deleting:
            forget(self.store, match_id)
        self.store.delete(match_id)
        self._history_changes += 1
        if self.match is None or match_id == self.match_id:
            self._open(0, Change("close", None))
        else:
            self._show(Change("delete", self.match))

    def _rename(self, old: str, new: str) -> None:
        self.store.rename(old, new)
        self._history_changes += 1
        self._show(Change("rename", self.match and self.store.load(self.match_id)))

    def _switch_passing(self, on: bool) -> None:
        self.store.remember("pass_to_bank", on)
        self._passing.on = on
        self._broadcaster.post(passing=self._passing.view(self.match))

    def _decline_pass(self) -> None:
        self._passing.decline()
        self._broadcaster.post(passing=self._passing.view(self.match))

    def _open(self, match_id: int, change: Change) -> None:
        self.match_id = match_id
        self._last_call = None
        self._passing.forget()
        self._show(change)

    def _score(self, call: Call) -> None:
        last_call, self._last_call = self._last_call, None
        if scored := apply_call(self.current(), call, last_call):
            match, move = scored
            kept = match if call.revises else self._passing.hear(self.current(), match, call)[0]
            bank = None if kept is match else kept.events[-1].id
            change = Change("revise" if call.revises else "throw", kept, move, call, bank)
            self._save(change, (move, close_up(call.picture, call.boxes)))
            self._last_call = move

    def _save(self, change: Change, picture: tuple[int, bytes] | None = None) -> None:
        assert change.match is not None
        self.store.append(self.match_id, change.match, len(self.current().events), picture)
        event = change.match.events[-1]
        self._show(change._replace(move=event.id) if isinstance(event, Move) else change)

    def _show(self, change: Change) -> None:
        before, self.match = self.match, change.match
        entry, cheers = None, []
        if before and self.match and change.action not in _QUIET_ACTIONS:
            entry = next((each for each in reversed(self.match.entries) if each.id == change.move), None)
            cheers = moments(before, self.match, entry if change.action in _THROWING_ACTIONS else None)
        bank = entry_to_dict(self.match.entry(change.bank)) if self.match and change.bank else None
        self._broadcaster.post(
            revision=self.revision,
            news={
                "action": change.action,
                "entry": entry and entry_to_dict(entry),
                "moments": cheers,
                "bank": bank,
            },
            passing=self._passing.view(self.match),
            match=match_view(self.store, self.match_id, self.match) if self.match else None,
            lobby=None if self.match else lobby_view(self.store),
            rules=offered_rules(self.store, self._house_rules),
            tonight=evening.tonight(self.store),
            history_changes=self._history_changes,
        )
        for listener in self.listeners:
            listener(change)
