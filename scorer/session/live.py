"""The loop on its own thread, fed by a live source."""

import logging
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from scorer.capture.frames import SAMPLES_A_SECOND, Frame, Source
from scorer.errors import InputError
from scorer.game import Match
from scorer.pixels import NormalizedBox
from scorer.recording.recorder import Recorder
from scorer.referee.calls import Call, Status
from scorer.session.camera_check import CameraCheck, check_camera
from scorer.session.pipeline import Pipeline
from scorer.tracking.view import View
from scorer.vision import Vision

WAIT_SECONDS = 0.2
logger = logging.getLogger(__name__)


class LiveTable:
    """The callbacks run with no lock held, mostly on the worker thread. Any thread may call in."""

    def __init__(
        self,
        vision: Vision,
        on_call: Callable[[Call], None],
        on_bank: Callable[[], None],
        on_status: Callable[[Status], None],
    ) -> None:
        self.vision = vision
        self.zone: NormalizedBox | None = None  # in fractions of the picture, after it is mirrored back
        self.mirrored = False
        self.paused = False
        self.status = Status.NO_CAMERA
        self.trouble: str | None = None  # why the video or the recording stopped, where that was a fault
        self._on_call, self._on_bank, self._on_status = on_call, on_bank, on_status
        self._lock = threading.RLock()
        self._loop = Pipeline(vision)
        self._settings: tuple[Vision, NormalizedBox | None, bool] | None = None
        self._view: View | None = None
        self._recorder: Recorder | None = None
        self._bank_times: list[float] = []
        self._time = -1 / SAMPLES_A_SECOND  # of the last frame, on one clock for all sources
        self._stop = threading.Event()
        self._worker: threading.Thread | None = None

    def use(self, source: Source | None) -> None:
        """Watch this source from now on, and close it when done."""
        self._stop_worker()
        with self._lock:
            self._loop, self._settings, self._view, self.trouble = Pipeline(self.vision), None, None, None
        self._say(Status.STARTING if source else Status.NO_CAMERA)
        if source:
            self._stop = threading.Event()
            self._worker = threading.Thread(
                target=self._work, args=(source, self._stop), name="watcher", daemon=True
            )
            self._worker.start()

    def close(self) -> None:
        self._stop_worker()
        self.stop_recording()

    def _stop_worker(self) -> None:
        self._stop.set()
        if self._worker:
            self._worker.join()

    def view(self) -> View | None:
        return self._view

    def bank_at(self, times: Iterable[float]) -> None:
        """Bank when the source reaches each of these times, as a video's log says."""
        self._bank_times = sorted(times)

    def read_now(self) -> None:
        """Score the pigs that lie there, whatever the watcher thinks of them."""
        with self._lock:
            view = self._picture()
            call = self._loop.read_now(Frame(self._time, view.image))
            self._record(lambda recorder: recorder.read_now())
        if call is None:
            raise InputError("I do not see two pigs on the table")
        self._tell(call)

    def check(self) -> CameraCheck:
        return check_camera(self._picture().image, self.vision, self.zone)

    def _picture(self) -> View:
        if self._view is None or self.status is Status.CAMERA_LOST:
            raise InputError("there is no picture from a camera")
        return self._view

    @property
    def recording(self) -> Path | None:
        recorder = self._recorder
        return recorder.path if recorder else None

    def record(self, path: Path, match: Match | None) -> None:
        with self._lock:
            recorder = Recorder(path, match, self.zone, self.mirrored)
            self.stop_recording()
            # Replay starts with no knowledge, so live play must too.
            self._recorder, self._loop, self._settings = recorder, Pipeline(self.vision), None

    def stop_recording(self) -> None:
        with self._lock:
            if self._recorder:
                self._recorder.close()
            self._recorder = None

    def note(self, match: Match) -> None:
        """Call this after every change of the match, for the recording's log."""
        if self._recorder:
            self._record(lambda recorder: recorder.note(match))

    def _record(self, write: Callable[[Recorder], None]) -> None:
        """A recording that fails must not stop the game."""
        with self._lock:
            if recorder := self._recorder:
                try:
                    write(recorder)
                except OSError as error:
                    self.trouble = f"{recorder.path}: the recording has stopped ({error.strerror})"
                    logger.warning(self.trouble)
                    self.stop_recording()

    def _work(self, source: Source, stop: threading.Event) -> None:
        origin = self._time + 1 / SAMPLES_A_SECOND
        try:
            while not stop.is_set():
                if frame := source.next_frame(WAIT_SECONDS):
                    self._take(frame, round(origin + frame.time, 3))
                elif source.lost:
                    self._finish(Status.CAMERA_LOST)
        except EOFError:
            self._finish(Status.VIDEO_ENDED)
        except InputError as error:
            self.trouble = str(error)
            logger.warning(self.trouble)
            self._finish(Status.VIDEO_ENDED)
        except Exception:
            self._say(Status.CAMERA_LOST)  # the page must not go on saying "Throw!"
            raise
        finally:
            source.close()

    def _take(self, frame: Frame, time: float) -> None:
        with self._lock:
            self._time, source_time, frame = time, frame.time, replace(frame, time=time)
            settings = vision, zone, mirrored = self.vision, self.zone, self.mirrored
            if frame.after_break or settings != self._settings:
                self._loop, self._settings = self._loop.afresh(vision, zone, mirrored), settings
                if not self.paused:
                    self._record(lambda recorder: recorder.restart(time, zone, mirrored))
            if self.paused:
                self._view, self._settings = View(self._loop.unmirrored(frame).image, ()), None
                return
            self._record(lambda recorder: recorder.frame(frame))
            step = self._loop.step(frame)
            self._view = step.view
        self._tell(step.call)
        logged_bank = bool(self._bank_times) and self._bank_times[0] <= source_time
        if logged_bank:
            del self._bank_times[0]
        if logged_bank or step.card:
            self._on_bank()
        self._say(step.status)

    def _finish(self, status: Status) -> None:
        with self._lock:
            call = self._loop.finish()
        self._tell(call)
        self._say(status)

    def _tell(self, call: Call | None) -> None:
        if call:
            self._record(lambda recorder: recorder.call(call))
            self._on_call(call)

    def _say(self, status: Status) -> None:
        if status is not self.status:
            self.status = status
            self._on_status(status)
