"""The pieces that several parts of the state are made of."""

from typing import Literal

from pydantic import BaseModel, ConfigDict
from typing_extensions import NotRequired, TypedDict  # noqa: UP035 (pydantic needs these before Python 3.12)

from scorer.game import Entry, Kind, Pose, Relation, Roll
from scorer.game.hog_call import Outcome
from scorer.game.rules import Ending, OinkerRule, PiggybackRule
from scorer.game.tally import OfferKind
from scorer.store.export import entry_to_dict


class View(BaseModel):
    """Pages get every field, so their types know no optional ones."""

    model_config = ConfigDict(
        extra="forbid", from_attributes=True, json_schema_serialization_defaults_required=True
    )


class RulesView(TypedDict):
    target: int
    ending: Ending
    oinker: OinkerRule
    piggyback: PiggybackRule
    hog_call: NotRequired[Literal[True]]
    head_starts: NotRequired[dict[str, int]]


class ThrowView(View):
    poses: tuple[Pose, Pose] | None
    relation: Relation | None
    roll: Roll | None
    points: int | None


class HogCallView(ThrowView):
    call: str
    id: int
    caller: str
    thrower: str | None
    outcome: Outcome
    caller_change: int
    thrower_change: int


class Thrower(View):
    """Who probably made a throw and the rest of its run."""

    kind: OfferKind
    move: int
    player: str


class EntryView(ThrowView):
    id: int
    event: Kind
    player: str | None
    round: int
    turn: int | None
    points: int
    total: int
    counted: bool
    void: bool
    corrected: bool
    question: str | None
    call: HogCallView | None = None
    time: float | None
    lost_turn: int
    lost_total: int
    picture: str | None = None
    offer: Thrower | None = None
    earlier: ThrowView | None = None  # what was scored first, where the referee asks


def entry_view(entry: Entry, **more: object) -> EntryView:
    facts = {name: getattr(entry, name) for name in ("time", "lost_turn", "lost_total")}
    return EntryView.model_validate(entry_to_dict(entry) | facts | more)
