"""A match as the page gets it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from scorer.game import Entry, IllegalMoveError, Kind, Match, Roll
from scorer.game.awards import AwardKind, awards, best_throw
from scorer.game.frequencies import Frequencies
from scorer.game.notation import describe_throw
from scorer.game.stakes import GoalKind, goal
from scorer.session.open_match import OpenMatch
from scorer.session.views.hints import HintView, hint_view
from scorer.session.views.parts import EntryView, HogCallView, RulesView, Thrower, ThrowView, View, entry_view
from scorer.store.evening import series_of
from scorer.store.export import call_to_dict
from scorer.store.matches import Store

RECENT_ENTRIES = 40
_MOST_QUESTIONS = 10
_MOST_OFFERS = 5
_MOST_RACE_POINTS = 100
_FACTS = (
    *("player", "turn_points", "round", "last_round", "tie_break", "finished", "winner", "leader"),
    *("can_bank", "can_undo", "can_redo"),
)


class Preview(View):
    totals: dict[str, int]
    player: str | None
    turn_points: int
    moved_throws: int  # that would change hands


class OfferView(Thrower):
    id: int
    preview: Preview


class PlayerView(View):
    name: str
    total: int
    pending_loss: int  # the part of the total that an unanswered guess has taken
    out: bool
    left: bool
    can_call: bool
    playing: bool


class GoalView(View):
    kind: GoalKind
    points: int


class SeriesView(View):
    best_of: int
    number: int
    wins: dict[str, int]
    winner: str | None
    decider: bool


class AwardView(View):
    player: str
    kind: AwardKind
    value: int
    roll: Roll | None


class RaceLine(View):
    name: str
    totals: list[int]


class RaceView(View):
    rounds: list[int]
    lines: list[RaceLine]


class ShareView(View):
    id: str
    occurrences: int
    share: float | None
    low: float
    high: float
    kern: float


class CountView(View):
    throws: int
    poses: list[ShareView]
    rolls: list[ShareView]


class MatchView(View):
    id: int
    rules: RulesView
    players: list[PlayerView]
    player: str | None
    turn_points: int
    round: int
    last_round: bool
    tie_break: bool
    finished: bool
    winner: str | None
    leader: str | None
    can_bank: bool
    can_undo: bool
    can_redo: bool
    entry_count: int
    entries: list[EntryView]
    questions: list[EntryView]
    latest_throw: EntryView | None
    goal: GoalView | None
    call: HogCallView | None
    offers: list[OfferView]
    offer: OfferView | None  # the newest of them
    series: SeriesView | None
    hint: HintView | None
    count: CountView | None
    # Once it is finished:
    race: RaceView | None
    best_throw: EntryView | None
    awards: list[AwardView]


def preview(before: Match, after: Match) -> Preview:
    throwers = {
        entry.id: entry.player for entry in before.entries if entry.kind is Kind.THROW and entry.stands
    }
    moved = sum(
        throwers.get(entry.id, entry.player) != entry.player for entry in after.entries if entry.stands
    )
    return Preview(
        totals=after.totals, player=after.player, turn_points=after.turn_points, moved_throws=moved
    )


def _offer_views(opened: OpenMatch) -> Iterator[OfferView]:
    for event, offer in opened.offers[-_MOST_OFFERS:]:
        with suppress(IllegalMoveError):
            outcome = preview(opened.match, opened.match.reassign(offer.move, offer.player))
            yield OfferView(id=event, preview=outcome, **offer._asdict())


def entry_views(store: Store, match_id: int, match: Match, entries: Sequence[Entry]) -> list[EntryView]:
    moves = [entry.id for entry in entries if entry.kind is Kind.THROW]
    pictured = store.pictured(match_id, min(moves), max(moves)) if moves else {}
    offers = {offer.move: offer for offer in match.offers}

    def picture(move: int) -> str | None:
        return f"/api/matches/{match_id}/pictures/{move}?v={pictured[move]}" if move in pictured else None

    return [entry_view(entry, picture=picture(entry.id), offer=offers.get(entry.id)) for entry in entries]


def race_view(match: Match) -> RaceView:
    """Each player's total after each round; in a very long match, after evenly spaced rounds."""
    after: list[dict[str | None, int]] = [{} for _ in range(match.round + 1)]
    for entry in match.entries:
        after[entry.round][entry.player] = entry.total
    step = match.round // _MOST_RACE_POINTS + 1
    rounds = [*range(0, match.round, step), match.round]
    lines = []
    for name in match.totals:
        totals = [match.rules.head_start(name)]
        for ends in after[1:]:
            totals.append(ends.get(name, totals[-1]))
        lines.append(RaceLine(name=name, totals=[totals[number] for number in rounds]))
    return RaceView(rounds=rounds, lines=lines)


def count_view(match: Match) -> CountView | None:
    if not match.is_count:
        return None
    counted = Frequencies.of(match.entries)
    shares = {"poses": counted.pose_shares(), "rolls": counted.roll_shares()}
    return CountView.model_validate({"throws": counted.rolls.total(), **shares})


def _player_views(match: Match) -> list[PlayerView]:
    pending: Counter[str | None] = Counter()
    for entry in match.questions:
        pending[entry.player] += entry.lost_total
    return [
        PlayerView(
            name=name,
            total=total,
            pending_loss=pending[name],
            out=name in match.out,
            left=name in match.left,
            can_call=match.can_call(name),
            playing=name in match.contenders,
        )
        for name, total in match.totals.items()
    ]


def match_view(store: Store, opened: OpenMatch) -> MatchView:
    match = opened.match

    def views(*entries: Entry | None) -> list[EntryView]:
        return entry_views(store, opened.id, match, given) if (given := [*filter(None, entries)]) else []

    questions = views(*match.questions[-_MOST_QUESTIONS:])
    for view in questions:
        # For a pig that toppled, what was scored at first is a likely answer.
        if first := getattr(match.events[view.id - 1], "throw", None):
            view.earlier = ThrowView(**describe_throw(first))
    throws = (entry for entry in reversed(match.entries) if entry.kind is Kind.THROW and entry.stands)
    offers = list(_offer_views(opened))
    return MatchView.model_validate(
        {
            "id": opened.id,
            "rules": match.rules.to_dict(),
            "players": _player_views(match),
            **{name: getattr(match, name) for name in _FACTS},
            "entry_count": len(match.entries),
            "entries": views(*match.entries[-RECENT_ENTRIES:]),
            "questions": questions,
            "latest_throw": next(iter(views(next(throws, None))), None),
            "goal": goal(match),
            "call": call_to_dict(match.open_call) if match.open_call else None,
            "offers": offers,
            "offer": offers[-1] if offers else None,
            "series": series_of(store, opened.id),
            "hint": hint_view(match),
            "count": count_view(match),
            "race": race_view(match) if match.finished else None,
            "best_throw": next(iter(views(best_throw(match))), None) if match.finished else None,
            "awards": awards(match) if match.finished else [],
        }
    )
