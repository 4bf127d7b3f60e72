"""The match of a replay: its throws come from the referee, and all else from the log."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorer.game import Entry, IllegalMoveError, Kind, Match
from scorer.game.notation import describe_throw
from scorer.recording.log import Log, LoggedMove, LoggedThrow, Start
from scorer.referee.calls import Call
from scorer.session.passing import Passing
from scorer.session.scoring import apply_call

CALL_SECONDS = 2.0  # by which a call may trail the logged throw
MOMENT = 0.3


def moves_after_calls(log: Log) -> list[Start | LoggedMove]:
    """The log's other moves, each timed late enough to follow the call on the throw before it."""
    moves, timed = log.moves, []
    throws = [(at, move.time) for at, move in enumerate(moves) if isinstance(move, LoggedThrow)]
    for at, move in enumerate(moves):
        if not isinstance(move, LoggedThrow):
            called = max((time + CALL_SECONDS for place, time in throws if place < at), default=0)
            following = min((time - MOMENT for place, time in throws if place > at), default=called)
            timed.append(move.model_copy(update={"time": max(move.time, min(called, following))}))
    return timed


def _line(event: str, time: float, entry: Entry) -> dict[str, Any]:
    return {
        "event": event,
        "time": round(time, 3),
        "player": entry.player,
        "points": entry.points,
        "total": entry.total,
    }


class Scoresheet:
    """Each method gives the JSON lines of what happened."""

    def __init__(self, match: Match, log: Log | None, pass_to_bank: bool = False) -> None:
        self.match = match
        self._passing = Passing(pass_to_bank)
        self._moves = deque(moves_after_calls(log) if log else ())

    def card(self, time: float) -> None:
        self._moves.append(LoggedMove(time=time))

    def call(self, call: Call) -> Iterator[dict[str, Any]]:
        yield from self.moves_until(call.time)
        if self.match.finished:
            return
        counts = call.thrown and call.throw is not None
        line = {"event": "throw" if counts else "question", "time": call.time, "player": self.match.player}
        passed = None
        # With nobody to ask, the best guess stands.
        if counts and (scored := apply_call(self.match, replace(call, doubt=None))):
            thrown, move = scored
            self.match, passed = self._passing.hear(self.match, thrown, call)
            if self.match is not thrown:
                bank, line["player"] = (
                    self.match.entry(self.match.events[-1].id),
                    self.match.entry(move).player,
                )
                yield _line("bank", call.time, bank)
        seen = {"bearing": call.origin and round(call.origin.bearing) % 360, "passed": passed is not None}
        yield {**line, **describe_throw(call.throw), "sure": call.sure, "doubt": call.doubt, **seen}

    def moves_until(self, time: float) -> Iterator[dict[str, Any]]:
        while self._moves and self._moves[0].time < time:
            move = self._moves.popleft()
            if isinstance(move, Start):
                if self.match.events:
                    yield self.match.summary()
                self.match = move.match() if move.players else self.match
                self._passing.forget()
                continue
            # The throws may read otherwise than they did at the table, and leave nothing to bank.
            with suppress(IllegalMoveError):
                called = move.model_dump(include={"roll"}, exclude_defaults=True)
                yield _line(move.event, move.time, self._play(move)) | called

    def _play(self, move: LoggedMove) -> Entry:
        match move.event:
            case "bank":
                self.match = self.match.bank(time=move.time)
            case "join":
                self.match = self.match.join(move.player)
            case "leave":
                self.match = self.match.leave(move.player)
            case "call":
                self.match = self.match.call(move.player, move.roll)
            case "reassign":
                throws = (entry.id for entry in reversed(self.match.entries) if entry.kind is Kind.THROW)
                self.match = self.match.reassign(last := next(throws, 0), move.player)
                return self.match.entry(last)
        return self.match.entries[-1]
