import pytest

from scorer.game import Pose
from scorer.referee.verdict import judge
from scorer.tracking.reading import read_tracked
from scorer.vision import Sighting
from scorer.vision.geometry import iou
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, picture


@pytest.fixture
def scene(vision):
    """A picture, and the sightings of its trotter and of its other pig."""
    image = picture(PIG, OTHER_PIG)
    return image, *sorted(vision.search(image), key=lambda each: not each.box.holds(HERE))


def test_a_box_round_part_of_a_pig_is_detected_again_instead_of_costing_a_question(vision, scene):
    image, whole, other = scene
    part = Sighting(whole.box._replace(x1=whole.box.x1 + 0.5 * whole.box.length), whole.score)
    assert not judge(vision.read_at([image], [part, other])).sure
    reading = read_tracked(vision, [image], [part, other], None)
    assert judge(reading).sure
    assert {pig.pose for pig in reading.pigs} == {Pose.TROTTER, Pose.SIDE_DOT}
    assert max(iou(pig.box, whole.box) for pig in reading.pigs) > 0.8


def test_trusted_pigs_keep_their_boxes(vision, scene):
    image, *sightings = scene
    reading = read_tracked(vision, [image], sightings, None)
    assert {pig.box for pig in reading.pigs} == {each.box for each in sightings}


def test_a_second_box_on_one_pig_is_no_third_pig(vision, scene):
    image, whole, other = scene
    with_shadow = Sighting(whole.box._replace(x2=whole.box.x2 + 0.15 * whole.box.length), whole.score)
    reading = read_tracked(vision, [image], [whole, with_shadow, other], None)
    assert sorted(pig.pose for pig in reading.pigs) == [Pose.SIDE_DOT, Pose.TROTTER]
