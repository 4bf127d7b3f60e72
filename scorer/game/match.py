"""A match: its players, its rules and its events. Every score is derived from those."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorer.errors import InputError
from scorer.game.events import (
    Correction,
    Edit,
    Event,
    Insertion,
    Kind,
    Move,
    Redo,
    Undo,
    standing_moves,
)
from scorer.game.notation import parse_throw
from scorer.game.rolls import Throw
from scorer.game.rules import Rules, name_key, seat_names
from scorer.game.tally import TURN_ENDERS, Entry, Tally


class IllegalMoveError(InputError):
    """The move is well formed, but the match does not allow it now."""


@dataclass(frozen=True)
class Match:
    """Immutable: every move returns a new match."""

    players: tuple[str, ...]  # those who began; `totals` also has those who joined
    rules: Rules
    events: tuple[Event, ...]
    _done: tuple[Edit, ...] = field(compare=False, repr=False)
    _undone: tuple[Edit, ...] = field(compare=False, repr=False)
    _tally: Tally = field(compare=False, repr=False)

    @classmethod
    def start(cls, players: Iterable[str], rules: Rules | None = None, events: Iterable[Event] = ()) -> Match:
        """A new match or, given its events, an earlier one rebuilt."""
        names, rules, events = seat_names(players), rules or Rules(), tuple(events)
        done: list[Edit] = []
        undone: list[Edit] = []
        try:
            for event in events:
                if isinstance(event, Undo):
                    undone.append(done.pop())
                elif isinstance(event, Redo):
                    done.append(undone.pop())
                else:
                    done.append(event)
                    undone.clear()
            moves = standing_moves(done)
        except (LookupError, ValueError):
            raise InputError("the match's events refer to a move that is not among them") from None
        tally = Tally(names, rules)
        for move in moves:
            tally.apply(move)
        return cls(names, rules, events, tuple(done), tuple(undone), tally)

    # How things stand

    @property
    def totals(self) -> dict[str, int]:
        """In order of play."""
        return dict(self._tally.totals)

    @property
    def turn_points(self) -> int:
        return self._tally.turn_points

    @property
    def player(self) -> str | None:
        """Whose turn it is; None once play is over."""
        return self._tally.player

    @property
    def out(self) -> list[str]:
        return list(self._tally.out)

    @property
    def contenders(self) -> list[str]:
        """Those who can still win, in order of play."""
        return list(self._tally.contenders)

    @property
    def round(self) -> int:
        return self._tally.round

    @property
    def last_round(self) -> bool:
        """Someone has reached the target, so this round decides unless it ends in a tie."""
        return self._tally.last_round

    @property
    def tie_break(self) -> bool:
        return self._tally.tie_break

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """The score sheet, as it stands after corrections."""
        return tuple(self._tally.entries)

    @cached_property
    def questions(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.question)

    @property
    def finished(self) -> bool:
        return self.player is None and not self.questions

    @property
    def winner(self) -> str | None:
        """None while a question is open."""
        return self._tally.leader if self.finished else None

    @property
    def can_bank(self) -> bool:
        return self._tally.turn_throws > 0

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def entry(self, entry_id: int) -> Entry:
        for entry in reversed(self.entries):
            if entry.id == entry_id:
                return entry
        raise IllegalMoveError(f"the match has no move {entry_id}")

    def summary(self) -> dict[str, Any]:
        """The last line of `score --json` and `replay --json`."""
        return {
            "event": "end",
            "totals": self.totals,
            "turn_points": self.turn_points,
            "player": self.player,
            "out": self.out,
            "winner": self.winner,
        }

    # Playing

    def play(self, moves: str) -> Match:
        """Typed moves with spaces between, such as `trotter+trotter bank oinker undo`."""
        match = self
        for word in moves.split():
            named = {"bank": match.bank, "undo": match.undo, "redo": match.redo}.get(word.lower())
            match = named() if named else match.throw(parse_throw(word))
        return match

    def throw(
        self,
        throw: Throw | None,
        *,
        time: float | None = None,
        question: str | None = None,
        counted: bool = True,
    ) -> Match:
        """With a `question`, play goes on from this best guess, which may be that it didn't count."""
        move = self._move(Kind.THROW, time)
        return self._add(move._replace(throw=throw, counted=counted and bool(throw), question=question))

    def bank(self, *, time: float | None = None) -> Match:
        move = self._move(Kind.BANK, time)
        if self.player and not self.can_bank:
            raise IllegalMoveError(f"{self.player} cannot bank before throwing")
        return self._add(move)

    def join(self, name: str) -> Match:
        self._need_play()
        return self._add(Move(self._next_id, Kind.JOIN, seat_names([*self.totals, name])[-1]))

    def leave(self, name: str) -> Match:
        self._need_play()
        for seated in self.totals:
            if name_key(seated) == name_key(name) and seated not in self.out:
                return self._add(Move(self._next_id, Kind.LEAVE, seated))
        raise IllegalMoveError(f"{name!r} is not in the game")

    # Mending

    def undo(self) -> Match:
        if not self.can_undo:
            raise IllegalMoveError("there is nothing to undo")
        return self._add(Undo(self._next_id))

    def redo(self) -> Match:
        if not self.can_redo:
            raise IllegalMoveError("there is nothing to redo")
        return self._add(Redo(self._next_id))

    def correct(
        self, entry_id: int, throw: Throw | None, *, question: str | None = None, counted: bool = True
    ) -> Match:
        """Say what a throw really was; None: it didn't count. This answers its question, or asks one."""
        entry = self.entry(entry_id)
        if entry.kind is not Kind.THROW:
            raise IllegalMoveError(f"move {entry_id} is not a throw")
        counted = counted and throw is not None
        correction = Correction(self._next_id, entry_id, throw or entry.throw, counted, question)
        if counted and throw and throw.roll in TURN_ENDERS and not entry.counted:
            return self._hand_over(correction, entry)
        return self._add(correction)

    def insert(self, throw: Throw, *, before: int) -> Match:
        """Add a missed throw to the turn of the move `before`. If it ends that turn, as `bank_after`."""
        entry = self.entry(before)
        if entry.id < 0 or entry.kind not in (Kind.THROW, Kind.BANK):
            raise IllegalMoveError("a throw can be inserted only before a throw or a bank that was made")
        insertion = Insertion(self._next_id, before, throw)
        return self._hand_over(insertion, entry) if throw.roll in TURN_ENDERS else self._add(insertion)

    def bank_after(self, entry_id: int) -> Match:
        """Insert a forgotten bank. The turn's later throws go to the next player; later turns move on too."""
        entry = self.entry(entry_id)
        if entry.kind is not Kind.THROW or not entry.points:
            raise IllegalMoveError("a bank can follow only a throw that scored")
        later = self.entries[self.entries.index(entry) + 1 :]
        rest = [other for other in later if other.turn == entry.turn and other.counted and not other.void]
        if not rest and entry.turn == self._tally.turn:
            return self.bank()
        if not rest or rest[0].kind is not Kind.THROW:
            raise IllegalMoveError(f"{entry.player}'s turn already ends there")
        return self._hand_over(Insertion(self._next_id, rest[0].id, None), rest[0])

    def _hand_over(self, edit: Correction | Insertion, at: Entry) -> Match:
        """The turn ended unnoticed, and the pigs went on round the table a seat ahead of the screen."""
        later = self.entries[self.entries.index(at) + isinstance(edit, Correction) :]
        standing = [entry for entry in later if entry.turn and not entry.void]
        if not any(entry.turn == at.turn and entry.kind is Kind.THROW for entry in standing):
            return self._add(edit)
        turns = {edit.id if entry.turn == at.turn else entry.turn or 0: entry.player for entry in standing}
        trial = self._add(replace(edit, handover=tuple((turn, None) for turn in turns)))
        turns |= {e.turn: e.player for e in trial.entries if e.turn and e.turn in turns and e.player}
        # The event names the throwers, so that they stay the same through later corrections.
        named = replace(edit, handover=tuple(turns.items()))
        if any(entry.player != turns[entry.turn] for entry in trial.entries if entry.turn in turns):
            return self._add(named)
        # The names are the trial's own, so a long match need not be played through again.
        return replace(trial, events=(*self.events, named), _done=(*self._done, named))

    @property
    def _next_id(self) -> int:
        return len(self.events) + 1

    def _need_play(self) -> None:
        if self.player is None:
            raise IllegalMoveError("the game is over")

    def _move(self, kind: Kind, time: float | None) -> Move:
        if self.player is None and self.questions:
            # The end hangs on a question, so the move waits for whoever's turn it proves to be.
            return Move(self._next_id, kind, None, time=time)
        self._need_play()
        return Move(self._next_id, kind, self.player, self._tally.turn or self._next_id, time=time)

    def _add(self, event: Event) -> Match:
        events = (*self.events, event)
        if not isinstance(event, Move):
            return Match.start(self.players, self.rules, events)
        tally = self._tally.copy()
        tally.apply(event)
        return Match(self.players, self.rules, events, (*self._done, event), (), tally)
