"""Replay: feeds the pipeline from a video and its log, as fast as it goes."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from scorer.capture.frames import Frame
from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.pixels import Image
from scorer.recording.inputs import ROUNDING, Input, LoggedControls
from scorer.recording.log import Cause, Interruption, Log
from scorer.referee.calls import Call, Status
from scorer.referee.verdict import judge
from scorer.session.pipeline import Pipeline, Step
from scorer.tracking.view import View, ViewedPig
from scorer.vision import Vision

FRAMES_AHEAD = 3
MOST_REREAD = 12
MIRRORED = "The picture is mirrored, so it was turned round and its throws were read again."


def play_back(video: Video, vision: Vision, log: Log | None = None) -> Generator[Step, None, None]:
    """Yield a step for each input. A cut-off video gives what it has, and then raises."""
    pipeline = Pipeline(vision, log.start.zone, log.start.mirrored) if log else Pipeline(vision)
    with closing(_inputs(video, log)) as inputs:
        yield from map(pipeline.step, inputs)


def step_of_photo(image: Image, vision: Vision) -> Step:
    """Read a still picture as a throw, for a report that has no clip."""
    reading = vision.read(image)
    verdict, boxes = judge(reading), tuple(pig.box for pig in reading.pigs)
    call = Call(0.0, verdict.throw, verdict.doubt, image, boxes, thrown=verdict.throw is not None)
    view = View(image, tuple(ViewedPig(pig.box, pig.pose) for pig in reading.pigs))
    return Step(0.0, view, Status.PICK_UP, call)


def _inputs(video: Video, log: Log | None) -> Generator[Input, None, None]:
    controls = LoggedControls(log.lines if log else ())
    time, cut_off = 0.0, None
    is_due = _due_at(log.frame_times) if log and log.frame_times else None
    try:
        # The decoder's thread must have stopped before anybody closes the video.
        with closing(_ahead(video.frames(is_due))) as frames:
            for frame in frames:
                time = frame.time
                yield from controls.before(time)
                yield frame
    except InputError as error:
        cut_off = error
    # Later controls belong to frames that the video has lost.
    yield from controls.before(time + 2 * ROUNDING)
    yield Interruption(time=time, cause=Cause.END)
    if cut_off:
        raise cut_off


def _ahead(frames: Iterator[Frame]) -> Generator[Frame, None, None]:
    """Decode the next frames on another core while this one is processed."""
    with ThreadPoolExecutor(1, "decoder") as decoder:
        coming = deque(decoder.submit(next, frames, None) for _ in range(FRAMES_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(next, frames, None))
            yield frame


def _due_at(times: Iterable[float]) -> Callable[[float], bool]:
    """Pick the first frame at or after each time. A killed recording's log lags, so pick all later ones."""
    waiting = deque(sorted(times))

    def is_due(time: float) -> bool:
        due = not waiting
        while waiting and waiting[0] <= time + ROUNDING:
            waiting.popleft()
            due = True
        return due

    return is_due


def final_calls(steps: Iterable[Step]) -> Iterator[Call]:
    """Yield one call for each throw: its last revision, at the time of the first.

    The first calls wait until it is known whether the picture is mirrored, as they may be read again.
    """
    held: list[_Held] = []
    waiting, calls = True, 0
    try:
        for step in steps:
            for again in step.reread:
                held = [each.read_again(again) for each in held]
            if (call := step.call) and held and call.revises:
                held[-1] = held[-1].revised(call)
            elif call:
                held.append(_Held(call, call.time))
                calls += 1
            waiting = waiting and step.mirrored is None and calls <= MOST_REREAD
            while len(held) > 1 and not waiting:
                yield held.pop(0).call
    except InputError:
        yield from (each.call for each in held)
        raise
    yield from (each.call for each in held)


class _Held(NamedTuple):
    call: Call
    revised_at: float  # the time of its last revision, or else its own

    def revised(self, call: Call) -> "_Held":
        first = self.call
        kept = replace(
            call, time=first.time, revises=False, origin=first.origin, camera_moves=first.camera_moves
        )
        return _Held(kept, call.time)

    def read_again(self, call: Call) -> "_Held":
        return self.revised(call) if call.time in (self.call.time, self.revised_at) else self
