"""A copy of a video with what was seen and decided drawn on it."""

from pathlib import Path

import cv2

from scorer.capture.frames import Frame
from scorer.capture.writer import VideoWriter
from scorer.pixels import Image
from scorer.referee.calls import Call, Status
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


class Annotator:
    """Writes each frame with its pigs, the referee's status and the last call."""

    def __init__(self, path: Path) -> None:
        self._writer = VideoWriter(path)
        self._last_call = ""

    def write(self, time: float, view: View, status: Status) -> None:
        caption = f"{time:.1f} s  {status.replace('_', ' ')}  {self._last_call}"
        self._writer.write(Frame(time, _drawn(view, caption)))

    def note(self, call: Call) -> None:
        self._last_call = f"last call {call.time:.1f} s: {call_text(call)}"

    def close(self) -> None:
        self._writer.close()
