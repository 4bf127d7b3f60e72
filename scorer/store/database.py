"""The SQLite file: its tables, its version and its errors."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scorer.errors import InputError
from scorer.files import write_atomically

VERSION = 3  # the versions differ in the events that they may hold, and not in their tables
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    players TEXT NOT NULL,
    rules TEXT NOT NULL,
    played REAL NOT NULL,  -- when it was last played; 0 for a match that was scored from a film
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
PRAGMA user_version = {VERSION};
COMMIT;
"""
_PRIMARY_CODE = 0xFF
# SQLite needs free space even to delete. A file of this size holds it in reserve for a full disk.
_RESERVE_BYTES = 2_000_000
_LOG_PAGES = 128  # of 4 kB, so that the reserve has room for the write-ahead log and its checkpoint
_OPENING_BYTES = 100_000  # for the index of that log


class StoreError(InputError):
    """The saved matches cannot be read or written."""


class Database:
    """Any thread may use it."""

    def __init__(self, path: Path | None, lazily: bool = False) -> None:
        """With no path, it is kept in memory. `lazily` makes no file until there is something to save."""
        self._path = path
        self._lock = threading.RLock()
        self._file: os.stat_result | None = None  # that the connection has open
        self._connections = 0
        waits = lazily and not (path and path.exists())
        self.with_reserve(lambda: self._connect(None if waits else path), _OPENING_BYTES)

    def _connect(self, path: Path | None) -> None:
        with self._explained():
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = sqlite3.connect(path or ":memory:", check_same_thread=False)
            try:
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
        self._connection, self._file = connection, path.stat() if path else None
        self._connections += 1

    def _prepare(self, sql: sqlite3.Connection) -> None:
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            message = f"{self._path}: saved by a newer Pig Scorer (format {version}); upgrade"
            raise StoreError(message, "store_newer")
        if version == 0:
            sql.execute("PRAGMA auto_vacuum = FULL")  # so that deleting a match frees the disk
        sql.execute("PRAGMA journal_mode = WAL")
        sql.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        sql.execute("PRAGMA synchronous = FULL")
        # On macOS, a plain sync may leave the data in the drive's cache.
        sql.execute("PRAGMA fullfsync = ON")
        sql.execute("PRAGMA foreign_keys = ON")
        if version == 0:
            sql.executescript(_SCHEMA)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            yield self._connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when it ends. A transaction inside another is part of that one."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._find_file()
            with self._connection as sql:
                sql.execute("BEGIN IMMEDIATE")
                if sql.execute("PRAGMA user_version").fetchone()[0] < VERSION:
                    sql.execute(f"PRAGMA user_version = {VERSION}")
                yield sql

    @property
    def outside_changes(self) -> tuple[int, int]:
        """A value that changes whenever another program writes to the file."""
        with self.reading() as sql:
            return self._connections, sql.execute("PRAGMA data_version").fetchone()[0]

    def _find_file(self) -> None:
        """Write the file anew if it is gone, as SQLite would go on saving into one that nobody finds."""
        if (path := self._path) is None:
            return
        if not path.exists():
            self._write_out(path)
        elif self._file is None:  # another program has made it
            self._reconnect(path)
        elif not os.path.samestat(self._file, path.stat()):
            message = f"{path} has been replaced by another file; start Pig Scorer again to use that one"
            raise StoreError(message, "store_replaced", file=str(path))

    def _write_out(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        try:
            with closing(sqlite3.connect(draft)) as copy:
                self._connection.backup(copy)
            for ending in ("-wal", "-shm"):  # of the lost file
                path.with_name(path.name + ending).unlink(missing_ok=True)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        self._reconnect(path)

    def _reconnect(self, path: Path) -> None:
        old = self._connection
        self._connect(path)
        old.close()

    def keep_reserve(self) -> None:
        if self._path is None:
            return
        reserve = self._path.with_suffix(".reserve")
        with suppress(OSError):
            if not reserve.exists() or reserve.stat().st_size < _RESERVE_BYTES:
                write_atomically(reserve, os.urandom(_RESERVE_BYTES))  # zeros might be compressed away

    def with_reserve(self, act: Callable[[], None], needed_bytes: int = _RESERVE_BYTES) -> None:
        """Act and, if the disk proves to be full, give up that much of the reserve and act again."""
        try:
            act()
        except StoreError as error:
            if error.code != "disk_full" or self._path is None:
                raise
            with suppress(OSError):
                reserve = self._path.with_suffix(".reserve")
                os.truncate(reserve, max(reserve.stat().st_size - needed_bytes, 0))
            act()

    def free_space(self) -> None:
        """Give the space of deleted rows, and of the write-ahead log, back to the disk."""
        with self.reading() as sql:
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> None:
        """Leave no trace in the file of what has been overwritten."""
        with self.reading() as sql:
            sql.execute("VACUUM")
        self.free_space()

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
