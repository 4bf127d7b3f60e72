"""The rules of the game. Pure: no I/O."""

from scorer.game.events import Event, Kind, event_from_dict, event_to_dict
from scorer.game.match import IllegalMoveError, Match
from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Roll, Throw
from scorer.game.rules import Rules
from scorer.game.tally import Entry

__all__ = [
    "Entry",
    "Event",
    "IllegalMoveError",
    "Kind",
    "Match",
    "Pose",
    "Relation",
    "Roll",
    "Rules",
    "Throw",
    "event_from_dict",
    "event_to_dict",
]
