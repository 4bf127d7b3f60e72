"""The one loop that play, demo and replay share: a frame in, the referee's call out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2

from scorer.capture.frames import Frame
from scorer.pixels import Box
from scorer.table.calls import Call, Status, View
from scorer.table.card import CardReader
from scorer.table.normal import TableNormal
from scorer.table.spotter import Spotter
from scorer.table.watcher import Finding, Watcher
from scorer.vision import Vision

BLINK_SECONDS = 0.7  # darkness for longer than this may have hidden a throw


@dataclass(frozen=True)
class Step:
    """What one frame came to."""

    time: float
    view: View
    status: Status
    call: Call | None = None
    card: bool = False  # the bank card has just been shown


class Loop:
    """It starts with no knowledge, so that pigs already lying there are no throw."""

    def __init__(
        self,
        vision: Vision,
        zone: Box | None = None,
        mirrored: bool = False,
        normal: TableNormal | None = None,
    ) -> None:
        self._vision, self._zone, self._mirrored = vision, zone, mirrored
        self.normal = normal or TableNormal()
        self._restart()

    def _restart(self) -> None:
        self._spotter, self._watcher = Spotter(self._vision, self.normal, self._zone), Watcher()
        self._card = CardReader()
        self._seen_at: float | None = None

    def afresh(self, vision: Vision, zone: Box | None, mirrored: bool) -> Loop:
        """A new loop for the same camera, whose view of the table's normal still holds."""
        return Loop(vision, zone, mirrored, self.normal if mirrored == self._mirrored else None)

    def unmirrored(self, frame: Frame) -> Frame:
        return replace(frame, image=cv2.flip(frame.image, 1)) if self._mirrored else frame

    def step(self, frame: Frame) -> Step:
        frame = self.unmirrored(frame)
        was_dark = self._watcher.status is Status.TOO_DARK
        if was_dark and self._seen_at is not None and frame.time - self._seen_at > BLINK_SECONDS:
            self._restart()
        seen = self._spotter.observe(frame)
        if seen is None:
            self._watcher.status = Status.TOO_DARK
            return Step(frame.time, View(frame.image, ()), Status.TOO_DARK)
        if seen.new_view and self._seen_at is not None:
            self.normal.forget()
        self._seen_at = frame.time
        call = self._call(self._watcher.observe(seen))
        card = self._card.is_shown(frame.image, frame.time, seen.stirring, seen.contrast)
        return Step(frame.time, View(frame.image, self._spotter.viewed()), self._watcher.status, call, card)

    def read_now(self, frame: Frame) -> Call | None:
        """Score the pigs in this unmirrored frame, whatever the watcher thinks. None unless there are two."""
        seen = self._spotter.observe(frame, search=True)
        return self._call(self._watcher.read_now(seen)) if seen else None

    def finish(self) -> Call | None:
        return self._call(self._watcher.finish())

    def _call(self, finding: Finding | None) -> Call | None:
        if finding is None:
            return None
        reading = finding.seen.read()
        if finding.thrown and not finding.revises:
            self.normal.learn(reading)
        boxes = tuple(pig.box for pig in reading.pigs)
        seen = finding.seen
        return Call(
            seen.time, finding.throw, finding.doubt, seen.image, boxes, finding.thrown, finding.revises
        )
