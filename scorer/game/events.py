"""What can happen in a match. Events are only ever appended: undo is one of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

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


class Move(NamedTuple):
    """Something done at the table. A tuple, as a long match builds thousands at a time."""

    id: int  # the event's number in the match, from 1
    kind: Kind
    player: str | None  # None: whoever's turn it is
    turn: int | None = None  # shared by the moves of one turn: the id of the event that began it
    throw: Throw | None = None
    counted: bool = True
    question: str | None = None  # why the referee asks, until that is answered
    time: float | None = None  # seconds on the video's clock; None for a move entered by hand
    corrected: bool = False

    def handed_to(self, player: str | None, turn: int | None) -> "Move":
        number, kind, _, _, throw, counted, question, time, corrected = self
        return Move(number, kind, player, turn, throw, counted, question, time, corrected)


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
_KINDS = {kind.value: kind for kind in Kind}
_TYPES = {name: event_type for event_type, name in _NAMES.items()}


def event_to_dict(event: Event) -> dict[str, Any]:
    """Ready for JSON. Fields at their default are left out."""
    if isinstance(event, Move):
        name, fields, defaults = event.kind.value, event._asdict(), Move._field_defaults
        del fields["kind"]
    else:
        name, fields, defaults = _NAMES[type(event)], vars(event), dict(vars(type(event)))
    fields = {key: value for key, value in fields.items() if value != defaults.get(key, ...)}
    if fields.get("throw"):
        fields["throw"] = throw_to_dict(fields["throw"])
    if "handover" in fields:
        fields["handover"] = [list(pair) for pair in fields["handover"]]
    return {"event": name, **fields}


def _move_from_dict(kind: Kind, record: Mapping[str, Any]) -> Move:
    field = record.get
    throw = throw_from_dict(record["throw"]) if field("throw") else None
    call = field("counted", True), field("question"), field("time")
    return Move(record["id"], kind, record["player"], field("turn"), throw, *call)


def event_from_dict(record: Mapping[str, Any]) -> Event:
    try:
        if kind := _KINDS.get(record["event"]):
            return _move_from_dict(kind, record)
        fields = dict(record)
        name = fields.pop("event")
        if fields.get("throw"):
            fields["throw"] = throw_from_dict(fields["throw"])
        if "handover" in fields:
            fields["handover"] = tuple((turn, player) for turn, player in fields["handover"])
        return _TYPES[name](**fields)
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
            by_a_player = edit.question is None
            new = old._replace(
                throw=edit.throw, counted=edit.counted, question=edit.question, corrected=by_a_player
            )
        else:
            old = moves[edit.before]
            kind = Kind.THROW if edit.throw else Kind.BANK
            new = Move(edit.id, kind, old.player, old.turn, edit.throw)
            order.insert(order.index(edit.before), edit.id)
        moves[new.id] = new
        if edit.handover:
            throwers = dict(edit.handover)
            for number in order[order.index(new.id) + 1 :]:
                later = moves[number]
                turn = edit.id if later.turn == old.turn else later.turn
                if later.turn is not None and turn in throwers:
                    moves[number] = later.handed_to(throwers[turn], turn)
    return [moves[number] for number in order]
