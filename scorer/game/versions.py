"""Which version of the stored formats a match needs, so that no older release misreads it."""

from scorer.game.events import Correction, Event, Insertion, Kind, Move, Reassignment, Removal
from scorer.game.match import Match


def format_version(match: Match) -> int:
    """Return 2 if the match uses anything that version 1 lacks, and otherwise 1.

    Version 2 adds Hog Call, head starts, reassigning, removing, a leaver who comes back, and mends
    that reach across a join or a leave.
    """
    if match.rules.hog_call or match.rules.head_starts:
        return 2
    left = set()
    for event in match.events:
        if isinstance(event, Move) and event.kind is Kind.LEAVE:
            left.add(event.player)
        elif _is_new(event) or (isinstance(event, Move) and event.kind is Kind.JOIN and event.player in left):
            return 2
    return 1


def _is_new(event: Event) -> bool:
    if isinstance(event, Insertion) and event.beside:
        return True
    if isinstance(event, Correction | Insertion):
        return bool(event.regrouping)
    return isinstance(event, Reassignment | Removal)
