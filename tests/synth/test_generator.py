import numpy as np
import pytest

from scorer.game import Relation
from scorer.synth.generator import SceneGenerator
from scorer.synth.pig import model
from scorer.synth.scenes import Kind, SceneSpec, sample_environment

pytestmark = pytest.mark.slow

SMALL = {"size": (256, 256), "pig_px": (40, 70)}


def pictures(kind, count, **options):
    generator = SceneGenerator(SceneSpec(kind, 3, **SMALL, **options))
    return [generator.picture(index) for index in range(count)]


def test_a_picture_depends_on_its_seed_and_index_alone():
    in_order, alone = pictures(Kind.MIX, 4)[3], SceneGenerator(SceneSpec(Kind.MIX, 3, **SMALL)).picture(3)
    assert alone.label == in_order.label
    assert (alone.image == in_order.image).all()
    assert SceneGenerator(SceneSpec(Kind.MIX, 4, **SMALL)).picture(3).label.focal != alone.label.focal


def test_pose_rotation_normal_position_and_box_agree():
    posed = [(one, pig) for one in pictures(Kind.MIX, 40) for pig in one.pigs if pig.pose]
    assert len(posed) > 25
    for picture, pig in posed:
        up = pig.rotation.T @ picture.normal
        assert np.linalg.det(pig.rotation) == pytest.approx(1)
        assert max(model().up_at_rest, key=lambda pose: model().up_at_rest[pose] @ up) is pig.pose
        centre = 128 + picture.focal * pig.position_mm[:2] / pig.position_mm[2]
        assert pig.box.centre == pytest.approx(centre, abs=0.25 * pig.box.length)


def test_throws_keep_to_one_camera_for_fifty_and_to_its_limits():
    generator = SceneGenerator(SceneSpec(Kind.THROWS, 3, size=(640, 360)))
    first, last, following = (generator.picture(index) for index in (0, 49, 50))
    assert (first.clip, first.focal) == (last.clip, last.focal)
    assert following.clip != last.clip
    for picture in (first, last, following):
        assert -picture.normal[2] >= np.sin(np.radians(40))
        assert [picture.focal * 25 / pig.position_mm[2] >= 40 for pig in picture.pigs] == [True, True]


def test_each_kind_holds_what_it_says():
    assert all(3 <= one.gap_mm <= 10 for one in pictures(Kind.NEAR, 8))
    for one in pictures(Kind.OVERLAP, 8):
        assert one.relation is Relation.APART
        assert one.pigs[0].box.square(1.2).shared_area(one.pigs[1].box)
    contacts = pictures(Kind.CONTACT, 14)
    assert {one.relation for one in contacts} == {Relation.TOUCHING, Relation.STACKED}
    assert {one.gap_mm for one in contacts} == {0}
    assert not any(one.pigs for one in pictures(Kind.EMPTY, 8))


def test_an_edition_and_a_table_can_be_fixed():
    one, other = (sample_environment(SceneSpec(seed=seed, edition=7, table=8, **SMALL), 0) for seed in (1, 2))
    assert one.edition.shape is other.edition.shape
    assert (one.edition.paints[0].colour == other.edition.paints[0].colour).all()
    assert one.stage.bounce == pytest.approx(other.stage.bounce, abs=0.05)
    assert SceneGenerator(SceneSpec(**SMALL), one).picture(5).focal == one.stage.camera.focal
