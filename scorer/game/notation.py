"""Throws as people type them and as JSON holds them."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from scorer.errors import InputError
from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Throw

_WITHOUT_POSES = {"oinker": Relation.TOUCHING, "piggyback": Relation.STACKED}


def parse_throw(move: str) -> Throw:
    """From `oinker`, `piggyback` or two poses such as `trotter+side_dot`."""
    word = move.strip().lower()
    if word in _WITHOUT_POSES:
        return Throw(None, _WITHOUT_POSES[word])
    try:
        first, second = (Pose(part.strip()) for part in word.split("+"))
    except ValueError:
        raise InputError(
            f"unknown move {move!r}: use bank, undo, redo, oinker, piggyback, "
            f"or two of {', '.join(Pose)} joined by +"
        ) from None
    return _named_throw(Relation.APART, first, second)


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
    """With its name and worth, for those who read the JSON."""
    if throw is None:
        return dict.fromkeys(("poses", "relation", "roll", "points"))
    return {**throw_to_dict(throw), "roll": throw.roll.value, "points": throw.points}
