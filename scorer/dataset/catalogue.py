"""An index over a dataset's records, so that ten thousand pictures open and page like a few.

It is only a cache: it catches up when the records have changed behind its back, and may be deleted.
"""

import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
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


def _middle(picture: Picture) -> tuple[float, float] | tuple[None, None]:
    """The point between the pigs, as shares of the picture's size."""
    label = picture.label or picture.proposal
    if not label or not label.pigs:
        return None, None
    xs, ys = zip(*(pig.box.centre for pig in label.pigs), strict=True)
    return sum(xs) / len(xs) / picture.width, sum(ys) / len(ys) / picture.height


class Catalogue:
    """Safe to share between threads, and beside another process's catalogue of the same dataset."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._path = dataset.root / INDEX_NAME
        dataset.records.mkdir(exist_ok=True)
        try:
            self._prepare()
        except sqlite3.DatabaseError as error:
            if isinstance(error, sqlite3.OperationalError):
                raise InputError(f"{self._path}: {error}") from None
            self._path.unlink()
            self._prepare()

    def totals(self) -> Counter[str]:
        """The sum of every picture's `tallies`."""
        with self._locked() as index:
            return Counter(dict(index.execute("SELECT key, count FROM totals")))

    def page(self, state: State, start: int, count: int) -> list[Picture]:
        """Waiting pictures come least sure first; the others, by name."""
        return self._select("state = ? ORDER BY rank, name LIMIT ? OFFSET ?", state, count, start)

    def next_unread(self) -> Picture | None:
        """A waiting picture that the model has not looked at."""
        return next(iter(self._select("unread = 1 ORDER BY name LIMIT 1")), None)

    def named(self, name: str) -> Picture | None:
        """Whatever its case, as on Windows and macOS."""
        return next(iter(self._select("folded = ?", name.casefold())), None)

    def with_digest(self, digest: str) -> list[Picture]:
        return self._select("digest = ? ORDER BY name", digest)

    def with_pigs_near(self, picture: Picture, most: int) -> list[Picture]:
        x, y = _middle(picture)
        if x is None or y is None:
            return []
        window = x - SAME_PLACE, x + SAME_PLACE, y - SAME_PLACE, y + SAME_PLACE
        where = "x BETWEEN ? AND ? AND y BETWEEN ? AND ? AND name != ? LIMIT ?"
        return self._select(where, *window, picture.name, most)

    def save(self, picture: Picture, data: bytes | None = None, wish: Split | None = None) -> Picture:
        """A labelled picture joins its clip's split. A new clip goes where wished, or where it is needed."""
        with self._locked() as index:
            if picture.label:
                picture = replace(picture, split=self._split_for(index, picture.clip, wish))
            picture = self.dataset.save(picture, data)
            self._enter(index, picture)
            self._stamp(index, self.dataset.records.stat().st_mtime_ns)
        return picture

    def _prepare(self) -> None:
        with closing(sqlite3.connect(self._path, timeout=LOCK_SECONDS)) as index:
            index.executescript(SCHEMA)

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=LOCK_SECONDS)) as index, index:
            index.execute("PRAGMA synchronous = OFF")
            index.execute("BEGIN IMMEDIATE")
            changed = self.dataset.records.stat().st_mtime_ns
            if index.execute("SELECT count FROM totals WHERE key = 'changed'").fetchone() != (changed,):
                self._catch_up(index)
                self._stamp(index, changed)
            yield index

    def _select(self, where: str, *values: object) -> list[Picture]:
        with self._locked() as index:
            names = index.execute(f"SELECT name FROM pictures WHERE {where}", values).fetchall()
            return [self.dataset.get(name) for (name,) in names]

    def _split_for(self, index: sqlite3.Connection, clip: str, wish: Split | None) -> Split:
        query = "SELECT split FROM pictures WHERE clip = ? AND state = ? LIMIT 1"
        if fellow := index.execute(query, (clip, State.LABELLED)).fetchone():
            split: Split = fellow[0]
            return split
        totals = Counter(dict(index.execute("SELECT key, count FROM totals")))
        val_is_short = totals["splits.val"] < VAL_SHARE * (totals["splits.train"] + totals["splits.val"])
        return wish or ("val" if val_is_short else "train")

    def _catch_up(self, index: sqlite3.Connection) -> None:
        known = dict(index.execute("SELECT name, changed FROM pictures"))
        with os.scandir(self.dataset.records) as entries:
            for entry in entries:
                name = entry.name.removesuffix(".json")
                if name == entry.name or name.startswith("."):
                    continue
                if known.pop(name, None) != entry.stat().st_mtime_ns:
                    self._remove(index, name)
                    with suppress(InputError):  # one broken record must not close the page: `check` names it
                        self._enter(index, self.dataset.get(name))
        for name in known:
            self._remove(index, name)

    def _enter(self, index: sqlite3.Connection, picture: Picture) -> None:
        self._remove(index, picture.name)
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
        rest = picture.clip, picture.split, picture.digest, *_middle(picture), json.dumps(keys)
        unread = waiting and picture.sureness is None
        index.execute("INSERT INTO pictures VALUES (?,?,?,?,?,?,?,?,?,?,?,?)", (*order, unread, *rest))
        self._count(index, keys, 1)

    def _remove(self, index: sqlite3.Connection, name: str) -> None:
        if row := index.execute("SELECT tallies FROM pictures WHERE name = ?", (name,)).fetchone():
            self._count(index, json.loads(row[0]), -1)
            index.execute("DELETE FROM pictures WHERE name = ?", (name,))

    @staticmethod
    def _count(index: sqlite3.Connection, keys: list[str], step: int) -> None:
        query = (
            "INSERT INTO totals VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET count = count + excluded.count"
        )
        index.executemany(query, [(key, step) for key in keys])

    @staticmethod
    def _stamp(index: sqlite3.Connection, changed: int) -> None:
        index.execute("INSERT OR REPLACE INTO totals VALUES ('changed', ?)", (changed,))
