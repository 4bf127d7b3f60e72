"""Hog Call, the variant in which another player bets on the roll of the next throw."""

from enum import StrEnum
from typing import NamedTuple

from scorer.game.notation import call_name
from scorer.game.rolls import Throw

LEAST_TOTAL_TO_CALL = 20
CALL_FACTOR = 2  # a call wins or loses this many times the throw's points


class Outcome(StrEnum):
    OPEN = "open"
    RIGHT = "right"
    WRONG = "wrong"
    LAPSED = "lapsed"  # the turn ended with no scoring throw, or the caller left
    VOID = "void"  # after a correction, the call was not allowed or its throw is void


class HogCall(NamedTuple):
    id: int  # of the move that made the call
    caller: str
    thrower: str | None
    called: Throw  # any throw of the roll that was called
    outcome: Outcome
    caller_change: int = 0
    thrower_change: int = 0

    def settled(self, throw: Throw, caller_total: int, thrower_total: int) -> "HogCall":
        """Return the call as this scoring throw settles it. No total falls below 0."""
        bet = CALL_FACTOR * throw.points
        if call_name(throw) == call_name(self.called):
            outcome, caller_change, thrower_change = Outcome.RIGHT, bet, -min(bet, thrower_total)
        else:
            outcome, caller_change, thrower_change = Outcome.WRONG, -min(bet, caller_total), bet
        return self._replace(outcome=outcome, caller_change=caller_change, thrower_change=thrower_change)
