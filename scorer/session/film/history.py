"""Keeps the history in step with a review."""

import json
import zlib
from contextlib import suppress
from datetime import timedelta

from scorer.game import Kind, Match, event_to_dict
from scorer.session.film.review import Review, Sheet
from scorer.session.film.saved import Film, FilmFolder, Kept
from scorer.session.scorekeeper import Scorekeeper
from scorer.store.matches import NoSuchMatchError


def _checksum(match: Match) -> int:
    facts = match.players, match.rules.to_dict(), [*map(event_to_dict, match.events)]
    return zlib.crc32(json.dumps(facts).encode())


def _played(review: Review) -> list[Sheet]:
    return [sheet for sheet in review.sheets if sheet.last]


def _as_guessed(match: Match) -> Match:
    """Let the guesses stand, as a match has no winner while a question is open."""
    for entry in match.questions:
        match = match.reread(entry.id, entry.throw, None, entry.counted)
    return match


def is_kept(scorekeeper: Scorekeeper, film: Film, review: Review) -> bool:
    wanted = [_checksum(sheet.match) for sheet in _played(review)]
    return wanted == [kept.checksum for kept in film.kept] and {kept.id for kept in film.kept} <= {
        *scorekeeper.store.ids()
    }


def withdraw(scorekeeper: Scorekeeper, kept: Kept) -> None:
    """Delete the match, unless somebody has gone on with it or mended it from the history."""
    with suppress(NoSuchMatchError):
        if len(scorekeeper.store.load(kept.id).events) == kept.events:
            scorekeeper.delete(kept.id)


def keep(scorekeeper: Scorekeeper, folder: FilmFolder, film: Film, review: Review) -> tuple[Kept, ...]:
    """Replace the film's matches in the history by those of this review, and return them."""
    wanted, saved = {_checksum(sheet.match): sheet for sheet in _played(review)}, scorekeeper.store.ids()
    unchanged = {kept.checksum: kept for kept in film.kept if kept.checksum in wanted and kept.id in saved}
    # First, or the new pictures would push other matches' pictures out of a full store.
    for kept in film.kept:
        if kept.checksum not in unchanged:
            withdraw(scorekeeper, kept)

    def add(checksum: int, sheet: Sheet) -> Kept:
        match = _as_guessed(sheet.match)
        throws = [entry for entry in match.entries if entry.kind is Kind.THROW]
        files = ((entry.id, folder.picture(sheet.rows[entry.id])) for entry in throws)
        pictures = ((move, file.read_bytes()) for move, file in files if file.is_file())
        into_film = 0 if sheet is review.sheets[0] else throws[0].time or 0
        match_id = scorekeeper.add_finished(match, film.filmed + timedelta(seconds=into_film), pictures)
        return Kept(id=match_id, events=len(match.events), checksum=checksum)

    return tuple(unchanged.get(checksum) or add(checksum, sheet) for checksum, sheet in wanted.items())
