"""LabelMe and X-AnyLabeling: one JSON file for each picture."""

import math
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from scorer.dataset.parsing.scan import Scan, Schema, Shape, box_around
from scorer.errors import InputError
from scorer.pixels import Box


class _Shape(Schema):
    label: str
    points: list[tuple[float, float]]
    shape_type: str | None = None
    group_id: str | None = None
    score: float | None = None  # only a model gives one

    def box(self) -> Box | None:
        if self.shape_type == "circle" and len(self.points) == 2:  # its centre, and a point on its edge
            x, y = self.points[0]
            return Box(x, y, x, y).padded(math.dist(*self.points))
        return None if self.shape_type in ("point", "line") else box_around(self.points)


class _File(Schema):
    shapes: list[_Shape]
    picture: str | None = Field(None, alias="imagePath")
    width: float | None = Field(None, alias="imageWidth")
    height: float | None = Field(None, alias="imageHeight")


def read_labelme(scan: Scan) -> None:
    for path in scan.unread(".json"):
        if not (content := scan.json_with(path, "shapes", _File)):
            continue
        try:
            picture = scan.finder.find_for(path, content.picture or "")
        except InputError as error:
            scan.warn(path, str(error))
            continue
        scan.add_shapes(path, picture, list(_objects(path, content.shapes)), (content.width, content.height))


def _objects(path: Path, shapes: list[_Shape]) -> Iterator[Shape]:
    """Shapes with the same label and group are parts of one object, such as a pig behind a finger."""
    groups: dict[object, list[int]] = defaultdict(list)
    for number, shape in enumerate(shapes):
        groups[number if shape.group_id is None else (shape.label, shape.group_id)].append(number)
    for numbers in groups.values():
        parts = [shapes[number] for number in numbers]
        boxes = [box for part in parts if (box := part.box())]
        predicted = any(part.score not in (None, 1) for part in parts)
        place = f"{path}: shapes.{numbers[0]}"
        yield Shape(place, parts[0].label, Box.around(boxes) if boxes else None, predicted)
