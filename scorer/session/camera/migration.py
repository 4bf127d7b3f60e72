"""The migration of the stored camera settings, whose names could hold a stream's password."""

from contextlib import suppress
from typing import Any

from scorer.capture.address import settings_key
from scorer.store.database import StoreError
from scorer.store.matches import Store

Fields = dict[str, Any]


def migrated(cameras: Fields | None, camera: Fields | None) -> tuple[Fields | None, Fields | None]:
    """Return the settings `cameras` and `camera` in today's form. Today's are returned unchanged."""
    if cameras is not None:
        cameras = {_name(name): _settings(fields) for name, fields in cameras.items()}
    if camera is not None:
        camera = _settings(camera) | ({"name": _name(camera["name"])} if camera.get("name") else {})
    return cameras, camera


def forget_addresses(store: Store) -> None:
    """Take the streams' addresses out of the store's file. On a full disk that waits for the next start."""
    with suppress(StoreError):
        cameras, camera = store.setting("cameras"), store.setting("camera")
        if any("://" in name for name in [*(cameras or ()), (camera or {}).get("name") or ""]):
            for name, value in zip(("cameras", "camera"), migrated(cameras, camera), strict=True):
                store.remember(name, value)
            store.scrub()


def _name(name: str) -> str:
    return settings_key(name) if "://" in name else name


def _settings(fields: Fields) -> Fields:
    """Versions 1 and 2 stored `mirrored: false` for every camera, so only `true` was somebody's choice."""
    kept = {name: value for name, value in fields.items() if name != "mirrored"}
    return kept | {"mirror_set": True} if fields.get("mirrored") else kept
