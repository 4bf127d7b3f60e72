"""Throws as people type them and as JSON holds them."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

from scorer.errors import InputError
from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Roll, Throw

_WITHOUT_POSES = {"oinker": Relation.TOUCHING, "piggyback": Relation.STACKED}
# A caller's name may hold spaces.
_MOVE = re.compile(r"call:(?:(?!\scall:).)+?:[a-z_+]+(?!\S)|\S+", re.IGNORECASE)
# Each way for two pigs to lie apart, with the better pose first.
PAIRS = tuple(Throw((second, first)) for first, second in combinations_with_replacement(Pose, 2))


def split_moves(text: str) -> list[str]:
    """Split typed moves at the spaces between them."""
    return _MOVE.findall(text)


def parse_throw(move: str) -> Throw:
    """Read `oinker`, `piggyback` or two poses such as `trotter+side_dot`."""
    word = move.strip().lower()
    if word in _WITHOUT_POSES:
        return Throw(None, _WITHOUT_POSES[word])
    try:
        first, second = (Pose(part.strip()) for part in word.split("+"))
    except ValueError:
        raise InputError(
            f"unknown move {move!r}: use bank, undo, redo, oinker, piggyback, "
            f"or two of {', '.join(Pose)} joined by +",
            "unknown_move",
            move=move,
        ) from None
    return _named_throw(Relation.APART, first, second)


def call_name(throw: Throw) -> str:
    """Return how a Hog Call names this throw: by its roll or, if that is mixed, by its two poses."""
    if throw.poses and throw.roll is Roll.MIXED:
        return "+".join(sorted(throw.poses, key=list(Pose).index))
    return throw.roll.value


# Every roll that a Hog Call may name, with one throw of it.
CALLS = {call_name(throw): throw for throw in reversed(PAIRS) if throw.points}


def parse_call(roll: str) -> Throw:
    """Read a called roll, such as `jowler` or `trotter+snouter`, and return a throw of that roll."""
    name = call_name(parse_throw(roll)) if "+" in roll else roll.strip().lower()
    if name not in CALLS:
        raise InputError(
            f"{roll!r} cannot be called: name a scoring roll such as sider, jowler or double_trotter, "
            "or a mixed roll by its two poses, such as trotter+snouter",
            "unknown_call",
            roll=roll,
        )
    return CALLS[name]


def throw_to_dict(throw: Throw) -> dict[str, Any]:
    poses = [pose.value for pose in throw.poses] if throw.poses else None
    return {"poses": poses, "relation": throw.relation.value}


def throw_from_dict(fields: Mapping[str, Any]) -> Throw:
    return _named_throw(fields["relation"], *fields["poses"] or ())


@cache  # there are few, and a long match reads thousands
def _named_throw(relation: str, *poses: str) -> Throw:
    if not poses:
        return Throw(None, Relation(relation))
    first, second = poses
    return Throw((Pose(first), Pose(second)), Relation(relation))


def describe_throw(throw: Throw | None) -> dict[str, Any]:
    """Return the throw for JSON, with its roll and its points."""
    if throw is None:
        return dict.fromkeys(("poses", "relation", "roll", "points"))
    return {**throw_to_dict(throw), "roll": throw.roll.value, "points": throw.points}
