"""Each camera's throwing zone and mirror setting, and the camera that was chosen last."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from scorer.capture.cameras import index_of
from scorer.pixels import NormalizedBox
from scorer.store.matches import Store

NONE, BROWSER, GIVEN = "none", "browser", "given"
FIRST_WEBCAM = "0"
MOST_CAMERAS = 100  # the ones set longest ago are forgotten


@dataclass(frozen=True)
class CameraSettings:
    zone: NormalizedBox | None = None  # of the picture after it is mirrored back
    mirrored: bool = False

    def with_mirrored(self, mirrored: bool) -> CameraSettings:
        """Turn the picture round, and keep the zone on the same part of the table."""
        turns = self.zone is not None and mirrored != self.mirrored
        return CameraSettings(self.zone.mirrored() if self.zone and turns else self.zone, mirrored)


class CameraMemory:
    """A camera's `name` is its `Source.name`. Its `choice` is a webcam's number, `browser` or `given`."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def load(self, name: str, choice: str) -> CameraSettings:
        saved, last = self._store.setting("cameras"), self._last
        if saved is None and last.get("source") == choice:
            saved = {name: last}  # version 1 kept the settings of the last camera only
        fields = (saved or {}).get(name, {})
        zone = fields.get("zone")
        return CameraSettings(NormalizedBox(*zone) if zone else None, fields.get("mirrored", False))

    def save(self, name: str, settings: CameraSettings) -> None:
        others = [each for each in (self._store.setting("cameras") or {}).items() if each[0] != name]
        self._store.remember("cameras", dict([*others, (name, asdict(settings))][-MOST_CAMERAS:]))

    def save_choice(self, choice: str, name: str | None, settings: CameraSettings) -> None:
        if name:
            self.save(name, settings)
        self._store.remember("camera", {"source": choice, "name": name, **asdict(settings)})

    def last_choice(self) -> str:
        """Return the source to start on: the webcam or browser that was chosen last, or the first webcam."""
        choice, name = self._last.get("source", ""), self._last.get("name", "")
        if choice.isdecimal():
            return str(index_of(name, otherwise=int(choice)))
        return BROWSER if choice == BROWSER else FIRST_WEBCAM

    def last_browser(self) -> str:
        """Return the name of the device that was the camera last, which is likely to come back."""
        return str((self._last.get("source") == BROWSER and self._last.get("name")) or BROWSER)

    @property
    def _last(self) -> dict[str, Any]:
        return self._store.setting("camera") or {}
