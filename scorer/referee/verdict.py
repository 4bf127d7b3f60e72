"""Score a reading, or ask."""

from dataclasses import dataclass
from itertools import product

from scorer.game.poses import Pose, Relation
from scorer.game.rolls import Throw
from scorer.referee.calls import Doubt
from scorer.vision import Pig, Reading

SURE = 0.85  # set by hand from the risk–coverage curve of `pigscore eval`
CONTACT_COST = 20  # of an Oinker that goes unnoticed, against wrong points for one throw


@dataclass(frozen=True)
class Verdict:
    throw: Throw | None  # the best guess; None unless exactly two pigs are seen
    doubt: Doubt | None  # why the referee asks, or None where it is sure
    confidence: float  # the chance that the throw has the guessed effect on the score

    @property
    def sure(self) -> bool:
        return self.doubt is None


def judge(reading: Reading) -> Verdict:
    if len(reading.pigs) != 2 or reading.relation is None:
        return Verdict(None, Doubt.ONE_PIG if len(reading.pigs) == 1 else Doubt.POSE, 0.0)
    first, second = reading.pigs
    throw = Throw((first.pose, second.pose), reading.relation)
    relation_probability = reading.relation_probabilities[reading.relation]
    if reading.relation is not Relation.APART:
        doubt = Doubt.PIGGYBACK if reading.relation is Relation.STACKED else Doubt.OINKER
        return Verdict(throw, doubt, relation_probability * reading.probability)
    pose_probability = _probability_of_points(first, second, throw.points) * reading.trust
    confidence = pose_probability * relation_probability
    if first.cut or second.cut:
        return Verdict(throw, Doubt.POSE, min(confidence, 0.5))
    cost = 1 if reading.posed else CONTACT_COST  # a photo wipes no total
    pose_risk, contact_risk = 1 - pose_probability, cost * (1 - relation_probability)
    if pose_risk + contact_risk <= 1 - SURE:
        return Verdict(throw, None, confidence)
    return Verdict(throw, Doubt.GAP if contact_risk > pose_risk else Doubt.POSE, confidence)


def _probability_of_points(first: Pig, second: Pig, points: int) -> float:
    """Doubt between two readings that score the same is no doubt."""
    return sum(
        first.probabilities.get(one, 0) * second.probabilities.get(other, 0)
        for one, other in product(Pose, Pose)
        if Throw((one, other)).points == points
    )
