"""The one pipeline that live play, the demo and replay share: inputs in, the referee's calls out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2

from scorer.capture.frames import Frame
from scorer.pixels import NormalizedBox
from scorer.recording.inputs import Input
from scorer.recording.log import Cause, Interruption, ReadNow, Setting
from scorer.referee.calls import Call, Status
from scorer.referee.state_machine import Decision, Referee
from scorer.seats.origin import MotionHistory
from scorer.tracking.card import CardReader
from scorer.tracking.normal import TableNormal
from scorer.tracking.observer import Observer
from scorer.tracking.quality import PictureFault
from scorer.tracking.view import View
from scorer.vision import Vision
from scorer.vision.geometry import unit

BLINK_SECONDS = 0.7  # darkness for longer than this may have hidden a throw
_STATUS_AFTER = {Cause.CAMERA_LOST: Status.CAMERA_LOST, Cause.NEW_CAMERA: Status.STARTING}


@dataclass(frozen=True)
class Step:
    """The result of one input."""

    time: float
    view: View | None  # None unless the input was a frame
    status: Status
    call: Call | None = None
    card: bool = False  # the bank card has just been shown
    mirrored: bool | None = None  # on the one step that finds out whether the camera mirrors
    reread: tuple[Call, ...] = ()  # on that step: earlier calls, read again from the turned picture
    picture_fault: PictureFault | None = None


def unmirrored(frame: Frame, mirrored: bool) -> Frame:
    return replace(frame, image=cv2.flip(frame.image, 1)) if mirrored else frame


class Pipeline:
    """It has no clock and no thread, so the same inputs always give the same calls."""

    def __init__(
        self, vision: Vision, zone: NormalizedBox | None = None, mirrored: bool | None = None
    ) -> None:
        self.vision = vision  # a new one is used from the next setting on
        self._zone, self._mirrored = zone, bool(mirrored)
        self._normal = TableNormal()
        self._frame: Frame | None = None
        self._status = Status.STARTING
        self._scored = False
        self._camera_moves = 0
        self._restart()

    @property
    def pigs_are_scored(self) -> bool:
        """Whether the last throw that counted has not been seen to leave the table."""
        return self._scored

    def step(self, item: Input) -> Step:
        view, card = None, False
        match item:
            case Frame():
                view, call, card = self._observe(item)
            case Setting():
                call = self._apply(item)
            case Interruption():
                call = self._interrupt(item.cause)
            case ReadNow():
                call = self._read_now()
        if self._status in (Status.THROW, Status.ROLLING, Status.STARTING):
            self._scored = False
        if call:
            self._scored = call.thrown
        return Step(item.time, view, self._status, call, card)

    def _restart(self) -> None:
        """Forget the table, so that pigs which already lie there are no throw."""
        self._observer, self._referee = Observer(self.vision, self._normal, self._zone), Referee()
        self._card, self._motion = CardReader(), MotionHistory()
        self._observed_at: float | None = None

    def _camera_moved(self) -> None:
        self._normal.forget()
        self._camera_moves += 1

    def _observe(self, frame: Frame) -> tuple[View, Call | None, bool]:
        # The first frame after a restart makes no call of its own, so one frame never makes two.
        cut_short = self._interrupt(Cause.CAMERA_LOST) if frame.after_break else None
        self._frame, frame = frame, unmirrored(frame, self._mirrored)
        dark_since = self._observed_at if self._status is Status.TOO_DARK else None
        if dark_since is not None and frame.time - dark_since > BLINK_SECONDS:
            self._restart()
        observation = self._observer.observe(frame)
        if observation is None:
            self._status = Status.TOO_DARK
            return View(frame.image, ()), cut_short, False
        if self._observer.foreground:
            self._motion.note(frame.time, self._observer.foreground)
        if observation.new_view and self._observed_at is not None:
            self._camera_moved()
        self._observed_at = frame.time
        call = self._call(self._referee.observe(observation))
        self._status = self._referee.status
        card = self._card.is_shown(frame.image, frame.time, observation.motion, observation.contrast)
        return View(frame.image, self._observer.viewed()), cut_short or call, card

    def _apply(self, setting: Setting) -> Call | None:
        cut_short = self._call(self._referee.finish())
        if bool(setting.mirrored) != self._mirrored:
            self._camera_moved()
        self._zone, self._mirrored = setting.zone, bool(setting.mirrored)
        self._restart()
        return cut_short

    def _interrupt(self, cause: Cause) -> Call | None:
        """A throw that had not lain long enough becomes a question, unless its camera is given up."""
        cut_short = None
        if cause is Cause.NEW_CAMERA:
            self._frame = None
            self._camera_moved()
        else:
            cut_short = self._call(self._referee.finish())
        if cause is not Cause.END:
            self._restart()
        self._status = _STATUS_AFTER.get(cause, self._status)
        return cut_short

    def _read_now(self) -> Call | None:
        """Score the pigs in the last frame, whatever came before. None unless there are two."""
        if self._frame is None:
            return None
        observation = self._observer.observe(unmirrored(self._frame, self._mirrored), search=True)
        return self._call(self._referee.read_now(observation)) if observation else None

    def _call(self, decision: Decision | None) -> Call | None:
        """Finish a step of the referee: feed its readings back to tracking, and make its decision a call."""
        for observation in self._referee.examined:
            self._observer.apply_reading(observation)
        if decision is None:
            return None
        shown, reading = decision.observation, decision.observation.read()
        origin = None
        if decision.doubt is None:
            self._observer.learn_pigs(shown)
        if decision.thrown and not decision.revises:
            self._normal.learn(reading)
            if pigs := reading.pigs:
                normal = self._normal.value
                if normal is None:
                    normal = unit(sum(pig.normals[pig.pose] for pig in pigs))
                boxes = [pig.box.relative(shown.image) for pig in pigs]
                origin = self._motion.origin_of(boxes, shown.time, normal)
        return Call(
            shown.time,
            decision.throw,
            decision.doubt,
            shown.image,
            boxes=tuple(pig.box for pig in reading.pigs),
            thrown=decision.thrown,
            revises=decision.revises,
            pigs=reading.pigs,
            origin=origin,
            camera_moves=self._camera_moves,
        )
