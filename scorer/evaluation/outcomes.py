"""Each picture's reading, beside its right answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from tqdm import tqdm

from scorer.dataset.examples import Example
from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Throw
from scorer.referee.verdict import Verdict, judge
from scorer.tracking.normal import TableNormal, shared_normal
from scorer.vision import Reading, Vision
from scorer.vision.geometry import iou
from scorer.vision.photo import open_photo

MATCH_IOU = 0.4


class Cameras(Enum):
    """Which pictures share a table normal."""

    ALONE = auto()
    ONE = auto()
    AS_PLAYED = auto()  # each clip's, learned only from the pictures before, with a game's base rates


@dataclass(frozen=True)
class Outcome:
    example: Example
    reading: Reading

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self.reading)

    @property
    def truth(self) -> Throw | None:
        poses, relation = self.example.poses, self.example.relation
        if relation is None or (relation is Relation.APART and len(poses) != 2):
            return None
        return Throw((poses[0], poses[1]) if len(poses) == 2 else None, relation)

    @property
    def count_right(self) -> bool:
        return len(self.reading.pigs) == self.example.pig_count

    @property
    def roll_right(self) -> bool:
        truth, guess = self.truth, self.verdict.throw
        return (
            truth is not None
            and guess is not None
            and (truth.roll, truth.points) == (guess.roll, guess.points)
        )

    @property
    def all_right(self) -> bool:
        """Whether the number of pigs, the relation and every pose that counts are right."""
        relation_right = self.example.relation in (None, self.reading.relation)
        return self.count_right and relation_right and all(true is read for true, read in self.poses)

    @property
    def sure_but_wrong(self) -> bool:
        return self.verdict.sure and not (self.roll_right if self.truth else self.all_right)

    @cached_property
    def found(self) -> list[tuple[Pose | None, Pose | None]]:
        """For each true pig, its pose if known, and the pose read if it was found."""
        unclaimed = list(self.reading.pigs)
        if self.example.label is None:  # no boxes, so pair equal poses first
            true, read = Counter(self.example.poses), Counter(pig.pose for pig in unclaimed)
            same = list((true & read).elements())
            blanks = [None] * self.example.pig_count
            trues = [*same, *(true - read).elements(), *blanks][: self.example.pig_count]
            return list(zip(trues, [*same, *(read - true).elements(), *blanks], strict=False))
        pairs: list[tuple[Pose | None, Pose | None]] = []
        for pig in self.example.label.pigs:
            nearest = max(unclaimed, key=lambda seen: iou(seen.box, pig.box), default=None)
            if nearest and iou(nearest.box, pig.box) >= MATCH_IOU:
                unclaimed.remove(nearest)
                pairs.append((pig.pose, nearest.pose))
            else:
                pairs.append((pig.pose, None))
        return pairs

    @property
    def poses(self) -> list[tuple[Pose, Pose | None]]:
        """The entries of `found` that count. Pigs that touch need no pose."""
        if self.example.relation not in (None, Relation.APART):
            return []
        return [(true, read) for true, read in self.found if true]


def read_all(vision: Vision, examples: Sequence[Example], name: str = "") -> list[Outcome]:
    """Read each picture alone."""
    progress = tqdm(examples, desc=name, unit="picture", disable=None, leave=False)
    return [Outcome(example, vision.read(open_photo(example.path))) for example in progress]


def share_cameras(vision: Vision, outcomes: Sequence[Outcome], cameras: Cameras) -> list[Outcome]:
    """Score the readings again, against the normals that the readings imply. No label is used."""
    if cameras is Cameras.ALONE:
        return list(outcomes)
    if cameras is Cameras.ONE:
        normal = shared_normal(outcome.reading for outcome in outcomes)
        return [Outcome(outcome.example, vision.rescore(outcome.reading, normal)) for outcome in outcomes]
    tables: defaultdict[str, TableNormal] = defaultdict(TableNormal)
    settled = []
    for outcome in outcomes:
        table, thrown = tables[outcome.example.clip], replace(outcome.reading, posed=False)
        settled.append(Outcome(outcome.example, vision.rescore(thrown, table.value)))
        table.learn(settled[-1].reading)
    return settled
