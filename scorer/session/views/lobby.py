"""What the page needs before a match: the game's fixed facts, and what to offer again."""

from collections.abc import Callable
from typing import Any, TypeAlias

from scorer.game import Rules
from scorer.game.hog_call import LEAST_TOTAL_TO_CALL
from scorer.game.names import MAX_NAME_LENGTH, MAX_PLAYERS
from scorer.game.notation import CALLS, PAIRS, describe_throw, parse_throw
from scorer.game.rules import FAMILY_RULES, MAX_TARGET
from scorer.session.views.parts import RulesView, View
from scorer.store.evening import SERIES_LENGTHS, series_of, tonight
from scorer.store.matches import Store

HouseRules: TypeAlias = Callable[[Rules | None], Rules]  # lays the rules asked for over those found


class Standing(View):
    name: str
    total: int


class ListedMatch(View):
    id: int
    started: str
    rules: RulesView
    standings: list[Standing]
    winner: str | None
    finished: bool
    throws: int
    count: bool


class LobbyView(View):
    names: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    best_of: int = 1
    latest: ListedMatch | None = None
    unfinished: ListedMatch | None = None


class Wins(View):
    name: str
    wins: int


def unchanged_rules(rules: Rules | None) -> Rules:
    return rules or Rules()


def game_view() -> dict[str, Any]:
    """Return every throw that can be entered or called, so that the page needs no rules of its own."""
    moves = ["+".join(throw.poses or ()) for throw in PAIRS]
    throws = [{"move": move, **describe_throw(parse_throw(move))} for move in (*moves, "oinker", "piggyback")]
    throws.sort(key=lambda throw: (throw["poses"] is None, throw["points"], throw["roll"]))
    calls = [{"call": name, **describe_throw(throw)} for name, throw in CALLS.items()]
    return {
        "throws": throws,
        "calls": sorted(calls, key=lambda call: (call["roll"] == "mixed", call["points"], call["roll"])),
        "presets": {"family": FAMILY_RULES},
        "series": SERIES_LENGTHS,
        "limits": {
            "name_length": MAX_NAME_LENGTH,
            "players": MAX_PLAYERS,
            "call_total": LEAST_TOTAL_TO_CALL,
            "target": MAX_TARGET,
        },
    }


def offered_rules(store: Store | None, house_rules: HouseRules = unchanged_rules) -> dict[str, Any]:
    """Return the last match's rules, with the flags of the command line laid over them."""
    newest = store.newest() if store else None
    fields = newest["rules"] if newest and newest["rules"]["target"] <= MAX_TARGET else {}
    head_starts = {"head_starts": fields.pop("head_starts")} if "head_starts" in fields else {}
    return house_rules(Rules.from_dict(fields)).to_dict() | head_starts


def lobby_view(store: Store | None) -> LobbyView:
    if store is None:
        return LobbyView()
    newest = store.newest()
    series = series_of(store, newest["id"]) if newest else None
    return LobbyView.model_validate(
        {
            "names": store.recent_names(),
            "players": [standing["name"] for standing in newest["standings"]] if newest else [],
            "best_of": series.best_of if series else 1,
            "latest": next(iter(store.listing(limit=1)), None),
            "unfinished": store.unfinished(),
        }
    )


def tonight_view(store: Store) -> list[Wins]:
    return [Wins(name=name, wins=wins) for name, wins in tonight(store)]
