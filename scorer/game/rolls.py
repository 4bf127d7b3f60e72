"""What two pigs are called and what they are worth."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from scorer.errors import InputError
from scorer.game.poses import Pose, Relation


class Roll(StrEnum):
    PIGGYBACK = "piggyback"
    OINKER = "oinker"
    PIG_OUT = "pig_out"
    SIDER = "sider"
    RAZORBACK = "razorback"
    TROTTER = "trotter"
    SNOUTER = "snouter"
    JOWLER = "jowler"
    DOUBLE_RAZORBACK = "double_razorback"
    DOUBLE_TROTTER = "double_trotter"
    DOUBLE_SNOUTER = "double_snouter"
    DOUBLE_JOWLER = "double_jowler"
    MIXED = "mixed"


DOUBLES = frozenset(roll for roll in Roll if roll.startswith("double_"))
TURN_ENDERS = frozenset({Roll.PIG_OUT, Roll.OINKER, Roll.PIGGYBACK})
POSE_POINTS = {Pose.RAZORBACK: 5, Pose.TROTTER: 5, Pose.SNOUTER: 10, Pose.JOWLER: 15}


@dataclass(frozen=True)
class Throw:
    """Two pigs at rest. Pigs that touch need no poses."""

    poses: tuple[Pose, Pose] | None
    relation: Relation = Relation.APART

    def __post_init__(self) -> None:
        if self.poses is None and self.relation is Relation.APART:
            raise InputError("pigs that lie apart need two poses", "poses_needed")

    @cached_property
    def roll(self) -> Roll:
        if self.relation is Relation.STACKED:
            return Roll.PIGGYBACK
        if self.relation is Relation.TOUCHING or self.poses is None:
            return Roll.OINKER
        first, second = self.poses
        scoring = [pose for pose in self.poses if pose in POSE_POINTS]
        if not scoring:
            return Roll.SIDER if first is second else Roll.PIG_OUT
        if len(scoring) == 1:
            return Roll(scoring[0].value)
        return Roll(f"double_{first}") if first is second else Roll.MIXED

    @cached_property
    def points(self) -> int:
        if self.roll is Roll.SIDER:
            return 1
        if self.poses is None or self.relation is not Relation.APART:
            return 0
        first, second = self.poses
        total = POSE_POINTS.get(first, 0) + POSE_POINTS.get(second, 0)
        return 2 * total if first is second else total
