"""A match as the page gets it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scorer.game import Entry, IllegalMoveError, Kind, Match
from scorer.game.notation import describe_throw
from scorer.game.stakes import goal
from scorer.session.views.hints import hint_view
from scorer.store.evening import series_of
from scorer.store.export import call_to_dict, entry_to_dict
from scorer.store.matches import Store

RECENT_ENTRIES = 40
_MOST_QUESTIONS = 10
_MOST_RACE_POINTS = 100


def preview(before: Match, after: Match) -> dict[str, Any]:
    """Return what a change would give. `moved_throws` counts the throws that would change hands."""
    throwers = {
        entry.id: entry.player for entry in before.entries if entry.kind is Kind.THROW and entry.stands
    }
    moved = sum(
        throwers.get(entry.id, entry.player) != entry.player for entry in after.entries if entry.stands
    )
    return {
        "totals": after.totals,
        "player": after.player,
        "turn_points": after.turn_points,
        "moved_throws": moved,
    }


def _offer_view(match: Match) -> dict[str, Any] | None:
    if fresh := match.fresh_offer:
        event, offer = fresh
        with suppress(IllegalMoveError):
            outcome = preview(match, match.reassign(offer.move, offer.player))
            return {"id": event, **offer._asdict(), "preview": outcome}
    return None


def entry_views(store: Store, match_id: int, match: Match, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    pictured, offers = store.pictured(match_id), {offer.move: offer._asdict() for offer in match.offers}

    def picture(move: int) -> str | None:
        return f"/api/matches/{match_id}/pictures/{move}?v={pictured[move]}" if move in pictured else None

    return [
        {**entry_to_dict(entry), "picture": picture(entry.id), "offer": offers.get(entry.id)}
        for entry in entries
    ]


def race_view(match: Match) -> dict[str, Any]:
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
        lines.append({"name": name, "totals": [totals[number] for number in rounds]})
    return {"rounds": rounds, "lines": lines}


def match_view(store: Store, match_id: int, match: Match) -> dict[str, Any]:
    facts = ("player", "turn_points", "round", "last_round", "tie_break", "finished", "winner", "leader")
    recent = match.entries[-RECENT_ENTRIES:]
    questions = match.questions[-_MOST_QUESTIONS:]
    throws = (entry for entry in reversed(match.entries) if entry.kind is Kind.THROW and entry.counted)
    latest = next((entry for entry in throws if not entry.void), None)
    views = entry_views(store, match_id, match, [*recent, *questions, *filter(None, [latest])])
    asked = views[len(recent) : len(recent) + len(questions)]
    for view in asked:
        # For a pig that toppled, what was scored at first is a likely answer.
        first = getattr(match.events[view["id"] - 1], "throw", None)
        view["earlier"] = first and describe_throw(first)
    aim = goal(match)
    return {
        "id": match_id,
        "rules": match.rules.to_dict(),
        "players": [
            {
                "name": name,
                "total": total,
                "out": name in match.out,
                "left": name in match.left,
                "can_call": match.can_call(name),
                "playing": name in match.contenders,
            }
            for name, total in match.totals.items()
        ],
        **{name: getattr(match, name) for name in (*facts, "can_bank", "can_undo", "can_redo")},
        "entry_count": len(match.entries),
        "entries": views[: len(recent)],
        "questions": asked,
        "latest_throw": views[-1] if latest else None,
        "goal": aim._asdict() if aim else None,
        "call": call_to_dict(match.open_call) if match.open_call else None,
        "offer": _offer_view(match),
        "series": series_of(store, match_id),
        "hint": hint_view(match),
        "race": race_view(match) if match.finished else None,
    }
