"""An index over a dataset's records, so that ten thousand pictures open and page like a few.

It is only a cache. It updates itself when another program has changed the records, and may be deleted.
"""

import errno
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Picture, Split, State
from scorer.dataset.stats import tallies
from scorer.errors import InputError

INDEX_NAME = ".index-1.sqlite"
LOCK_SECONDS = 120
VAL_SHARE = 0.2
UNREAD_RANK, TWIN_RANK = 2.0, 3.0  # after every sureness
SAME_PLACE = 0.005  # of the picture's width and height
SCHEMA = """
CREATE TABLE IF NOT EXISTS pictures (
    name TEXT PRIMARY KEY, folded TEXT, changed INTEGER, state TEXT, rank REAL, unread INTEGER,
    clip TEXT, split TEXT, digest TEXT, x REAL, y REAL, tallies TEXT);
CREATE INDEX IF NOT EXISTS by_rank ON pictures (state, rank, name);
CREATE INDEX IF NOT EXISTS by_folded ON pictures (folded);
CREATE INDEX IF NOT EXISTS by_unread ON pictures (unread, name);
CREATE INDEX IF NOT EXISTS by_clip ON pictures (clip, state);
CREATE INDEX IF NOT EXISTS by_digest ON pictures (digest);
CREATE INDEX IF NOT EXISTS by_place ON pictures (x, y);
CREATE TABLE IF NOT EXISTS totals (key TEXT PRIMARY KEY, count INTEGER);
"""


def _centre_of_pigs(picture: Picture) -> tuple[float, float] | tuple[None, None]:
    """The point between the pigs, as shares of the picture's size."""
    label = picture.label or picture.proposal
    if not label or not label.pigs:
        return None, None
    xs, ys = zip(*(pig.box.centre for pig in label.pigs), strict=True)
    return sum(xs) / len(xs) / picture.width, sum(ys) / len(ys) / picture.height


def split_for_new_clip(totals: Counter[str]) -> Split:
    val_is_short = totals["splits.val"] < VAL_SHARE * (totals["splits.train"] + totals["splits.val"])
    return "val" if val_is_short else "train"


