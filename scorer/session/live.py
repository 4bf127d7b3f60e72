"""Live play: feeds the pipeline from a camera and the page, on a thread of its own."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from scorer.capture.feed import Feed
from scorer.capture.frames import SAMPLES_A_SECOND, Frame, Source
from scorer.errors import InputError
from scorer.game import Match
from scorer.pixels import Image, NormalizedBox
from scorer.recording.inputs import Input, LoggedControls
from scorer.recording.log import Cause, Interruption, Log, ReadNow, Setting
from scorer.recording.recorder import Recorder
from scorer.referee.calls import Call, Status
from scorer.session.camera.check import CameraCheck, check_camera
from scorer.session.faults import explained
from scorer.session.pipeline import Pipeline, Step, unmirrored
from scorer.session.scoresheet import moves_after_calls
from scorer.tracking.quality import PictureFault
from scorer.tracking.view import View
from scorer.vision import Vision

WAIT_SECONDS = 0.2
RESTART_SECONDS = 0.5  # so that a fault that lasts does not take a whole core
logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Listener:
    """Whom the referee's calls are for. A new one starts it afresh, so a throw under way is the old one's."""

    on_call: Callable[[Call], None]
    on_bank: Callable[[], None] = lambda: None
    # Whether the camera was found to mirror, and the earlier calls that read otherwise now that it is known.
    on_mirror: Callable[[bool, tuple[Call, ...]], None] = lambda mirrored, reread: None
    takes_calls: bool = True  # if not, the picture is only shown


class _Settings(NamedTuple):
    vision: Vision
    zone: NormalizedBox | None
    mirrored: bool | None
    listener: Listener


def _turned(zone: NormalizedBox | None, mirrored: bool) -> NormalizedBox | None:
    return zone.mirrored() if zone and mirrored else zone


class LiveTable:
    """Any thread may call in. The callbacks run with no lock held, mostly on the worker thread.

    `vision`, `zone`, `mirrored`, `paused` and `listener` may be set at any time, and take effect at the
    next frame.
    """

    def __init__(
        self, vision: Vision, listener: Listener, on_status: Callable[[], None] = lambda: None
    ) -> None:
        self.vision = vision
        self.zone: NormalizedBox | None = None  # of the picture after it is mirrored back
        self.mirrored: bool | None = None  # None: the pipeline finds out
        self.mirror_found = False  # `mirrored` is the pipeline's finding, and nobody's setting
        self.paused = False
        self.status = Status.NO_CAMERA
        self.picture_fault: PictureFault | None = None
        self.cause_of_loss: InputError | None = None  # while the status says that the camera is lost
        self.trouble: InputError | None = None  # the last fault that the players must be told of
        self.listener = listener
        self._served = self.listener  # for whom the pipeline has had its frames
        self._on_status = on_status
        self._lock = threading.RLock()
        self._pipeline = Pipeline(vision)
        self._applied: _Settings | None = None  # None: the pipeline is interrupted
        self._withheld: Frame | None = None  # the newest frame, if the pipeline has not had it
        self._newest: Frame | None = None
        self._steps: list[tuple[Step, Listener]] = []  # that their listeners have not heard of yet
        self._view: View | None = None
        self._recorder: Recorder | None = None
        self._log: Log | None = None
        self._time = -1 / SAMPLES_A_SECOND  # of the last frame, on one clock for all sources
        self._stop = threading.Event()
        self._worker: threading.Thread | None = None

    def follow(self, log: Log | None) -> None:
        """Give the next source this log's settings, pauses and banks, as a replay would."""
        self._log = log
        if log:
            self.set_view(log.start.zone, log.start.mirrored)

    def set_view(self, zone: NormalizedBox | None, mirrored: bool | None, *, found: bool = False) -> None:
        """Change both between two frames, as the zone depends on which way round the picture is."""
        with self._lock:
            self.zone, self.mirrored, self.mirror_found = zone, mirrored, found

    @property
    def next_time(self) -> float:
        """The time on the table's clock at which the next source's own clock will start."""
        return round(self._time + 1 / SAMPLES_A_SECOND, 3)

    def use(self, source: Source | None) -> None:
        """Watch this source from now on, and close it when done."""
        self._stop_worker()
        with self._feeding():
            self._interrupt(Cause.NEW_CAMERA)
            self._newest = self._withheld = self._view = self.trouble = None
        self._say(Status.STARTING if source else Status.NO_CAMERA)
        if source:
            self._stop = threading.Event()
            self._worker = threading.Thread(
                target=self._work, args=(source, self._stop), name="pipeline", daemon=True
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

    def read_now(self, again: bool = False) -> None:
        """Score the pigs that lie there. Pigs that have been scored already need `again`."""
        with self._feeding():
            self.picture()
            if self._pipeline.pigs_are_scored and not again:
                raise InputError("these pigs have been scored already", "already_scored")
            if self._withheld:
                self._feed_frame(self._withheld)
            elif self._newest and self._served is not self.listener:
                self._feed(Interruption(time=self._time, cause=Cause.END))
                self._served = self.listener
            call = self._feed(ReadNow(time=self._time)).call
        if call is None:
            raise InputError("I do not see two pigs on the table", "not_two_pigs")

    def check(self) -> CameraCheck:
        return check_camera(self.picture(), self.vision, self.zone)

    def picture(self) -> Image:
        if self._view is None or self.status is Status.CAMERA_LOST:
            raise InputError("there is no picture from a camera", "no_picture")
        return self._view.image

    # Recording

    @property
    def recording(self) -> Path | None:
        recorder = self._recorder
        return recorder.path if recorder else None

    def record(self, path: Path, match: Match | None) -> None:
        try:
            recorder = Recorder(path, match, self.zone, self.mirrored)
        except OSError as error:  # a write that fails does not name its file
            raise explained(OSError(error.errno, error.strerror, str(path))) from None
        self.stop_recording()
        with self._feeding():
            self._interrupt(Cause.NEW_CAMERA)  # a replay starts with no knowledge, so live play must too
            self._recorder, self._withheld = recorder, self._newest

    def stop_recording(self) -> None:
        with self._feeding():
            if self._recorder:
                self._feed(Interruption(time=self._time, cause=Cause.END))  # as its replay will end
                self._close_recorder()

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
                    message = f"{recorder.path}: the recording has stopped ({error.strerror})"
                    self.trouble = InputError(message, "recording_stopped", file=str(recorder.path))
                    logger.warning(self.trouble)
                    self._close_recorder()

    def _close_recorder(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    # Feeding the pipeline

    def _work(self, source: Source, stop: threading.Event) -> None:
        origin, moves = self.next_time, moves_after_calls(self._log) if self._log else []
        controls = LoggedControls(self._log.lines if self._log else ())
        banks = deque(sorted(move.time for move in moves if move.event == "bank"))
        with closing(source):
            while not stop.is_set():
                try:
                    if not self._take_next(source, origin, controls, banks):
                        return
                except Exception as error:
                    self._recover(error)
                    stop.wait(RESTART_SECONDS)

    def _take_next(
        self, source: Source, origin: float, controls: LoggedControls, banks: deque[float]
    ) -> bool:
        """Wait a moment for a frame, and feed it. Return False once a video has ended."""
        try:
            frame = source.next_frame(WAIT_SECONDS)
        except EOFError:
            self._take_logged(controls, banks, float("inf"))
        except InputError as error:
            self.trouble = error
            logger.warning(error)
        else:
            if frame:
                self._take_logged(controls, banks, frame.time)
                self._take(replace(frame, time=round(origin + frame.time, 3)))
            elif source.lost:
                why = source.trouble if isinstance(source, Feed) else None
                self._end(Cause.CAMERA_LOST, Status.CAMERA_LOST, why)
            return True
        self._end(Cause.END, Status.VIDEO_ENDED)
        return False

    def _recover(self, error: Exception) -> None:
        """Go on with a new pipeline, as the fault may have left the old one in any state."""
        cause = f"{type(error).__name__}: {error}"
        message = f"the referee has started afresh after a fault ({cause}); check the last throw"
        fault = InputError(message, "referee_restarted", cause=cause)
        if str(fault) != str(self.cause_of_loss):  # a fault that lasts is told once
            logger.error("pigscore: %s", fault, exc_info=error)
            self.trouble = fault
        with suppress(Exception), self._feeding():
            self._interrupt(Cause.CAMERA_LOST)  # asks about a throw that was under way, if it still can
        with self._lock:
            self._pipeline, self._applied = Pipeline(self.vision), None
        with suppress(Exception):  # the fault may be the listener's own
            self._say(Status.CAMERA_LOST, cause_of_loss=fault)

    def _take_logged(self, controls: LoggedControls, banks: deque[float], time: float) -> None:
        # A resumed video starts late. What the log has before that is in the match already.
        live = self._newest is not None and self._is_scoring
        with self._feeding():
            for control in controls.before(time):
                if isinstance(control, Setting):
                    self.set_view(control.zone, control.mirrored)
                    self._applied = None
                elif live:
                    self._feed(control)
        while banks and banks[0] < time:
            banks.popleft()
            if live:
                self._served.on_bank()

    @property
    def _is_scoring(self) -> bool:
        return self.listener.takes_calls and not self.paused

    def _take(self, frame: Frame) -> None:
        with self._feeding():
            self._time, self._newest = frame.time, frame
            if not self._is_scoring:
                self._interrupt(Cause.PAUSE)
                self._view, self._withheld = View(unmirrored(frame, bool(self.mirrored)).image, ()), frame
                return
            step = self._feed_frame(frame)
        self._say(step.status, step.picture_fault)

    def _end(self, cause: Cause, status: Status, why: Exception | None = None) -> None:
        with self._feeding():
            self._interrupt(cause)
        self._say(status, cause_of_loss=explained(why) if why else None)

    @property
    def _settings(self) -> _Settings:
        return _Settings(self.vision, self.zone, self.mirrored, self.listener)

    def _feed_frame(self, frame: Frame) -> Step:
        if (settings := self._settings) != self._applied:
            self._pipeline.vision, self._applied = settings.vision, settings
            self._feed(Setting(time=frame.time, zone=settings.zone, mirrored=settings.mirrored))
            self._served = settings.listener
        step = self._feed(frame)
        self._view, self._withheld = step.view, None
        return step

    def _interrupt(self, cause: Cause) -> None:
        if self._applied or cause is Cause.NEW_CAMERA:
            self._feed(Interruption(time=self._time, cause=cause))
        self._applied = None

    def _feed(self, item: Input) -> Step:
        """Every input passes here, so the recording has exactly what the pipeline had."""
        self._record(lambda recorder: recorder.write(item))
        step = self._pipeline.step(item)
        if call := step.call:
            self._record(lambda recorder: recorder.call(call))
        if step.mirrored is not None and not self._adopt(step.mirrored):
            step = replace(step, mirrored=None)
        self._steps.append((step, self._served))
        return step

    def _adopt(self, mirrored: bool) -> bool:
        """Follow the pipeline, which has turned the picture itself, unless somebody has just set it."""
        if self.mirrored is not None:
            return False
        self.set_view(_turned(self.zone, mirrored), mirrored, found=True)
        if applied := self._applied:  # a new setting would make the referee start afresh
            self._applied = applied._replace(zone=_turned(applied.zone, mirrored), mirrored=mirrored)
        return True

    @contextmanager
    def _feeding(self) -> Iterator[None]:
        """Hold the lock, and report the calls once it is released, as the callbacks may call in."""
        with self._lock:
            yield
            steps, self._steps = self._steps, []
        for step, listener in steps:
            if step.mirrored is not None:
                listener.on_mirror(step.mirrored, step.reread)
            if step.call:
                listener.on_call(step.call)
            if step.card and not self._log:
                listener.on_bank()

    def _say(
        self,
        status: Status,
        picture_fault: PictureFault | None = None,
        cause_of_loss: InputError | None = None,
    ) -> None:
        said = self.status, self.picture_fault, str(self.cause_of_loss)
        if (status, picture_fault, str(cause_of_loss)) != said:
            self.status, self.picture_fault, self.cause_of_loss = status, picture_fault, cause_of_loss
            self._on_status()
