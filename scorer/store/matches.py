"""Matches, their events and the pictures of their throws."""

import json
import time
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, TypeAlias

from pydantic_core import from_json

from scorer.errors import InputError
from scorer.game import Event, Match, Rules, event_to_dict
from scorer.game.events import events_from_json
from scorer.game.names import name_key
from scorer.paths import data_home
from scorer.store.database import Database
from scorer.store.notes import Notes
from scorer.store.statistics import digest, statistics

FILE_NAME = "matches.sqlite3"
# 200 MB in all. The oldest pictures go first, and their scores stay.
MAX_PICTURES = 4000
MAX_PICTURE_BYTES = 50_000
LARGEST_ID = 2**63 - 1
_MATCHES_WITH_RECENT_NAMES = 50
_PICTURES_DELETED_AT_ONCE = 8  # few enough for the reserve of a full disk
_LISTING = "SELECT id, started, rules, digest FROM matches"
_PLAYED = "played AND players != '[]'"  # neither scored from a film, nor a count

Picture: TypeAlias = tuple[int, bytes]  # a move's id, and a JPEG


class NoSuchMatchError(InputError):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"there is no saved match {match_id}", "no_such_match")


def match_setting(match_id: int, kind: str) -> str:
    """Return the name of a setting that goes with one match, and is deleted with it."""
    return f"{kind}-{match_id}"


def video_setting(match_id: int) -> str:
    return match_setting(match_id, "video")


def _event_rows(match_id: int, events: Iterable[Event]) -> list[tuple[int, int, str]]:
    return [(match_id, each.id, json.dumps(event_to_dict(each), separators=(",", ":"))) for each in events]


def _listed(match_id: int, started: str, rules: str, digested: str) -> dict[str, Any]:
    facts = json.loads(digested)
    return {
        "id": match_id,
        "started": started,
        "rules": json.loads(rules),
        "standings": [{"name": name, "total": total} for name, total in facts["totals"].items()],
        "winner": facts["winner"],
        "finished": facts["finished"],
        "throws": facts.get("throws") or sum(player["throws"] for player in facts["players"].values()),
        "count": not facts["totals"],
    }


