"""What can happen in a match. Events are only ever appended: undo is one of them."""

import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args

from pydantic import ConfigDict, Field, GetCoreSchemaHandler, GetPydanticSchema, PlainValidator, TypeAdapter
from pydantic_core import CoreSchema, core_schema

from scorer.errors import InputError
from scorer.game.notation import throw_from_dict, throw_to_dict
from scorer.game.rolls import Throw


class Kind(StrEnum):
    THROW = "throw"
    BANK = "bank"
    JOIN = "join"
    LEAVE = "leave"
    CALL = "call"  # a Hog Call


PLAYS = frozenset({Kind.THROW, Kind.BANK})  # the moves that make up a turn

# Who really had each turn after a mend, as (turn, player). The names are stored so that they stay the
# same through later corrections.
Handover: TypeAlias = tuple[tuple[int, str | None], ...]
# Where a mend joins or splits turns, as (move, turn): that move and the rest of its turn go into `turn`.
Regrouping: TypeAlias = tuple[tuple[int, int], ...]
SavedThrow: TypeAlias = Annotated[Throw, PlainValidator(throw_from_dict)]


class Move(NamedTuple):
    """Something done at the table. It is a tuple for speed, as a long match builds thousands at a time."""

    id: int  # the event's number in the match, from 1
    kind: Annotated[Kind, Field(alias="event")]
    player: str | None  # None: whoever's turn it is
    turn: int | None = None  # shared by the moves of one turn: usually the id of its first event
    throw: SavedThrow | None = None  # for a call, any throw of the roll that is called
    counted: bool = True
    question: str | None = None  # why the referee asks, until that is answered
    time: float | None = None  # seconds on the video's clock; None for a move entered by hand
    corrected: bool = False
    # A leave calls off the last round if nobody else has the target. Those saved before version 3 did not.
    ends_last_round: bool = False

    def handed_to(self, player: str | None, turn: int | None) -> "Move":
        return Move(self.id, self.kind, player, turn, *self[4:])


@dataclass(frozen=True)
class Correction:
    """Says what the throw with the id `of` really was."""

    id: int
    of: int
    throw: SavedThrow | None
    counted: bool = True
    question: str | None = None
    handover: Handover = ()
    regrouping: Regrouping = ()
    reread: bool = False  # by the referee
    joined: bool = False  # undo and redo take it together with the event before it
    event: Literal["correct"] = "correct"


@dataclass(frozen=True)
class Insertion:
    """A throw that went unnoticed before the move `before` or, with no throw, a bank."""

    id: int
    before: int
    throw: SavedThrow | None
    handover: Handover = ()
    regrouping: Regrouping = ()
    beside: int | None = None  # a move of the same turn, where `before` is a join, a leave or a call
    joined: bool = False
    event: Literal["insert"] = "insert"


@dataclass(frozen=True)
class Reassignment:
    """Says that the throw `of`, with the rest of its run, was the player's that `handover` names."""

    id: int
    of: int
    handover: Handover = ()
    regrouping: Regrouping = ()
    joined: bool = False
    event: Literal["reassign"] = "reassign"


@dataclass(frozen=True)
class Removal:
    """Takes out the bank, join, leave or call with the id `of`."""

    id: int
    of: int
    handover: Handover = ()
    regrouping: Regrouping = ()
    event: Literal["remove"] = "remove"


@dataclass(frozen=True)
class Undo:
    id: int
    event: Literal["undo"] = "undo"


@dataclass(frozen=True)
class Redo:
    id: int
    event: Literal["redo"] = "redo"


Mend: TypeAlias = Correction | Insertion | Reassignment | Removal
Edit: TypeAlias = Move | Mend
Event: TypeAlias = Edit | Undo | Redo


