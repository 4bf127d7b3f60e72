"""What the referee tells the match and the page."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.game.rolls import Throw
from scorer.pixels import Box, Image
from scorer.seats.origin import Origin
from scorer.vision import Pig


class Status(StrEnum):
    """What the referee is waiting for. The page puts each into words."""

    NO_CAMERA = "no_camera"
    STARTING = "starting"
    CAMERA_LOST = "camera_lost"
    VIDEO_ENDED = "video_ended"
    TOO_DARK = "too_dark"
    THROW = "throw"
    ROLLING = "rolling"
    PICK_UP = "pick_up"
    ONE_PIG = "one_pig"
    THREE_PIGS = "three_pigs"


class Doubt(StrEnum):
    """Why the referee asks."""

    POSE = "pose"  # the reading is not sure enough
    GAP = "gap"  # too fine to see whether the pigs touch
    OINKER = "oinker"
    PIGGYBACK = "piggyback"
    TOPPLED = "toppled"  # a pig fell over after the score
    MISSED = "missed"  # snatched up before they came to rest
    SET_DOWN = "set_down"  # perhaps put there by hand
    ONE_PIG = "one_pig"  # from above, a Piggyback can look like one pig


@dataclass(frozen=True)
class Call:
    """The referee's result for one throw."""

    time: float  # seconds on the source's clock
    throw: Throw | None  # the best guess at how the pigs lie, where there is one
    doubt: Doubt | None  # None where the referee is sure
    picture: Image  # the whole frame, mirrored back if need be
    boxes: tuple[Box, ...]
    thrown: bool = True  # False where the best guess is that nothing was thrown
    revises: bool = False  # True where it replaces the call before it
    pigs: tuple[Pig, ...] = ()  # as they were read
    origin: Origin | None = None  # of a new throw, where that was seen
    camera_moves: int = 0  # so far; origins can be compared only while this stays the same

    @property
    def sure(self) -> bool:
        return self.doubt is None
