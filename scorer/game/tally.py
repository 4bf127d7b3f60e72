"""The rules themselves: the tally takes moves in order, and keeps the scores and the score sheet."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from scorer.game.events import PLAYS, Kind, Move
from scorer.game.hog_call import LEAST_TOTAL_TO_CALL, HogCall, Outcome
from scorer.game.rolls import Roll, Throw
from scorer.game.rules import Ending, OinkerRule, PiggybackRule, Rules


class Entry(NamedTuple):
    """One line of the score sheet: a move as it stands after corrections."""

    id: int  # stable; negative for a bank that is implied because the next player threw
    kind: Kind
    player: str | None
    throw: Throw | None
    counted: bool  # False: "didn't count"
    void: bool  # made when the turn or the game was already over
    question: str | None
    time: float | None
    corrected: bool
    points: int  # what the throw added, the bank saved, or the call won or lost
    total: int  # the player's total afterwards
    round: int
    turn: int | None
    call: HogCall | None = None  # on a Hog Call, and on the throw that settled it
    lost_turn: int = 0  # the turn's points that this throw cost
    lost_total: int = 0  # and the banked points

    @property
    def stands(self) -> bool:
        return self.counted and not self.void


class OfferKind(StrEnum):
    THREW_ON = "threw_on"  # "A threw on"
    NEXT_PLAYER = "next_player"  # "These were B's throws"


class Offer(NamedTuple):
    """A likely reassignment, where a correction has moved the end of a turn."""

    kind: OfferKind
    move: int
    player: str


class Tally:
    """The state of play. It is changed only while a `Match` is being built."""

    def __init__(self, players: Sequence[str], rules: Rules) -> None:
        self.rules = rules
        self.totals = {name: rules.head_start(name) for name in players}  # in order of play
        self.out: list[str] = []
        self.left: dict[str, bool] = {}  # those who are out by leaving, and whether they could still win
        self.contenders = list(players)  # neither out nor beaten in a tie-break
        self.player = next(iter(players), None)  # None once the game is over, and in a count
        self.winner: str | None = None
        self.round = 1
        self.last_round = False
        self.tie_break = False
        self.turn: int | None = None
        self.turn_points = 0
        self.turn_throws = 0
        self.entries: list[Entry] = []
        self.offers: dict[int, Offer] = {}  # by the turn whose end has moved
        self.turns_left: set[int] = set()  # the ids of the leaves that ended a turn
        self._ended_turn: int | None = None
        self._call_at: int | None = None  # the index of the call that waits for its throw
        # The player, turn, points and throws at the moment that a leave ended the game.
        self._interrupted: tuple[str, int | None, int, int] | None = None

    def copy(self) -> Tally:
        twin = copy.copy(self)
        for name in ("totals", "out", "left", "contenders", "entries", "offers", "turns_left"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def apply(self, move: Move) -> None:
        if not self.totals:  # a count, which has no turns to keep
            self._write(move, None, move.throw.points if move.throw and move.counted else 0)
        elif move.kind not in PLAYS:
            assert move.player is not None
            {Kind.JOIN: self._join, Kind.LEAVE: self._leave, Kind.CALL: self._call}[move.kind](
                move, move.player
            )
        elif not move.counted:
            self._pass_over(move)
        elif (player := self._take_turn(move)) is None:
            self._close_call(Outcome.VOID)
            self._write(move, move.player, void=True)
        elif move.throw is not None:
            self._throw(move, move.throw, player)
        elif self.turn_throws:
            self._close_call(Outcome.LAPSED)
            self._bank(move, player)
        else:
            self._close_call(Outcome.LAPSED)
            self._write(move, player, void=True)

    def _write(
        self,
        move: Move,
        player: str | None,
        points: int = 0,
        void: bool = False,
        call: HogCall | None = None,
        lost: tuple[int, int] = (0, 0),
    ) -> None:
        number, kind, _, turn, throw, counted, question, time, corrected, _ = move
        total = self.totals.get(player or "", 0)
        turn = turn or (None if void else self.turn)
        self.entries.append(
            Entry(
                number,
                kind,
                player,
                throw,
                counted,
                void,
                question,
                time,
                corrected,
                points,
                total,
                self.round,
                turn,
                call,
                *lost,
            )
        )

    # Joining and leaving

    def may_return(self, name: str) -> bool:
        """A leaver may come back while play goes on, and also where a leave has ended it."""
        return name in self.left and (self.player is not None or bool(self._interrupted and self.left[name]))

    def _join(self, move: Move, name: str) -> None:
        if self.may_return(name):
            self._write(move, name)
            self._bring_back(name)
        elif self.player is None or name in self.totals:
            self._write(move, name, void=True)
        else:
            self._write(move, name)
            self.totals[name] = 0
            if not self.tie_break:
                self.contenders.append(name)

    def _bring_back(self, name: str) -> None:
        self.out.remove(name)
        if self.left.pop(name):
            self.contenders = [seat for seat in self.totals if seat == name or seat in self.contenders]
            self.last_round |= self.totals[name] >= self.rules.target
        if self._interrupted:
            self.player, self.turn, self.turn_points, self.turn_throws = self._interrupted
            self.winner = self._interrupted = None
            if self.player == name or self.player not in self.contenders:
                self._next_player()

    def _leave(self, move: Move, name: str) -> None:
        player = self.player
        if player is None or name in self.out or name not in self.totals:
            self._write(move, name, void=True)
            return
        if name == player or (self.open_call and name == self.open_call.caller):
            self._close_call(Outcome.LAPSED)
        self._write(move, name)
        turn = self.turn
        turn_in_play = (player, turn, self.turn_points, self.turn_throws)
        was_last_rival = name in self.contenders and len(self.contenders) <= 2
        self.left[name] = name in self.contenders
        if move.ends_last_round and self.totals[name] >= self.rules.target and not self.tie_break:
            others = (self.totals[other] for other in self.contenders if other != name)
            self.last_round = any(total >= self.rules.target for total in others)
        self._put_out(name)
        self._interrupted = turn_in_play if was_last_rival else None
        if turn and name == player:
            self.turns_left.add(move.id)

    # Hog Call

    def may_call(self, name: str) -> bool:
        is_rival = self.player not in (None, name) and name in self.contenders
        return self.rules.hog_call and is_rival and self.totals[name] >= LEAST_TOTAL_TO_CALL

    @property
    def open_call(self) -> HogCall | None:
        call = self._waiting_call
        return call if call and call.outcome is Outcome.OPEN else None

    @property
    def _waiting_call(self) -> HogCall | None:
        return None if self._call_at is None else self.entries[self._call_at].call

    def _call(self, move: Move, caller: str) -> None:
        assert move.throw is not None
        is_first = self.open_call is None
        allowed = is_first and self.may_call(caller)
        if is_first:
            # Even a call that is not allowed yet waits, as its throw may prove to be another player's.
            self._call_at = len(self.entries)
        call = HogCall(move.id, caller, self.player, move.throw, Outcome.OPEN if allowed else Outcome.VOID)
        self._write(move, caller, void=not allowed, call=call)

    def _close_call(self, outcome: Outcome) -> None:
        """End the waiting call, if there is one, with no points changing hands."""
        if call := self._waiting_call:
            outcome = outcome if self.may_call(call.caller) else Outcome.VOID
            self._write_outcome(call._replace(thrower=self.player, outcome=outcome))

    def _settle_call(self, throw: Throw, thrower: str) -> HogCall | None:
        call = self._waiting_call
        if call is None or not self.may_call(call.caller):
            self._close_call(Outcome.VOID)
            return None
        call = call._replace(thrower=thrower).settled(throw, self.totals[call.caller], self.totals[thrower])
        self.totals[call.caller] += call.caller_change
        self.totals[thrower] += call.thrower_change
        self._write_outcome(call)
        return call

    def _write_outcome(self, call: HogCall) -> None:
        assert self._call_at is not None
        total, void = self.totals.get(call.caller, 0), call.outcome is Outcome.VOID
        entry = self.entries[self._call_at]
        self.entries[self._call_at] = entry._replace(
            points=call.caller_change, total=total, void=void, call=call
        )
        self._call_at = None

    # Turns

    def _pass_over(self, move: Move) -> None:
        """A throw that didn't count closes no turn, but it may yet become the first of this one."""
        if not self.turn_throws and move.player in (None, self.player) and move.turn != self._ended_turn:
            self.turn = move.turn
        self._write(move, move.player or self.player)

    def _take_turn(self, move: Move) -> str | None:
        """Bring play to the move's turn and say whose it is, or None where the move is void."""
        if self.player is None:
            return None
        if move.turn is None or move.turn == self.turn:
            self.turn = self.turn or move.id
            return self.player
        if move.turn == self._ended_turn:
            self._offer(OfferKind.NEXT_PLAYER, move, move.turn, self.player)
            return None
        if move.player and move.player not in self.contenders:
            return None
        if self.turn and (self.turn_throws or move.player != self.player):
            self._offer(OfferKind.THREW_ON, move, self.turn, self.player)
        if self.turn_throws:
            self._bank(Move(-move.id, Kind.BANK, self.player, self.turn), self.player)
        while self.player not in (move.player, None) and move.player in self.contenders:
            self._next_player()
        if move.player not in (None, self.player):
            return None
        self.turn = move.turn
        return self.player

    def _offer(self, kind: OfferKind, move: Move, turn: int, player: str) -> None:
        if move.kind is Kind.THROW:
            self.offers.setdefault(turn, Offer(kind, move.id, player))

    def _throw(self, move: Move, throw: Throw, player: str) -> None:
        if points := throw.points:
            self.turn_points += points
            self.turn_throws += 1
            call = None if self._call_at is None else self._settle_call(throw, player)
            self._write(move, player, points, call=call)
            if call:
                self._check_target(call.caller if call.outcome is Outcome.RIGHT else player)
            return
        self._close_call(Outcome.LAPSED)
        roll = throw.roll
        if roll is Roll.PIGGYBACK and self.rules.piggyback is PiggybackRule.OINKER:
            roll = Roll.OINKER
        lost_total = (
            self.totals[player] if roll is Roll.OINKER and self.rules.oinker is OinkerRule.TOTAL else 0
        )
        self.totals[player] -= lost_total
        self._write(move, player, lost=(self.turn_points, lost_total))
        # A guess must not stop the game, so one that would end it ends only the turn until it is confirmed.
        would_stop = move.question and len(self.contenders) <= 2
        if roll is Roll.PIGGYBACK and self.rules.piggyback is PiggybackRule.GAME and not would_stop:
            self._put_out(player)
        else:
            self._next_player()

    def _bank(self, move: Move, player: str) -> None:
        self.totals[player] += self.turn_points
        self._write(move, player, self.turn_points)
        self._check_target(player)
        if self.player is not None:
            self._next_player()

    def _check_target(self, name: str) -> None:
        if self.totals[name] < self.rules.target:
            return
        if self.rules.ending is Ending.FIRST:
            self._end(name)
        else:
            self.last_round = True

    def _put_out(self, name: str) -> None:
        self.out.append(name)
        if name not in self.contenders:
            return
        self.contenders.remove(name)
        if len(self.contenders) <= 1:
            self._end(self.contenders[0] if self.contenders else None)
        elif name == self.player:
            self._next_player()

    def _close_turn(self) -> None:
        self._ended_turn = self.turn
        self.turn = None
        self.turn_points = self.turn_throws = 0

    def _next_player(self) -> None:
        self._close_turn()
        seats = list(self.totals)
        for name in seats[seats.index(self.player or "") + 1 :]:
            if name in self.contenders:
                self.player = name
                return
        if self.last_round:
            best = max(self.totals[name] for name in self.contenders)
            self.contenders = [name for name in self.contenders if self.totals[name] == best]
            if len(self.contenders) == 1:
                self._end(self.contenders[0])
                return
            self.tie_break = True
            self.left = dict.fromkeys(self.left, False)
        self.round += 1
        self.player = self.contenders[0]

    def _end(self, winner: str | None) -> None:
        self._close_turn()
        self.player = None
        self.winner = winner
