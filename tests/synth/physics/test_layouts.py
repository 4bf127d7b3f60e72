import numpy as np
import pytest
from scipy.spatial import cKDTree

from scorer.game import Pose, Relation
from scorer.synth.physics import layouts
from scorer.synth.pig import Edition, model, shape
from scorer.synth.scenes import EVEN
from scorer.vision.geometry import PIG_MM

pytestmark = pytest.mark.slow


def drawn(layout):
    return [pig.place(pig.mesh.vertices) for pig in layout.pigs]


def nearest_vertices_mm(layout):
    first, second = drawn(layout)
    return cKDTree(first).query(second)[0].min() * PIG_MM


@pytest.mark.parametrize("gap_mm", [0, 1, 3, 10, 40])
def test_the_gap_is_that_of_the_shape_as_drawn(gap_mm):
    rng = np.random.default_rng(gap_mm)
    for mould in range(3):
        layout = layouts.side_by_side(rng, Edition.sample(rng, mould), EVEN, gap_mm)
        assert layout.gap_mm == pytest.approx(gap_mm)
        assert layout.relation is (Relation.APART if gap_mm else Relation.TOUCHING)
        assert nearest_vertices_mm(layout) == pytest.approx(gap_mm, abs=0.3)


@pytest.mark.parametrize("relation", [Relation.TOUCHING, Relation.STACKED])
def test_piled_pigs_meet_and_only_a_stack_leaves_the_table(relation):
    rng = np.random.default_rng(0)
    for mould in range(4):
        layout = layouts.piled(rng, Edition.sample(rng, mould), relation)
        lower, upper = (points[:, 2].min() for points in drawn(layout))
        assert nearest_vertices_mm(layout) < 0.3
        assert lower == pytest.approx(0, abs=1e-6)
        assert upper > 0.04 if relation is Relation.STACKED else upper == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("pose", Pose)
def test_a_pig_with_big_ears_still_lies_in_its_pose(pose):
    edition = Edition(shape(1, ears=0.5), Edition.classic().paints)
    pig = edition.resting(0, pose, facing=2)
    assert model().pose_of(pig.rotation)[0] is pose
    assert pig.place(pig.mesh.vertices)[:, 2].min() == pytest.approx(0, abs=1e-6)
    assert np.ptp(pig.mesh.vertices[:, 1]) > 1.1 * np.ptp(shape().mesh.vertices[:, 1])
