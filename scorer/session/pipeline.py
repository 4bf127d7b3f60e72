"""The one pipeline that live play, the demo and replay share: inputs in, the referee's calls out."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2

from scorer.capture.frames import Frame
from scorer.pixels import NormalizedBox
from scorer.recording.inputs import Input
from scorer.recording.log import Cause, Interruption, ReadNow, Setting
from scorer.referee import state_machine as referee
from scorer.referee.calls import Call, Status
from scorer.referee.mirror import MirrorCheck
from scorer.seats.origin import MotionHistory, Origin
from scorer.tracking.card import CardReader
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import CameraState, Observation, Rest
from scorer.tracking.observer import Observer
from scorer.tracking.quality import PictureFault, PictureQuality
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
    reread: tuple[Call, ...] = ()  # on that step: the earlier calls that this changes, each at its own time
    picture_fault: PictureFault | None = None
    observation: Observation | None = None  # what the referee was told about the frame


def unmirrored(frame: Frame, mirrored: bool | None) -> Frame:
    return replace(frame, image=cv2.flip(frame.image, 1)) if mirrored else frame


class Pipeline:
    """It has no clock and no thread, so the same inputs always give the same calls."""

    def __init__(
        self, vision: Vision, zone: NormalizedBox | None = None, mirrored: bool | None = None
    ) -> None:
        """With `mirrored` None, it finds out from the first throws."""
        self.vision = vision  # a new one is used from the next setting on
        self._zone, self._mirrored, self._mirror = zone, mirrored, MirrorCheck(vision)
        self._normal = TableNormal()
        self._frame: Frame | None = None
        self._status = Status.STARTING
        self._scored = False
        self._camera_moves = 0
        self._restart()

    @property
    def pigs_are_scored(self) -> bool:
        """Whether the last throw that counted has not been seen to leave the table."""
        decision = self._state.decision
        return self._scored or bool(decision and decision.thrown and self._state.on_table)

    def step(self, item: Input) -> Step:
        view, observation, card = None, None, False
        match item:
            case Frame():
                view, observation, call, card = self._observe(item)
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
        fault = self._quality.fault
        step = Step(item.time, view, self._status, call, card, picture_fault=fault, observation=observation)
        if self._mirrored is None and self._mirror.mirrored is not None:
            step = replace(step, mirrored=self._mirror.mirrored, reread=self._mirror.reread())
            self._take_mirror(self._mirror.mirrored)
        return step

    def _restart(self) -> None:
        """Forget the table, so that pigs which already lie there are no throw."""
        self._observer, self._state = Observer(self.vision, self._normal, self._zone), referee.RefereeState()
        self._card, self._motion, self._quality = CardReader(), MotionHistory(), PictureQuality()

    def _camera_moved(self) -> None:
        self._normal.forget()
        self._camera_moves += 1

    def _take_mirror(self, mirrored: bool) -> None:
        self._mirrored, self._mirror = mirrored, MirrorCheck(self.vision)
        if mirrored:
            self._zone = self._zone and self._zone.mirrored()
            self._normal.forget()
            self._restart()

    def _observe(self, frame: Frame) -> tuple[View, Observation | None, Call | None, bool]:
        # The first frame after a restart makes no call of its own, so one frame never makes two.
        cut_short = self._interrupt(Cause.CAMERA_LOST) if frame.after_break else None
        self._frame, frame, mirrored = frame, unmirrored(frame, self._mirrored), bool(self._mirrored)
        dark_since = self._state.time if self._status is Status.TOO_DARK else None
        if dark_since is not None and frame.time - dark_since > BLINK_SECONDS:
            cut_short = self._finish()
            self._restart()
        observation, foreground = self._observer.observe(frame), self._observer.frame
        if observation is None or foreground is None:
            self._status = Status.TOO_DARK
            return View(frame.image, (), mirrored), None, cut_short, False
        if observation.camera is CameraState.NEW_VIEW and self._state.time is not None:
            self._camera_moved()
        self._motion.note(foreground)
        self._quality.note(foreground, observation.rest)
        call = self._call(referee.step(self._state, observation))
        self._status = referee.status_of(self._state, observation)
        card = self._card.is_shown(foreground, self._observer.motion)
        return View(frame.image, self._observer.viewed(), mirrored), observation, cut_short or call, card

    def _apply(self, setting: Setting) -> Call | None:
        cut_short = self._finish()
        if bool(setting.mirrored) != bool(self._mirrored):
            self._camera_moved()
        if setting.mirrored != self._mirrored:
            self._mirror = MirrorCheck(self.vision)
        self._zone, self._mirrored = setting.zone, setting.mirrored
        self._restart()
        return cut_short

    def _interrupt(self, cause: Cause) -> Call | None:
        """A throw that had not lain long enough becomes a question, unless its camera is given up."""
        cut_short = None
        if cause is Cause.NEW_CAMERA:
            self._frame, self._mirror = None, MirrorCheck(self.vision)
            self._camera_moved()
        else:
            cut_short = self._finish()
        if cause is not Cause.END:
            self._restart()
        self._status = _STATUS_AFTER.get(cause, self._status)
        return cut_short

    def _finish(self) -> Call | None:
        return self._call(referee.finish(self._state, self._observer.finish()))

    def _read_now(self) -> Call | None:
        """Score the pigs in the last frame, whatever came before. None unless there are two."""
        rest = self._frame and self._observer.read_now(unmirrored(self._frame, self._mirrored))
        if call := self._call(referee.read_now(self._state, rest)) if rest else None:
            self._status = Status.PICK_UP
        return call

    def _call(self, outcome: referee.Outcome) -> Call | None:
        """Take the referee's next state, and make its decision a call."""
        self._state, decision = outcome
        if decision is None:
            return None
        rest, origin = decision.rest, None
        if decision.thrown and not decision.revises:
            self._normal.learn(rest.reading)
            origin = self._origin_of(rest)
        call = Call(
            rest.time,
            decision.throw,
            decision.doubt,
            rest.picture,
            boxes=tuple(pig.box for pig in rest.reading.pigs),
            thrown=decision.thrown,
            revises=decision.revises,
            pigs=rest.reading.pigs,
            origin=origin,
            camera_moves=self._camera_moves,
        )
        return self._mirror.weigh(call, rest.reading) if self._mirrored is None else call

    def _origin_of(self, rest: Rest) -> Origin | None:
        pigs, normal = rest.reading.pigs, self._normal.value
        if normal is None:
            normal = unit(sum(pig.normals[pig.pose] for pig in pigs))
        origin = self._motion.origin_of([pig.box.relative(rest.picture) for pig in pigs], rest.time, normal)
        # In the camera's own picture, so that the seats stay when it is found to be mirrored.
        return origin.mirrored() if origin and self._mirrored else origin
