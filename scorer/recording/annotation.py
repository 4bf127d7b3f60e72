"""A copy of a video with what the watcher saw and decided drawn on it."""

from collections.abc import Iterable, Iterator
from contextlib import closing

import cv2

from scorer.capture.frames import Frame
from scorer.capture.writer import VideoWriter
from scorer.pixels import Image
from scorer.referee.calls import Call
from scorer.session.pipeline import Step
from scorer.tracking.view import View
from scorer.vision.drawing import FONT, SURE_COLOUR

INK = (255, 255, 255)


def call_text(call: Call) -> str:
    guess = f"{call.throw.roll.replace('_', ' ')}, {call.throw.points}" if call.throw else "no reading"
    if call.sure:
        return guess
    return f"{guess}? ({call.doubt}{'' if call.thrown else ', not counted'})"


def _drawn(view: View, caption: str) -> Image:
    canvas = view.image.copy()
    size = canvas.shape[1] / 1400
    line, banner = max(1, round(2 * size)), round(50 * size)
    for pig in view.pigs:
        x1, y1, x2, y2 = map(round, pig.box)
        cv2.rectangle(canvas, (x1, y1), (x2, y2), SURE_COLOUR, line)
        cv2.putText(
            canvas, pig.pose or "", (x1, y2 + banner // 2), FONT, size, SURE_COLOUR, line, cv2.LINE_AA
        )
    canvas[:banner] = canvas[:banner] // 4
    cv2.putText(canvas, caption, (banner // 4, banner * 2 // 3), FONT, size, INK, line, cv2.LINE_AA)
    return canvas


def annotated(steps: Iterable[Step], writer: VideoWriter) -> Iterator[Step]:
    """Pass the steps on, and write each one's frame."""
    last_call, last_time = "", -1.0
    with closing(writer):
        for step in steps:
            last_call = (
                f"last call {step.call.time:.1f} s: {call_text(step.call)}" if step.call else last_call
            )
            if step.time > last_time:
                caption = f"{step.time:.1f} s  {step.status.replace('_', ' ')}  {last_call}"
                writer.write(Frame(step.time, _drawn(step.view, caption)))
            last_time = step.time
            yield step
