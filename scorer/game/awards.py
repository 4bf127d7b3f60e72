"""What the winner's screen celebrates: the best throw, and an award for each player."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from scorer.game.events import Kind
from scorer.game.frequencies import ROLL_FREQUENCY
from scorer.game.match import Match
from scorer.game.rolls import Roll
from scorer.game.tally import Entry


class AwardKind(StrEnum):
    """They are given out in this order."""

    RAREST_ROLL = "rarest_roll"  # it comes once in `value` throws
    BRAVEST_TURN = "bravest_turn"  # throws in one turn
    BEST_TURN = "best_turn"  # points in one bank
    COMEBACK = "comeback"  # points that the winner was behind
    BIGGEST_LOSS = "biggest_loss"  # points lost at once
    MOST_PIG_OUTS = "most_pig_outs"
    MOST_THROWS = "most_throws"
    STEADY = "steady"  # banks
    GOOD_SPORT = "good_sport"


class Award(NamedTuple):
    player: str
    kind: AwardKind
    value: int = 0
    roll: Roll | None = None


def best_throw(match: Match) -> Entry | None:
    """Return the first throw with the most points."""
    throws = (entry for entry in match.entries if entry.kind is Kind.THROW and entry.points)
    return max(throws, key=lambda entry: entry.points, default=None)


def awards(match: Match) -> list[Award]:
    """Return one award for each player, in order of play. Only those who hold a record are given it."""
    feats = [feat for name in match.totals for feat in _feats(match, name)]
    given: dict[str, Award] = {}
    for kind in AwardKind:
        rivals = [feat for feat in feats if feat.kind is kind and feat.value > 1]
        record = max((feat.value for feat in rivals), default=None)
        if feat := next((each for each in rivals if each.value == record and each.player not in given), None):
            given[feat.player] = feat
    return [given.get(name, Award(name, AwardKind.GOOD_SPORT)) for name in match.totals]


def _feats(match: Match, name: str) -> Iterator[Award]:
    own = [entry for entry in match.entries if entry.player == name and entry.stands]
    throws = [entry for entry in own if entry.kind is Kind.THROW]
    banks = [entry.points for entry in own if entry.kind is Kind.BANK]
    scoring = [entry.throw.roll for entry in throws if entry.throw and entry.points]
    if rarest := min(scoring, key=ROLL_FREQUENCY.__getitem__, default=None):
        yield Award(name, AwardKind.RAREST_ROLL, round(1 / ROLL_FREQUENCY[rarest]), rarest)
    values = {
        AwardKind.BRAVEST_TURN: max(Counter(entry.turn for entry in throws).values(), default=0),
        AwardKind.BEST_TURN: max(banks, default=0),
        AwardKind.COMEBACK: _furthest_behind(match, name) if name == match.winner else 0,
        AwardKind.BIGGEST_LOSS: max((entry.lost_turn + entry.lost_total for entry in throws), default=0),
        AwardKind.MOST_PIG_OUTS: sum(entry.throw.roll is Roll.PIG_OUT for entry in throws if entry.throw),
        AwardKind.MOST_THROWS: len(throws),
        AwardKind.STEADY: len(banks),
    }
    yield from (Award(name, kind, value) for kind, value in values.items())


def _furthest_behind(match: Match, name: str) -> int:
    totals: dict[str | None, int] = {player: match.rules.head_start(player) for player in match.totals}
    behind = 0
    for entry in match.entries:
        totals[entry.player] = entry.total
        behind = max(behind, max(totals.values()) - totals[name])
    return behind
