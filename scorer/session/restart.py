"""Which saved match a new start goes on with."""

from contextlib import suppress
from typing import NamedTuple

from scorer.game import Match
from scorer.store.database import StoreError
from scorer.store.evening import series_of
from scorer.store.matches import NoSuchMatchError, Store

_SETTING = "open"


class LeftOpen(NamedTuple):
    """The match that was on the screens when the program ended."""

    id: int
    match: Match
    crashed: bool
    between_matches: bool  # of a series that nobody has won yet


def note_open(store: Store, match_id: int | None, running: bool = True) -> None:
    with suppress(StoreError):  # on a full disk, the players must still be able to open and close matches
        store.remember(_SETTING, match_id and {"match": match_id, "running": running})


def left_open(store: Store) -> LeftOpen | None:
    if not (saved := store.setting(_SETTING)):
        return None
    try:
        match = store.load(saved["match"])
    except NoSuchMatchError:
        return None
    series = series_of(store, saved["match"])
    is_waiting = match.finished or (not match.events and series is not None and series.number > 1)
    return LeftOpen(
        saved["match"], match, saved["running"], bool(series and not series.winner and is_waiting)
    )


def match_to_resume(store: Store) -> int | None:
    """Return the match that was left open, or else the unfinished one played last.

    A match with no moves is taken only if there is no other.
    """
    last, unfinished = left_open(store), store.unfinished()
    if last and not last.between_matches and (last.match.finished or (unfinished and not last.match.events)):
        last = None
    if last:
        return last.id
    return unfinished["id"] if unfinished else None
