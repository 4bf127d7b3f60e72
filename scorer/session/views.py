"""A match as the page gets it."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from scorer.game import Entry, Kind, Match, Pose
from scorer.game.notation import describe_throw, parse_throw
from scorer.game.rules import MAX_NAME_LENGTH, MAX_PLAYERS
from scorer.session.hints import hint_view
from scorer.store.export import entry_to_dict
from scorer.store.matches import Store

RECENT_ENTRIES = 40
_MOST_QUESTIONS = 10
_MOST_RACE_POINTS = 100


def game_view() -> dict[str, Any]:
    """Every throw that can be entered, so that the page needs no rules of its own."""
    moves = [f"{second}+{first}" for first, second in combinations_with_replacement(Pose, 2)]
    throws = [{"move": move, **describe_throw(parse_throw(move))} for move in (*moves, "oinker", "piggyback")]
    throws.sort(key=lambda throw: (throw["poses"] is None, throw["points"], throw["roll"]))
    return {"throws": throws, "limits": {"name_length": MAX_NAME_LENGTH, "players": MAX_PLAYERS}}


def entry_views(store: Store, match_id: int, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    pictured = store.pictured(match_id)

    def picture(move: int) -> str | None:
        return f"/api/matches/{match_id}/pictures/{move}?v={pictured[move]}" if move in pictured else None

    return [{**entry_to_dict(entry), "picture": picture(entry.id)} for entry in entries]


def race_view(match: Match) -> dict[str, Any]:
    """Each player's total after each round; in a very long match, after evenly spaced rounds."""
    after: list[dict[str | None, int]] = [{} for _ in range(match.round + 1)]
    for entry in match.entries:
        after[entry.round][entry.player] = entry.total
    step = match.round // _MOST_RACE_POINTS + 1
    rounds = [*range(0, match.round, step), match.round]
    lines = []
    for name in match.totals:
        totals = [0]
        for ends in after[1:]:
            totals.append(ends.get(name, totals[-1]))
        lines.append({"name": name, "totals": [totals[number] for number in rounds]})
    return {"rounds": rounds, "lines": lines}


def match_view(store: Store, match_id: int, match: Match) -> dict[str, Any]:
    facts = ("player", "turn_points", "round", "last_round", "tie_break", "finished", "winner")
    recent = match.entries[-RECENT_ENTRIES:]
    questions = match.questions[-_MOST_QUESTIONS:]
    throws = (entry for entry in reversed(match.entries) if entry.kind is Kind.THROW and entry.counted)
    latest = next((entry for entry in throws if not entry.void), None)
    views = entry_views(store, match_id, [*recent, *questions, *filter(None, [latest])])
    asked = views[len(recent) : len(recent) + len(questions)]
    for view in asked:
        # For a pig that toppled, what was scored at first is a likely answer.
        first = getattr(match.events[view["id"] - 1], "throw", None)
        view["earlier"] = first and describe_throw(first)
    left = {entry.player for entry in match.entries if entry.kind is Kind.LEAVE} if match.out else set()
    return {
        "id": match_id,
        "rules": match.rules.to_dict(),
        "players": [
            {
                "name": name,
                "total": total,
                "out": name in match.out,
                "left": name in left,
                "playing": name in match.contenders,
            }
            for name, total in match.totals.items()
        ],
        **{name: getattr(match, name) for name in (*facts, "can_bank", "can_undo", "can_redo")},
        "entry_count": len(match.entries),
        "entries": views[: len(recent)],
        "questions": asked,
        "latest_throw": views[-1] if latest else None,
        "hint": hint_view(match),
        "race": race_view(match) if match.finished else None,
    }
