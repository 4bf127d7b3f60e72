"""Pictures and boxes, as every package passes them."""

from __future__ import annotations

import math
from typing import NamedTuple, TypeAlias

from cv2.typing import MatLike

Image: TypeAlias = MatLike  # upright, height × width × 3, 8-bit BGR


class Box(NamedTuple):
    """In pixels of the upright picture."""

    x1: float
    y1: float
    x2: float
    y2: float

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

    def shared_area(self, other: Box) -> float:
        return Box(
            max(self.x1, other.x1), max(self.y1, other.y1), min(self.x2, other.x2), min(self.y2, other.y2)
        ).area

    def distance_to(self, other: Box) -> float:
        """From centre to centre."""
        return math.dist(self.centre, other.centre)
