"""A frame, and which frames are worth looking at."""

import math
from dataclasses import dataclass
from typing import Protocol

from scorer.pixels import Image

SAMPLES_A_SECOND = 10


@dataclass(frozen=True)
class Frame:
    time: float  # seconds on the source's clock
    image: Image
    after_break: bool = False  # the camera was away: anything may have happened since the last frame


class Source(Protocol):
    """Where live play gets its frames."""

    name: str  # the same after a restart, so settings are remembered under it

    @property
    def lost(self) -> bool:
        """It has stopped giving new pictures, but may come back."""

    def next_frame(self, timeout: float) -> Frame | None:
        """The next frame, or None if none came in time. Raises EOFError at the end of a file."""

    def close(self) -> None: ...


class Sampler:
    """Takes the first frame of every tenth of a second, so that the frame rate changes no result."""

    def __init__(self) -> None:
        self._slot = -math.inf

    def is_due(self, time: float) -> bool:
        # Containers round times to the millisecond, and 0.0999 belongs with 0.1.
        slot = math.floor((time + 0.002) * SAMPLES_A_SECOND)
        if slot <= self._slot:
            return False
        self._slot = slot
        return True
