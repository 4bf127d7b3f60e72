"""The rules themselves: moves in, scores out."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import NamedTuple

from scorer.game.events import Kind, Move
from scorer.game.rolls import Roll, Throw
from scorer.game.rules import Ending, OinkerRule, PiggybackRule, Rules

_SEATING = frozenset({Kind.JOIN, Kind.LEAVE})
TURN_ENDERS = frozenset({Roll.PIG_OUT, Roll.OINKER, Roll.PIGGYBACK})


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
    points: int  # what the throw added or the bank saved
    total: int  # the player's total afterwards
    round: int
    turn: int | None


class Tally:
    """The state of play. Only `Match` changes one, and only before anyone else sees it."""

    def __init__(self, players: Sequence[str], rules: Rules) -> None:
        self.rules = rules
        self.totals = dict.fromkeys(players, 0)  # in order of play
        self.out: list[str] = []
        self.contenders = list(players)  # neither out nor done
        self.player: str | None = players[0]  # None once the game is over
        self.leader: str | None = None  # who has won, if it is over
        self.round = 1
        self.last_round = False
        self.tie_break = False
        self.turn: int | None = None
        self.turn_points = 0
        self.turn_throws = 0
        self.entries: list[Entry] = []
        self._ended_turn: int | None = None

    def copy(self) -> Tally:
        twin = copy.copy(self)
        for name in ("totals", "out", "contenders", "entries"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def apply(self, move: Move) -> None:
        if move.kind in _SEATING:
            self._reseat(move)
        elif not move.counted:
            self._pass_over(move)
        elif (player := self._take_turn(move)) is None:
            self._write(move, move.player, void=True)
        elif move.throw is not None:
            self._throw(move, move.throw, player)
        elif self.turn_throws:
            self._bank(move, player)
        else:
            self._write(move, player, void=True)

    def _write(self, move: Move, player: str | None, points: int = 0, void: bool = False) -> None:
        number, kind, _, turn, throw, counted, question, time, corrected = move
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
            )
        )

    def _reseat(self, move: Move) -> None:
        name = move.player
        if self.player is None or name is None or name in self.out:
            self._write(move, name, void=True)
            return
        self._write(move, name)
        if move.kind is Kind.LEAVE:
            self._put_out(name)
            return
        self.totals[name] = 0
        if not self.tie_break:
            self.contenders.append(name)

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
        if move.turn == self._ended_turn or (move.player and move.player not in self.contenders):
            return None
        if self.turn_throws:
            self._bank(Move(-move.id, Kind.BANK, self.player, self.turn), self.player)
        while self.player not in (move.player, None) and move.player in self.contenders:
            self._next_player()
        if move.player not in (None, self.player):
            return None
        self.turn = move.turn
        return self.player

    def _throw(self, move: Move, throw: Throw, player: str) -> None:
        if points := throw.points:
            self.turn_points += points
            self.turn_throws += 1
            self._write(move, player, points)
            return
        roll = throw.roll
        if roll is Roll.PIGGYBACK and self.rules.piggyback is PiggybackRule.OINKER:
            roll = Roll.OINKER
        if roll is Roll.OINKER and self.rules.oinker is OinkerRule.TOTAL:
            self.totals[player] = 0
        self._write(move, player)
        if roll is Roll.PIGGYBACK and self.rules.piggyback is PiggybackRule.GAME:
            self._put_out(player)
        else:
            self._next_player()

    def _bank(self, move: Move, player: str) -> None:
        self.totals[player] += self.turn_points
        self._write(move, player, self.turn_points)
        reached = self.totals[player] >= self.rules.target
        if reached and self.rules.ending is Ending.FIRST:
            self._end(player)
            return
        self.last_round |= reached
        self._next_player()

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
        self.round += 1
        self.player = self.contenders[0]

    def _end(self, leader: str | None) -> None:
        self._close_turn()
        self.player = None
        self.leader = leader
