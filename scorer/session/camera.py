"""The camera side as the page controls it: the source, its settings and the recording."""

import threading
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from scorer.capture.frames import Source
from scorer.capture.sources import BrowserSource, open_source
from scorer.errors import InputError
from scorer.paths import data_home
from scorer.pixels import NormalizedBox
from scorer.session.live import LiveTable
from scorer.session.mirror import is_mirrored
from scorer.session.scorekeeper import Change, Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.vision import Vision

NONE, BROWSER, GIVEN = "none", "browser", "given"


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
        self._bank_times: Sequence[float] = ()
        self._trouble: str | None = None
        self._warned_of: str | None = None
        self.table = LiveTable(
            vision, scorekeeper.hear_call, scorekeeper.hear_bank, lambda status: self._show()
        )
        scorekeeper.listeners.append(self._follow)
        self._show()

    def give(self, name: str, source: Source, bank_times: Sequence[float], restore: bool) -> None:
        """Start on the source that the command line opened; with `restore`, set as it was last time."""
        with self._choosing:
            if name != BROWSER and not name.isdecimal():
                self._given, self._bank_times = name, bank_times
                self._given_label = Path(name).name if is_video_file(name) else source.name
                name = GIVEN
            saved = self._scorekeeper.store.setting("camera")
            if saved and saved["source"] == name and (restore or name.isdecimal()):
                self.table.mirrored = saved["mirrored"]  # a webcam stays mirrored, but may have been moved
                self.table.zone = NormalizedBox(*saved["zone"]) if restore and saved["zone"] else None
            self._use(name, source)

    def choose(self, choice: str, device: str | None = None) -> None:
        with self._choosing:
            if choice == GIVEN and self._given is None:
                raise InputError("no file or stream was given with --source")
            if choice == self._choice and choice.isdecimal():
                return  # it is held open, so opening it again would find it busy
            name = self._given if choice == GIVEN else choice
            source = open_source(name) if name and name != NONE else None
            if choice != self._choice or self._feeder not in (None, device):
                self.table.zone, self.table.mirrored = None, False
            self._use(choice, source, device)
            self._remember()

    def _use(self, choice: str, source: Source | None, device: str | None = None) -> None:
        self.table.use(None)
        self.table.bank_at(self._bank_times if choice == GIVEN else ())
        self.table.use(source)
        self._choice, self._source, self._trouble = choice, source, None
        self._feeder = device if choice == BROWSER else None
        self._show()

    def report(self, trouble: InputError) -> None:
        """Why there is no camera."""
        self._trouble = str(trouble)
        self._show()

    def push(self, device: str, jpeg: bytes) -> None:
        source = self._source
        if device != self._feeder or not isinstance(source, BrowserSource):
            raise NotTheCameraError("this device is not the camera; one camera feeds at a time")
        source.push(jpeg)

    def adjust(self, **settings: Any) -> None:
        """Set the table's `zone`, `mirrored` or `paused`."""
        zone = self.table.zone
        if zone and settings.get("mirrored", self.table.mirrored) != self.table.mirrored:
            settings.setdefault("zone", zone.mirrored())  # the same bit of table
        for name, value in settings.items():
            setattr(self.table, name, value)
        self._show()
        self._remember()

    def _remember(self) -> None:
        settings = {"source": self._choice, "zone": self.table.zone, "mirrored": self.table.mirrored}
        self._scorekeeper.store.remember("camera", settings)

    def find_mirror(self) -> str:
        """With a pig lying dot up, and no other in the throwing zone."""
        if (view := self.table.view()) is None:
            raise InputError("there is no picture from a camera")
        height, width = view.image.shape[:2]
        x1, y1, x2, y2 = self.table.zone or (0, 0, 1, 1)
        zone = view.image[int(y1 * height) : int(y2 * height), int(x1 * width) : int(x2 * width)]
        mirrored = is_mirrored(self.table.vision, zone)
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

    def _follow(self, change: Change) -> None:
        if change.match:
            self.table.note(change.match)
        if change.action == "start" and self._choice == GIVEN and is_video_file(self._given or ""):
            try:
                self.choose(GIVEN)  # a new match plays the video from its start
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
                "trouble": self._trouble,
                "zone": table.zone,
                "mirrored": table.mirrored,
                "paused": table.paused,
                "recording": table.recording and str(table.recording),
            }
            if camera != self._broadcaster.state.get("camera"):
                self._broadcaster.post(camera=camera)
            if table.trouble and table.trouble != self._warned_of:
                self._broadcaster.warn("camera", table.trouble)
            self._warned_of = table.trouble
