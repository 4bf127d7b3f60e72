"""The one loop that play, demo and replay share: a frame in, the referee's call out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2

from scorer.capture.frames import Frame
from scorer.pixels import NormalizedBox
from scorer.referee.calls import Call, Status
from scorer.referee.state_machine import Finding, Referee
from scorer.tracking.card import CardReader
from scorer.tracking.normal import TableNormal
from scorer.tracking.observer import Observer
from scorer.tracking.view import View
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


class Pipeline:
    """It starts with no knowledge, so that pigs already lying there are no throw."""

    def __init__(
        self,
        vision: Vision,
        zone: NormalizedBox | None = None,
        mirrored: bool = False,
        normal: TableNormal | None = None,
    ) -> None:
        self._vision, self._zone, self._mirrored = vision, zone, mirrored
        self.normal = normal or TableNormal()
        self._restart()

    def _restart(self) -> None:
        self._observer, self._referee = Observer(self._vision, self.normal, self._zone), Referee()
        self._card = CardReader()
        self._seen_at: float | None = None
        self._dark = False

    def afresh(self, vision: Vision, zone: NormalizedBox | None, mirrored: bool) -> Pipeline:
        """A new loop for the same camera, whose view of the table's normal still holds."""
        return Pipeline(vision, zone, mirrored, self.normal if mirrored == self._mirrored else None)

    def unmirrored(self, frame: Frame) -> Frame:
        return replace(frame, image=cv2.flip(frame.image, 1)) if self._mirrored else frame

    def step(self, frame: Frame) -> Step:
        frame = self.unmirrored(frame)
        if self._dark and self._seen_at is not None and frame.time - self._seen_at > BLINK_SECONDS:
            self._restart()
        seen = self._observer.observe(frame)
        self._dark = seen is None
        if seen is None:
            return Step(frame.time, View(frame.image, ()), Status.TOO_DARK)
        if seen.new_view and self._seen_at is not None:
            self.normal.forget()
        self._seen_at = frame.time
        call = self._call(self._referee.observe(seen))
        card = self._card.is_shown(frame.image, frame.time, seen.stirring, seen.contrast)
        return Step(frame.time, View(frame.image, self._observer.viewed()), self._referee.status, call, card)

    def read_now(self, frame: Frame) -> Call | None:
        """Score the pigs in this unmirrored frame, whatever the watcher thinks. None unless there are two."""
        seen = self._observer.observe(frame, search=True)
        return self._call(self._referee.read_now(seen)) if seen else None

    def finish(self) -> Call | None:
        return self._call(self._referee.finish())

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
