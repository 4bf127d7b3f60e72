"""Metrics over a set of outcomes."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scorer.evaluation.outcomes import Outcome
from scorer.game.poses import Relation

Z_95 = 1.959964
CONTACTS = Relation.TOUCHING, Relation.STACKED
GAP_EDGES_MM = 0, 1, 2, 3, 5, 10, math.inf


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    @classmethod
    def true_in(cls, facts: Iterable[bool]) -> "Share":
        listed = list(facts)
        return cls(sum(listed), len(listed))

    @property
    def share(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays meaningful at 0 of n and n of n."""
        middle = self.count + Z_95**2 / 2
        reach = Z_95 * math.sqrt(self.count * (self.of - self.count) / max(self.of, 1) + Z_95**2 / 4)
        return max((middle - reach) / (self.of + Z_95**2), 0), min((middle + reach) / (self.of + Z_95**2), 1)

    def as_json(self) -> dict[str, object]:
        interval = [round(end, 4) for end in self.interval]
        return {"count": self.count, "of": self.of, "share": self.share, "interval": interval}

    def __str__(self) -> str:
        if self.share is None:
            return "0 of 0"
        low, high = self.interval
        return f"{self.count} of {self.of}, {self.share:.1%} ({low:.1%} to {high:.1%})"


def figures(outcomes: Sequence[Outcome]) -> dict[str, Share]:
    rolls = [outcome for outcome in outcomes if outcome.truth]
    return {
        "pigs_found": Share.true_in(read is not None for outcome in outcomes for _, read in outcome.found),
        "poses_right": Share.true_in(true is read for outcome in outcomes for true, read in outcome.poses),
        "rolls_right": Share.true_in(outcome.roll_right for outcome in rolls),
        "sure": Share.true_in(outcome.verdict.sure for outcome in rolls),
        "sure_but_wrong": Share.true_in(outcome.sure_but_wrong for outcome in outcomes),
        "pictures_right": Share.true_in(outcome.all_right for outcome in outcomes),
        "extra_pigs": Share.true_in(
            len(outcome.reading.pigs) > outcome.example.pig_count for outcome in outcomes
        ),
    }


def contacts_by_gap(outcomes: Sequence[Outcome]) -> dict[str, dict[str, Share]]:
    """For each true relation and range of gaps: how often a contact was called, or "apart" scored unasked."""
    groups = {
        str(relation): [outcome for outcome in outcomes if outcome.example.relation is relation]
        for relation in (Relation.STACKED, Relation.TOUCHING)
    }
    gaps = [
        (outcome, label.gap_mm)
        for outcome in outcomes
        if (label := outcome.example.label) and label.gap_mm is not None and label.relation is Relation.APART
    ]
    for low, high in pairwise(GAP_EDGES_MM):
        name = f"{low} to {high} mm" if high < math.inf else f"over {low} mm"
        groups[name] = [outcome for outcome, gap in gaps if low <= gap < high]
    return {
        name: {
            "called_contact": Share.true_in(outcome.reading.relation in CONTACTS for outcome in group),
            "sure_apart": Share.true_in(outcome.verdict.sure for outcome in group),
        }
        for name, group in groups.items()
        if group
    }


def risk_by_coverage(outcomes: Sequence[Outcome]) -> list[tuple[float, float, float]]:
    """Each confidence, with the share of rolls that reach it and the share of those that are wrong."""
    rolls = [outcome for outcome in outcomes if outcome.truth]
    scorable = [outcome for outcome in rolls if outcome.reading.relation is Relation.APART]
    curve, wrong = [], 0
    for taken, outcome in enumerate(sorted(scorable, key=lambda outcome: -outcome.verdict.confidence), 1):
        wrong += not outcome.roll_right
        curve.append((outcome.verdict.confidence, taken / len(rolls), wrong / taken))
    return curve
