from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.referee.calls import Doubt
from scorer.referee.verdict import judge
from scorer.vision import Pig, Reading


def pig(trust=1.0, cut=False, **probabilities):
    return Pig(Box(0, 0, 50, 50), {Pose(name): value for name, value in probabilities.items()}, trust, cut)


def two(first, second, **relation_probabilities):
    return Reading(
        (first, second),
        {
            Relation(name): probabilities
            for name, probabilities in (relation_probabilities or {"apart": 1}).items()
        },
    )


TROTTER, EITHER_SIDE = pig(trotter=1), pig(side_dot=0.6, side_blank=0.4)


@pytest.mark.parametrize(
    ("reading", "roll", "doubt", "confidence"),
    [
        (two(TROTTER, pig(snouter=1)), "mixed", None, 1),
        (two(TROTTER, EITHER_SIDE), "trotter", None, 1),
        (two(pig(side_dot=1), EITHER_SIDE), "sider", Doubt.POSE, 0.6),
        (two(pig(side_dot=1), pig(trotter=0.7, razorback=0.3)), "trotter", None, 1),
        (two(TROTTER, pig(trotter=0.7, razorback=0.3)), "double_trotter", Doubt.POSE, 0.7),
        (two(TROTTER, pig(trust=0.5, snouter=1)), "mixed", Doubt.POSE, 0.5),
        (two(TROTTER, pig(cut=True, snouter=1)), "mixed", Doubt.POSE, 0.5),
        (two(TROTTER, TROTTER, apart=0.7, touching=0.3), "double_trotter", Doubt.GAP, 0.7),
        (two(TROTTER, TROTTER, touching=1), "oinker", Doubt.OINKER, 1),
        (two(TROTTER, TROTTER, stacked=1), "piggyback", Doubt.PIGGYBACK, 1),
    ],
)
def test_sureness_belongs_to_the_effect_of_the_roll(reading, roll, doubt, confidence):
    verdict = judge(reading)
    assert (verdict.throw.roll, verdict.doubt, verdict.sure) == (roll, doubt, doubt is None)
    assert verdict.confidence == pytest.approx(confidence)


def test_a_small_chance_of_an_oinker_is_a_question_in_a_game_but_never_the_guess():
    reading = two(TROTTER, TROTTER, apart=0.95, touching=0.05)
    assert (judge(reading).throw.roll, judge(reading).doubt) == ("double_trotter", Doubt.GAP)
    assert judge(reading).confidence == pytest.approx(0.95)
    assert judge(replace(reading, posed=True)).sure


def test_a_reading_is_not_sure_where_another_layout_is_nearly_as_good():
    verdict = judge(replace(two(TROTTER, TROTTER), probability=0.6))
    assert (verdict.doubt, verdict.confidence) == (Doubt.POSE, pytest.approx(0.6))


@pytest.mark.parametrize(("count", "doubt"), [(0, Doubt.POSE), (1, Doubt.ONE_PIG), (3, Doubt.POSE)])
def test_anything_but_two_pigs_is_no_throw(count, doubt):
    verdict = judge(Reading((TROTTER,) * count))
    assert (verdict.throw, verdict.doubt, verdict.sure) == (None, doubt, False)


pigs = st.lists(st.floats(0.001, 1), min_size=6, max_size=6).map(
    lambda weights: pig(**{pose: weight / sum(weights) for pose, weight in zip(Pose, weights, strict=True)})
)


@given(pigs, pigs)
def test_the_order_of_the_pigs_does_not_matter(first, second):
    one, other = judge(two(first, second)), judge(two(second, first))
    assert one.throw.roll is other.throw.roll
    assert 0 < one.confidence <= 1
    assert one.confidence == pytest.approx(other.confidence)
