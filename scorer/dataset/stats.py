"""What a dataset holds, and what it lacks."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from scorer.dataset.folder import SPLITS
from scorer.dataset.labels import Author, Picture, State
from scorer.game.poses import Pose, Relation

WANTED_OF_A_POSE = 8
WANTED_TOUCHING = 3
WANTED_EMPTY = 2
LEAST_TO_TUNE = 16  # pictures with pigs
COMMON_POSES = Pose.SIDE_BLANK, Pose.SIDE_DOT, Pose.RAZORBACK


def tallies(picture: Picture) -> list[str]:
    """A key for each thing that the picture counts towards."""
    keys: list[str] = [picture.state]
    if label := picture.label:
        keys += [f"splits.{picture.split}", f"by.{label.by}"]
        keys += ["pigs"] * len(label.pigs) or ["no_pigs"]
        keys += [f"poses.{pig.pose}" for pig in label.pigs if pig.pose]
        keys += [f"relations.{label.relation}"] if label.relation else []
    return keys


def tuning_shortfall(totals: Counter[str]) -> tuple[int, list[Pose]]:
    """Return how many more pictures of pigs tuning needs, and which poses it lacks."""
    with_pigs = totals[State.LABELLED] - totals["no_pigs"]
    return max(0, LEAST_TO_TUNE - with_pigs), [pose for pose in COMMON_POSES if not totals[f"poses.{pose}"]]


def tuning_needs(totals: Counter[str]) -> str | None:
    """Say what to add before tuning can be tried, or return None if there is enough."""
    pictures, poses = tuning_shortfall(totals)
    needs = []
    if pictures:
        needs.append(f"{pictures} more labelled pictures of pigs ({LEAST_TO_TUNE} at least)")
    if poses:
        needs.append(f"a pig in each of these poses: {', '.join(poses)}")
    return f"too few labels to tune: add {', and '.join(needs)}" if needs else None


def summary(totals: Counter[str]) -> dict[str, Any]:
    groups: dict[str, Iterable[str]] = {"poses": Pose, "relations": Relation, "by": Author, "splits": SPLITS}
    return {
        "pictures": totals[State.LABELLED] + totals[State.WAITING],
        **{str(key): totals[key] for key in [*State, "no_pigs", "pigs"]},
        **{group: {str(id): totals[f"{group}.{id}"] for id in ids} for group, ids in groups.items()},
    }


def lacking(totals: Counter[str]) -> dict[str, int]:
    """How many more are wanted of each pose, of touching pigs and of empty tables: the scarcest first."""
    # Play brings the common poses by itself, so the rare ones win ties.
    wanted = {str(pose): WANTED_OF_A_POSE - totals[f"poses.{pose}"] for pose in reversed(Pose)}
    wanted[Relation.TOUCHING.value] = WANTED_TOUCHING - totals[f"relations.{Relation.TOUCHING}"]
    wanted["no_pigs"] = WANTED_EMPTY - totals["no_pigs"]
    return {want: count for want, count in sorted(wanted.items(), key=lambda pair: -pair[1]) if count > 0}
