"""Everything that can change a call. The pipeline takes these, and a recording writes them down."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from scorer.capture.frames import Frame
from scorer.recording.log import AnyLine, Interruption, ReadNow, Setting

Control: TypeAlias = Setting | Interruption | ReadNow
Input: TypeAlias = Frame | Control

ROUNDING = 0.002  # seconds, by which a container may shift a frame's time


class LoggedControls:
    """Hands out a log's controls at their places between the video's frames."""

    def __init__(self, lines: Iterable[AnyLine]) -> None:
        self._waiting = deque(sorted((line for line in lines if isinstance(line, Control)), key=_place))

    def before(self, time: float) -> Iterator[Control]:
        """Yield those that come before the frame with this time, each only once."""
        while self._waiting and _place(self._waiting[0]) <= time:
            yield self._waiting.popleft()


def _place(control: Control) -> float:
    """A setting has the time of the frame after it. The others have that of the frame before."""
    return control.time + (-ROUNDING if isinstance(control, Setting) else ROUNDING)
