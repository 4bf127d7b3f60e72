from pathlib import Path

import pytest

from scorer.dataset.examples import Example
from scorer.dataset.labels import Author, Label
from scorer.dataset.labels import Pig as TruePig
from scorer.evaluation.figures import Share, contacts_by_gap, figures, risk_by_coverage
from scorer.evaluation.outcomes import Outcome
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.vision import Pig, Reading

BOXES = [Box(0, 0, 50, 50), Box(100, 0, 150, 50), Box(200, 0, 250, 50)]


def outcome(true, read, trust=1.0, relation=Relation.APART, called=Relation.APART, gap=None):
    """With a gap, the example has boxes."""
    poses = tuple(map(Pose, true.split()))
    relation = relation if len(poses) == 2 else None
    label = gap and Label(tuple(map(TruePig, BOXES, poses)), relation, Author.RENDERER, gap_mm=gap)
    pigs = tuple(Pig(box, {Pose(pose): 1.0}, trust) for box, pose in zip(BOXES, read.split(), strict=False))
    example = Example(Path("a.jpg"), "clip", len(poses), poses, relation, label)
    return Outcome(example, Reading(pigs, {called: 1.0} if len(pigs) == 2 else {}))


OUTCOMES = [
    outcome("trotter side_dot", "side_dot trotter"),
    outcome("trotter side_dot", "trotter side_blank", trust=0.999),  # the same roll
    outcome("snouter side_dot", "jowler side_dot", trust=0.998),  # sure but wrong
    outcome("snouter snouter", "snouter snouter", trust=0.5),
    outcome("trotter trotter", "trotter"),
    outcome("trotter trotter", "jowler jowler", relation=Relation.TOUCHING, called=Relation.TOUCHING),
    outcome("", "trotter"),
]


def test_the_figures_can_be_checked_by_hand():
    assert figures(OUTCOMES) == {
        "pigs_found": Share(11, 12),
        "poses_right": Share(7, 10),
        "rolls_right": Share(4, 6),
        "sure": Share(3, 6),
        "sure_but_wrong": Share(1, 7),
        "pictures_right": Share(3, 7),
        "extra_pigs": Share(1, 7),
    }


def test_risk_grows_with_coverage():
    curve = [(coverage, risk) for _, coverage, risk in risk_by_coverage(OUTCOMES)]
    assert curve == [(1 / 6, 0), (2 / 6, 0), (3 / 6, 1 / 3), (4 / 6, 1 / 4)]


def test_boxes_decide_which_pig_is_which():
    assert figures([outcome("trotter side_dot", "side_dot trotter", gap=9)])["poses_right"] == Share(0, 2)


def test_a_sure_roll_on_an_empty_table_is_wrong():
    assert outcome("", "trotter trotter").sure_but_wrong


def test_contacts_are_counted_by_gap():
    both = "trotter trotter"
    outcomes = [
        outcome(both, both, relation=Relation.TOUCHING),
        outcome(both, both, gap=3, called=Relation.TOUCHING),
        outcome(both, both, gap=4.9),
    ]
    assert contacts_by_gap(outcomes) == {
        "touching": {"called_contact": Share(0, 1), "sure_apart": Share(1, 1)},
        "3 to 5 mm": {"called_contact": Share(1, 2), "sure_apart": Share(1, 2)},
    }


@pytest.mark.parametrize(
    ("share", "interval"),
    [
        (Share(17, 17), (0.8157, 1)),
        (Share(0, 10), (0, 0.2775)),
        (Share(50, 100), (0.4038, 0.5962)),
        (Share(0, 0), (0, 1)),
    ],
)
def test_wilson_intervals(share, interval):
    assert share.interval == pytest.approx(interval, abs=1e-4)
