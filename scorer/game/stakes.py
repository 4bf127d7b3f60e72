"""What is at stake: what the thrower needs, and the moments that deserve a word."""

from enum import StrEnum
from typing import NamedTuple

from scorer.game.events import Kind
from scorer.game.hog_call import Outcome
from scorer.game.match import Match
from scorer.game.rolls import DOUBLES, Roll
from scorer.game.rules import Ending
from scorer.game.tally import Entry


class GoalKind(StrEnum):
    REACH = "reach"
    BANK_TO_REACH = "bank_to_reach"
    LEAD = "lead"
    BANK_TO_LEAD = "bank_to_lead"
    BANK_TO_WIN = "bank_to_win"


class Goal(NamedTuple):
    kind: GoalKind
    points: int = 0  # still to throw, beyond the total and the turn's points


class Moment(StrEnum):
    DOUBLE = "double"
    OINKER = "oinker"
    PIGGYBACK = "piggyback"
    CALL_RIGHT = "call_right"
    CALL_WRONG = "call_wrong"
    LEAD = "lead"
    LAST_ROUND = "last_round"
    TIE_BREAK = "tie_break"


_ROLL_MOMENTS = dict.fromkeys(DOUBLES, Moment.DOUBLE) | {
    Roll.OINKER: Moment.OINKER,
    Roll.PIGGYBACK: Moment.PIGGYBACK,
}
_CALL_MOMENTS = {Outcome.RIGHT: Moment.CALL_RIGHT, Outcome.WRONG: Moment.CALL_WRONG}


def goal(match: Match) -> Goal | None:
    """Return what the thrower needs: the target or, once a rival has reached it, the lead.

    Until the thrower is half way to the target, there is nothing to say.
    """
    if match.player is None:
        return None
    totals, target = match.totals, match.rules.target
    total = totals[match.player] + match.turn_points
    best_rival = max((totals[name] for name in match.contenders if name != match.player), default=0)
    if match.last_round and total <= best_rival:
        return Goal(GoalKind.LEAD, best_rival + 1 - total)
    if not match.last_round and total < target:
        return Goal(GoalKind.REACH, target - total) if 2 * total >= target else None
    if not match.can_bank:
        return None
    if match.rules.ending is Ending.FIRST or match.player == match.contenders[-1]:
        return Goal(GoalKind.BANK_TO_WIN)
    return Goal(GoalKind.BANK_TO_LEAD if match.last_round else GoalKind.BANK_TO_REACH)


def moments(before: Match, after: Match, entry: Entry | None) -> list[Moment]:
    """Return what is worth a word about one step of a match, which made or corrected `entry`.

    A throw that the referee is asking about gets its moment only with the answer.
    """
    found: list[Moment | None] = []
    if entry and entry.kind is Kind.THROW and entry.throw and entry.stands and not entry.question:
        found.append(_ROLL_MOMENTS.get(entry.throw.roll))
        found.append(_CALL_MOMENTS.get(entry.call.outcome) if entry.call else None)
    if after.player is not None:
        # The first points of a match take the lead from nobody.
        rivals_had_points = any(total for name, total in before.totals.items() if name != after.leader)
        if after.leader not in (None, before.leader) and rivals_had_points:
            found.append(Moment.LEAD)
        if after.last_round and not before.last_round:
            found.append(Moment.LAST_ROUND)
        if after.tie_break and not before.tie_break:
            found.append(Moment.TIE_BREAK)
    return [moment for moment in found if moment]
