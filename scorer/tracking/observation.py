"""What the referee is told about one frame. It is plain data, so it can be saved and replayed."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

from scorer.pixels import Box, Image
from scorer.tracking.settings import RESTS
from scorer.vision import Reading

TrackId: TypeAlias = int  # a pig that is hidden and shows again unchanged keeps its id


class Place(StrEnum):
    """What shows where a pig lay."""

    OCCUPIED = "occupied"
    HAND = "hand"
    BARE = "bare"
    UNKNOWN = "unknown"


class CameraState(StrEnum):
    KNOWN = "known"  # the background fits, perhaps after following the camera
    UNKNOWN = "unknown"  # it does not: the camera has swung or is covered, or the light is quite another
    NEW_VIEW = "new_view"  # the background has been taken afresh from this frame


def confidence(reading: Reading) -> float:
    """The probability that there are two pigs, and that both poses are right."""
    return reading.trust * math.prod(pig.probabilities[pig.pose] for pig in reading.pigs)


@dataclass(frozen=True)
class TrackedPig:
    id: TrackId
    box: Box
    placed_by_hand: bool = False  # a hand was at it when it last moved
    in_background: bool = False  # it lay there when the background was taken, so nobody saw it arrive
    clear: bool = True  # the detector is sure of it


@dataclass(frozen=True, eq=False)
class Rest:
    """Pigs that have come to rest, and how they lie."""

    time: float
    pigs: tuple[TrackedPig, ...]  # one for a heap; if the reading has no pig, what was taken for pigs
    reading: Reading
    picture: Image  # the referee only passes it on
    cut_short: bool = False  # they were hidden or taken before they had lain for long enough
    still_seconds: float = 0.0
    spare_pigs: int = 0  # that lay there before these came, and are left out

    @property
    def ids(self) -> frozenset[TrackId]:
        return frozenset(pig.id for pig in self.pigs)

    @property
    def sure_pigs(self) -> int:
        """How many are surely pigs, however well they can be read. Any other may be a leaf or a stone."""
        # Without the detector's word for any, the reader must be sure of the poses too.
        backed = any(pig.clear for pig in self.pigs) or confidence(self.reading) >= RESTS.confident
        glimpsed = self.still_seconds < RESTS.pair_seconds  # as a finger in passing may be
        return backed * sum(pig.objectness >= RESTS.confident or not glimpsed for pig in self.reading.pigs)

    @property
    def placed_by_hand(self) -> bool:
        return all(pig.placed_by_hand for pig in self.pigs)


@dataclass(frozen=True, eq=False)
class Observation:
    time: float
    pigs: tuple[TrackedPig, ...] = ()  # in view, and neither scenery nor in a hand
    places: Mapping[TrackId, Place] = field(default_factory=dict)  # of the pigs of recent rests
    camera: CameraState = CameraState.KNOWN
    rest: Rest | None = None  # once for each time that pigs come to rest
