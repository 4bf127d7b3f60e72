"""How well a detector that someone trained with the poses as classes tells them. Play does not use them."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from scorer.dataset.examples import Example
from scorer.dataset.parsing.names import ClassMap
from scorer.evaluation.figures import Share
from scorer.evaluation.outcomes import MATCH_IOU
from scorer.game.poses import Relation
from scorer.pixels import Box
from scorer.training.yolo import YOLO
from scorer.vision.geometry import iou
from scorer.vision.photo import open_photo

LEAST_SCORE = 0.01  # low, as the question is which pose, and not whether there is a pig


def own_poses_right(path: Path, examples: Sequence[Example], classes: ClassMap) -> Share:
    """Run the model as Ultralytics does, on the pigs whose poses count."""
    model = YOLO(path, task="detect")
    right = []
    for example in tqdm(examples, "its own poses", unit="picture", disable=None, leave=False):
        if not example.label or example.relation not in (None, Relation.APART):
            continue
        boxes = model.predict(open_photo(example.path), conf=LEAST_SCORE, device="cpu")[0].boxes
        rows = sorted(boxes.data.tolist(), key=lambda row: -row[4])  # corners, score and class
        for pig in (pig for pig in example.label.pigs if pig.pose):
            names = (model.names[int(row[5])] for row in rows if iou(Box(*row[:4]), pig.box) >= MATCH_IOU)
            right.append(next(map(classes.pose, names), None) is pig.pose)
    return Share.true_in(right)
