"""Placing another tool's boxes on the upright picture, which may have been resized or carry an EXIF turn."""

from dataclasses import dataclass
from pathlib import Path

import PIL.Image
from PIL.ExifTags import Base as Tag

from scorer.errors import InputError
from scorer.pixels import Box

# For the EXIF orientations that swap the sides: whether x and y run backwards once they are swapped.
SIDEWAYS = {5: (False, False), 6: (True, False), 7: (True, True), 8: (False, True)}
SLACK = 1.01  # tools round a little past the picture's edge


@dataclass(frozen=True)
class Canvas:
    """The picture as the labelling tool showed it."""

    width: float
    height: float
    turn: int | None = None  # the EXIF orientation that the tool ignored

    def holds(self, boxes: list[Box]) -> bool:
        return all(box.x2 <= self.width * SLACK and box.y2 <= self.height * SLACK for box in boxes)

    def upright(self, box: Box, width: int, height: int) -> Box:
        """Return the box in pixels of the upright picture, which has this size."""
        if not self.turn and (self.width, self.height) == (width, height):
            return box
        xs, ys = [box.x1 / self.width, box.x2 / self.width], [box.y1 / self.height, box.y2 / self.height]
        if self.turn:
            xs, ys = (
                [1 - share for share in reversed(shares)] if backwards else shares
                for shares, backwards in zip((ys, xs), SIDEWAYS[self.turn], strict=True)
            )
        return Box(xs[0] * width, ys[0] * height, xs[1] * width, ys[1] * height)


def possible_canvases(
    path: Path, size: tuple[int, int], stated: tuple[float | None, float | None], boxes: list[Box]
) -> list[Canvas]:
    """Return what a tool that states this size and drew these boxes can have shown.

    A sideways size has two readings, unless the boxes fit only one: the tool ignored the photo's EXIF turn,
    which comes first, or it showed the photo upright and only misstates the size.
    """
    width, height = stated[0] or size[0], stated[1] or size[1]
    if (width - height) * (size[0] - size[1]) >= 0:
        return [Canvas(width, height)]
    with PIL.Image.open(path) as photo:
        turn = photo.getexif().get(Tag.Orientation)
    if turn not in SIDEWAYS:
        raise InputError(f"is for {width:g}×{height:g} pixels, but {path} has {size[0]}×{size[1]}")
    both = [Canvas(width, height, turn), Canvas(height, width)]
    return [canvas for canvas in both if canvas.holds(boxes)] or both
