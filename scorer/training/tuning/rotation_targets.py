"""Rotation targets for pigs that were labelled only with a pose.

In play the pose is settled from the reader's rotation and the table normal, so tuning must teach the
rotation too. The labelled pigs of one camera agree on the normal. A pig's pose and that normal fix its
rotation but for its heading on the table, which is taken from the reader's own prediction.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.dataset.labels import Pig
from scorer.game.poses import Pose, Relation
from scorer.training.data.packed import LabelledImage
from scorer.training.tuning.splits import by_camera
from scorer.vision.geometry import Array, Lens, degrees_between, nearest_rotation, unit

AGREES = 15.0  # degrees
LEAST_PIGS, LEAST_AGREEMENT = 4, 0.4
MOST_TILT = 50.0  # degrees; a rotation that is further off says little of the heading
MOST_TILT_UNCHECKED = 70.0  # no camera looks at a table from lower than this


@dataclass(frozen=True, eq=False)
class LabelledPig:
    """One labelled pig. Directions are in the axes of its unturned crop."""

    example: LabelledImage
    pig: Pig
    normal: Array | None = None
    rotation: Array | None = None


def agreed_normal(normals: Array) -> Array | None:
    if len(normals) < LEAST_PIGS:
        return None
    agreeing = degrees_between(normals[:, None], normals) < AGREES
    normal = unit(normals[agreeing[agreeing.sum(axis=1).argmax()]].mean(axis=0))
    inliers = normals[degrees_between(normals, normal) < AGREES]
    enough = len(inliers) >= max(LEAST_PIGS, LEAST_AGREEMENT * len(normals))
    return unit(inliers.mean(axis=0)) if enough else None


def stood_on(rotation: Array, up: Array, normal: Array) -> Array:
    """The nearest rotation that takes the pig's `up` to the normal."""
    overwhelming = 1e4
    return nearest_rotation(rotation + overwhelming * np.outer(normal, up))


def with_rotations(
    examples: Sequence[LabelledImage],
    up_at_rest: Mapping[Pose, Array],
    predict_rotation: Callable[[LabelledImage, Pig], Array],
) -> list[LabelledPig]:
    """Give each pig the targets that its camera's pigs agree on, starting from the reader's rotations."""
    labelled_pigs = []
    for group in by_camera(examples):
        resting = []
        for example in (examples[index] for index in group):
            for pig in example.label.pigs:
                if pig.pose and example.label.relation is not Relation.STACKED:
                    facing = Lens.typical(example.image).facing(pig.box)
                    resting.append(
                        (example, pig, facing, predict_rotation(example, pig), up_at_rest[pig.pose])
                    )
                else:
                    labelled_pigs.append(LabelledPig(example, pig))
        normal = agreed_normal(np.array([facing @ seen @ up for _, _, facing, seen, up in resting]))
        for example, pig, facing, seen, up in resting:
            if normal is None:
                plausible = -(seen @ up)[2] > math.cos(math.radians(MOST_TILT_UNCHECKED))
                labelled_pigs.append(LabelledPig(example, pig, None, seen if plausible else None))
            else:
                own = facing.T @ normal
                near = degrees_between(seen @ up, own) < MOST_TILT
                labelled_pigs.append(
                    LabelledPig(example, pig, own, stood_on(seen, up, own) if near else None)
                )
    return labelled_pigs
