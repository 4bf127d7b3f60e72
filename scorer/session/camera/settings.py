"""Each camera's throwing zone and mirror setting, and the camera that was chosen last."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from scorer.capture.cameras import WebcamId, index_of
from scorer.capture.sources import Browser, NoCamera, SourceSpec, Webcam, parse_source
from scorer.errors import InputError
from scorer.pixels import NormalizedBox
from scorer.session.camera.migration import forget_addresses, migrated
from scorer.store.matches import Store

NONE, BROWSER, GIVEN = "none", "browser", "given"
FIRST_WEBCAM = "0"
MOST_CAMERAS = 100  # the ones set longest ago are forgotten


def choice_of(source: SourceSpec) -> str:
    """Return the word for a source in the state, the routes and the store."""
    if isinstance(source, Webcam):
        return str(source.index)
    return {NoCamera: NONE, Browser: BROWSER}.get(type(source), GIVEN)


@dataclass(frozen=True)
class CameraSettings:
    zone: NormalizedBox | None = None  # of the picture after it is mirrored back
    mirror_set: bool | None = None  # by a person, which outranks what was found
    mirror_found: bool = False  # by the referee, in play

    @property
    def mirrored(self) -> bool | None:
        """None while the referee is to find out."""
        return (self.mirror_found or None) if self.mirror_set is None else self.mirror_set

    def with_mirrored(self, mirrored: bool | None) -> CameraSettings:
        """Take a person's setting, and keep the zone on the same part of the table."""
        changed = CameraSettings(self.zone, mirrored)
        turns = bool(changed.mirrored) != bool(self.mirrored)
        return replace(changed, zone=self.zone.mirrored()) if self.zone and turns else changed


class CameraMemory:
    """A camera's `name` is its `Source.name`, and its `choice` comes from `choice_of`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        forget_addresses(store)

    def load(self, name: str, choice: str) -> CameraSettings:
        saved, last = self._stored()
        if not saved and last.get("source") == choice:
            saved = {name: last}  # version 1 kept the settings of the last camera only
        fields = saved.get(name, {})
        zone = NormalizedBox(*fields["zone"]) if fields.get("zone") else None
        return CameraSettings(zone, fields.get("mirror_set"), fields.get("mirror_found", False))

    def save(self, name: str, settings: CameraSettings) -> None:
        others = [each for each in self._stored()[0].items() if each[0] != name]
        self._store.remember("cameras", dict([*others, (name, asdict(settings))][-MOST_CAMERAS:]))

    def save_choice(self, source: SourceSpec, name: str | None, chosen: bool) -> None:
        """A file or a stream is for one run, so the next start goes back to the choice before it."""
        if (choice := choice_of(source)) != GIVEN:
            webcam = asdict(source.identity) if isinstance(source, Webcam) else {}
            self._store.remember("camera", {"source": choice, "name": name, "chosen": chosen, **webcam})

    def last_choice(self) -> tuple[SourceSpec, bool]:
        """Return the source to start on, and whether anyone chose it. If not, it is the first webcam."""
        last = self._stored()[1]
        if last.get("source", GIVEN) == GIVEN:
            return parse_source(FIRST_WEBCAM), False
        source = parse_source(last["source"])
        if isinstance(source, Webcam) and last.get("name"):
            identity = WebcamId(
                last["name"], last.get("model"), last.get("path"), tuple(last.get("twins", ()))
            )
            source = Webcam(source.index, identity)
            with suppress(InputError):  # it is not plugged in
                source = Webcam(index_of(identity, source.index), identity)
        return source, last.get("chosen", True)

    def last_browser(self) -> str:
        """Return the name of the device that was the camera last, which is likely to come back."""
        last = self._stored()[1]
        return str((last.get("source") == BROWSER and last.get("name")) or BROWSER)

    def _stored(self) -> tuple[dict[str, Any], dict[str, Any]]:
        cameras, camera = migrated(self._store.setting("cameras"), self._store.setting("camera"))
        return cameras or {}, camera or {}
