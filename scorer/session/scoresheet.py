"""The match of a replay: its throws come from the referee, and all else from the log."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scorer.game import Entry, IllegalMoveError, Match, Rules, event_from_dict
from scorer.game.notation import describe_throw
from scorer.recording.log import Log, LoggedMove, LoggedThrow, Played, Start, last_throw, pigs_of
from scorer.referee.calls import Call
from scorer.session.passing import Passing
from scorer.session.pipeline import Step
from scorer.session.replay import final_calls
from scorer.session.scoring import apply_call

CALL_SECONDS = 2.0  # by which a call may trail the logged throw
MOMENT = 0.3
UNNAMED_PLAYERS = ("A", "B")
_BANK_SECONDS = 3.0  # after the throw, at most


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


def time_of_bank(after: float, before: float) -> float:
    """Return when a player is taken to have banked, between two throws."""
    return round(min((after + before) / 2, after + _BANK_SECONDS), 3)


def first_match(
    log: Log | None, players: Sequence[str] | None, house_rules: Callable[[Rules | None], Rules]
) -> Match:
    """Return the match as the video begins. `players` and `house_rules` override the log."""
    if log is None:
        return Match.start(players or UNNAMED_PLAYERS, house_rules(None))
    # What happened before the recording began belongs to the logged players only.
    before = map(event_from_dict, log.start.before) if not players or tuple(players) == log.players else ()
    players = players or log.players or UNNAMED_PLAYERS
    return Match.start(players, house_rules(log.rules.for_players(players)), before)


class Scoresheet:
    """Each method gives the JSON lines of what happened."""

    def __init__(self, match: Match, log: Log | None, pass_to_bank: bool | None = None) -> None:
        """With no log nothing says who banked, so the bank card counts, and by default passes do too."""
        self.match = match
        self.earlier: list[Match] = []  # of a recording with several matches
        self.played: list[Played] = []  # all that has been scored, as a log has it
        self.mirrored = False  # the pipeline has found out that the picture is
        self._passing = Passing(log is None if pass_to_bank is None else pass_to_bank)
        self._moves = deque(moves_after_calls(log) if log else ())
        self._takes_cards = log is None

    def calls(self, steps: Iterable[Step]) -> Iterator[Call]:
        """Yield the final calls, and note what else the steps show."""

        def noted(step: Step) -> Step:
            self.mirrored |= bool(step.mirrored)
            if step.card and self._takes_cards:
                self._moves.append(LoggedMove(time=step.time))
            return step

        return final_calls(map(noted, steps))

    def call(self, call: Call) -> list[dict[str, Any]]:
        lines = self.moves_until(call.time)
        if self.match.finished:
            return lines
        counts = call.thrown and call.throw is not None
        line = {"event": "throw" if counts else "question", "time": call.time, "player": self.match.player}
        passed = None
        # With nobody to ask, the best guess stands.
        if counts and (scored := apply_call(self.match, replace(call, doubt=None))):
            thrown, move = scored
            self.match, passed = self._passing.hear(self.match, thrown, call)
            sure = self.match is not thrown
            if self._passing.on:  # or an unclear pass would give every later turn to the wrong player
                self.match = self._passing.take_all(self.match)
            if self.match is not thrown:
                line["player"] = self.match.entry(move).player
                bank = self.match.entry(self.match.events[-1].id)
                lines.append(_line("bank", call.time, bank) | {"sure": sure})
                self.played.append(LoggedMove(time=time_of_bank(self.played[-1].time, call.time)))
            self.played.append(LoggedThrow(time=call.time, **pigs_of(call.throw)))
        seen = {"bearing": call.origin and round(call.origin.bearing) % 360, "passed": passed is not None}
        return [
            *lines,
            {**line, **describe_throw(call.throw), "sure": call.sure, "doubt": call.doubt, **seen},
        ]

    def moves_until(self, time: float) -> list[dict[str, Any]]:
        lines = []
        while self._moves and self._moves[0].time < time:
            move = self._moves.popleft()
            # The throws may read otherwise than they did at the table, and leave nothing to bank.
            with suppress(IllegalMoveError):
                lines += self._begin(move) if isinstance(move, Start) else [self._play(move)]
                self.played.append(move)
        return lines

    def _begin(self, start: Start) -> list[dict[str, Any]]:
        ended = [self.match] if self.match.events else []
        if start.players:
            self.earlier, self.match = self.earlier + ended, start.match()
        self._passing.forget()
        return [match.summary() for match in ended]

    def _play(self, move: LoggedMove) -> dict[str, Any]:
        match = self.match = move.apply(self.match)
        entry = match.entry(last_throw(match)) if move.event == "reassign" else match.entries[-1]
        return _line(move.event, move.time, entry) | move.model_dump(include={"roll"}, exclude_defaults=True)