class DatasetIndex:
    """Safe to share between threads, and beside another process's index of the same dataset."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._path = dataset.root / INDEX_NAME
        dataset.records.mkdir(exist_ok=True)
        try:
            self._prepare()
        except sqlite3.DatabaseError:  # it is damaged
            self._path.unlink()
            self._prepare()

    def totals(self) -> Counter[str]:
        """The sum of every picture's `tallies`."""
        with self._locked() as sql:
            return Counter(dict(sql.execute("SELECT key, count FROM totals")))

    def page(self, state: State, start: int, count: int) -> list[Picture]:
        """Waiting pictures come least sure first; the others, by name."""
        return self._select("state = ? ORDER BY rank, name LIMIT ? OFFSET ?", state, count, start)

    def surest(self, least: float, count: int) -> list[Picture]:
        """Waiting pictures whose proposals have at least this sureness, and which are no twins."""
        where = "state = ? AND rank BETWEEN ? AND 1 ORDER BY rank DESC, name LIMIT ?"
        return self._select(where, State.WAITING, least, count)

    def split_of(self, clip: str) -> Split | None:
        """The split of a clip that has a labelled picture."""
        with self._locked() as sql:
            return self._split_of(sql, clip)

    def next_unread(self) -> Picture | None:
        """A waiting picture that the model has not looked at."""
        return next(iter(self._select("unread = 1 ORDER BY name LIMIT 1")), None)

    def named(self, name: str) -> Picture | None:
        """Find a picture by name, ignoring case as Windows and macOS do."""
        return next(iter(self._select("folded = ?", name.casefold())), None)

    def with_digest(self, digest: str) -> list[Picture]:
        return self._select("digest = ? ORDER BY name", digest)

    def with_pigs_near(self, picture: Picture, most: int) -> list[Picture]:
        x, y = _centre_of_pigs(picture)
        if x is None or y is None:
            return []
        window = x - SAME_PLACE, x + SAME_PLACE, y - SAME_PLACE, y + SAME_PLACE
        where = "x BETWEEN ? AND ? AND y BETWEEN ? AND ? AND name != ? LIMIT ?"
        return self._select(where, *window, picture.name, most)

    def save(self, picture: Picture, data: bytes | None = None) -> Picture:
        """Store a picture. If labelled it joins its clip's split."""
        with self._locked() as sql:
            return self._save(sql, picture, data, None)

    def absorb(self, draft: Dataset, replaced: Mapping[str, Picture | None]) -> None:
        """Take a draft's pictures, unless somebody has meanwhile worked on one that they would replace."""
        with self._locked():
            for name, before in replaced.items():
                now = self.dataset.get(name) if self.dataset.record_path(name).exists() else None
                if now and now != before and (now.reviewed or not before):
                    message = f"'{name}' was changed during the import, so nothing was imported; try again"
                    raise InputError(message, "changed_during_import", name=name)
            self.dataset.absorb(draft)

    def update(
        self, name: str, change: Callable[[Picture], Picture | None], split: Split | None = None
    ) -> Picture | None:
        """Replace a record with `change(record)`, or delete the picture if that is None.

        No other thread or process can write in between. Returns the new record, or None if there is none.
        `split` is the one to take if this is the first labelled picture of its clip.
        """
        with self._locked() as sql:
            if not self.dataset.record_path(name).exists():
                return None
            before = self.dataset.get(name)
            if after := change(before):
                return after if after == before else self._save(sql, after, None, split)
            self.dataset.remove(before)
            self._remove(sql, name)
            self._stamp(sql, self.dataset.records.stat().st_mtime_ns)
            return None

    def _save(
        self, sql: sqlite3.Connection, picture: Picture, data: bytes | None, split: Split | None
    ) -> Picture:
        if picture.label:
            totals = Counter(dict(sql.execute("SELECT key, count FROM totals")))
            set_aside = picture.split if picture.split != "train" else None
            split = self._split_of(sql, picture.clip) or split or set_aside or split_for_new_clip(totals)
            picture = replace(picture, split=split)
        picture = self.dataset.save(picture, data)
        self._enter(sql, picture)
        self._stamp(sql, self.dataset.records.stat().st_mtime_ns)
        return picture

    def _prepare(self) -> None:
        with self._connection() as sql:
            sql.executescript(SCHEMA)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """A full or read-only disk raises OSError, as it does for every other file."""
        try:
            with closing(sqlite3.connect(self._path, timeout=LOCK_SECONDS)) as sql, sql:
                yield sql
        except sqlite3.OperationalError as error:
            raise OSError(errno.EIO, str(error), str(self._path)) from None

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        with self._connection() as sql:
            sql.execute("PRAGMA synchronous = OFF")
            sql.execute("BEGIN IMMEDIATE")
            changed = self.dataset.records.stat().st_mtime_ns
            if sql.execute("SELECT count FROM totals WHERE key = 'changed'").fetchone() != (changed,):
                self._catch_up(sql)
                self._stamp(sql, changed)
            yield sql

    def _select(self, where: str, *values: object) -> list[Picture]:
        with self._locked() as sql:
            names = sql.execute(f"SELECT name FROM pictures WHERE {where}", values).fetchall()
            return [self.dataset.get(name) for (name,) in names]

    @staticmethod
    def _split_of(sql: sqlite3.Connection, clip: str) -> Split | None:
        query = "SELECT split FROM pictures WHERE clip = ? AND state = ? LIMIT 1"
        return next((split for (split,) in sql.execute(query, (clip, State.LABELLED))), None)

    def _catch_up(self, sql: sqlite3.Connection) -> None:
        known = dict(sql.execute("SELECT name, changed FROM pictures"))
        with os.scandir(self.dataset.records) as entries:
            for entry in entries:
                name = entry.name.removesuffix(".json")
                if name == entry.name or name.startswith("."):
                    continue
                if known.pop(name, None) != entry.stat().st_mtime_ns:
                    self._remove(sql, name)
                    with suppress(InputError):  # one broken record must not close the page: `check` names it
                        self._enter(sql, self.dataset.get(name))
        for name in known:
            self._remove(sql, name)

    def _enter(self, sql: sqlite3.Connection, picture: Picture) -> None:
        self._remove(sql, picture.name)
        changed = self.dataset.record_path(picture.name).stat().st_mtime_ns
        waiting = picture.state is State.WAITING
        if not waiting:
            rank = 0.0
        elif picture.sureness is None:
            rank = UNREAD_RANK
        else:
            rank = TWIN_RANK if picture.twin else picture.sureness
        keys = tallies(picture)
        order = picture.name, picture.name.casefold(), changed, picture.state, rank
        rest = picture.clip, picture.split, picture.digest, *_centre_of_pigs(picture), json.dumps(keys)
        unread = waiting and picture.sureness is None
        sql.execute("INSERT INTO pictures VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", (*order, unread, *rest))
        self._count(sql, keys, 1)

    def _remove(self, sql: sqlite3.Connection, name: str) -> None:
        if row := sql.execute("SELECT tallies FROM pictures WHERE name = ?", (name,)).fetchone():
            self._count(sql, json.loads(row[0]), -1)
            sql.execute("DELETE FROM pictures WHERE name = ?", (name,))

    @staticmethod
    def _count(sql: sqlite3.Connection, keys: list[str], step: int) -> None:
        query = (
            "INSERT INTO totals VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET count = count + excluded.count"
        )
        sql.executemany(query, [(key, step) for key in keys])

    @staticmethod
    def _stamp(sql: sqlite3.Connection, changed: int) -> None:
        sql.execute("INSERT OR REPLACE INTO totals VALUES ('changed', ?)", (changed,))
