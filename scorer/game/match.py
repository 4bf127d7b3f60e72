"""A match: its players, its rules and its events. Every score is derived from those."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from scorer.errors import InputError
from scorer.game.events import (
    PLAYS,
    Correction,
    Edit,
    Event,
    Insertion,
    Kind,
    Mend,
    Move,
    Reassignment,
    Redo,
    Removal,
    Undo,
    done_and_undone,
    names_in,
    standing_moves,
    with_names,
    work_in,
)
from scorer.game.handover import Break, retell
from scorer.game.hog_call import LEAST_TOTAL_TO_CALL, HogCall
from scorer.game.names import find_name, name_key, saved_names, seat_names
from scorer.game.notation import parse_call, parse_throw, split_moves
from scorer.game.rolls import TURN_ENDERS, Throw
from scorer.game.rules import Rules
from scorer.game.tally import Entry, Offer, Tally


class IllegalMoveError(InputError):
    """The move is well formed, but the match does not allow it now."""


@dataclass(frozen=True)
class Match:
    """A match is immutable: every move returns a new one. One with no players is a count of throws."""

    players: tuple[str, ...]  # those who began; `totals` also has those who joined
    rules: Rules
    events: tuple[Event, ...]
    _done: tuple[Edit, ...] = field(compare=False, repr=False)
    _undone: tuple[Edit, ...] = field(compare=False, repr=False)
    _tally: Tally = field(compare=False, repr=False)

    @classmethod
    def start(cls, players: Iterable[str], rules: Rules | None = None, events: Iterable[Event] = ()) -> Match:
        """Begin a match or, given its events, rebuild an earlier one."""
        events = tuple(events)
        return cls.rebuild(players if events else seat_names(players), rules or Rules(), events)

    @classmethod
    def rebuild(cls, players: Iterable[str], rules: Rules, events: Iterable[Event]) -> Match:
        """Rebuild a saved match or count, with its names as they were saved."""
        names, events = tuple(players), tuple(events)
        names = names and saved_names(names)
        for name in rules.head_starts:
            if not find_name(name, names):
                raise InputError(
                    f"{name} has a head start but does not play", "head_start_unseated", name=name
                )
        try:
            done, undone = done_and_undone(events)
            moves = standing_moves(done)
        except (LookupError, ValueError):
            raise InputError(
                "the match's events refer to a move that is not among them", "events_broken"
            ) from None
        tally = Tally(names, rules)
        for move in moves:
            tally.apply(move)
        return cls(names, rules, events, tuple(done), tuple(undone), tally)

    @classmethod
    def count(cls) -> Match:
        """Begin a count: throws with no players, no turns and no end."""
        return cls.rebuild((), Rules(), ())

    def unplayed(self) -> Match:
        """Return the match as it began."""
        return Match.rebuild(self.players, self.rules, ())

    # How things stand

    @property
    def is_count(self) -> bool:
        return not self.players

    @property
    def names(self) -> list[str]:
        """Every name in the match, also those in moves that were undone or removed."""
        return list(dict.fromkeys([*self.totals, *(name for each in self.events for name in names_in(each))]))

    @property
    def totals(self) -> dict[str, int]:
        """Each player's total, in order of play."""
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
    def left(self) -> list[str]:
        """Those who are out because they left. They may join again."""
        return list(self._tally.left)

    @property
    def leader(self) -> str | None:
        """The contender with the highest total; None if that is shared."""
        totals = {name: self._tally.totals[name] for name in self.contenders}
        leaders = [name for name, total in totals.items() if total == max(totals.values())]
        return leaders[0] if len(leaders) == 1 else None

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
        return self.player is None and not self.questions and not self.is_count

    @property
    def winner(self) -> str | None:
        """None while a question is open."""
        return self._tally.winner if self.finished else None

    @property
    def can_bank(self) -> bool:
        return self._tally.turn_throws > 0

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def open_call(self) -> HogCall | None:
        """The Hog Call that waits for the next throw."""
        return self._tally.open_call

    def can_call(self, name: str) -> bool:
        return self.open_call is None and self._tally.may_call(name)

    @property
    def offers(self) -> list[Offer]:
        """The throws that were probably someone else's, since a correction moved the end of a turn."""
        return list(self._tally.offers.values())

    @property
    def raised_offers(self) -> list[tuple[int, Offer]]:
        """The offers that corrections have raised, each after the id of its correction, oldest first."""
        if not (offers := self._tally.offers):
            return []
        settled = {entry.id: entry.turn for entry in self.entries if not entry.question}
        corrections = (edit for edit in self._done if isinstance(edit, Correction))
        raised = {settled.get(edit.of): edit.id for edit in corrections}
        return sorted((raised[turn], offer) for turn, offer in offers.items() if turn in raised)

    @property
    def reassigned(self) -> dict[int, Entry]:
        """The throws whose player has been set, by the id of the event that set it."""
        return {edit.id: self.entry(edit.of) for edit in self._done if isinstance(edit, Reassignment)}

    def entry(self, entry_id: int) -> Entry:
        for entry in reversed(self.entries):
            if entry.id == entry_id:
                return entry
        raise IllegalMoveError(f"the match has no move {entry_id}", "no_such_move")

    def summary(self) -> dict[str, Any]:
        """Return the last line of `score --json` and `replay --json`."""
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
        """Play typed moves with spaces between, such as `trotter+trotter bank call:Bo:jowler undo`."""
        match = self
        for word in split_moves(moves):
            if named := {"bank": match.bank, "undo": match.undo, "redo": match.redo}.get(word.lower()):
                match = named()
            elif word.lower().startswith("call:"):
                caller, colon, roll = word[len("call:") :].rpartition(":")
                if not colon:
                    message = f"unknown move {word!r}: write a call as call:NAME:ROLL"
                    raise InputError(message, "unknown_move", move=word)
                match = match.call(caller, roll)
            else:
                match = match.throw(parse_throw(word))
        return match

    def throw(
        self,
        throw: Throw | None,
        *,
        time: float | None = None,
        question: str | None = None,
        counted: bool = True,
    ) -> Match:
        """Add a throw. With a `question` it is a best guess, which may be that it didn't count."""
        move = self._move(Kind.THROW, time)
        return self._add(move._replace(throw=throw, counted=counted and bool(throw), question=question))

    def bank(self, *, time: float | None = None) -> Match:
        self._need_players()
        move = self._move(Kind.BANK, time)
        if self.player and not self.can_bank:
            raise IllegalMoveError(
                f"{self.player} cannot bank before throwing", "nothing_to_bank", name=self.player
            )
        return self._add(move)

    def call(self, name: str, roll: str) -> Match:
        """Make a Hog Call on the next throw. `roll` is such as `jowler` or `trotter+snouter`."""
        if not self.rules.hog_call:
            raise IllegalMoveError("this match is not played with Hog Call (--hog-call)", "hog_call_off")
        called = parse_call(roll)
        self._need_play()
        caller = self._among(name, self.contenders)
        if self.open_call:
            first = self.open_call.caller
            raise IllegalMoveError(f"{first} has called this throw already", "call_taken", name=first)
        if caller == self.player:
            raise IllegalMoveError(f"{caller} is to throw, and cannot call", "call_own_throw", name=caller)
        if not self.can_call(caller):
            message = f"{caller} needs a total of {LEAST_TOTAL_TO_CALL} to call"
            raise IllegalMoveError(message, "call_total_too_low", name=caller, least=LEAST_TOTAL_TO_CALL)
        return self._add(Move(self._next_id, Kind.CALL, caller, throw=called))

    def join(self, name: str) -> Match:
        """Seat a latecomer last, or give someone who left their seat and total back."""
        leaver = find_name(name, self.left)
        if leaver and self._tally.may_return(leaver):
            return self._add(Move(self._next_id, Kind.JOIN, leaver))
        self._need_play()
        return self._add(Move(self._next_id, Kind.JOIN, seat_names([*self.totals, name])[-1]))

    def leave(self, name: str) -> Match:
        self._need_play()
        present = [seated for seated in self.totals if seated not in self.out]
        return self._add(Move(self._next_id, Kind.LEAVE, self._among(name, present), ends_last_round=True))

    # Mending

    def undo(self) -> Match:
        if not self.can_undo:
            raise IllegalMoveError("there is nothing to undo", "nothing_to_undo")
        return self._add(Undo(self._next_id))

    def redo(self) -> Match:
        if not self.can_redo:
            raise IllegalMoveError("there is nothing to redo", "nothing_to_redo")
        return self._add(Redo(self._next_id))

    def correct(
        self, entry_id: int, throw: Throw | None, *, question: str | None = None, counted: bool = True
    ) -> Match:
        """Say what a throw really was; None: it didn't count. This answers its question, or asks one."""
        entry = self.entry(entry_id)
        if entry.kind is not Kind.THROW:
            raise IllegalMoveError(f"move {entry_id} is not a throw", "not_a_throw")
        counted = counted and throw is not None
        correction = Correction(self._next_id, entry_id, throw or entry.throw, counted, question)
        if counted and throw and throw.roll in TURN_ENDERS and not entry.counted:
            return self._end_turn_early(correction, entry)
        return self._add(correction)

    def reread(self, entry_id: int, throw: Throw | None, question: str | None, counted: bool) -> Match:
        """Correct a throw by the referee's second reading of it, which is nobody's last word."""
        mended = self.correct(entry_id, throw, question=question, counted=counted)
        correction = mended.events[-1]
        assert isinstance(correction, Correction)
        return self._add(replace(correction, reread=True))

    def insert(self, throw: Throw, *, before: int) -> Match:
        """Add a missed throw to the turn of the move `before`. If it ends that turn, as `bank_after`."""
        entry = self.entry(before)
        if entry.id < 0 or entry.kind not in (*PLAYS, Kind.CALL):
            message = "a throw can be inserted only before a throw, a call or a bank that was made"
            raise IllegalMoveError(message, "cannot_insert")
        beside = next((other for other in self._from(entry) if other.kind in PLAYS and other.id > 0), entry)
        insertion = Insertion(self._next_id, before, throw, beside=None if beside is entry else beside.id)
        return self._end_turn_early(insertion, beside) if throw.roll in TURN_ENDERS else self._add(insertion)

    def bank_after(self, entry_id: int) -> Match:
        """Insert a forgotten bank. The turn's later throws go to the next player; later turns move on too."""
        self._need_players()
        entry = self.entry(entry_id)
        if entry.kind is not Kind.THROW or not entry.points:
            raise IllegalMoveError("a bank can follow only a throw that scored", "cannot_bank_there")
        rest = [other for other in self._from(entry)[1:] if other.turn == entry.turn and other.stands]
        if not rest and entry.turn == self._tally.turn:
            return self.bank()
        if not rest or next((other.kind for other in rest if other.kind in PLAYS), None) is Kind.BANK:
            message = f"{entry.player}'s turn already ends there"
            raise IllegalMoveError(message, "turn_ends_there", name=entry.player or "")
        beside = None if rest[0].kind is Kind.THROW else entry.id
        return self._end_turn_early(Insertion(self._next_id, rest[0].id, None, beside=beside), rest[0])

    def reassign(self, entry_id: int, name: str) -> Match:
        """Say who really made a throw and the rest of its run. Later turns follow on round the table.

        If that player's own turn was still open before the throw, the run continues it.
        """
        entry = self.entry(entry_id)
        if entry.kind is not Kind.THROW:
            raise IllegalMoveError(f"move {entry_id} is not a throw", "not_a_throw")
        player = self._among(name, self.totals)
        mended = self._hand_over(Reassignment(self._next_id, entry_id), self._from(entry), True, player)
        if mended.entry(entry_id).void or mended.entry(entry_id).player != player:
            raise IllegalMoveError(f"{player} could not throw at that point", "could_not_throw", name=player)
        return mended

    def remove(self, entry_id: int) -> Match:
        """Take out a bank, a join, a leave or a call. Later turns go round the table as if it never was."""
        entry = self.entry(entry_id)
        if entry.kind is Kind.THROW:
            raise IllegalMoveError("a throw is not removed: say that it didn't count", "cannot_remove")
        if entry_id < 0:  # the bank is implied by the next player's throw
            return self._hand_over(Reassignment(self._next_id, -entry_id), self._from(entry)[1:], True)
        removal = Removal(self._next_id, entry_id)
        if entry.void or entry.kind is Kind.CALL:
            return self._add(removal)
        ended_turn = entry.kind is Kind.BANK or entry_id in self._tally.turns_left
        return self._hand_over(removal, self._from(entry)[1:], ended_turn)

    def joined(self) -> Match:
        """Make the last mend one step of undo with the change before it."""
        mend = self.events[-1]
        assert isinstance(mend, Correction | Insertion | Reassignment)
        mend = replace(mend, joined=True)
        return replace(self, events=(*self.events[:-1], mend), _done=(*self._done[:-1], mend))

    def next_match(self) -> Match:
        """Begin another, without those who left. The first throw moves on one seat."""
        self._need_players()
        first, *others = self.totals
        players = [name for name in (*others, first) if name not in self.left]
        return Match.start(players, self.rules.for_players(players))

    def renamed(self, old: str, new: str) -> Match:
        """Return the same match with one player called `new` throughout."""

        meant = find_name(old, self.totals)

        def rename(name: str) -> str:
            return new if name_key(name) == name_key(old) and find_name(name, self.totals) == meant else name

        if (taken := find_name(new, self.names)) and name_key(taken) != name_key(old):
            raise InputError(f"duplicate player {new!r}: names must differ", "name_taken", name=new)
        head_starts = {rename(name): points for name, points in self.rules.head_starts.items()}
        events = (with_names(event, rename) for event in self.events)
        return Match.rebuild(map(rename, self.players), replace(self.rules, head_starts=head_starts), events)

    def _end_turn_early(self, mend: Correction | Insertion, at: Entry) -> Match:
        """Add a mend that ends the turn of `at`, whose later throws were then the next player's."""
        later = [entry for entry in self._from(at)[isinstance(mend, Correction) :] if not entry.void]
        if not any(entry.turn and entry.turn == at.turn and entry.kind is Kind.THROW for entry in later):
            return self._add(mend)
        return self._hand_over(mend, [e._replace(turn=mend.id) if e.turn == at.turn else e for e in later])

    def _hand_over(
        self, mend: Mend, later: Iterable[Entry], loose: bool = False, thrower: str | None = None
    ) -> Match:
        """Add a mend after which the turns of the `later` entries go round the table anew."""
        moves = standing_moves(self._done)
        at = Break(*work_in(mend, moves), loose, thrower)
        turns = {entry.turn: entry.player for entry in later if entry.turn and entry.kind in PLAYS}
        tally = Tally(self.players, self.rules)
        handover, regrouping = retell(tally, moves, at, turns, self._tally.turns_left, mend.id)
        return self._add(replace(mend, handover=handover, regrouping=regrouping))

    def _from(self, entry: Entry) -> tuple[Entry, ...]:
        return self.entries[self.entries.index(entry) :]

    @staticmethod
    def _among(name: str, names: Iterable[str]) -> str:
        if (found := find_name(name, names)) is None:
            raise IllegalMoveError(f"{name!r} is not in the game", "not_in_game", name=name)
        return found

    @property
    def _next_id(self) -> int:
        return len(self.events) + 1

    def _need_players(self) -> None:
        if self.is_count:
            raise IllegalMoveError("a count has no players and no turns", "not_in_count")

    def _need_play(self) -> None:
        self._need_players()
        if self.player is None:
            raise IllegalMoveError("the game is over", "game_over")

    def _move(self, kind: Kind, time: float | None) -> Move:
        if self.player is None and (self.is_count or self.questions):
            # Where the end hangs on a question, the move waits for whoever's turn it proves to be.
            return Move(self._next_id, kind, None, time=time)
        self._need_play()
        return Move(self._next_id, kind, self.player, self._tally.turn or self._next_id, time=time)

    def _add(self, event: Event) -> Match:
        events = (*self.events, event)
        if not isinstance(event, Move):
            return Match.rebuild(self.players, self.rules, events)
        tally = self._tally.copy()
        tally.apply(event)
        return Match(self.players, self.rules, events, (*self._done, event), (), tally)
