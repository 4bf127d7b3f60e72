"""What the watcher is told about one frame. Boxes are in units of the picture's longer side."""

from collections.abc import Callable
from dataclasses import dataclass

from scorer.pixels import Box, Image
from scorer.vision import Reading


@dataclass(frozen=True)
class TrackedPig:
    """One pig, as far as it can be told without reading it."""

    box: Box
    still_since: float
    contrast: float = 1.0  # with the bare table
    held: bool = False  # it lies on a hand, or in one
    by_hand: bool = False  # a hand was at this spot when the pig first showed there
    always_there: bool = False  # it lay there, unnoticed, when the table was first seen
    blurred: bool = False


@dataclass(frozen=True)
class Observation:
    time: float
    image: Image  # which the watcher only hands on
    pigs: tuple[TrackedPig, ...]
    # These cost something, so the watcher asks only when it needs to know.
    read: Callable[[], Reading]  # the pigs; it leaves out what proves not to be one
    contrast: Callable[[Box], float]  # of whatever is now in a box, with the bare table
    hand_at: Callable[[Box], bool]
    light: tuple[float, ...] = (0, 0, 0)  # log brightness of each colour
    stirring: bool = False  # anything is moving
    busy: bool = False  # something of a pig's size is moving
    shaken: bool = False  # the camera is moving
    upheaval: bool = False  # the table is out of sight: the camera has swung, or is covered
    new_view: bool = False  # it has stayed so, and this is now taken for the table
