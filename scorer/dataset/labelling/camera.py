"""The camera for "Take photos": that of the running game, or one that `pigscore label` opens itself."""

import threading
import time
from abc import ABC, abstractmethod
from contextlib import closing

import cv2

from scorer.capture.sources import open_source
from scorer.errors import InputError
from scorer.pixels import Image, NormalizedBox
from scorer.session.camera.controller import CameraController
from scorer.session.camera.mirror import is_mirrored
from scorer.session.camera.settings import CameraMemory
from scorer.store.matches import Store
from scorer.vision import Vision

FRAME_PATIENCE_SECONDS = 2.0
POLL_SECONDS = 0.02
PAUSE_SECONDS = 5.0  # how long the game stays paused after the page last asked for a frame


class PhotoCamera(ABC):
    def next_frame(self) -> Image:
        """Wait for a frame that is newer than this call, so that a frozen picture is never returned."""
        deadline, before = time.monotonic() + FRAME_PATIENCE_SECONDS, self._newest()
        while (image := self._newest()) is None or image is before:
            if time.monotonic() > deadline:
                raise InputError("there is no picture from a camera", "no_picture")
            time.sleep(POLL_SECONDS)
        return image

    @property
    @abstractmethod
    def zone(self) -> NormalizedBox | None: ...

    @abstractmethod
    def release(self) -> None:
        """The page has stopped taking photos."""

    @abstractmethod
    def _newest(self) -> Image | None:
        """Return the newest frame, turned back if need be. It is the same object until the next."""


class GameCamera(PhotoCamera):
    """Scoring is paused while frames are asked for, as posed pigs are not throws."""

    def __init__(self, controller: CameraController) -> None:
        self._controller = controller
        self._lock = threading.Lock()
        self._resume: threading.Timer | None = None  # only while the pause is ours

    @property
    def zone(self) -> NormalizedBox | None:
        return self._controller.table.zone

    def next_frame(self) -> Image:
        self._pause()
        return super().next_frame()

    def release(self) -> None:
        with self._lock:
            if self._resume:
                self._resume.cancel()
                self._resume = None
                self._controller.adjust(paused=False)

    def _pause(self) -> None:
        with self._lock:
            if not self._controller.table.paused:
                self._controller.adjust(paused=True)
            elif self._resume is None:
                return  # the players have paused it, so they resume it
            if self._resume:
                self._resume.cancel()
            # A page that is closed, or loses the network, must not leave the game paused.
            self._resume = threading.Timer(PAUSE_SECONDS, self.release)
            self._resume.daemon = True
            self._resume.start()

    def _newest(self) -> Image | None:
        view = self._controller.table.view()
        return view.image if view else None


class OwnCamera(PhotoCamera):
    """It shares its remembered zone and mirror setting with the game."""

    def __init__(self, name: str, *, mirrored: bool = False) -> None:
        if not (name.isdecimal() or "://" in name):
            raise InputError(f"--camera {name}: expected a camera's number or a stream's address")
        self._source = open_source(name)
        self._lock = threading.Lock()
        self._image: Image | None = None
        with closing(Store()) as store:
            self._settings = CameraMemory(store).load(self._source.name, name)
        if mirrored:
            self.set_mirrored(True)

    @property
    def zone(self) -> NormalizedBox | None:
        return self._settings.zone

    @property
    def mirrored(self) -> bool:
        return self._settings.mirrored

    def set_mirrored(self, mirrored: bool) -> None:
        self._settings = self._settings.with_mirrored(mirrored)
        with closing(Store()) as store:
            CameraMemory(store).save(self._source.name, self._settings)

    def find_mirror(self, vision: Vision) -> None:
        """Set `mirrored` from pigs that lie dot up in the throwing zone."""
        wrong_way = is_mirrored(vision, self.next_frame(), self.zone)
        if wrong_way is None:
            message = "I cannot tell: lay every pig on its side with the dot up, and try again"
            raise InputError(message, "mirror_not_found")
        self.set_mirrored(self.mirrored != wrong_way)

    def release(self) -> None:
        """There is no game to resume."""

    def close(self) -> None:
        self._source.close()

    def _newest(self) -> Image | None:
        with self._lock:
            if frame := self._source.next_frame(timeout=0):
                self._image = cv2.flip(frame.image, 1) if self.mirrored else frame.image
            return self._image
