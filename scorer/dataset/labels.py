"""What is known about one picture."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import ConfigDict, Field, with_config

from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Throw
from scorer.pixels import Box

Split: TypeAlias = Literal["train", "val", "test"]
Vector: TypeAlias = tuple[float, float, float]
NAME_PATTERN = r"^[^./\\:][^/\\:]*$"  # one plain file name, so that a record cannot point outside its dataset
FINITE = ConfigDict(allow_inf_nan=False)


class Author(StrEnum):
    PERSON = "person"
    MODEL = "model"
    RENDERER = "renderer"


class State(StrEnum):
    WAITING = "waiting"
    LABELLED = "labelled"
    DISCARDED = "discarded"


class Dispute(StrEnum):
    """How the models plainly disagree with an imported label."""

    NO_PIGS = "no_pigs"
    MISSED_PIG = "missed_pig"
    EXTRA_BOX = "extra_box"
    OTHER_POSE = "other_pose"


@with_config(FINITE)
@dataclass(frozen=True)
class Pig:
    box: Box
    pose: Pose | None  # unknown where pigs touch
    rotation: tuple[Vector, Vector, Vector] | None = None  # rows of the pig-to-camera matrix


@with_config(FINITE)
@dataclass(frozen=True)
class Label:
    """Every pig in a picture. No pigs means that there are none."""

    pigs: tuple[Pig, ...]
    relation: Relation | None  # only where there are exactly two pigs
    by: Author
    normal: Vector | None = None  # the table's, in camera axes
    focal: float | None = None  # in pixels
    gap_mm: float | None = None
    seed: int | None = None


@dataclass(frozen=True)
class Hint:
    """What somebody said of a picture without drawing boxes: a row of labels.csv, or an answer in play."""

    poses: tuple[Pose, ...] = ()
    relation: Relation | None = None

    @classmethod
    def of(cls, throw: Throw) -> "Hint":
        return cls(throw.poses or (), throw.relation)


@with_config(FINITE)
@dataclass(frozen=True)
class Picture:
    """One picture of a dataset. It waits in the queue until it has a label."""

    name: Annotated[str, Field(pattern=NAME_PATTERN)]
    suffix: Literal[".jpg", ".png"]
    width: Annotated[int, Field(gt=0)]
    height: Annotated[int, Field(gt=0)]
    clip: str  # one recording, or one spell of a fixed camera
    split: Split = "train"
    label: Label | None = None
    proposal: Label | None = None  # a guess that nobody has confirmed: never train on it
    sureness: float | None = None  # of the proposal, 0 to 1
    hint: Hint | None = None
    origin: str | None = None  # the file or the throw that it came from
    digest: str | None = None  # SHA-256 of the stored file, to know it when it is brought again
    twin: str | None = None  # an earlier picture that looks the same
    discarded: bool = False
    dispute: Dispute | None = None  # why an imported label is only the proposal

    @property
    def reviewed(self) -> bool:
        """Whether it has been labelled, edited or discarded."""
        # Imported boxes may be a person's too, but have no sureness until the model has made them its own.
        edited = self.proposal is not None and self.proposal.by is Author.PERSON and self.sureness is not None
        return edited or self.state is not State.WAITING

    @property
    def confirmed(self) -> bool:
        """Whether its label comes from the labelling page, which gives every picture a sureness."""
        return self.label is not None and self.sureness is not None

    @property
    def state(self) -> State:
        if self.label:
            return State.LABELLED
        return State.DISCARDED if self.discarded else State.WAITING

    def with_hint(self, hint: Hint | None) -> "Picture":
        """Note what is now said of a waiting picture. It then needs a new proposal.

        One that was edited keeps its boxes, but its poses only if the hint bears them out.
        """
        if hint == self.hint or self.state is not State.WAITING:
            return self
        if not (self.reviewed and self.proposal):
            return replace(self, hint=hint, proposal=None, sureness=None, dispute=None)
        pigs = self.proposal.pigs
        if not hint or Counter(hint.poses) != Counter(pig.pose for pig in pigs):
            pigs = tuple(Pig(pig.box, None) for pig in pigs)
        relation = hint.relation if hint and len(pigs) == 2 else None
        return replace(self, hint=hint, proposal=replace(self.proposal, pigs=pigs, relation=relation))
