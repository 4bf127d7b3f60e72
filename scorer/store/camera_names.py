"""The migration of the stored camera settings, whose names could hold a stream's password."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from scorer.capture.address import settings_key

Fields = dict[str, Any]


def migrated(cameras: Fields | None, camera: Fields | None) -> tuple[Fields | None, Fields | None]:
    """Return the settings `cameras` and `camera` in today's form. Today's are returned unchanged."""
    if cameras is not None:
        cameras = {_name(name): _settings(fields) for name, fields in cameras.items()}
    if camera is not None:
        camera = _settings(camera) | ({"name": _name(camera["name"])} if camera.get("name") else {})
    return cameras, camera


def scrub(sql: sqlite3.Connection) -> None:
    """Take the streams' addresses out of the file. On a full disk that waits for the next start."""
    rows = dict(sql.execute("SELECT name, value FROM settings WHERE name IN ('cameras', 'camera')"))
    stored = {name: json.loads(rows.get(name, "null")) for name in ("cameras", "camera")}
    names = [*(stored["cameras"] or ()), (stored["camera"] or {}).get("name") or ""]
    if not any("://" in name for name in names):
        return
    with suppress(sqlite3.OperationalError):
        with sql:
            for name, value in zip(stored, migrated(*stored.values()), strict=True):
                sql.execute("UPDATE settings SET value = ? WHERE name = ?", (json.dumps(value), name))
        sql.execute("VACUUM")  # the old rows would stay in the file's free space, and in its journal
        sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _name(name: str) -> str:
    return settings_key(name) if "://" in name else name


def _settings(fields: Fields) -> Fields:
    """Versions 1 and 2 stored `mirrored: false` for every camera, so only `true` was somebody's choice."""
    kept = {name: value for name, value in fields.items() if name != "mirrored"}
    return kept | {"mirror_set": True} if fields.get("mirrored") else kept
