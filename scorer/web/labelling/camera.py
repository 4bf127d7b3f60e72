"""The camera of `pigscore label --camera`. In the game, the page borrows the game's."""

import threading
from contextlib import closing
from time import monotonic
from typing import Annotated

import cv2
from fastapi import Body, FastAPI

from scorer.capture.feed import SILENT_SECONDS
from scorer.capture.sources import open_source
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.session.mirror import is_mirrored
from scorer.store.matches import Store
from scorer.web.labelling.desk import Desk


def _mirrors_in_play(name: str) -> bool:
    """What the game's camera check found, if this is the camera that it checked."""
    with closing(Store()) as store:
        saved = store.setting("camera")
    return bool(saved and saved["source"] == name and saved["mirrored"])


class LabelCamera:
    def __init__(self, name: str, *, mirrored: bool = False) -> None:
        if not (name.isdecimal() or "://" in name):
            raise InputError(f"--camera {name}: expected a camera's number or a stream's address")
        self.mirrored = mirrored or _mirrors_in_play(name)
        self._source = open_source(name)
        self._lock = threading.Lock()
        self._image: Image | None = None
        self._seen_at = 0.0

    def frame(self) -> Image | None:
        with self._lock:
            if frame := self._source.next_frame(timeout=0):
                self._image, self._seen_at = frame.image, monotonic()
            if self._image is None or monotonic() - self._seen_at > SILENT_SECONDS:
                return None
            return cv2.flip(self._image, 1) if self.mirrored else self._image

    def close(self) -> None:
        self._source.close()

    def add_routes(self, app: FastAPI, desk: Desk) -> None:
        @app.get("/label/api/mirror")
        def mirror() -> dict[str, bool]:
            return {"mirrored": self.mirrored}

        @app.put("/label/api/mirror")
        def set_mirror(mirrored: Annotated[bool | None, Body(embed=True)] = None) -> dict[str, bool]:
            """Given no value, find it out."""
            if mirrored is None:
                image = self.frame()
                wrong_way = None if image is None else is_mirrored(desk.vision, image)
                if wrong_way is None:
                    raise InputError(
                        "I cannot tell: lay every pig on its side with the dot up, and try again"
                    )
                mirrored = self.mirrored != wrong_way
            self.mirrored = mirrored
            return mirror()
