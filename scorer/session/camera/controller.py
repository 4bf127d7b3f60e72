"""The camera side as the page controls it: the source, its settings and the recording."""

import threading
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from scorer.capture.frames import Source
from scorer.capture.sources import BrowserSource, open_source
from scorer.capture.video import PacedVideo
from scorer.errors import InputError
from scorer.paths import data_home
from scorer.recording.log import Log
from scorer.referee.calls import Status
from scorer.session.camera import bookmark
from scorer.session.camera.mirror import is_mirrored
from scorer.session.camera.settings import BROWSER, GIVEN, NONE, CameraMemory, CameraSettings
from scorer.session.live import LiveTable
from scorer.session.scorekeeper import Change, Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.store.database import StoreError
from scorer.vision import Vision


class NotTheCameraError(InputError):
    """Frames came from a device that is not the camera."""


def is_video_file(source: str) -> bool:
    return not (source in (NONE, BROWSER) or source.isdecimal() or "://" in source)


def _new_recording() -> Path:
    folder = data_home() / "recordings"
    folder.mkdir(parents=True, exist_ok=True)
    stamp = f"{datetime.now():%Y-%m-%d-%H%M}"
    return next(path for take in count(1) if not (path := folder / f"{stamp}-{take}.mp4").exists())


class CameraController:
    """A page may choose a webcam, itself or nothing. Files and streams come from the command line alone."""

    def __init__(self, vision: Vision, scorekeeper: Scorekeeper, broadcaster: StateBroadcaster) -> None:
        self._scorekeeper = scorekeeper
        self._broadcaster = broadcaster
        self._choosing = threading.RLock()
        self._showing = threading.Lock()
        self._choice = NONE
        self._source: Source | None = None
        self._feeder: str | None = None  # the device that sends frames
        self._given: str | None = None
        self._given_label: str | None = None
        self._log: Log | None = None  # of the given video
        self._name: str | None = None  # under which the camera's settings are remembered
        self._memory = CameraMemory(scorekeeper.store)
        self._hidden = False  # the page that sends frames is out of sight, so its browser has stopped it
        self._trouble: InputError | None = None
        self._warned_of: InputError | None = None
        self.table = LiveTable(
            vision, scorekeeper.hear_call, scorekeeper.hear_bank, lambda status: self._show()
        )
        scorekeeper.listeners.append(self._follow)
        self._show()

    def give(self, typed: str, source: Source, log: Log | None) -> None:
        """Take the source that the command line opened, with its settings. `watch` starts on it."""
        with self._choosing:
            self._choice, self._source, self._log = typed, source, log
            if typed != BROWSER and not typed.isdecimal():
                self._choice, self._given = GIVEN, typed
                self._given_label = Path(typed).name if is_video_file(typed) else source.name
            self._restore(self._memory.last_browser() if typed == BROWSER else source.name)
        self._show()

    def watch(self) -> None:
        with self._choosing:
            if self._source and self.table.status is Status.NO_CAMERA:
                self._start()

    def choose(self, choice: str, device: str | None = None, camera: str | None = None) -> None:
        """`device` names the page that will send frames, and `camera` what outlasts that page."""
        with self._choosing:
            if choice == GIVEN and self._given is None:
                raise InputError("no file or stream was given with --source", "nothing_given")
            if choice == self._choice and choice.isdecimal():
                return  # it is held open, so opening it again would find it busy
            typed = self._given if choice == GIVEN else choice
            source = open_source(typed) if typed and typed != NONE else None
            self.table.use(None)
            self._choice, self._source, self._trouble = choice, source, None
            self._feeder, self._hidden = device if choice == BROWSER else None, False
            if choice == BROWSER:
                self._restore(f"{BROWSER}:{camera or device}" if device else self._memory.last_browser())
            else:
                self._restore(source.name if source else None)
            self._start()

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
        """Set the table's `zone`, `mirrored` or `paused`."""
        turned = self._settings.with_mirrored(settings.get("mirrored", self.table.mirrored))
        for name, value in ({"zone": turned.zone} | settings).items():
            setattr(self.table, name, value)
        self._show()
        if settings.keys() - {"paused"}:
            self._memory.save_choice(self._choice, self._name, self._settings)

    def find_mirror(self) -> str:
        """Set `mirrored` from a pig that lies dot up, with no other in the throwing zone."""
        mirrored = is_mirrored(self.table.vision, self.table.picture(), self.table.zone)
        if mirrored:
            self.adjust(mirrored=not self.table.mirrored)
        return {True: "flipped", False: "right", None: "unclear"}[mirrored]

    def record(self, wanted: bool) -> None:
        """The page's switch. Its recordings go into the data folder."""
        with self._choosing:
            if not wanted:
                self.table.stop_recording()
            elif not self.table.recording:
                self.table.record(_new_recording(), self._scorekeeper.match)
        self._show()

    def close(self) -> None:
        self.table.close()
        if self._source and self.table.status is Status.NO_CAMERA:
            self._source.close()  # it was never watched

    @property
    def _settings(self) -> CameraSettings:
        return CameraSettings(self.table.zone, self.table.mirrored)

    def _fed_by(self, device: str) -> BrowserSource:
        source = self._source
        if device != self._feeder or not isinstance(source, BrowserSource):
            raise NotTheCameraError(
                "this device is not the camera; one camera feeds at a time", "not_the_camera"
            )
        return source

    def _restore(self, name: str | None) -> None:
        """Give the table this camera's settings. Those of a video's log come first."""
        saved = self._memory.load(name, self._choice) if name else CameraSettings()
        self._name, self.table.zone, self.table.mirrored = name, saved.zone, saved.mirrored
        self.table.follow(self._log if self._choice == GIVEN else None)

    def _start(self) -> None:
        store, match_id, match = self._scorekeeper.store, self._scorekeeper.match_id, self._scorekeeper.match
        with suppress(StoreError):  # the next move reports it, and the camera works meanwhile
            if isinstance(self._source, PacedVideo) and match:
                start = bookmark.position(store, match_id, match, self._source.name) or 0.0
                self._source.skip_to(start)
                bookmark.set_bookmark(store, match_id, match, self._source.name, self.table.next_time, start)
            self._memory.save_choice(self._choice, self._name, self._settings)
        self.table.use(self._source)
        self._show()

    def _follow(self, change: Change) -> None:
        if change.match:
            self.table.note(change.match)
        plays_video = isinstance(self._source, PacedVideo) and self.table.status is not Status.NO_CAMERA
        if change.action in ("start", "resume") and plays_video:
            try:
                self.choose(GIVEN)  # each match has its own place in the video
            except InputError as error:
                self.report(error)
        self._show()

    def _show(self) -> None:
        table = self.table
        with self._showing:
            camera = {
                "status": table.status,
                "source": self._choice,
                "given": self._given_label,
                "feeder": self._feeder,
                "hidden": self._hidden,
                "trouble": self._trouble and self._trouble.to_dict(),
                "zone": table.zone,
                "mirrored": table.mirrored,
                "paused": table.paused,
                "recording": table.recording and str(table.recording),
            }
            if camera != self._broadcaster.state.get("camera"):
                self._broadcaster.post(camera=camera)
            if table.trouble and table.trouble is not self._warned_of:
                self._broadcaster.warn("camera", table.trouble)
            self._warned_of = table.trouble
