"""A live camera's throws, with no match and no page."""

import logging
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue

from scorer.capture.sources import SourceSpec, open_source
from scorer.errors import InputError
from scorer.paths import data_home
from scorer.referee.calls import Call
from scorer.session.camera.settings import CameraMemory, choice_of
from scorer.session.live import Listener, LiveTable
from scorer.session.replay import MIRRORED, MOST_REREAD
from scorer.session.result import Result
from scorer.store.matches import FILE_NAME, Store
from scorer.vision import Vision

_WAKE_SECONDS = 0.5  # Windows delivers Ctrl-C only between waits
logger = logging.getLogger(__name__)


def live_results(camera: SourceSpec, vision: Vision) -> Generator[Result, None, None]:
    """Yield each throw as it lands. Whether the camera mirrors is shared with the page's settings for it."""
    heard: SimpleQueue[Call | tuple[bool, tuple[Call, ...]]] = SimpleQueue()
    results = LiveResults()
    listener = Listener(heard.put, on_mirror=lambda mirrored, reread: heard.put((mirrored, reread)))
    with closing(LiveTable(vision, listener)) as table:
        source = open_source(camera)
        table.mirrored = _remembered_mirror(camera, source.name)
        table.use(source)
        while True:
            try:
                news = heard.get(timeout=_WAKE_SECONDS)
            except Empty:
                continue
            if isinstance(news, Call):
                yield from results.called(news)
            else:
                mirrored, reread = news
                if mirrored:
                    logger.warning("pigscore: %s", MIRRORED)
                    _remember_mirror(camera, source.name)
                yield from results.read_again(reread)


class LiveResults:
    """Says for each call which earlier result it replaces, if any."""

    def __init__(self) -> None:
        # Each throw's last result, with the times of the calls on it.
        self._throws: deque[tuple[Result, list[float]]] = deque(maxlen=MOST_REREAD)
        self._last_counted = False

    def called(self, call: Call) -> Iterator[Result]:
        revises = call.revises and self._last_counted
        self._last_counted = call.thrown and call.throw is not None
        if self._last_counted:
            earlier, times = self._throws.pop() if revises else (None, [])
            self._throws.append(
                (Result.of_call(call, earlier.time if earlier else None), [*times, call.time])
            )
            yield self._throws[-1][0]

    def read_again(self, calls: tuple[Call, ...]) -> Iterator[Result]:
        """These end with the latest throw, so a program that heeds only `revises` gets that one right."""
        by_time, changed = {call.time: call for call in calls if call.throw}, False
        for at, (result, times) in enumerate(list(self._throws)):
            again = next((by_time[time] for time in reversed(times) if time in by_time), None)
            changed = changed or again is not None
            if changed:
                new = replace(
                    Result.of_call(again) if again else result, time=result.time, replaces=result.time
                )
                self._throws[at] = new, times
                yield new


def _remembered_mirror(camera: SourceSpec, name: str) -> bool | None:
    # Watching needs no data folder, and makes none until there is something to remember.
    with suppress(InputError, OSError):
        if (data_home() / FILE_NAME).is_file():
            with closing(Store()) as store:
                return CameraMemory(store).load(name, choice_of(camera)).mirrored
    return None


def _remember_mirror(camera: SourceSpec, name: str) -> None:
    with suppress(InputError, OSError), closing(Store()) as store:
        memory = CameraMemory(store)
        settings = memory.load(name, choice_of(camera))
        if settings.mirrored is None:
            zone = settings.zone and settings.zone.mirrored()
            memory.save(name, replace(settings, zone=zone, mirror_found=True))
