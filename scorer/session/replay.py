"""A video through the loop, as fast as it goes, with the frames and settings that its log names."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from scorer.capture.frames import Frame
from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.recording.log import Log, ReadNow, Setting
from scorer.referee.calls import Call
from scorer.session.pipeline import Pipeline, Step
from scorer.vision import Vision

ROUNDING = 0.002  # seconds
FRAMES_AHEAD = 3


def play_back(video: Video, vision: Vision, log: Log | None = None) -> Iterator[Step]:
    loop = Pipeline(vision, log.start.zone, log.start.mirrored) if log else Pipeline(vision)
    settings = deque(line for line in log.lines if isinstance(line, Setting)) if log else deque()
    requests = deque(line.time for line in log.lines if isinstance(line, ReadNow)) if log else deque()
    step, cut_off = None, None
    try:
        for frame in _ahead(video.frames(_due_at(log.frame_times) if log and log.frame_times else None)):
            while settings and settings[0].time <= frame.time + ROUNDING:
                if step and (call := loop.finish()):
                    yield replace(step, call=call, card=False)
                setting = settings.popleft()
                loop = loop.afresh(vision, setting.zone, setting.mirrored)
            yield (step := loop.step(frame))
            while requests and requests[0] <= frame.time + ROUNDING:
                requests.popleft()
                yield replace(step, call=loop.read_now(replace(frame, image=step.view.image)), card=False)
    except InputError as error:
        cut_off = error
    if step and (call := loop.finish()):
        yield replace(step, call=call, card=False)
    if cut_off:
        raise cut_off


def _ahead(frames: Iterator[Frame]) -> Iterator[Frame]:
    """The next frames are decoded on another core while this one is looked at."""
    with ThreadPoolExecutor(1, "decoder") as decoder:
        coming = deque(decoder.submit(next, frames, None) for _ in range(FRAMES_AHEAD))
        while frame := coming.popleft().result():
            coming.append(decoder.submit(next, frames, None))
            yield frame


def _due_at(times: Iterable[float]) -> Callable[[float], bool]:
    """The first frame at or after each time, and all after the last: a killed recording's log lags."""
    waiting = deque(sorted(times))

    def is_due(time: float) -> bool:
        due = not waiting
        while waiting and waiting[0] <= time + ROUNDING:
            waiting.popleft()
            due = True
        return due

    return is_due


def final_calls(steps: Iterable[Step]) -> Iterator[Call]:
    """One call for each throw: its last revision, at the time of the first."""
    held: list[Call] = []
    try:
        for call in filter(None, (step.call for step in steps)):
            if held and call.revises:
                held = [replace(call, time=held[0].time, revises=False)]
            else:
                yield from held
                held = [call]
    except InputError:
        yield from held
        raise
    yield from held
