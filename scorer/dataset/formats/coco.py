"""COCO detection files."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import PIL.Image
from PIL.ExifTags import Base as Tag
from pydantic import BaseModel, ConfigDict, ValidationError

from scorer.dataset.files import read_json
from scorer.dataset.folder import clipped, first_fault
from scorer.dataset.formats.entries import Findings
from scorer.dataset.formats.names import split_in
from scorer.dataset.formats.sheet import PictureFinder
from scorer.dataset.labels import Picture, Pig
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.game.poses import Pose
from scorer.pixels import Box

# For the EXIF orientations that swap the sides: whether x and y run backwards once they are swapped.
SIDEWAYS = {5: (False, False), 6: (True, False), 7: (True, True), 8: (False, True)}


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class _Image(_Part):
    id: str
    file_name: str
    width: float | None = None
    height: float | None = None


class _Category(_Part):
    id: str
    name: str


class _Annotation(_Part):
    image_id: str
    category_id: str
    bbox: list[float] | None = None
    segmentation: list[list[float]] | list[float] | dict[str, Any] | None = None
    score: float | None = None  # only a model gives one

    def box(self) -> Box:
        if self.bbox and len(self.bbox) == 4:
            x, y, width, height = self.bbox
            return Box(x, y, x + width, y + height)
        polygons = self.segmentation if isinstance(self.segmentation, list) else []
        points = [n for part in polygons for n in (part if isinstance(part, list) else [part])]
        if self.bbox or len(points) < 2:
            raise InputError("has no 'bbox' of four numbers and no polygon")
        return Box(min(points[::2]), min(points[1::2]), max(points[::2]), max(points[1::2]))


class _File(_Part):
    images: list[_Image]
    annotations: list[_Annotation] = []
    categories: list[_Category] = []


def _upright(box: Box, image: _Image, path: Path, size: tuple[int, int]) -> Box:
    """Follow a picture that was resized since, or labelled by a tool that ignores its EXIF orientation."""
    width, height = size
    their_width, their_height = image.width or width, image.height or height
    xs, ys = [box.x1 / their_width, box.x2 / their_width], [box.y1 / their_height, box.y2 / their_height]
    if (their_width - their_height) * (width - height) < 0:
        with PIL.Image.open(path) as photo:
            orientation = photo.getexif().get(Tag.Orientation)
        if orientation not in SIDEWAYS:
            raise InputError(
                f"is for {their_width:g}×{their_height:g} pixels, but {path} has {width}×{height}"
            )
        xs, ys = (
            [1 - share for share in reversed(shares)] if backwards else shares
            for shares, backwards in zip((ys, xs), SIDEWAYS[orientation], strict=True)
        )
    upright = clipped(Box(xs[0] * width, ys[0] * height, xs[1] * width, ys[1] * height), width, height)
    if not upright.area:
        raise InputError("has a box that is empty or lies outside its picture")
    return upright


def read_coco(root: Path, path: Path, sizes: Mapping[Path, tuple[int, int]], findings: Findings) -> bool:
    """False if the file is some other JSON."""
    content = read_json(path)
    if not isinstance(content, dict) or "images" not in content:
        return False
    try:
        coco = _File.model_validate(content)
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from None
    names = {category.id: category.name for category in coco.categories}
    annotations = defaultdict(list)
    for number, annotation in enumerate(coco.annotations):
        annotations[annotation.image_id].append((f"{path}: annotations.{number}", annotation))
    finder = PictureFinder(root)
    file_split = split_in([*path.relative_to(root).parent.parts, path.stem])
    for number, image in enumerate(coco.images):
        marks = annotations.pop(image.id, [])
        try:
            picture = finder.find(image.file_name, path.parent, file_split)
        except InputError as error:
            findings.faults.append(f"{path}: images.{number}: {error}")
            continue
        pigs = []
        for place, annotation in marks:
            name = names.get(annotation.category_id, annotation.category_id)
            if picture in sizes and findings.classes.is_pig(name, place):
                try:
                    box = _upright(annotation.box(), image, picture, sizes[picture])
                    pigs.append(Pig(box, findings.classes.pose(name)))
                except InputError as error:
                    findings.faults.append(f"{place}: {error}")
        guessed = any(annotation.score not in (None, 1) for _, annotation in marks)
        findings.add(
            picture, pigs, file_split or split_in(picture.relative_to(root).parent.parts), guessed=guessed
        )
    findings.faults += [f"{marks[0][0]}: no image has the id {id}" for id, marks in annotations.items()]
    return True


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
