"""What the referee is told about one frame."""

from collections.abc import Callable
from dataclasses import dataclass

from scorer.pixels import Image, RelativeBox
from scorer.vision import Reading


@dataclass(frozen=True)
class TrackedPig:
    """What is known of one pig without reading its pose."""

    box: RelativeBox
    still_since: float
    contrast: float = 1.0  # with the bare table, in levels
    in_hand: bool = False  # it lies on a palm, or is being held
    placed_by_hand: bool = False  # a hand was at it when it last moved
    in_background: bool = False  # it has just been noticed, but lay there when the background was taken
    blurred: bool = False


@dataclass(frozen=True, eq=False)
class Observation:
    time: float
    image: Image  # the referee only passes it on
    pigs: tuple[TrackedPig, ...]
    # These three cost time, so they are computed only on demand. Calling them changes nothing.
    read: Callable[[], Reading]  # the pigs' poses; it leaves out what proves not to be a pig
    contrast: Callable[[RelativeBox], float]  # of whatever is in a box, with the bare table
    hand_at: Callable[[RelativeBox], bool]
    light: tuple[float, ...] = (0, 0, 0)  # by how many levels each colour is brighter than the background
    motion: bool = False  # anything is moving
    pig_sized_motion: bool = False
    camera_moving: bool = False
    view_lost: bool = False  # the table is out of sight, as the camera has swung or is covered
    new_view: bool = False  # the background has been taken afresh from this frame