def _told_apart_by_event(_: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Do what `Field(discriminator="event")` does, which does not take a tuple such as `Move`."""
    moves = dict.fromkeys(map(str, Kind), handler.generate_schema(Move))
    others = {each.event: handler.generate_schema(each) for each in get_args(Event) if each is not Move}
    return core_schema.tagged_union_schema(moves | others, "event")


_EVENTS: TypeAdapter[list[Event]] = TypeAdapter(
    list[Annotated[Event, GetPydanticSchema(_told_apart_by_event)]], config=ConfigDict(extra="forbid")
)


def event_to_dict(event: Event) -> dict[str, Any]:
    """Return the event ready for JSON. Fields at their default are left out."""
    if isinstance(event, Move):
        name, fields, defaults = event.kind.value, event._asdict(), Move._field_defaults
        del fields["kind"]
    else:
        name, fields, defaults = event.event, vars(event), dict(vars(type(event)))
    fields = {key: value for key, value in fields.items() if value != defaults.get(key, ...)}
    if fields.get("throw"):
        fields["throw"] = throw_to_dict(fields["throw"])
    for key in {"handover", "regrouping"} & fields.keys():
        fields[key] = [list(pair) for pair in fields[key]]
    return {"event": name, **fields}


def event_from_dict(record: Mapping[str, Any]) -> Event:
    try:
        return _EVENTS.validate_python([dict(record)])[0]
    except (KeyError, TypeError, ValueError):
        raise InputError(f"not an event of a match: {reprlib.repr(record)}", "not_an_event") from None


def events_from_json(texts: Iterable[str]) -> list[Event]:
    """Read each text as one event, in one pass for speed. Raise ValueError if any is not one."""
    try:
        return _EVENTS.validate_json(f"[{','.join(texts)}]")
    except (KeyError, TypeError, ValueError):
        raise ValueError("a move of a match cannot be read") from None


def with_names(event: Event, rename: Callable[[str], str]) -> Event:
    """Return the event with every player's name passed through `rename`."""
    if isinstance(event, Undo | Redo):
        return event
    if isinstance(event, Move):
        return event._replace(player=event.player and rename(event.player))
    return replace(event, handover=tuple((turn, name and rename(name)) for turn, name in event.handover))


def names_in(event: Event) -> list[str]:
    if isinstance(event, Undo | Redo):
        return []
    names = [event.player] if isinstance(event, Move) else [name for _, name in event.handover]
    return [name for name in names if name]


def done_and_undone(events: Iterable[Event]) -> tuple[list[Edit], list[Edit]]:
    """Return the edits that stand, and those that redo would bring back, the next one last."""
    done: list[Edit] = []
    undone: list[Edit] = []
    for event in events:
        if isinstance(event, Undo):
            undone.append(done.pop())
            while _is_joined(undone[-1]):
                undone.append(done.pop())
        elif isinstance(event, Redo):
            done.append(undone.pop())
            while undone and _is_joined(undone[-1]):
                done.append(undone.pop())
        else:
            done.append(event)
            undone.clear()
    return done, undone


def _is_joined(edit: Edit) -> bool:
    return isinstance(edit, Correction | Insertion | Reassignment) and edit.joined


def standing_moves(edits: Iterable[Edit]) -> list[Move]:
    """Return the moves in the order of play, with every mend worked in."""
    moves: list[Move] = []
    for edit in edits:
        if isinstance(edit, Move):
            moves.append(edit)
            continue
        start, renumbered = work_in(edit, moves)
        if edit.handover:
            moves[start:] = _handed_over(moves[start:], edit, renumbered)
    return moves


def work_in(mend: Mend, moves: list[Move]) -> tuple[int, dict[int | None, int]]:
    """Change the one move that the mend is about, in place.

    Return the index from which throws may change hands. If the mend would cut a turn in two, also return
    a map from that turn to the id of its second half.
    """
    at = _index(moves, mend.before if isinstance(mend, Insertion) else mend.of)
    old = moves[at]
    if isinstance(mend, Reassignment):
        return at, {}
    if isinstance(mend, Removal):
        del moves[at]
        return at, {}
    if isinstance(mend, Correction):
        by_a_player = mend.question is None and not mend.reread
        moves[at] = old._replace(
            throw=mend.throw, counted=mend.counted, question=mend.question, corrected=by_a_player
        )
    else:
        old = moves[_index(moves, mend.beside)] if mend.beside else old
        kind = Kind.THROW if mend.throw else Kind.BANK
        moves.insert(at, Move(mend.id, kind, old.player if old.turn else None, old.turn, mend.throw))
    return at + 1, {old.turn: mend.id}


def _index(moves: list[Move], move_id: int) -> int:
    # Most mends are about a recent move, so the search runs backwards.
    for at in reversed(range(len(moves))):
        if moves[at].id == move_id:
            return at
    raise LookupError(move_id)


def _handed_over(moves: list[Move], mend: Mend, renumbered: dict[int | None, int]) -> Iterable[Move]:
    throwers, regrouping = dict(mend.handover), dict(mend.regrouping)
    for move in moves:
        if move.id in regrouping:
            turn = renumbered[move.turn or move.id] = regrouping[move.id]
        else:
            turn = renumbered.get(move.turn, move.turn) if move.turn else 0
        yield move.handed_to(throwers[turn], turn) if turn in throwers else move
