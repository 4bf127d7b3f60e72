"""The camera side as the page controls it: the source, its settings and the recording."""

import threading
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from scorer.capture.address import StreamAddress
from scorer.capture.frames import Source
from scorer.capture.sources import (
    Browser,
    BrowserSource,
    NoCamera,
    SourceSpec,
    VideoFile,
    Webcam,
    open_source,
    open_webcam,
    parse_source,
)
from scorer.capture.video import PacedVideo
from scorer.errors import InputError
from scorer.paths import make_data_home
from scorer.recording.log import Log
from scorer.referee.calls import Call, Status
from scorer.session.activity import Activity, Purpose
from scorer.session.camera import bookmark
from scorer.session.camera.settings import BROWSER, GIVEN, CameraMemory, CameraSettings, choice_of
from scorer.session.camera.state import CameraState, Trouble
from scorer.session.changes import Change
from scorer.session.live import Listener, LiveTable
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.store.database import StoreError
from scorer.vision import Vision


class NotTheCameraError(InputError):
    """Frames came from a device that is not the camera."""


def _new_recording() -> Path:
    folder = make_data_home() / "recordings"
    folder.mkdir(parents=True, exist_ok=True)
    stamp = f"{datetime.now():%Y-%m-%d-%H%M}"
    return next(path for take in count(1) if not (path := folder / f"{stamp}-{take}.mp4").exists())


def _opened(spec: SourceSpec) -> Source | None:
    return None if isinstance(spec, NoCamera) else open_source(spec)


