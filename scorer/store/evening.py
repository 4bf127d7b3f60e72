"""An evening of matches: the series that is being played, and tonight's wins."""

import time
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from scorer.game.names import find_name
from scorer.store.matches import NoSuchMatchError, Store

SERIES_LENGTHS = (1, 3, 5)
EVENING_SECONDS = 8 * 3600


class Series(NamedTuple):
    best_of: int
    number: int  # of this match
    wins: dict[str, int]
    winner: str | None
    decider: bool  # two or more players began this match one win short


def _wins(matches: Iterable[dict[str, Any]]) -> Counter[str]:
    wins: Counter[str] = Counter()
    for match in matches:
        for name in (standing["name"] for standing in match["standings"]):
            wins[find_name(name, wins) or name] += name == match["winner"]
    return wins


def tonight(store: Store) -> list[tuple[str, int]]:
    """Return the players of the matches that ended in the last hours, those with the most wins first."""
    return _wins(store.finished_since(time.time() - EVENING_SECONDS)).most_common()


def begin_series(store: Store, best_of: int, match_id: int) -> None:
    store.remember("series", {"best_of": best_of, "matches": [match_id]})


def next_match(store: Store, match_id: int, best_of: int = 1) -> tuple[int, bool]:
    """Return the id of the match to play after this one, and whether it is a new one.

    A series goes on from its last match, whichever is given. With `best_of`, this one begins a new series.
    """
    with store.transaction():
        if best_of > 1:
            begin_series(store, best_of, match_id)
        for last in series_matches(store, match_id)[-1:]:
            if last["id"] != match_id and not last["finished"]:
                return last["id"], False
            match_id = last["id"]
        series, new_id = series_of(store, match_id), store.create(store.load(match_id).next_match())
        if series and not series.winner:
            saved = store.setting("series")
            store.remember("series", saved | {"matches": [*saved["matches"], new_id]})
    return new_id, True


def series_matches(store: Store, match_id: int) -> list[dict[str, Any]]:
    """Return the matches of the latest series in order, if this match is part of it."""
    saved, matches = store.setting("series"), []
    for other in saved["matches"] if saved and match_id in saved["matches"] else ():
        with suppress(NoSuchMatchError):
            matches.append(store.describe(other))
    return matches


def series_of(store: Store, match_id: int) -> Series | None:
    """Return how its series stands with this match. It follows every correction."""
    if not (matches := [match for match in series_matches(store, match_id) if match["id"] <= match_id]):
        return None
    best_of, wins = store.setting("series")["best_of"], _wins(matches)
    # With three players, nobody need have a majority after `best_of` matches. The series then goes on.
    winner = next((name for name, count in wins.items() if count > best_of // 2), None)
    one_win_short = [count == best_of // 2 for count in _wins(matches[:-1]).values()]
    return Series(best_of, len(matches), dict(wins), winner, decider=sum(one_win_short) > 1)
