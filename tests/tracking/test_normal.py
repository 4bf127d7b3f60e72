import numpy as np
import pytest

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.tracking.normal import TableNormal, shared_normal
from scorer.vision import Pig, Reading
from scorer.vision.geometry import degrees_between, nearest_rotation, unit
from tests.vision.pictures import shipped

ABOVE, ASLANT = np.array([0, 0, -1.0]), unit(np.array([0, -1.0, -1]))
POSES = list(Pose)


@pytest.fixture
def rng():
    return np.random.default_rng(5)


def pig(rng, normal, pose=None, read_as=None, **more):
    """It rests on that table facing anywhere, and its rotation is read some 5° off."""
    pose = pose or POSES[rng.integers(4)]
    ups = shipped().shape.up_at_rest
    resting = 1000 * np.outer(unit(normal + rng.normal(0, 0.06, 3)), ups[POSES.index(pose)])
    rotation = nearest_rotation(resting + rng.normal(size=(3, 3)))
    probabilities = {each: 0.95 if each is (read_as or pose) else 0.01 for each in Pose}
    normals = dict(zip(Pose, ups @ rotation.T, strict=True))
    return Pig(
        Box(0, 0, 50, 50),
        probabilities,
        rotation=rotation,
        normals=normals,
        crop_probabilities=probabilities,
        **more,
    )


def throw(*pigs, relation=Relation.APART):
    return Reading(pigs, {relation: 1.0})


def taught(rng, normal, throws, table=None):
    table = table or TableNormal()
    for _ in range(throws):
        table.learn(throw(pig(rng, normal), pig(rng, normal)))
    return table


def test_it_is_known_after_one_throw_and_until_forgotten(rng):
    table = taught(rng, ASLANT, 1)
    assert degrees_between(table.value, ASLANT) < 8
    assert degrees_between(taught(rng, ASLANT, 1, table).value, ASLANT) < 6
    assert degrees_between(taught(rng, ASLANT, 20, table).value, ASLANT) < 2
    table.forget()
    assert table.value is None


def test_a_first_throw_whose_pigs_disagree_gives_none(rng):
    table = TableNormal()
    table.learn(throw(pig(rng, ASLANT), pig(rng, ABOVE)))
    assert table.value is None


def test_misread_poses_do_not_pull_it(rng):
    table = taught(rng, ASLANT, 3)
    for _ in range(6):
        table.learn(throw(pig(rng, ASLANT), pig(rng, ASLANT, Pose.TROTTER, read_as=Pose.SNOUTER)))
        assert degrees_between(taught(rng, ASLANT, 1, table).value, ASLANT) < 4


def test_a_moved_camera_is_noticed_at_the_next_throw(rng):
    table = taught(rng, ABOVE, 20)
    assert degrees_between(taught(rng, ASLANT, 1, table).value, ASLANT) < 8
    assert degrees_between(taught(rng, ASLANT, 1, table).value, ASLANT) < 6


def test_pigs_that_touch_or_are_seen_badly_teach_nothing(rng):
    table = TableNormal()
    for _ in range(4):
        table.learn(throw(pig(rng, ABOVE), pig(rng, ABOVE), relation=Relation.TOUCHING))
        table.learn(throw(pig(rng, ABOVE, cut=True), pig(rng, ABOVE, objectness=0.1)))
    assert table.value is None


def test_photos_from_many_cameras_share_no_normal(rng):
    assert shared_normal(Reading((pig(rng, unit(rng.normal(size=3))),)) for _ in range(30)) is None
    assert degrees_between(shared_normal(Reading((pig(rng, ABOVE),)) for _ in range(30)), ABOVE) < 2
