"""Live pictures: only the newest is kept, and a camera that fails is opened again."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from time import monotonic

import cv2

from scorer.capture.frames import Frame, Sampler
from scorer.pixels import Image

SILENT_SECONDS = 2.0  # no new picture for this long: the camera is lost
RETRY_SECONDS = 0.5
OPENING_SECONDS = 60.0  # for the first picture of a connection; some cameras take ten seconds
BLACK = 24  # a picture with nothing brighter may repeat exactly, on a healthy camera in the dark

# Fetching a picture costs more than receiving it, so a connection yields the means to fetch each one.
Pictures = Generator[Callable[[], Image], None, None]


class Feed:
    """Hands the newest picture from the thread that receives it to the thread that looks at it.

    With `may_repeat`, identical pictures are no fault: a compressed stream of a still table has them.
    """

    def __init__(self, name: str, *, may_repeat: bool = False) -> None:
        self.name, self._may_repeat = name, may_repeat
        self._arrived = threading.Condition()
        self._started = self._changed = monotonic()
        self._sampler = Sampler()
        self._last: Image | None = None
        self._newest: Frame | None = None
        self._broken = False
        self.trouble: Exception | None = None  # why the last connection failed, until one gives pictures

    @property
    def silent_seconds(self) -> float:
        return monotonic() - self._changed

    @property
    def lost(self) -> bool:
        return self.silent_seconds > SILENT_SECONDS

    def offer(self, fetch: Callable[[], Image]) -> None:
        time = round(monotonic() - self._started, 3)
        if not self._sampler.is_due(time):
            return
        image = fetch()
        with self._arrived:
            self._broken |= self.lost
            if self._may_repeat or not self._repeats(image):
                self._changed = monotonic()
            elif self.lost:
                return
            self._last, self._newest = image, Frame(time, image)
            self._arrived.notify()

    def _repeats(self, image: Image) -> bool:
        """Some cameras, once unplugged, repeat their last picture. A working sensor always has noise."""
        last = self._last
        same = last is not None and last.shape == image.shape and cv2.norm(last, image, cv2.NORM_INF) == 0
        return same and bool(image.max() > BLACK)

    def next_frame(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._newest is not None, timeout)
            if self._newest is None:
                return None
            frame = replace(self._newest, after_break=self._broken)
            self._newest, self._broken = None, False
            return frame

    def close(self) -> None:
        """There is nothing to release unless a subclass has a connection."""


class ReconnectingFeed(Feed):
    """A feed with its own reader. `connect` raises InputError if it cannot.

    The first time, that is raised at once, unless the feed is to `wait` for its camera.
    """

    def __init__(
        self,
        name: str,
        connect: Callable[[], Pictures],
        patience: float,
        *,
        may_repeat: bool = False,
        wait: bool = False,
    ) -> None:
        pictures = None if wait else connect()
        super().__init__(name, may_repeat=may_repeat)
        self._connect, self._patience = connect, patience
        self._start_reader(pictures)

    def _start_reader(self, pictures: Pictures | None) -> None:
        self._dismissed, self._patient_until = threading.Event(), monotonic() + OPENING_SECONDS
        self._reader = threading.Thread(
            target=self._read, args=(pictures, self._dismissed), name="capture", daemon=True
        )
        self._reader.start()

    def _read(self, pictures: Pictures | None, dismissed: threading.Event) -> None:
        while True:
            try:
                with closing(pictures or self._connect()) as connection:
                    for fetch in connection:
                        if dismissed.is_set():
                            return
                        self._patient_until = min(self._patient_until, monotonic() + self._patience)
                        self.offer(fetch)
                        self.trouble = None
            except Exception as error:  # a driver may raise anything, and may work at the next try
                self.trouble = error.with_traceback(None)
            pictures = None
            if dismissed.wait(RETRY_SECONDS):
                return
            with self._arrived:
                self._newest, self._broken = None, True
                self._patient_until = monotonic() + OPENING_SECONDS

    def next_frame(self, timeout: float) -> Frame | None:
        # A reader stuck in a driver cannot be stopped, only left behind.
        if self.silent_seconds > self._patience and monotonic() > self._patient_until:
            self._dismissed.set()
            self._start_reader(None)
        return super().next_frame(timeout)

    def close(self) -> None:
        self._dismissed.set()
        self._reader.join(SILENT_SECONDS)
