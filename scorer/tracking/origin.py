"""Which side of the table a throw came from, judged by the arm that threw and the way the pigs travelled."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scorer.pixels import RelativeBox
from scorer.tracking.background import Foreground, Mask
from scorer.tracking.settings import ORIGIN
from scorer.vision.geometry import TYPICAL_FOCAL, Array, Normal, unit


@dataclass(frozen=True)
class Origin:
    bearing: float  # degrees round the table, from the middle of the picture: 0 is right, and 90 is near
    spread: float  # the standard deviation of such a measurement, in degrees


def degrees_apart(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


def mean_bearing(bearings: Sequence[float]) -> float:
    return float(np.degrees(np.angle(np.exp(1j * np.radians(bearings)).sum())))


def _border(shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The rows and columns of the picture's edge, once round."""
    down, across = np.arange(shape[0]), np.arange(shape[1])
    bottom, right = shape[0] - 1, shape[1] - 1
    rows = np.concatenate([0 * across, down, 0 * across + bottom, down[::-1]])
    columns = np.concatenate([across, 0 * down + right, across[::-1], 0 * down])
    return rows, columns


@dataclass(frozen=True, eq=False)
class _Silhouettes:
    """What lay over the table in one frame. All lengths are in cells."""

    time: float
    mask: Mask

    @cached_property
    def _components(self) -> tuple[Array, Array, Array]:
        # A hand of the table's colour shows only in pieces.
        joined = cv2.morphologyEx(self.mask.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        _, labels, stats, centres = cv2.connectedComponentsWithStats(joined)
        return np.asarray(labels)[_border(joined.shape)], np.asarray(stats)[:, cv2.CC_STAT_AREA], centres

    def arms(self, pig_length: float) -> Mask:
        """Where along the border something much larger than a pig comes in."""
        at_border, areas, _ = self._components
        return np.asarray((at_border > 0) & (areas[at_border] > ORIGIN.arm_areas * pig_length**2))

    def loose(self, pig_length: float) -> Array:
        """The centres of things that could be a pig or two."""
        _, areas, centres = self._components
        least, most = (share * pig_length**2 for share in ORIGIN.pig_areas)
        return centres[1:][(areas[1:] >= least) & (areas[1:] <= most)]


class _Table:
    """Undoes the perspective, so that seats are as many degrees apart as they really are."""

    def __init__(self, shape: tuple[int, ...], normal: Normal, pigs: Array, pig_length: float) -> None:
        self._normal, self._focal = normal, TYPICAL_FOCAL * max(shape)
        self._centre = np.array(shape[::-1]) / 2
        right = unit([1, 0, 0] - normal[0] * normal)
        self._axes = np.array([right, np.cross(right, normal)])
        self._middle, self._landing = self._place(self._centre), self._place(pigs.mean(axis=0))
        self._radius = ORIGIN.seat_lengths * pig_length / self._focal * self._point(pigs.mean(axis=0))[2]

    def _point(self, cell: Array) -> Array:
        ray = np.append((cell - self._centre) / self._focal, 1)
        return np.asarray(ray / max(-ray @ self._normal, ORIGIN.lowest_view))

    def _place(self, cell: Array) -> Array:
        return self._axes @ self._point(cell)

    def bearing_through(self, cell: Array) -> float:
        """The bearing of whoever sits on the line from the pigs through this cell."""
        way, start = unit(self._place(cell) - self._landing), self._landing - self._middle
        along = math.sqrt(max((start @ way) ** 2 - start @ start + self._radius**2, 0)) - start @ way
        x, y = start + way * max(along, math.dist(self._place(cell), self._landing))
        return math.degrees(math.atan2(y, x))


class MotionHistory:
    """The last seconds of foreground. They are looked at only when a throw is called."""

    def __init__(self) -> None:
        self._frames: deque[_Silhouettes] = deque(maxlen=ORIGIN.history_frames)

    def note(self, time: float, foreground: Foreground) -> None:
        if foreground.new_view or foreground.view_lost:
            self._frames.clear()
        else:
            self._frames.append(_Silhouettes(time, foreground.objects))

    def origin_of(self, boxes: Sequence[RelativeBox], time: float, normal: Normal) -> Origin | None:
        """Where the pigs that lay in these boxes at this time were thrown from, if that is clear."""
        frames = [frame for frame in self._frames if frame.time <= time]
        if not frames:
            return None
        shape = frames[-1].mask.shape
        pigs = np.array([box.centre for box in boxes]) * max(shape)
        length = float(np.mean([box.length for box in boxes])) * max(shape)
        table = _Table(shape, normal, pigs, length)
        times, starts = zip(*(_trace_back(frames, pig, length) for pig in pigs), strict=True)
        released, start = min(times), np.mean(starts, axis=0)
        travelled = math.dist(start, pigs.mean(axis=0)) >= ORIGIN.least_travel_lengths * length
        travel = table.bearing_through(start) if travelled else None
        before, after = ORIGIN.swing_seconds
        arms = _arms(frames, released - before, released + after, length, table)
        if travel is not None:  # an arm that the pigs did not come from was reaching for something else
            arms = [arm for arm in arms if degrees_apart(arm, travel) < ORIGIN.travel_degrees]
        if arms:
            return Origin(arms[0], ORIGIN.arm_spread) if len(arms) == 1 else _nearest(arms, travel)
        if travel is None:
            return None
        # The throw came from out of sight. Whoever picked the pigs up threw them, if the way fits.
        return _nearest(_arms(frames, -math.inf, released - before, length, table), travel)


def _nearest(arms: Sequence[float], travel: float | None) -> Origin | None:
    if travel is None:
        return None
    fitting = [arm for arm in arms if degrees_apart(arm, travel) < ORIGIN.same_arm_degrees]
    return (
        Origin(fitting[0], ORIGIN.arm_spread) if len(fitting) == 1 else Origin(travel, ORIGIN.travel_spread)
    )


def _trace_back(frames: Sequence[_Silhouettes], place: Array, length: float) -> tuple[float, Array]:
    """Follow a pig back in time, and return when and where it first showed by itself."""
    time, flying = frames[-1].time, False
    for frame in reversed(frames):
        centres = frame.loose(length)
        steps = np.linalg.norm(centres - place, axis=1) / length
        if not steps.size or steps.min() > ORIGIN.flight_lengths:
            break
        if flying and steps.min() < ORIGIN.still_lengths:
            break  # a pig only slows down, so this is something else
        time, place = frame.time, centres[steps.argmin()]
        flying = flying or steps.min() > ORIGIN.flying_lengths
    return time, place


def _arms(
    frames: Sequence[_Silhouettes], since: float, until: float, length: float, table: _Table
) -> list[float]:
    """The bearing of each arm that reached in between these times."""
    rows, columns = _border(frames[-1].mask.shape)
    cells, covered = np.column_stack([columns, rows]), np.array([frame.arms(length) for frame in frames])
    # Somebody who sits in the picture is at its border all the time.
    usual = np.convolve(covered.mean(axis=0) > ORIGIN.usual_share, np.ones(round(2 * length) + 1), "same") > 0
    counts = covered[[since <= frame.time <= until for frame in frames]].sum(axis=0) * ~usual
    bearings = np.array([table.bearing_through(cell) for cell in cells[counts > 0]])
    weights, arms = counts[counts > 0], []
    while weights.sum() >= ORIGIN.arm_width_lengths * length:
        near = np.abs((bearings[:, None] - bearings + 180) % 360 - 180) < ORIGIN.same_arm_degrees
        members = near[(near @ weights * (weights > 0)).argmax()]
        if weights[members].sum() < max(
            ORIGIN.arm_width_lengths * length, ORIGIN.second_arm_share * counts.sum()
        ):
            break
        arms.append(mean_bearing(np.repeat(bearings[members], weights[members]).tolist()))
        weights = weights * ~members
    return arms
