"""COCO detection files."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scorer.dataset.formats.sidecar import SIDECAR_NAME
from scorer.dataset.labels import Picture
from scorer.dataset.parsing.names import split_in
from scorer.dataset.parsing.scan import Scan, Schema, Shape, box_around, rotated
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box


class _Image(Schema):
    id: str
    file_name: str
    width: float | None = None
    height: float | None = None


class _Category(Schema):
    id: str
    name: str


class _Attributes(Schema):
    rotation: float | None = None  # CVAT's, in degrees


class _Annotation(Schema):
    image_id: str
    category_id: str
    bbox: list[float] | None = None
    segmentation: list[list[float]] | list[float] | dict[str, Any] | None = None
    score: float | None = None  # only a model gives one
    attributes: _Attributes | list[Any] | None = None

    def box(self) -> Box | None:
        if self.bbox and len(self.bbox) == 4:
            x, y, width, height = self.bbox
            degrees = self.attributes.rotation if isinstance(self.attributes, _Attributes) else None
            return rotated(Box(x, y, x + width, y + height), degrees or 0)
        polygons = self.segmentation if isinstance(self.segmentation, list) and not self.bbox else []
        numbers = [n for part in polygons for n in (part if isinstance(part, list) else [part])]
        return box_around(zip(numbers[::2], numbers[1::2], strict=False))


class _File(Schema):
    images: list[_Image]
    annotations: tuple[_Annotation, ...] = ()
    categories: tuple[_Category, ...] = ()
    info: Any = None


def read_coco(scan: Scan) -> None:
    for path in scan.unread(".json"):
        if path.name != SIDECAR_NAME and (coco := scan.json_with(path, "images", _File)):
            _read_file(scan, path, coco)


def _read_file(scan: Scan, path: Path, coco: _File) -> None:
    names = {category.id: category.name for category in coco.categories}
    shapes = defaultdict(list)
    for number, annotation in enumerate(coco.annotations):
        name = names.get(annotation.category_id, annotation.category_id)
        shape = Shape(
            f"{path}: annotations.{number}", name, annotation.box(), annotation.score not in (None, 1)
        )
        shapes[annotation.image_id].append(shape)
    split = split_in([*path.relative_to(scan.root).parent.parts, path.stem])
    # Label Studio states a photo's size as it is stored, but its boxes as it is shown.
    boxes_upright = "label studio" in str(coco.info).lower()
    for number, image in enumerate(coco.images):
        own = shapes.pop(image.id, [])
        try:
            picture = scan.finder.find(image.file_name, path.parent, split)
        except InputError as error:
            scan.faults.append(f"{path}: images.{number}: {error}")
            continue
        size = image.width, image.height
        scan.add_shapes(path, picture, own, size, split, boxes_upright=boxes_upright)
    scan.faults += [f"{lost[0].place}: no image has the id {id}" for id, lost in shapes.items()]


def write_coco(out: Path, pictures: Mapping[Picture, list[tuple[Pose, Box]]]) -> None:
    ids = {pose: number for number, pose in enumerate(Pose, 1)}
    categories = [{"id": number, "name": pose, "supercategory": "pig"} for pose, number in ids.items()]
    files: dict[str, dict[str, Any]] = defaultdict(lambda: {"images": [], "annotations": []})
    annotation_id = 0
    for image_id, (picture, pigs) in enumerate(pictures.items(), 1):
        size = {"width": picture.width, "height": picture.height}
        files[picture.split]["images"].append(
            {"id": image_id, "file_name": picture.name + picture.suffix, **size}
        )
        for pose, box in pigs:
            annotation_id += 1
            links = {"id": annotation_id, "image_id": image_id, "category_id": ids[pose]}
            shape = {"bbox": [box.x1, box.y1, box.x2 - box.x1, box.y2 - box.y1], "area": box.area}
            files[picture.split]["annotations"].append({**links, **shape, "segmentation": [], "iscrowd": 0})
    for split, content in files.items():
        whole = {"info": {"description": "Pig Scorer"}, "licenses": [], "categories": categories, **content}
        write_atomically(
            out / "annotations" / f"instances_{split}.json", json.dumps(whole, indent=1).encode()
        )