class CameraController:
    """A page may choose a webcam, itself or nothing. Files and streams come from the command line alone."""

    def __init__(self, vision: Vision, scorekeeper: Scorekeeper, broadcaster: StateBroadcaster) -> None:
        self._scorekeeper = scorekeeper
        self._broadcaster = broadcaster
        self._choosing = threading.RLock()
        self._showing = threading.Lock()
        self._spec: SourceSpec = NoCamera()
        self._chosen = False
        self._source: Source | None = None
        self._feeder: str | None = None  # the device that sends frames
        self._given: StreamAddress | VideoFile | None = None
        self._log: Log | None = None  # of the given video
        self._name: str | None = None  # under which the camera's settings are remembered
        self._memory = CameraMemory(scorekeeper.store)
        self._hidden = False  # the page that sends frames is out of sight, so its browser has stopped it
        self._trouble: InputError | None = None
        self._warned_of: InputError | None = None
        self._activity = scorekeeper.activity
        self.table = LiveTable(vision, self._listener_for(self._activity), self._show)
        scorekeeper.listeners.append(self._follow)
        self._show()

    def open(self, named: SourceSpec | None, log: Log | None) -> InputError | None:
        """Open what the command line names, or else the camera that was chosen last. `watch` starts on it.

        The game goes on without a camera that was not named, so its error is returned and not raised.
        """
        with self._choosing:
            spec, self._chosen = (named, True) if named else self._memory.last_choice()
            trouble = None
            try:
                self._source = _opened(spec)
            except InputError as error:
                if named:
                    raise
                trouble = error
                if self._chosen and isinstance(spec, Webcam):
                    self._source = open_webcam(spec, wait=True)
                else:
                    spec, self._trouble = NoCamera(), error
            self._log = log
            self._given = spec if isinstance(spec, StreamAddress | VideoFile) else None
            self._take(spec)
        self._show()
        return trouble

    def watch(self) -> None:
        with self._choosing:
            if self.table.status is Status.NO_CAMERA:
                self._start()

    def choose(self, choice: str, device: str | None = None, camera: str | None = None) -> None:
        """`device` names the page that will send frames, and `camera` what outlasts that page."""
        with self._choosing:
            spec = self._given if choice == GIVEN else parse_source(choice)
            if spec is None:
                raise InputError("no file or stream was given with --source", "nothing_given")
            if isinstance(spec, Webcam) and spec.is_same(self._spec):
                # It is held open, so opening it again would find it busy.
                self._spec, self._chosen = spec, True
                self._remember()
            else:
                source = _opened(spec)
                self.table.use(None)
                self._source, self._chosen, self._trouble = source, True, None
                self._take(spec, device, camera)
                self._start()
        self._show()

    def report(self, trouble: InputError) -> None:
        """Show why there is no camera."""
        self._trouble = trouble
        self._show()

    def push(self, device: str, jpeg: bytes) -> None:
        self._fed_by(device).push(jpeg)

    def note_hidden(self, device: str, hidden: bool) -> None:
        self._fed_by(device)
        self._hidden = hidden
        self._show()

    def adjust(self, **settings: Any) -> None:
        """Set the table's `zone`, `mirrored` or `paused`. With `mirrored=None`, the referee finds out."""
        if "mirrored" in settings:
            self._apply(self._settings.with_mirrored(settings.pop("mirrored")))
            settings.setdefault("zone", self.table.zone)
        for name, value in settings.items():
            setattr(self.table, name, value)
        self._show()
        if "zone" in settings and self._name:
            self._memory.save(self._name, self._settings)

    def record(self, wanted: bool) -> None:
        """The page's switch. Its recordings go into the data folder."""
        with self._choosing:
            if not wanted:
                self.table.stop_recording()
            elif not self.table.recording:
                played = self._scorekeeper.played
                self.table.record(_new_recording(), played.match if played else None)
        self._show()

    def close(self) -> None:
        self.table.close()
        if self._source and self.table.status is Status.NO_CAMERA:
            self._source.close()  # it was never watched

    @property
    def _settings(self) -> CameraSettings:
        table = self.table
        if table.mirror_found:
            return CameraSettings(table.zone, mirror_found=bool(table.mirrored))
        return CameraSettings(table.zone, mirror_set=table.mirrored)

    def _apply(self, settings: CameraSettings) -> None:
        self.table.set_view(settings.zone, settings.mirrored, found=settings.mirror_found)

    def _listener_for(self, activity: Activity) -> Listener:
        return Listener(
            partial(self._scorekeeper.hear_call, activity=activity),
            partial(self._scorekeeper.hear_bank, activity),
            partial(self._found_mirror, activity),
            activity.takes_calls,
        )

    def _found_mirror(self, activity: Activity, mirrored: bool, reread: tuple[Call, ...]) -> None:
        """It runs on the table's worker, for which `choose` waits, so it must not take that lock."""
        self._scorekeeper.hear_reread(reread, activity)
        self._show()
        with suppress(StoreError):  # it is then found out again at the next start
            if mirrored and self._name:
                self._memory.save(self._name, self._settings)

    def _fed_by(self, device: str) -> BrowserSource:
        source = self._source
        if device != self._feeder or not isinstance(source, BrowserSource):
            raise NotTheCameraError(
                "this device is not the camera; one camera feeds at a time", "not_the_camera"
            )
        return source

    def _take(self, spec: SourceSpec, device: str | None = None, camera: str | None = None) -> None:
        """Give the table this camera's settings. Those of a video's log come first."""
        self._spec, self._feeder, self._hidden = spec, None, False
        self._name = self._source.name if self._source else None
        if isinstance(spec, Browser):
            self._feeder = device
            self._name = f"{BROWSER}:{camera or device}" if device else self._memory.last_browser()
        self._apply(self._memory.load(self._name, choice_of(spec)) if self._name else CameraSettings())
        self.table.follow(self._log if spec == self._given else None)

    def _start(self) -> None:
        if isinstance(self._source, PacedVideo) and (played := self._scorekeeper.played):
            store, match_id, match = self._scorekeeper.store, played.id, played.match
            with suppress(StoreError):  # the next move reports it, and the camera works meanwhile
                start = bookmark.position(store, match_id, match, self._source.name) or 0.0
                self._source.skip_to(start)
                bookmark.set_bookmark(store, match_id, match, self._source.name, self.table.next_time, start)
        self._remember()
        self.table.use(self._source)
        self._show()

    def _remember(self) -> None:
        with suppress(StoreError):
            if self._name:
                self._memory.save(self._name, self._settings)
            if self._source or self._chosen:
                self._memory.save_choice(self._spec, self._name, self._chosen)

    def _follow(self, change: Change) -> None:
        plays_video = isinstance(self._source, PacedVideo) and self.table.status is not Status.NO_CAMERA
        rewinds = plays_video and change.action in ("start", "count", "resume")
        if rewinds:  # each match has its own place in the video, and must see nothing of the old place
            with self._choosing:
                self.table.use(None)
        if (activity := self._scorekeeper.activity) is not self._activity:
            self._activity, self.table.listener = activity, self._listener_for(activity)
        if change.match and change.activity.purpose is not Purpose.REVIEW:
            self.table.note(change.match)
        if rewinds:
            try:
                self.choose(GIVEN)
            except InputError as error:
                self.report(error)
        self._show()

    def _show(self) -> None:
        table = self.table
        with self._showing:
            trouble = self._trouble or table.cause_of_loss
            camera = CameraState(
                status=table.status,
                source=choice_of(self._spec),
                name=self._spec.identity.name if isinstance(self._spec, Webcam) else None,
                chosen=self._chosen,
                given=self._given.label if self._given else None,
                feeder=self._feeder,
                hidden=self._hidden,
                trouble=Trouble.model_validate(trouble.to_dict()) if trouble else None,
                picture_fault=table.picture_fault,
                zone=table.zone,
                mirrored=bool(table.mirrored),
                mirror_found=self._settings.mirror_found,
                paused=table.paused,
                recording=str(table.recording) if table.recording else None,
            ).model_dump()
            if camera != self._broadcaster.state.get("camera"):
                self._broadcaster.post(camera=camera)
            if table.trouble and table.trouble is not self._warned_of:
                self._broadcaster.warn("camera", table.trouble)
            self._warned_of = table.trouble
