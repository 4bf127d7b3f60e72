"""Pascal VOC, as labelImg, CVAT and Roboflow write it: one XML file for each picture."""

import math
import re
from pathlib import Path
from xml.etree import ElementTree

from scorer.dataset.parsing.scan import Scan, Shape, rotated
from scorer.errors import InputError
from scorer.pixels import Box


def read_voc(scan: Scan) -> None:
    for path in scan.unread(".xml"):
        text = scan.text_of(path).lstrip()
        if not re.search(r"<annotation[\s>]", text):
            scan.skip(path, "it is not Pascal VOC, which is the one XML format that is read")
        elif "<!ENTITY" in text:  # entities can expand without limit, and no labelling tool writes them
            scan.faults.append(f"{path}:1: declares XML entities, which are not read")
        else:
            try:
                _read_file(scan, path, ElementTree.fromstring(text))
            except ElementTree.ParseError as error:
                scan.faults.append(f"{path}:{error.position[0]}: not valid XML: {error}")


def _read_file(scan: Scan, path: Path, annotation: ElementTree.Element) -> None:
    for element in annotation.iter():
        element.tag = element.tag.rpartition("}")[2].lower()  # without its namespace
    if annotation.tag != "annotation":
        scan.skip(path, "its root is not one Pascal VOC <annotation>")
        return
    try:
        picture = scan.finder.find_for(path, annotation.findtext("filename", "").strip())
    except InputError as error:
        scan.warn(path, str(error))
        return
    shapes = [
        Shape(f"{path}: object {number}", found.findtext("name", "").strip(), _box(found))
        for number, found in enumerate(annotation.findall("object"), 1)
    ]
    scan.add_shapes(
        path, picture, shapes, (_number(annotation, "size/width"), _number(annotation, "size/height"))
    )


def _box(found: ElementTree.Element) -> Box | None:
    x1, y1, x2, y2 = (_number(found, f"bndbox/{edge}") for edge in ("xmin", "ymin", "xmax", "ymax"))
    if x1 is None or y1 is None or x2 is None or y2 is None:
        return None
    degrees = _number(found, "attributes/attribute[name='rotation']/value")
    return rotated(Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)), degrees or 0)


def _number(parent: ElementTree.Element, tag: str) -> float | None:
    try:
        number = float(parent.findtext(tag, "").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
