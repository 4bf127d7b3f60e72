"""Throw or bank? Two players under the default rules get the best play; other tables a rule of thumb.

The pigs fall independently, at Kern's frequencies. He gives none for a Piggyback: every touch is an Oinker.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from scorer.game.frequencies import THROW_FREQUENCY
from scorer.game.match import Match
from scorer.game.poses import TOUCH_FREQUENCY
from scorer.game.rules import Ending, OinkerRule, Rules

Chance: TypeAlias = Any  # a float, or an array of them with one for each pair of totals

TARGET = Rules().target
_HIGHEST_STAKE = 2 * TARGET  # the solver banks here at the latest
_TOLERANCE = 1e-7


def _points_frequency() -> dict[int, float]:
    frequency: dict[int, float] = defaultdict(float)
    for throw, chance in THROW_FREQUENCY.items():
        frequency[throw.points] += chance
    return dict(frequency)


_GAINS = _points_frequency()
PIG_OUT_CHANCE = _GAINS.pop(0)
RISK = PIG_OUT_CHANCE + TOUCH_FREQUENCY
_MEAN_GAIN = sum(points * chance for points, chance in _GAINS.items())


@dataclass(frozen=True)
class Hint:
    bank: bool
    win_chance: float | None = None  # with best play on both sides; None under the rule of thumb


def _after_throwing(banked: Callable[[int], Chance], pig_out: Chance, oinker: Chance) -> list[Chance]:
    """For each stake, the chance of winning by throwing once more and playing best from there."""
    turn_lost = PIG_OUT_CHANCE * pig_out + TOUCH_FREQUENCY * oinker
    best = {stake: banked(stake) for stake in range(_HIGHEST_STAKE, _HIGHEST_STAKE + max(_GAINS))}
    throwing = []
    for stake in reversed(range(_HIGHEST_STAKE)):
        throwing.append(turn_lost + sum(chance * best[stake + gain] for gain, chance in _GAINS.items()))
        best[stake] = np.maximum(throwing[-1], banked(stake))
    return throwing[::-1]


def _last_turn(deficit: Chance, tie: float) -> tuple[Callable[[int], Chance], Chance, Chance]:
    """The second seat's last turn: pass the other and win, or draw level and play on at the chance `tie`."""

    def banked(stake: int) -> Chance:
        return (stake > deficit) + (stake == deficit) * tie

    return banked, banked(0), 0.0


class _Ending:
    """The last round, which depends on the lead alone."""

    def __init__(self) -> None:
        self.tie, previous = 0.5, 0.0  # the second seat's chance in a tie-break
        while abs(self.tie - previous) > _TOLERANCE:
            self._catches = _after_throwing(*_last_turn(np.arange(2 * _HIGHEST_STAKE), self.tie))[0]
            previous, self.tie = self.tie, 1 - _after_throwing(*self.tie_break_turn())[0]

    def holds(self, lead: Chance) -> Chance:
        """The chance that the first seat wins with this lead."""
        return 1 - self._catches.take(lead, mode="clip")

    def tie_break_turn(self) -> tuple[Callable[[int], Chance], Chance, Chance]:
        # After an Oinker here, only another Oinker saves the first seat.
        return self.holds, self.holds(0), TOUCH_FREQUENCY * (1 - self.tie)


_ending = cache(_Ending)


class Duel:
    """`table[seat, own, other]` is the chance of winning for whoever is about to begin a turn."""

    def __init__(self, table: NDArray[np.floating]) -> None:
        self.table = table
        self._plan = lru_cache(maxsize=2**16)(self._plan_turn)

    @classmethod
    def solve(cls, guess: Chance = 0.5) -> "Duel":
        """Value iteration, which takes a few seconds from a poor guess."""
        duel = cls(np.full((2, TARGET, TARGET), guess, dtype=float))
        own, other = np.indices((TARGET, TARGET))
        while True:
            before = duel.table.copy()
            for seat in (0, 1):
                duel.table[seat] = _after_throwing(*duel._turn(seat, own, other))[0]
            if np.abs(duel.table - before).max() < _TOLERANCE:
                return duel

    def _turn(self, seat: int, own: Chance, other: Chance) -> tuple[Callable[[int], Chance], Chance, Chance]:
        def banked(stake: int) -> Chance:
            total = own + stake
            plays_on = 1 - self.table[1 - seat, other, np.minimum(total, TARGET - 1)]
            reached = 1.0 if seat else _ending().holds(total - other)
            return np.where(total < TARGET, plays_on, reached)

        return banked, banked(0), 1 - self.table[1 - seat, other, 0]

    def _plan_turn(self, seat: int, own: int, other: int, last_round: bool) -> NDArray[np.float32]:
        """For each stake, the chance of winning by banking and by throwing."""
        if not last_round:
            turn = self._turn(seat, own, other)
        else:
            turn = _last_turn(other - own, _ending().tie) if seat else _ending().tie_break_turn()
        banking = [turn[0](stake) for stake in range(_HIGHEST_STAKE)]
        return np.array([banking, _after_throwing(*turn)], dtype=np.float32).T

    def hint(self, match: Match) -> Hint | None:
        """Return the advice for the thrower, or None where nobody is to throw."""
        if match.player is None:
            return None
        rivals = match.contenders
        # The table holds for any totals, so head starts do not matter. It knows nothing of Hog Call.
        solved = replace(match.rules, head_starts={}) == Rules()
        if not solved or len(rivals) != 2 or match.turn_points >= _HIGHEST_STAKE:
            return Hint(_thumb_says_bank(match, match.player))
        seat = rivals.index(match.player)
        own, other = match.totals[rivals[seat]], match.totals[rivals[1 - seat]]
        if match.last_round and seat == 0 and not match.tie_break:  # whoever reached the target has left
            return Hint(_thumb_says_bank(match, match.player))
        banking, throwing = self._plan(seat, own, other, match.last_round)[match.turn_points]
        bank = match.can_bank and bool(banking >= throwing)
        return Hint(bank, float(banking if bank else throwing))


def _thumb_says_bank(match: Match, player: str) -> bool:
    """Play for the most points on average, except that only the lead counts in the last round."""
    if not match.can_bank:
        return False
    own = match.totals[player]
    total = own + match.turn_points
    rivals = match.contenders
    if match.last_round and total <= max(match.totals[name] for name in rivals if name != player):
        return False
    decides = match.rules.ending is Ending.FIRST or player == rivals[-1]
    if decides and (total >= match.rules.target or match.last_round):
        return True
    oinker_cost = own if match.rules.oinker is OinkerRule.TOTAL else 0
    return RISK * match.turn_points + TOUCH_FREQUENCY * oinker_cost > _MEAN_GAIN + _call_gain(match, player)


def _call_gain(match: Match, player: str) -> float:
    """Return what the thrower gains on average from the open Hog Call, which a bank would cancel."""
    if (call := match.open_call) is None:
        return 0
    totals = match.totals[call.caller], match.totals[player]
    return sum(
        chance * call.settled(throw, *totals).thrower_change for throw, chance in THROW_FREQUENCY.items()
    )
