"""Hard example mining. On a CPU, steps are too few to spend on renderings that are read well already."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter
from tqdm import tqdm

from scorer.dataset.labels import Label, Pig
from scorer.files import write_atomically
from scorer.game.poses import Pose, Relation
from scorer.pixels import Image
from scorer.training.data.samples import Mixture, Scene
from scorer.vision.geometry import Lens, degrees_turned, iou
from scorer.vision.networks.detector import Detector
from scorer.vision.networks.reader import Reader
from scorer.vision.photo import open_photo

HARDEST = 0.2  # of each source
MATCH_IOU = 0.5
LOST_DEGREES = 45  # a rotation that is this far off is as bad as a wrong pose


class Hardness(NamedTuple):
    to_find: float
    to_read: float


RATED = TypeAdapter(dict[Path, Hardness])


def rate(scenes: Mixture, models: Path, path: Path) -> dict[Path, Hardness]:
    """Rate the rendered scenes, whose labels are exact. The ratings are kept in `path` for a resumed run."""
    if path.exists():
        return RATED.validate_json(path.read_bytes())
    detector, reader = Detector(models, None), Reader(models, None)
    rendered = [scene for group, _ in scenes.groups for scene in group if scene.label.focal]
    rated = {}
    for scene in tqdm(rendered, desc="rating", unit="picture", disable=None):
        image, label = open_photo(scene.path), scene.label
        to_read = max((_to_read(reader, image, label, pig) for pig in label.pigs), default=0)
        rated[scene.path] = Hardness(_to_find(detector, image, label), to_read)
    write_atomically(path, RATED.dump_json(rated))
    return rated


def favouring_hard(scenes: Mixture, hardness: Mapping[Path, float], share: float) -> Mixture:
    """Each rated source gives this share of its weight to its hardest scenes."""
    groups: list[tuple[list[Scene], float]] = []
    for group, weight in scenes.groups:
        rated = [scene for scene in group if scene.path in hardness]
        rated.sort(key=lambda scene: -hardness[scene.path])
        hardest = rated[: round(HARDEST * len(rated))]
        if hardest:
            groups.append((hardest, weight * share))
        groups.append((list(group), weight * (1 - share) if hardest else weight))
    return Mixture(groups)


def _to_find(detector: Detector, image: Image, label: Label) -> float:
    if label.relation not in (None, Relation.APART):
        return 0  # a detector that trains much on heaps sees two pigs in one real, creased pig
    boxes = [pig.box for pig in label.pigs]
    found = detector.find(image, min((box.length for box in boxes), default=None))
    fits = np.array([[iou(each.box, box) for box in boxes] for each in found]).reshape(len(found), len(boxes))
    scores = np.array([each.score for each in found])
    missing = 1 - (fits * scores[:, None]).max(axis=0, initial=0)
    invented = scores[fits.max(axis=1, initial=0) < MATCH_IOU]
    return float(missing.max(initial=0) + invented.max(initial=0))


def _to_read(reader: Reader, image: Image, label: Label, pig: Pig) -> float:
    if pig.rotation is None or label.focal is None:
        return 0
    output = reader.predict([(image, 0)], pig.box)
    rotation = Lens(image.shape[1], image.shape[0], label.focal).facing(pig.box) @ output.rotations[0]
    degrees = float(degrees_turned(rotation, np.array(pig.rotation)))
    doubt = 1 - np.exp(output.classes[0, list(Pose).index(pig.pose)]) if pig.pose else 0
    return float(doubt + min(degrees / LOST_DEGREES, 1))
