"""The camera for "Take photos": that of the running game, or one that `pigscore label` opens itself."""

import threading
import time
from abc import ABC, abstractmethod
from contextlib import closing

import cv2

from scorer.capture.address import StreamAddress
from scorer.capture.sources import Webcam, open_source, parse_source
from scorer.errors import InputError
from scorer.pixels import Image, NormalizedBox
from scorer.session.activity import Purpose
from scorer.session.camera.mirror import is_mirrored
from scorer.session.camera.settings import CameraMemory, choice_of
from scorer.session.live_game import LiveGame
from scorer.store.matches import Store
from scorer.vision import Vision

FRAME_PATIENCE_SECONDS = 2.0
POLL_SECONDS = 0.02
LEASE_SECONDS = 10.0  # how long the game stays paused after the page last asked for a frame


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

    @property
    @abstractmethod
    def held(self) -> bool:
        """Whether it gives photos now."""

    @abstractmethod
    def hold(self) -> None:
        """Someone has chosen to take photos."""

    @abstractmethod
    def release(self) -> None:
        """The page has stopped taking photos."""

    @abstractmethod
    def _newest(self) -> Image | None:
        """Return the newest frame, turned back if need be. It is the same object until the next."""


class GameCamera(PhotoCamera):
    """Taking photos is an activity of the game, as posed pigs are not throws. The players may end it."""

    def __init__(self, game: LiveGame) -> None:
        self._scorekeeper, self._table = game.scorekeeper, game.controller.table
        self._lock = threading.Lock()
        self._lease: threading.Timer | None = None

    @property
    def zone(self) -> NormalizedBox | None:
        return self._table.zone

    @property
    def held(self) -> bool:
        return self._scorekeeper.find(Purpose.PHOTOS) is not None

    def hold(self) -> None:
        self._scorekeeper.begin(Purpose.PHOTOS)
        self._renew()

    def release(self) -> None:
        if activity := self._scorekeeper.find(Purpose.PHOTOS):
            self._scorekeeper.end(activity)
        self._renew()

    def next_frame(self) -> Image:
        if not self._renew():
            raise InputError("the game has gone on: pause it again to take photos", "photos_ended")
        return super().next_frame()

    def _renew(self) -> bool:
        """A page that is closed, or loses the network, must not leave the game paused."""
        with self._lock:
            if self._lease:
                self._lease.cancel()
            if activity := self._scorekeeper.find(Purpose.PHOTOS):
                self._lease = threading.Timer(LEASE_SECONDS, self._scorekeeper.end, [activity])
                self._lease.daemon = True
                self._lease.start()
            return activity is not None

    def _newest(self) -> Image | None:
        view = self._table.view()
        return view.image if view else None


class OwnCamera(PhotoCamera):
    """It shares its remembered zone and mirror setting with the game."""

    def __init__(self, name: str, *, mirrored: bool = False) -> None:
        spec = parse_source(name)
        if not isinstance(spec, Webcam | StreamAddress):
            raise InputError("--camera: expected a camera's number or a stream's address")
        self._source = open_source(spec)
        self._lock = threading.Lock()
        self._image: Image | None = None
        with closing(Store()) as store:
            self._settings = CameraMemory(store).load(self._source.name, choice_of(spec))
        if mirrored:
            self.set_mirrored(True)

    @property
    def zone(self) -> NormalizedBox | None:
        return self._settings.zone

    @property
    def mirrored(self) -> bool:
        return bool(self._settings.mirrored)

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

    @property
    def held(self) -> bool:
        return True

    def hold(self) -> None:
        """There is no game to pause."""

    def release(self) -> None:
        """There is no game to resume."""

    def close(self) -> None:
        self._source.close()

    def _newest(self) -> Image | None:
        with self._lock:
            if frame := self._source.next_frame(timeout=0):
                self._image = cv2.flip(frame.image, 1) if self.mirrored else frame.image
            return self._image
