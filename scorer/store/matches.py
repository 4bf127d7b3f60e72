"""Matches, their events and the pictures of their throws."""

import json
import sqlite3
import time
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from scorer.errors import InputError
from scorer.game import Event, Match, Rules, event_from_dict, event_to_dict
from scorer.game.rules import find_name, name_key, seat_names
from scorer.game.versions import format_version
from scorer.paths import data_home
from scorer.store.database import Database
from scorer.store.statistics import digest, statistics

FILE_NAME = "matches.sqlite3"
# 200 MB in all. The oldest pictures go first, and their scores stay.
MAX_PICTURES = 4000
MAX_PICTURE_BYTES = 50_000
LARGEST_ID = 2**63 - 1
_MATCHES_WITH_RECENT_NAMES = 50
_LISTING = "SELECT id, started, rules, digest FROM matches"


class NoSuchMatchError(InputError):
    def __init__(self, match_id: int) -> None:
        super().__init__(f"there is no saved match {match_id}", "no_such_match")


def video_setting(match_id: int) -> str:
    """The name of the setting that goes with a match whose camera is a video."""
    return f"video-{match_id}"


def _event_rows(match_id: int, events: Iterable[Event]) -> list[tuple[int, int, str]]:
    return [(match_id, each.id, json.dumps(event_to_dict(each), separators=(",", ":"))) for each in events]


def _raise_version(sql: sqlite3.Connection, match: Match) -> None:
    """An older release must refuse the file, and not misread the match."""
    if (version := format_version(match)) > sql.execute("PRAGMA user_version").fetchone()[0]:
        sql.execute(f"PRAGMA user_version = {version}")


def _listed(match_id: int, started: str, rules: str, digested: str) -> dict[str, Any]:
    facts = json.loads(digested)
    return {
        "id": match_id,
        "started": started,
        "rules": json.loads(rules),
        "standings": [{"name": name, "total": total} for name, total in facts["totals"].items()],
        "winner": facts["winner"],
        "finished": facts["finished"],
        "throws": sum(player["throws"] for player in facts["players"].values()),
    }


class Store(Database):
    def __init__(self, folder: Path | None = None, in_memory: bool = False) -> None:
        super().__init__(None if in_memory else (folder or data_home()) / FILE_NAME)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as sql:
            return sql.execute(query, values).fetchall()

    def _row(self, query: str, match_id: int) -> Any:
        if abs(match_id) > LARGEST_ID or not (rows := self._rows(f"{query} WHERE id = ?", match_id)):
            raise NoSuchMatchError(match_id)
        return rows[0]

    def _listing(self, query: str, *values: object) -> list[dict[str, Any]]:
        with self.transaction() as sql:
            return [_listed(*row) for row in sql.execute(query, values)]

    def create(self, match: Match) -> int:
        """Its events, if it has any, are left for `append`."""
        started = datetime.now().astimezone().isoformat(timespec="seconds")
        players, rules = json.dumps(match.players), json.dumps(match.rules.to_dict())
        digested = json.dumps(digest(Match.start(match.players, match.rules)))
        query = "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, 0, 0, ?)"
        with self.transaction() as sql:
            added = sql.execute(query, (started, players, rules, time.time(), digested))
            _raise_version(sql, match)
        return added.lastrowid or 0

    def append(
        self, match_id: int, match: Match, saved: int, picture: tuple[int, bytes] | None = None
    ) -> None:
        """Write the events after the first `saved`, and the picture of a move, in one transaction."""
        rows = _event_rows(match_id, match.events[saved:])
        derived = (time.time(), match.finished, len(match.events), json.dumps(digest(match)), match_id)
        with self.transaction() as sql:
            sql.executemany("INSERT INTO events VALUES (?, ?, ?)", rows)
            sql.execute("UPDATE matches SET played=?, finished=?, events=?, digest=? WHERE id=?", derived)
            _raise_version(sql, match)
            if picture:
                added = sql.execute("REPLACE INTO pictures VALUES (NULL, ?, ?, ?)", (match_id, *picture))
                sql.execute("DELETE FROM pictures WHERE id <= ? - ?", (added.lastrowid, MAX_PICTURES))

    def load(self, match_id: int) -> Match:
        players, rules = self._row("SELECT players, rules FROM matches", match_id)
        rows = self._rows("SELECT body FROM events WHERE match = ? ORDER BY id", match_id)
        events = (event_from_dict(from_json(body)) for (body,) in rows)  # quicker than the standard parser
        with self._explained():
            return Match.start(json.loads(players), Rules.from_dict(json.loads(rules)), events)

    def rename(self, old: str, new: str) -> None:
        """Rename a player in every match. If the new name is in use, the two become one player."""
        (new,) = seat_names([new])
        renamed = {}
        for listed in self._listing(f"{_LISTING} ORDER BY id"):
            names = [standing["name"] for standing in listed["standings"]]
            one, other = find_name(old, names), find_name(new, names)
            if one and other and one != other:
                message = f"{one} and {other} have played each other, so they cannot be one player"
                raise InputError(message, "players_have_met", one=one, other=other)
            if one or other:
                renamed[listed["id"]] = self.load(listed["id"]).renamed(one or new, new), bool(one)
        if not any(was_old for _, was_old in renamed.values()):
            raise InputError(f"nobody called {old} has played", "no_such_player", name=old)
        with self.transaction() as sql:
            for match_id, (match, _) in renamed.items():
                fields = map(json.dumps, (match.players, match.rules.to_dict(), digest(match)))
                sql.execute("UPDATE matches SET players=?, rules=?, digest=? WHERE id=?", (*fields, match_id))
                sql.executemany("REPLACE INTO events VALUES (?, ?, ?)", _event_rows(match_id, match.events))

    def delete(self, match_id: int) -> None:
        self.describe(match_id)
        self._rows("DELETE FROM matches WHERE id = ?", match_id)
        self._rows("DELETE FROM settings WHERE name = ?", video_setting(match_id))

    def describe(self, match_id: int) -> dict[str, Any]:
        row = self._row(_LISTING, match_id)
        with self._explained():
            return _listed(*row)

    def listing(self, before: int = LARGEST_ID, limit: int = -1) -> list[dict[str, Any]]:
        """The matches in which something has happened, newest first."""
        return self._listing(f"{_LISTING} WHERE events AND id < ? ORDER BY id DESC LIMIT ?", before, limit)

    def newest(self) -> dict[str, Any] | None:
        """The match that was started last, even if nothing has happened in it."""
        return next(iter(self._listing(f"{_LISTING} ORDER BY id DESC LIMIT 1")), None)

    def finished_since(self, moment: float) -> list[dict[str, Any]]:
        return self._listing(f"{_LISTING} WHERE finished AND played >= ? ORDER BY id", moment)

    def unfinished(self) -> dict[str, Any] | None:
        """The unfinished match played last. One with no events counts only if there is no other."""
        begun = "(events OR id = (SELECT max(id) FROM matches))"
        order = "events > 0 DESC, played DESC, id DESC"
        return next(
            iter(self._listing(f"{_LISTING} WHERE NOT finished AND {begun} ORDER BY {order} LIMIT 1")), None
        )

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

    def pictured(self, match_id: int) -> dict[int, int]:
        """The moves that have a picture, each with a number that changes when its picture does."""
        return dict(self._rows("SELECT move, id FROM pictures WHERE match = ?", match_id))

    def setting(self, name: str) -> Any:
        rows = self._rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else None

    def remember(self, name: str, value: object) -> None:
        self._rows("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
