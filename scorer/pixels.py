"""Pictures and boxes, as every package passes them. A box's type says what its unit is."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple, Self, TypeAlias

from cv2.typing import MatLike

Image: TypeAlias = MatLike  # upright, height × width × 3, 8-bit BGR


class _Corners(NamedTuple):
    """What all boxes can do. Two boxes can be compared only if they have the same unit."""

    x1: float
    y1: float
    x2: float
    y2: float

    @classmethod
    def around(cls, boxes: Iterable[Self]) -> Self:
        x1, y1, x2, y2 = zip(*boxes, strict=True)
        return cls(min(x1), min(y1), max(x2), max(y2))

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x1 + self.x2) / 2, (self.y1 + self.y2) / 2

    @property
    def length(self) -> float:
        """The longer side: about one pig length."""
        return max(self.x2 - self.x1, self.y2 - self.y1)

    @property
    def area(self) -> float:
        return max(self.x2 - self.x1, 0) * max(self.y2 - self.y1, 0)

    def shared_area(self, other: Self) -> float:
        return _Corners(
            max(self.x1, other.x1), max(self.y1, other.y1), min(self.x2, other.x2), min(self.y2, other.y2)
        ).area

    def distance_to(self, other: Self) -> float:
        """From centre to centre."""
        return math.dist(self.centre, other.centre)

    def square(self, lengths: float) -> Self:
        """A square round the same centre, whose side is so many times this box's length."""
        (x, y), half = self.centre, self.length * lengths / 2
        return type(self)(x - half, y - half, x + half, y + half)

    def padded(self, margin: float) -> Self:
        return type(self)(self.x1 - margin, self.y1 - margin, self.x2 + margin, self.y2 + margin)

    def scaled(self, factor: float) -> Self:
        return type(self)(self.x1 * factor, self.y1 * factor, self.x2 * factor, self.y2 * factor)

    def shifted(self, right: float, down: float) -> Self:
        return type(self)(self.x1 + right, self.y1 + down, self.x2 + right, self.y2 + down)

    def holds(self, point: tuple[float, float]) -> bool:
        return self.x1 <= point[0] <= self.x2 and self.y1 <= point[1] <= self.y2


class Box(_Corners):
    """In pixels of the upright picture."""

    __slots__ = ()

    def mirrored(self, width: float) -> Box:
        """The same place once a picture of this width is flipped from left to right."""
        return Box(width - self.x2, self.y1, width - self.x1, self.y2)

    def normalized(self, image: Image) -> NormalizedBox:
        height, width = image.shape[:2]
        return NormalizedBox(self.x1 / width, self.y1 / height, self.x2 / width, self.y2 / height)

    def relative(self, image: Image) -> RelativeBox:
        return RelativeBox(*self.scaled(1 / max(image.shape[:2])))


class NormalizedBox(_Corners):
    """In fractions of the picture's width and height, as the page and the log give the throwing zone."""

    __slots__ = ()

    def in_pixels(self, image: Image) -> Box:
        height, width = image.shape[:2]
        return Box(self.x1 * width, self.y1 * height, self.x2 * width, self.y2 * height)

    def mirrored(self) -> NormalizedBox:
        return NormalizedBox(1 - self.x2, self.y1, 1 - self.x1, self.y2)


class RelativeBox(_Corners):
    """In fractions of the picture's longer side, so that distances hold at any resolution."""

    __slots__ = ()
