"""An evening of matches: the series that is being played, and tonight's wins."""

import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from scorer.game.rules import find_name
from scorer.store.matches import NoSuchMatchError, Store

SERIES_LENGTHS = (1, 3, 5)
EVENING_SECONDS = 8 * 3600


def _wins(matches: Iterable[dict[str, Any]]) -> Counter[str]:
    wins: Counter[str] = Counter()
    for match in matches:
        for name in (standing["name"] for standing in match["standings"]):
            wins[find_name(name, wins) or name] += name == match["winner"]
    return wins


def tonight(store: Store) -> list[dict[str, Any]]:
    """Return the players of the matches that ended in the last hours, those with the most wins first."""
    wins = _wins(store.finished_since(time.time() - EVENING_SECONDS))
    return [{"name": name, "wins": count} for name, count in wins.most_common()]


def begin_series(store: Store, best_of: int, match_id: int) -> None:
    store.remember("series", {"best_of": best_of, "matches": [match_id]})


def extend_series(store: Store, match_id: int) -> None:
    saved = store.setting("series")
    store.remember("series", saved | {"matches": [*saved["matches"], match_id]})


def series_of(store: Store, match_id: int) -> dict[str, Any] | None:
    """Return how the latest series stands, if this match is part of it. It follows every correction."""
    saved = store.setting("series")
    if not saved or match_id not in saved["matches"]:
        return None
    matches = []
    for other in saved["matches"][: saved["matches"].index(match_id) + 1]:
        with suppress(NoSuchMatchError):
            matches.append(store.describe(other))
    # With three players, nobody need have a majority after `best_of` matches. The series then goes on.
    wins = _wins(matches)
    winner = next((name for name, count in wins.items() if count > saved["best_of"] // 2), None)
    return {"best_of": saved["best_of"], "number": len(matches), "wins": dict(wins), "winner": winner}
