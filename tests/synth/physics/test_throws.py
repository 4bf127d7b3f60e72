from collections import Counter
from itertools import islice

import numpy as np
import pytest

from scorer.game import Pose, Relation, Roll
from scorer.game.poses import POSE_FREQUENCY
from scorer.synth.physics import throws
from scorer.synth.pig import model

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def motions():
    return [motion for motion in islice(throws.tosses(0), 100) if motion.relation is Relation.APART]


def test_pigs_land_about_as_often_as_real_ones(motions):
    counts = Counter(pose for motion in motions for pose in motion.poses)
    for pose, share in POSE_FREQUENCY.items():
        spread = np.sqrt(counts.total() * share * (1 - share))
        assert counts[pose] == pytest.approx(counts.total() * share, abs=3.5 * spread + 1)


def test_pigs_end_on_the_table_in_one_of_the_six_poses(motions):
    for motion in motions:
        heights = (motion.rotations[-1, :, 2] @ model().mesh.vertices.T).min(1) + motion.positions[-1, :, 2]
        assert heights == pytest.approx([0, 0], abs=0.02)
        assert motion.lean < 11
        assert 0.2 < motion.rest_time < motion.times[-1]
        assert np.ptp(motion.positions[motion.times >= motion.rest_time], axis=0).max() < 0.04


@pytest.mark.parametrize("roll", [Roll.OINKER, Roll.PIGGYBACK, Roll.PIG_OUT, Roll.DOUBLE_TROTTER])
def test_a_roll_can_be_asked_for(roll):
    motion = throws.toss_roll(np.random.default_rng(1), roll)
    assert throws.throw_of(motion).roll is roll
    assert (
        abs(throws.gap_mm(motion)) < 0.1
        if roll in (Roll.OINKER, Roll.PIGGYBACK)
        else throws.gap_mm(motion) > 1
    )


def test_a_standing_pig_can_be_toppled():
    rng = np.random.default_rng(2)
    motion = throws.toss_poses(rng, (Pose.TROTTER, Pose.SIDE_DOT))
    fall = throws.topple(rng, motion)
    assert fall.positions[0] == pytest.approx(motion.positions[-1])
    assert fall.poses[0] is not Pose.TROTTER
    assert fall.poses[1] is Pose.SIDE_DOT
