"""What can happen in a match. Events are only ever appended: undo is one of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, TypeAlias

from scorer.errors import InputError
from scorer.game.notation import throw_from_dict, throw_to_dict
from scorer.game.rolls import Throw


class Kind(StrEnum):
    THROW = "throw"
    BANK = "bank"
    JOIN = "join"
    LEAVE = "leave"


# Who really had each turn from some move on, as (turn, player), where the screen fell behind the table.
Handover: TypeAlias = tuple[tuple[int, str | None], ...]


@dataclass(frozen=True)
class Move:
    """Something done at the table."""

    id: int  # the event's number in the match, from 1
    kind: Kind
    player: str | None  # None: whoever's turn it is
    turn: int | None = None  # shared by the moves of one turn: the id of the event that began it
    throw: Throw | None = None
    counted: bool = True
    question: str | None = None  # why the referee asks, until that is answered
    time: float | None = None  # seconds on the video's clock; None for a move entered by hand
    corrected: bool = False


@dataclass(frozen=True)
class Correction:
    """A new word on the throw with the id `of`."""

    id: int
    of: int
    throw: Throw | None
    counted: bool = True
    question: str | None = None
    handover: Handover = ()


@dataclass(frozen=True)
class Insertion:
    """A throw that went unnoticed before the move `before` or, with no throw, a bank."""

    id: int
    before: int
    throw: Throw | None
    handover: Handover = ()


@dataclass(frozen=True)
class Undo:
    id: int


@dataclass(frozen=True)
class Redo:
    id: int


Edit: TypeAlias = Move | Correction | Insertion
Event: TypeAlias = Edit | Undo | Redo
_NAMES: dict[type[Event], str] = {Correction: "correct", Insertion: "insert", Undo: "undo", Redo: "redo"}
_TYPES = {name: event_type for event_type, name in _NAMES.items()}


def event_to_dict(event: Event) -> dict[str, Any]:
    """Ready for JSON. Fields at their default are left out."""
    defaults = vars(type(event))
    fields = {key: value for key, value in vars(event).items() if value != defaults.get(key, ...)}
    name = fields.pop("kind").value if isinstance(event, Move) else _NAMES[type(event)]
    if fields.get("throw"):
        fields["throw"] = throw_to_dict(fields["throw"])
    if "handover" in fields:
        fields["handover"] = [list(pair) for pair in fields["handover"]]
    return {"event": name, **fields}


def event_from_dict(record: Mapping[str, Any]) -> Event:
    try:
        fields = dict(record)
        name = fields.pop("event")
        if fields.get("throw"):
            fields["throw"] = throw_from_dict(fields["throw"])
        if "handover" in fields:
            fields["handover"] = tuple((turn, player) for turn, player in fields["handover"])
        return _TYPES[name](**fields) if name in _TYPES else Move(kind=Kind(name), **fields)
    except (KeyError, TypeError, ValueError):
        raise InputError(f"not an event of a match: {record!r}") from None


def standing_moves(edits: Iterable[Edit]) -> list[Move]:
    """The moves in the order of play, with every correction and insertion worked in."""
    order: list[int] = []
    moves: dict[int, Move] = {}
    for edit in edits:
        if isinstance(edit, Move):
            order.append(edit.id)
            moves[edit.id] = edit
            continue
        if isinstance(edit, Correction):
            old = moves[edit.of]
            new = replace(old, throw=edit.throw, counted=edit.counted, question=edit.question)
            new = replace(new, corrected=edit.question is None)
        else:
            old = moves[edit.before]
            kind = Kind.THROW if edit.throw else Kind.BANK
            new = Move(edit.id, kind, old.player, old.turn, edit.throw)
            order.insert(order.index(edit.before), edit.id)
        moves[new.id] = new
        if edit.handover:
            throwers = dict(edit.handover)
            for later in (moves[number] for number in order[order.index(new.id) + 1 :]):
                turn = edit.id if later.turn == old.turn else later.turn
                if later.turn is not None and turn in throwers:
                    moves[later.id] = Move(**{**vars(later), "turn": turn, "player": throwers[turn]})
    return [moves[number] for number in order]
