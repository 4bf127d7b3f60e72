"""The SQLite file: its tables, its version and its errors."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scorer.errors import InputError

# A file stays at version 1 until it holds a match that needs more: see `game/versions.py`.
VERSION = 2
_SCHEMA = """
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    players TEXT NOT NULL,
    rules TEXT NOT NULL,
    played REAL NOT NULL,  -- when its last event was written
    finished INTEGER NOT NULL,  -- this and the rest of the row are derived from the events
    events INTEGER NOT NULL,
    digest TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS events (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    id INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (match, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS pictures (
    id INTEGER PRIMARY KEY,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    move INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (match, move)
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = 1;
COMMIT;
"""
_PRIMARY_CODE = 0xFF


class StoreError(InputError):
    """The saved matches cannot be read or written."""


class Database:
    def __init__(self, path: Path | None) -> None:
        """With no path, it is kept in memory."""
        self._path = path
        self._lock = threading.Lock()
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path or ":memory:", check_same_thread=False)
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def _prepare(self) -> None:
        with self.transaction() as sql:
            (version,) = sql.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                message = f"{self._path}: saved by a newer Pig Scorer (format {version}); upgrade"
                raise StoreError(message, "store_newer")
            if version == 0:
                sql.execute("PRAGMA auto_vacuum = FULL")  # so that deleting a match frees the disk
            sql.execute("PRAGMA journal_mode = WAL")
            sql.execute("PRAGMA synchronous = FULL")
            # On macOS, a plain sync may leave the data in the drive's cache.
            sql.execute("PRAGMA fullfsync = ON")
            sql.execute("PRAGMA foreign_keys = ON")
            if version == 0:
                sql.executescript(_SCHEMA)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it ends. Any thread may ask."""
        with self._lock, self._explained(), self._connection:
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self._refusal(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE, error) from None
        except PermissionError as error:
            raise self._refusal(sqlite3.SQLITE_READONLY, error) from None
        except (ValueError, KeyError) as error:  # a row that is not what was written
            raise self._refusal(sqlite3.SQLITE_CORRUPT, error) from None

    def _refusal(self, code: int, error: Exception) -> StoreError:
        file = str(self._path)
        match code:
            case sqlite3.SQLITE_FULL:
                return StoreError(f"{file}: the disk is full; free some space and try again", "disk_full")
            case sqlite3.SQLITE_IOERR:
                return StoreError(f"{file}: the disk refused the data; it may be full", "disk_full")
            case sqlite3.SQLITE_CONSTRAINT:
                message = f"{file}: another pigscore has changed or deleted this match"
                return StoreError(message, "store_changed")
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StoreError(f"{file}: another program holds it; close that and try again", "store_busy")
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                advice = (
                    "make its folder and every file in it writable, or set PIGSCORE_HOME to another folder"
                )
                return StoreError(f"{file} cannot be written: {advice}", "store_read_only", file=file)
        advice = (
            "it has been left as it is. Rename it or move it away, and the next start begins a new history"
        )
        return StoreError(f"{file} is damaged ({error}): {advice}", "store_damaged", file=file)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
