"""Who really threw after a turn's end was misplaced: the pigs went on round the table regardless."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from scorer.game.events import PLAYS, Handover, Move, Regrouping
from scorer.game.tally import Tally


class Break(NamedTuple):
    """The place on the score sheet from which the throwers are worked out again."""

    start: int  # index of the first move after it
    renumbered: Mapping[int | None, int] = {}  # the turn that it cuts in two, and the id of the second half
    loose: bool = False  # the next throw joins the turn before it if that is open, or else begins a turn
    thrower: str | None = None  # of the next throw, where the players have said so


class Retelling(NamedTuple):
    handover: Handover
    regrouping: Regrouping


def retell(
    tally: Tally,
    moves: Sequence[Move],
    at: Break,
    turns: Mapping[int, str | None],
    turns_left: Collection[int],
    spare_turn: int,
) -> Retelling:
    """Play the moves into a new tally, giving each of `turns` after the break to whoever is next.

    `turns` has the player of each on the old sheet, who keeps it if the game is over by then. `turns_left`
    are the ids of the leaves that ended a turn on the old sheet. `spare_turn` is the id for a new turn.
    """
    for move in moves[: at.start]:
        tally.apply(move)
    begun = {move.turn for move in moves[: at.start]}
    throwers, renumbered = dict(turns), dict(at.renumbered)
    regrouping, named = [], {}
    loose, thrower = at.loose, at.thrower
    for move in moves[at.start :]:
        if move.kind not in PLAYS:
            tally.apply(move)
            # Leaving ends only the leaver's own turn, and whose turn it was may just have changed.
            loose |= move.id in turns_left or move.id in tally.turns_left
            continue
        turn = renumbered.get(move.turn, move.turn) if move.turn else None
        if loose and (thrower or turn in throwers):
            true_turn = turn
            if tally.turn and thrower in (None, tally.player):
                true_turn = tally.turn
            elif turn is None or turn in begun:
                true_turn = _unused_turn(spare_turn, {*throwers, *(other.turn or 0 for other in moves)})
            assert true_turn is not None
            if true_turn != turn:
                regrouping.append((move.id, true_turn))
                turn = renumbered[move.turn or move.id] = true_turn
            throwers.setdefault(true_turn, move.player)
            named[true_turn] = thrower
        loose, thrower = False, None
        begun.add(turn)
        tally.apply(move.handed_to(named.get(turn), turn) if turn and turn in throwers else move)
    played = [entry for entry in tally.entries if entry.kind in PLAYS and entry.player]
    # A throw that didn't count names its turn only where no other does.
    for entry in sorted(played, key=lambda entry: entry.counted):
        if entry.turn and entry.turn in throwers:
            throwers[entry.turn] = entry.player
    return Retelling(tuple(throwers.items()), tuple(regrouping))


def _unused_turn(preferred: int, used: Collection[int]) -> int:
    """Event ids are positive, so a negative turn id can never meet a later one."""
    return preferred if preferred not in used else min(0, *used) - 1
