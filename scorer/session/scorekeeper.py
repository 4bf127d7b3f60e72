"""The scorekeeper: the one thread that changes the activity and the match."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from scorer.errors import InputError
from scorer.game import IllegalMoveError, Match, Rules
from scorer.game.events import Move
from scorer.referee.calls import Call
from scorer.session import commands
from scorer.session.activity import Activities, Activity, Purpose
from scorer.session.changes import Change
from scorer.session.display import Display
from scorer.session.open_match import OpenMatch
from scorer.session.restart import note_open
from scorer.session.state import StateBroadcaster
from scorer.session.views.lobby import HouseRules, unchanged_rules
from scorer.store import evening
from scorer.store.matches import NoSuchMatchError, Picture, Store
from scorer.store.notes import Notes
from scorer.store.players import rename_player

__all__ = ["Change", "Scorekeeper", "StaleCommandError"]

CHECK_LEASE_SECONDS = 10.0  # a page that is closed during the camera check must not leave the match waiting
_REMEMBERED_COMMANDS = 1000
_log = logging.getLogger(__name__)
T = TypeVar("T")


class StaleCommandError(InputError):
    """The sender had not seen the match as it stands."""


class Scorekeeper:
    """Any thread may call in. Each event is on disk before it is shown."""

    def __init__(
        self,
        store: Store,
        broadcaster: StateBroadcaster,
        house_rules: HouseRules = unchanged_rules,
        pass_to_bank: bool = False,
        demo: bool = False,
    ) -> None:
        self.store = store
        self.listeners: list[Callable[[Change], None]] = []
        self.before_deleting: list[Callable[[Store, int], object]] = []  # each is given the match's id
        self.pigs_are_rolling: Callable[[], bool] = lambda: False
        self._broadcaster, self._display = broadcaster, Display(store, broadcaster, house_rules)
        self._purpose = Purpose.DEMO if demo else Purpose.MATCH
        self._activities = Activities(Activity(self._purpose))
        self._pass_to_bank = pass_to_bank or bool(store.setting("pass_to_bank"))
        self._outside_changes = store.outside_changes
        self._obeyed: deque[str] = deque(maxlen=_REMEMBERED_COMMANDS)
        self._last_command: tuple[str, str] | None = None  # its id, and the revision that it gave
        self._lease: threading.Timer | None = None
        self._writer = ThreadPoolExecutor(1, "writer")
        self._tell("close")

    # How things stand

    @property
    def activity(self) -> Activity:
        return self._activities.current

    @property
    def played(self) -> OpenMatch | None:
        """The match that the camera's throws go to, whatever has been laid over it."""
        return self._activities.base.open_match

    @property
    def match(self) -> Match | None:
        """The match on the screens."""
        shown = self._activities.shown.open_match
        return shown.match if shown else None

    @property
    def match_id(self) -> int:
        shown = self._activities.shown.open_match
        return shown.id if shown else 0

    @property
    def revision(self) -> str:
        """It comes from what is stored, so it holds across a restart. The demo's never fit a real match."""
        shown, prefix = self._activities.shown.open_match, "demo." if self._purpose is Purpose.DEMO else ""
        return prefix + (f"{shown.id}.{len(shown.match.events)}" if shown else "0.0")

    def need_revision(self, revision: str) -> None:
        if revision != self.revision:
            raise StaleCommandError("the match has moved on, so nothing was done", "stale")

    def preview(self, command: commands.MatchCommand) -> tuple[Match, Match]:
        """Return the match, and what the command would make of it."""
        return self._do(lambda: (self._shown().match, self._shown().outcome(command)))

    # What the players ask for

    def obey(self, command: commands.AnyCommand) -> None:
        self._do(self._obey, command)

    def start(self, match: Match) -> None:
        self._do(self._start, match)

    def resume(self, match_id: int) -> None:
        self._do(self._resume, match_id)

    def review(self, match_id: int) -> None:
        """Lay a saved match over the one in play, to be mended while the camera scores nothing."""
        self._do(self._review, match_id)

    def begin(self, purpose: Purpose) -> Activity:
        return self._do(self._begin, Activity(purpose))

    def end(self, activity: Activity) -> None:
        """Return to the activity before, unless this one has ended already."""
        self._do(self._end, activity)

    def renew_check(self) -> None:
        self._do(self._renew_check)

    def find(self, purpose: Purpose) -> Activity | None:
        """Return the activity of this purpose that has been laid over the match."""
        return self._activities.find(purpose)

    def switch_passing(self, on: bool) -> None:
        self._do(self._switch_passing, on)

    def decline_passes(self, every: bool) -> None:
        self._do(self._decline, lambda shown: shown.decline_passes(every))

    def decline_offer(self, offer_id: int) -> None:
        self._do(self._decline, lambda shown: shown.decline_offer(offer_id))

    def add_finished(
        self, match: Match, started: datetime, pictures: Iterable[Picture] = (), notes: Notes | None = None
    ) -> int:
        return self._do(
            lambda: self._edit_history("activity", lambda: self.store.add(match, started, pictures, notes))
        )

    def delete(self, match_id: int) -> None:
        self._do(self._edit_history, "delete", lambda: self._delete(match_id))

    def rename(self, old: str, new: str, merge: bool = False) -> None:
        in_play = [each.open_match.id for each in self._activities.with_matches if each.open_match]
        self._do(self._edit_history, "rename", lambda: rename_player(self.store, old, new, merge, in_play))

    # What the camera reports, for the activity that was going on when it took the picture

    def hear_call(self, call: Call, activity: Activity) -> None:
        self._writer.submit(self._unasked, activity, self._score, call)

    def hear_bank(self, activity: Activity) -> None:
        self._writer.submit(self._unasked, activity, self._bank)

    def hear_reread(self, calls: tuple[Call, ...], activity: Activity) -> None:
        self._writer.submit(self._unasked, activity, self._reread, calls)

    def wait(self) -> None:
        """Until everything that has been heard is scored."""
        self._writer.submit(lambda: None).result()

    def close(self) -> None:
        if self._lease:
            self._lease.cancel()
        self._writer.shutdown()
        if self.played:
            note_open(self.store, self.played.id, running=False)

    def _do(self, job: Callable[..., T], *values: object) -> T:
        def run() -> T:
            self._follow_store()
            return job(*values)

        return self._writer.submit(run).result()

    # The rest runs on the writer's thread.

    def _unasked(self, activity: Activity, job: Callable[..., None], *values: object) -> None:
        try:
            self._follow_store()
            # Pigs thrown between games, or the card shown with nothing to bank, are no fault.
            with suppress(IllegalMoveError):
                if activity in self._activities and activity.takes_calls:
                    job(activity, *values)
        except InputError as error:
            _log.error("pigscore: %s", error)
            self._broadcaster.warn("not_saved", error)
        except Exception as error:
            _log.exception("pigscore: a move was not scored")
            self._broadcaster.warn("not_saved", error)

    def _score(self, activity: Activity, call: Call) -> None:
        if activity.purpose is Purpose.CHECK:
            activity.practice, activity.practice_calls = call, activity.practice_calls + 1
            self._tell("activity")
        elif activity.open_match and (scored := activity.open_match.score(call)):
            self._tell("revise" if call.revises else "throw", activity, call=call, **scored._asdict())

    def _bank(self, activity: Activity) -> None:
        if activity.open_match:
            activity.open_match.bank()
            self._tell("bank", activity, move=activity.open_match.match.events[-1].id)

    def _reread(self, activity: Activity, calls: tuple[Call, ...]) -> None:
        for call in calls:
            if activity.practice and call.time == activity.practice.time:
                self._score(activity, call)
        # The match may have had some of these throws before a camera check began.
        if self.played and (rereads := self.played.reread(calls)):
            self._tell("reread", self._activities.base, rereads=rereads)

    def _obey(self, command: commands.AnyCommand) -> None:
        if command.id in self._obeyed:
            return
        if (command.after, self.revision) != self._last_command:
            self.need_revision(command.revision)
        match command:
            case commands.Start():
                rules = Rules.from_dict(command.rules).within_limits()
                self._start(Match.start(command.players, rules), command.best_of, command.pass_to_bank)
            case commands.Count():
                self._start(Match.count())
            case commands.Again():
                self._play_again(command.best_of)
            case commands.Resume():
                (self._resume if command.action == "resume" else self._review)(command.match)
            case commands.Close():
                self._open("close", None)
            case commands.CallRoll() if self.activity.open_match and self.pigs_are_rolling():
                raise IllegalMoveError("it is too late to call: the pigs have been thrown", "call_too_late")
            case _:
                self._shown().obey(command)
                event = self._shown().match.events[-1]
                move = event.id if isinstance(event, Move) else getattr(command, "move", None)
                self._tell(command.action, move=move)
        self._obeyed.append(command.id)
        self._last_command = command.id, self.revision

    def _shown(self) -> OpenMatch:
        if (shown := self._activities.shown.open_match) is None:
            raise IllegalMoveError("no match has begun", "no_match")
        return shown

    def _start(self, match: Match, best_of: int = 1, pass_to_bank: bool | None = None) -> None:
        with self.store.transaction():
            match_id = self.store.create(match)
            if best_of > 1:
                evening.begin_series(self.store, best_of, match_id)
            if pass_to_bank is not None:
                self.store.remember("pass_to_bank", pass_to_bank)
        self._pass_to_bank = self._pass_to_bank if pass_to_bank is None else pass_to_bank
        self._open("count" if match.is_count else "start", match_id)

    def _play_again(self, best_of: int) -> None:
        match_id, is_new = evening.next_match(self.store, self._shown().id, best_of)
        self._open("start", match_id) if is_new else self._resume(match_id)

    def _resume(self, match_id: int) -> None:
        if self.played and self.played.id == match_id:  # it stays the same activity, so no throw is lost
            self._activities.reset(self._activities.base)
            self._tell("activity")
        else:
            self._open("resume", match_id)

    def _review(self, match_id: int) -> None:
        if self.played and self.played.id == match_id:
            self._resume(match_id)
        else:
            self._activities.begin(Activity(Purpose.REVIEW, OpenMatch(self.store, match_id, live=False)))
            self._tell("review")

    def _open(self, action: str, match_id: int | None) -> None:
        opened = None if match_id is None else OpenMatch(self.store, match_id, self._pass_to_bank)
        is_count = opened and opened.match.is_count
        self._activities.reset(Activity(Purpose.COUNT if is_count else self._purpose, opened))
        note_open(self.store, match_id)
        self._tell(action)

    def _begin(self, activity: Activity) -> Activity:
        self._activities.begin(activity)
        self._renew_check()
        self._tell("activity")
        return activity

    def _end(self, activity: Activity) -> None:
        if activity in self._activities:
            self._activities.end(activity)
            self._tell("activity")

    def _renew_check(self) -> None:
        if self._lease:
            self._lease.cancel()
        if check := self.find(Purpose.CHECK):
            self._lease = threading.Timer(CHECK_LEASE_SECONDS, self.end, [check])
            self._lease.daemon = True
            self._lease.start()

    def _switch_passing(self, on: bool) -> None:
        self.store.remember("pass_to_bank", on)
        self._pass_to_bank = on
        if self.played:
            self.played.passing.on = on
        self._tell("activity")

    def _decline(self, decline: Callable[[OpenMatch], None]) -> None:
        if shown := self._activities.shown.open_match:
            decline(shown)
            self._tell("activity")

    def _delete(self, match_id: int) -> None:
        for forget in self.before_deleting:
            try:
                forget(self.store, match_id)
            except OSError as error:  # as on a full disk, which deleting is meant to relieve
                self._broadcaster.warn("teach", error)
        self.store.delete(match_id)

    def _follow_store(self) -> None:
        """Take in what another program has done, such as `pigscore history --rename`."""
        if (changes := self.store.outside_changes) != self._outside_changes:
            self._outside_changes = changes
            self._edit_history("activity", lambda: None)

    def _edit_history(self, action: str, edit: Callable[[], T]) -> T:
        result = edit()
        self._display.history_changes += 1
        for activity in self._activities.with_matches:
            try:
                assert activity.open_match
                activity.open_match.reload()
            except NoSuchMatchError:
                self._activities.end(activity)
                if activity is self._activities.base:
                    self._activities.replace(Activity(self._purpose))
                    action = "close"
        self._tell(action)
        return result

    def _tell(self, action: str, activity: Activity | None = None, **facts: Any) -> None:
        """Show the state, and tell the listeners what has happened to this activity's match."""
        activity = activity or self._activities.shown
        opened = activity.open_match
        change = Change(
            action, activity, opened.id if opened else 0, opened.match if opened else None, **facts
        )
        if activity is self._activities.shown:
            self._display.show(self._activities, change, self.revision, self._pass_to_bank)
        for listener in self.listeners:
            try:
                listener(change)
            except Exception as error:
                _log.exception("pigscore: a change could not be followed")
                self._broadcaster.warn("not_shown", error)
