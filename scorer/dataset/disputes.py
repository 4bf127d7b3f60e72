"""Checking labels that were made elsewhere against what the models see.

Only what the models see clearly counts against a label. A pig that they cannot see is what an owner has come
to teach them, so a box in which they see nothing proves nothing by itself.
"""

from functools import lru_cache
from pathlib import Path

from scorer.dataset.labels import Author, Dispute, Label
from scorer.game.poses import Relation
from scorer.referee.verdict import SURE
from scorer.vision import Pig, Reading, Vision
from scorer.vision.geometry import iou
from scorer.vision.models import models_in_use
from scorer.vision.photo import open_photo

SAME_PIG_IOU = 0.3  # low, as people draw loose boxes
SAME_BOX_IOU = 0.9  # other tools round a box's corners
REASONS = {
    Dispute.NO_PIGS: 'labelled "no pigs", but the models clearly see a pig',
    Dispute.MISSED_PIG: "the models clearly see a pig where the label has no box",
    Dispute.EXTRA_BOX: "the models clearly see both pigs, and nothing in a further box",
    Dispute.OTHER_POSE: "the models are sure of another pose",
}


def dispute_between(label: Label, reading: Reading) -> Dispute | None:
    clear = _clear_pigs(reading)
    if not label.pigs:
        return Dispute.NO_PIGS if clear else None
    pairs = [(seen, max(label.pigs, key=lambda pig: iou(pig.box, seen.box))) for seen in clear]
    if len(clear) > len(label.pigs) or any(iou(seen.box, pig.box) < SAME_PIG_IOU for seen, pig in pairs):
        return Dispute.MISSED_PIG
    if len(clear) == 2 and len(label.pigs) > len(reading.pigs):
        return Dispute.EXTRA_BOX
    # Where pigs touch, their poses do not count and the models do not learn them.
    apart = {label.relation, reading.relation} <= {None, Relation.APART}
    if apart and any(pig.pose not in (None, seen.pose) and seen.confidence >= SURE for seen, pig in pairs):
        return Dispute.OTHER_POSE
    return None


def _clear_pigs(reading: Reading) -> list[Pig]:
    """Return what is surely a pig, in whatever pose. Boxes on one place, as in a heap, count once."""
    clear: list[Pig] = []
    for seen in reading.pigs:
        if seen.objectness >= SURE and all(iou(seen.box, other.box) < SAME_PIG_IOU for other in clear):
            clear.append(seen)
    return clear


def same_boxes(one: Label, other: Label) -> bool:
    return len(one.pigs) == len(other.pigs) and all(
        any(iou(pig.box, theirs.box) >= SAME_BOX_IOU for theirs in other.pigs) for pig in one.pigs
    )


def find_dispute(path: Path, label: Label) -> Dispute | None:
    """Read a picture with the models in use, unless its label is the renderer's."""
    if label.by is Author.RENDERER:
        return None
    return dispute_between(label, _vision(models_in_use()).read(open_photo(path)))


@lru_cache(maxsize=1)
def _vision(models: Path) -> Vision:
    """Load the models only once there is a label to check. One thread leaves room for a running game."""
    return Vision(models, threads=1)
