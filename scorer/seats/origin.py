"""Which side of the table a throw came from, judged by the arm that threw and the way the pigs travelled."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorer.pixels import RelativeBox
from scorer.seats.bearings import TablePlane, bearing_of, degrees_apart, mean_bearing
from scorer.seats.settings import ORIGIN
from scorer.seats.silhouettes import Silhouettes, along_border, border, trace_back
from scorer.tracking.foreground import Foreground
from scorer.tracking.levels import Mask
from scorer.vision.geometry import Normal


@dataclass(frozen=True)
class Origin:
    bearing: float
    by_arm: bool = True  # False where only the pigs' way was seen, which tells far less
    other_arms: tuple[float, ...] = ()  # the bearings of arms that were in the picture as well

    @property
    def is_clear(self) -> bool:
        return self.by_arm and not self.other_arms

    def mirrored(self) -> "Origin":
        bearing, *others = ((180 - each) % 360 for each in (self.bearing, *self.other_arms))
        return Origin(bearing, self.by_arm, tuple(others))


class MotionHistory:
    """The last seconds of foreground. They are looked at only when a throw is called."""

    def __init__(self) -> None:
        self._solid, self._with_shadows = _MaskHistory(), _MaskHistory()

    def note(self, foreground: Foreground) -> None:
        if foreground.new_view or not foreground.fits:
            self._solid, self._with_shadows = _MaskHistory(), _MaskHistory()
        else:
            self._solid.add(foreground.time, foreground.objects)
            self._with_shadows.add(foreground.time, foreground.mask)

    def origin_of(self, boxes: Sequence[RelativeBox], time: float, normal: Normal) -> Origin | None:
        """Where the pigs that lay in these boxes at this time were thrown from, if that was seen.

        Shadows turn the bearing aside, but an arm of the table's colour cannot be told from one. So they
        count only where no arm was seen without them.
        """
        solid, in_swing = self._solid.origin_of(boxes, time, normal)
        if in_swing:
            return solid
        with_shadows, in_swing = self._with_shadows.origin_of(boxes, time, normal)
        return with_shadows if in_swing else solid


class _MaskHistory:
    def __init__(self) -> None:
        self._frames: deque[Silhouettes] = deque(maxlen=ORIGIN.history_frames)
        self._border_covered: deque[Mask] = deque(maxlen=ORIGIN.usual_frames)

    def add(self, time: float, mask: Mask) -> None:
        self._frames.append(Silhouettes(time, mask))
        self._border_covered.append(along_border(mask) > 0)

    def origin_of(
        self, boxes: Sequence[RelativeBox], time: float, normal: Normal
    ) -> tuple[Origin | None, bool]:
        """Return the origin, and whether an arm was seen in the swing."""
        frames = [frame for frame in self._frames if frame.time <= time]
        if not frames:
            return None, False
        shape = frames[-1].mask.shape
        pigs = np.array([box.centre for box in boxes]) * max(shape)
        length = float(np.mean([box.length for box in boxes])) * max(shape)
        table = TablePlane(shape, normal, pigs.mean(axis=0), length)
        arms = _Arms(table, shape, length, self._usually_bare(length))
        times, starts = zip(*(trace_back(frames, pig, length) for pig in pigs), strict=True)
        released, start = min(times), np.mean(starts, axis=0)
        before, after = ORIGIN.swing_seconds
        swing = [frame for frame in frames if released - before <= frame.time <= released + after]
        seen = arms.bearings(frame.arms(length) for frame in swing)
        # Other arms may be reaching for other things, so the one that was at the pigs counts first.
        throwing = arms.bearings(frame.arm_at(start, length) for frame in swing) or seen
        in_swing, travel = bool(throwing), None
        if math.dist(start, pigs.mean(axis=0)) >= ORIGIN.least_travel_lengths * length:
            travel = float(table.bearings_through(start, 0))
            if len(throwing) != 1:
                # With no arm in the swing, whoever picked the pigs up may have thrown them.
                candidates = throwing or arms.bearings(frame.arms(length) for frame in frames)
                fitting = [arm for arm in candidates if degrees_apart(arm, travel) < ORIGIN.travel_degrees]
                throwing = fitting or throwing
        if throwing:
            others = (arm for arm in seen if degrees_apart(arm, throwing[0]) > ORIGIN.travel_degrees)
            return Origin(arms.refined(throwing[0], swing), other_arms=tuple(others)), in_swing
        return None if travel is None else Origin(travel, by_arm=False), in_swing

    def _usually_bare(self, pig_length: float) -> Mask:
        """The border without the places where somebody sits in the picture."""
        around = np.ones((1, round(ORIGIN.usual_lengths * pig_length) | 1), np.uint8)
        nearby = np.asarray(cv2.dilate(np.array(self._border_covered, np.uint8), around))
        usual = (nearby.mean(axis=0, keepdims=True) > ORIGIN.usual_share).view(np.uint8)
        return np.asarray(np.asarray(cv2.dilate(usual, around))[0] == 0)


class _Arms:
    """Measures the bearings of arms, as seen from the pigs of one throw."""

    def __init__(self, table: TablePlane, shape: tuple[int, ...], pig_length: float, free: Mask) -> None:
        self._table, self._length, self._free = table, pig_length, free
        self._bearings = table.bearings_through(border(shape), ORIGIN.arm_height_lengths)

    def bearings(self, crossings: Iterable[Mask]) -> list[float]:
        """Cluster the places at which arms crossed the border in some frames, the most covered first."""
        counts = sum((each * 1 for each in crossings), 0 * self._free) * self._free
        bearings, weights, arms = self._bearings[counts > 0], counts[counts > 0], []
        least = ORIGIN.arm_width_lengths * self._length
        near = degrees_apart(bearings[:, None], bearings) < ORIGIN.same_arm_degrees
        while (support := near @ weights * (weights > 0)).max(initial=0) >= least:
            members = near[support.argmax()]
            arms.append(mean_bearing(bearings, weights * members))
            weights = weights * ~members
        return arms

    def refined(self, bearing: float, frames: Sequence[Silhouettes]) -> float:
        """Average the bearing with the line along which that hand moved in and out.

        The bearing alone is rough where the hand hardly enters the picture.
        """
        outward = np.array([math.cos(math.radians(bearing)), math.sin(math.radians(bearing))])
        own = self._free & (degrees_apart(self._bearings, bearing) < ORIGIN.same_arm_degrees)
        hands = []
        for frame in frames:
            if len(cells := frame.cells_of_arms(frame.arms(self._length) & own)):
                places = self._table.places(cells, ORIGIN.arm_height_lengths)
                reach = places @ outward
                hands.append(places[reach < reach.min() + ORIGIN.fingers_lengths].mean(axis=0))
        steps = np.diff(np.reshape(hands, (-1, 2)), axis=0)
        way = np.sign(steps @ outward) @ steps
        moved = float(bearing_of(way))
        least = max(ORIGIN.least_travel_lengths, ORIGIN.straight_share * np.linalg.norm(steps, axis=1).sum())
        agrees = degrees_apart(moved, bearing) < ORIGIN.travel_degrees
        return mean_bearing([bearing, moved]) if np.linalg.norm(way) >= least and agrees else bearing
