"""Pre-labelling: the model's proposal for a picture, which a person then confirms."""

from dataclasses import replace
from itertools import permutations
from math import prod

from scorer.dataset.labels import Author, Hint, Label, Picture, Pig
from scorer.game.poses import Pose, Relation
from scorer.pixels import Image
from scorer.referee.verdict import judge
from scorer.vision import Reading, Vision

LONE_PIG_SURENESS = 0.5  # where one pig is seen, the other may have been missed


def with_proposal(vision: Vision, picture: Picture, image: Image) -> Picture:
    """Return the record with a proposal. Imported boxes are kept, and a hint outranks the model."""
    if picture.proposal and picture.proposal.pigs:
        pigs = tuple(pig if pig.pose else _posed(vision, image, pig) for pig in picture.proposal.pigs)
        relation = picture.proposal.relation or (Relation.APART if len(pigs) == 2 else None)
        return replace(picture, proposal=Label(pigs, relation, Author.MODEL), sureness=0.0)
    reading = vision.read(image)
    guesses = [pig.pose for pig in reading.pigs]
    hint = picture.hint or Hint()
    poses = _hinted_poses(reading, hint) or guesses
    relation = (hint.relation or reading.relation) if len(poses) == 2 else None
    pigs = tuple(Pig(pig.box, pose) for pig, pose in zip(reading.pigs, poses, strict=True))
    disputed = (
        poses != guesses or len(poses) < len(hint.poses) or hint.relation not in (None, reading.relation)
    )
    left_first = tuple(sorted(pigs, key=lambda pig: pig.box.centre))
    proposal = Label(left_first, relation, Author.MODEL)
    return replace(picture, proposal=proposal, sureness=0.0 if disputed else _sureness(reading))


def _posed(vision: Vision, image: Image, pig: Pig) -> Pig:
    return replace(pig, pose=vision.read_boxes([image], [pig.box]).pigs[0].pose)


def _hinted_poses(reading: Reading, hint: Hint) -> list[Pose] | None:
    """A hint does not say which pig is which: give each of its poses to the pig that it fits best."""
    count = len(reading.pigs)
    slots: list[Pose | None] = [*hint.poses, *[None] * (count - len(hint.poses))]
    if not hint.poses or not count:
        return None
    choices = (
        [pose or pig.pose for pig, pose in zip(reading.pigs, order, strict=True)]
        for order in dict.fromkeys(permutations(slots, count))
    )
    return max(
        choices,
        key=lambda poses: prod(p.probabilities[pose] for p, pose in zip(reading.pigs, poses, strict=True)),
    )


def _sureness(reading: Reading) -> float:
    if len(reading.pigs) == 1:
        return LONE_PIG_SURENESS * reading.pigs[0].confidence
    return min([judge(reading).confidence, *(pig.confidence for pig in reading.pigs)])