class Store(Database):
    def __init__(self, folder: Path | None = None, in_memory: bool = False, lazily: bool = False) -> None:
        super().__init__(None if in_memory else (folder or data_home()) / FILE_NAME, lazily)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self.reading() as sql:
            return sql.execute(query, values).fetchall()

    def _row(self, query: str, match_id: int) -> Any:
        if abs(match_id) > LARGEST_ID or not (rows := self._rows(f"{query} WHERE id = ?", match_id)):
            raise NoSuchMatchError(match_id)
        return rows[0]

    def _listing(self, query: str, *values: object) -> list[dict[str, Any]]:
        with self.reading() as sql:
            return [_listed(*row) for row in sql.execute(query, values)]

    def create(self, match: Match) -> int:
        """Its events, if it has any, are left for `append`."""
        with self.transaction():
            match_id = self._insert(match, datetime.now())
            self.note_played(match_id)
        self.keep_reserve()
        return match_id

    def add(
        self, match: Match, started: datetime, pictures: Iterable[Picture] = (), notes: Notes | None = None
    ) -> int:
        """Save a whole match that was played earlier, such as one scored from a film."""
        with self.transaction():
            match_id = self._insert(match, started)
            self.append(match_id, match, 0, pictures)
            if notes:
                self.keep_notes(match_id, notes)
        return match_id

    def _insert(self, match: Match, started: datetime) -> int:
        fields = map(json.dumps, (match.players, match.rules.to_dict(), digest(match.unplayed())))
        row = started.astimezone().isoformat(timespec="seconds"), *fields
        with self.transaction() as sql:
            return sql.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, 0, 0, 0, ?)", row).lastrowid or 0

    def append(self, match_id: int, match: Match, saved: int, pictures: Iterable[Picture] = ()) -> None:
        """Write the events after the first `saved`, and the pictures of moves, in one transaction."""
        derived = (match.finished, len(match.events), json.dumps(digest(match)), match_id)
        with self.transaction() as sql:
            sql.executemany(
                "INSERT INTO events VALUES (?, ?, ?)", _event_rows(match_id, match.events[saved:])
            )
            sql.execute("UPDATE matches SET finished=?, events=?, digest=? WHERE id=?", derived)
            for move, jpeg in pictures:
                added = sql.execute("REPLACE INTO pictures VALUES (NULL, ?, ?, ?)", (match_id, move, jpeg))
                sql.execute("DELETE FROM pictures WHERE id <= ? - ?", (added.lastrowid, MAX_PICTURES))

    def note_played(self, match_id: int) -> None:
        """Make it the match that was played last. If the clock has been set back, so are the others."""
        now = time.time()
        with self.transaction() as sql:
            (latest,) = sql.execute("SELECT max(played) FROM matches WHERE id != ?", (match_id,)).fetchone()
            if latest and latest >= now:
                sql.execute("UPDATE matches SET played = played - ? WHERE played", (latest - now + 1,))
            sql.execute("UPDATE matches SET played = ? WHERE id = ?", (now, match_id))

    def load(self, match_id: int) -> Match:
        with self.reading():
            players, rules = map(json.loads, self._row("SELECT players, rules FROM matches", match_id))
            rows = self._rows("SELECT body FROM events WHERE match = ? ORDER BY id", match_id)
            return Match.rebuild(players, Rules.from_dict(rules), events_from_json(body for (body,) in rows))

    def rewrite(self, match_id: int, match: Match) -> None:
        """Replace a match by the same one under other names."""
        fields = map(json.dumps, (match.players, match.rules.to_dict(), digest(match)))
        with self.transaction() as sql:
            sql.execute("UPDATE matches SET players=?, rules=?, digest=? WHERE id=?", (*fields, match_id))
            sql.executemany("REPLACE INTO events VALUES (?, ?, ?)", _event_rows(match_id, match.events))

    def delete(self, match_id: int) -> None:
        """It works on a full disk too."""
        self.describe(match_id)
        self.with_reserve(lambda: self._delete_in_steps(match_id))

    def _delete_in_steps(self, match_id: int) -> None:
        some = "SELECT id FROM pictures WHERE match = ? LIMIT ?"
        while self.pictured(match_id):
            self.free_space()
            with self.transaction() as sql:
                sql.execute(
                    f"DELETE FROM pictures WHERE id IN ({some})", (match_id, _PICTURES_DELETED_AT_ONCE)
                )
        self.discard(match_id)
        self.free_space()

    def discard(self, match_id: int) -> None:
        """Delete a match in one step, which may be part of a transaction."""
        with self.transaction() as sql:
            sql.execute("DELETE FROM matches WHERE id = ?", (match_id,))
            sql.execute("DELETE FROM settings WHERE name GLOB ?", (match_setting(match_id, "*"),))

    def ids(self) -> list[int]:
        """Return the id of every match, also of those in which nothing has happened."""
        return [match_id for (match_id,) in self._rows("SELECT id FROM matches ORDER BY id")]

    def describe(self, match_id: int) -> dict[str, Any]:
        row = self._row(_LISTING, match_id)
        with self._explained():
            return _listed(*row)

    def listing(self, before: int = LARGEST_ID, limit: int = -1) -> list[dict[str, Any]]:
        """The matches in which something has happened, newest first."""
        return self._listing(f"{_LISTING} WHERE events AND id < ? ORDER BY id DESC LIMIT ?", before, limit)

    def newest(self) -> dict[str, Any] | None:
        """The match that was started here last, even if nothing has happened in it."""
        return next(iter(self._listing(f"{_LISTING} WHERE {_PLAYED} ORDER BY id DESC LIMIT 1")), None)

    def finished_since(self, moment: float) -> list[dict[str, Any]]:
        return self._listing(f"{_LISTING} WHERE finished AND played >= ? ORDER BY id", moment)

    def unfinished(self) -> dict[str, Any] | None:
        """The unfinished match played last, among those in which something has happened."""
        query = (
            f"{_LISTING} WHERE {_PLAYED} AND events AND NOT finished ORDER BY played DESC, id DESC LIMIT 1"
        )
        return next(iter(self._listing(query)), None)

    def recent_names(self) -> list[str]:
        names: dict[str, str] = {}
        query = "SELECT digest FROM matches ORDER BY id DESC LIMIT ?"
        for (digested,) in self._rows(query, _MATCHES_WITH_RECENT_NAMES):
            for name in json.loads(digested)["totals"]:
                names.setdefault(name_key(name), name)
        return list(names.values())

    def statistics(self) -> dict[str, Any]:
        rows = self._rows("SELECT digest FROM matches WHERE events ORDER BY id DESC")
        return statistics(from_json(digested) for (digested,) in rows)

    def picture(self, match_id: int, move: int) -> bytes | None:
        rows = self._rows("SELECT jpeg FROM pictures WHERE match = ? AND move = ?", match_id, move)
        return rows[0][0] if rows else None

    def pictured(self, match_id: int, first: int = 0, last: int = LARGEST_ID) -> dict[int, int]:
        """The moves in this range that have a picture, each with a number that changes with its picture."""
        query = "SELECT move, id FROM pictures WHERE match = ? AND move BETWEEN ? AND ?"
        return dict(self._rows(query, match_id, first, last))

    def setting(self, name: str) -> Any:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def remember(self, name: str, value: object) -> None:
        with self.transaction() as sql:
            sql.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def notes(self, match_id: int) -> Notes:
        with self._explained():
            return Notes.model_validate(self.setting(match_setting(match_id, "notes")) or {})

    def keep_notes(self, match_id: int, notes: Notes) -> None:
        self.remember(match_setting(match_id, "notes"), notes.model_dump())
