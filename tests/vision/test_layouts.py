"""What lies there, whatever boxes the detector gives."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.referee.verdict import judge
from scorer.synth.render.prints import card_face, drawn_pig, lifelike_pig
from scorer.vision import Sighting
from scorer.vision.geometry import iou
from tests.vision.pictures import pair, poses, shipped, table

BEHIND = cv2.imread(str(Path(__file__).with_name("one-behind-the-other.jpg")))


def halves(box):
    x1, y1, x2, y2 = box
    return [
        Sighting(Box(x1, y1, x1 + 0.6 * (x2 - x1), y2), 0.7),
        Sighting(Box(x2 - 0.6 * (x2 - x1), y1, x2, y2), 0.7),
    ]


def test_two_boxes_on_one_pig_are_one_pig():
    image = table(("side_dot-0", (240, 160)))
    (whole,) = shipped().read(image).pigs
    (pig,) = shipped().read_at([image], halves(whole.box)).pigs
    assert iou(pig.box, whole.box) > 0.9


def test_a_weak_box_inside_a_strong_one_is_the_same_pig():
    image = table(("side_dot-0", (240, 160)))
    (whole,) = shipped().read(image).pigs
    half = Sighting(halves(whole.box)[0].box, 0.5)
    (pig,) = shipped().read_at([image], [half, Sighting(whole.box, 0.9)]).pigs
    assert iou(pig.box, whole.box) > 0.9


def test_two_boxes_on_one_pig_of_a_throw_are_no_third_pig():
    image = pair()
    left, right = sorted(shipped().find(image), key=lambda each: each.box.x1)
    reading = shipped().read_at([image], [left, *halves(right.box)])
    assert (poses(reading), reading.relation) == ([Pose.TROTTER, Pose.SIDE_DOT], Relation.APART)


def test_a_pig_in_front_of_the_other_is_not_joined_with_it():
    reading = shipped().read(BEHIND)
    assert (poses(reading), reading.relation) == ([Pose.SIDE_DOT, Pose.TROTTER], Relation.APART)


def test_one_box_round_a_pig_and_the_one_behind_it_is_parted():
    boxes = [pig.box for pig in shipped().read(BEHIND).pigs]
    reading = shipped().read_at([BEHIND], [Sighting(Box.around(boxes), 0.8)])
    assert (poses(reading), reading.relation) == ([Pose.SIDE_DOT, Pose.TROTTER], Relation.APART)
    assert min(max(iou(pig.box, box) for pig in reading.pigs) for box in boxes) > 0.7


def test_what_is_not_a_pig_is_dropped():
    image = table(("trotter-0", (120, 160)))
    sightings = [*shipped().find(image), Sighting(Box(300, 120, 380, 200), 0.9)]
    reading = shipped().read_at([image, image], sightings)
    assert (poses(reading), reading.relation) == ([Pose.TROTTER], None)
    assert min(reading.probability, reading.pigs[0].objectness) > 0.9


def test_a_plain_third_pig_is_never_left_out_of_a_sure_throw():
    image = table(("trotter-0", (90, 160)), ("side_dot-0", (240, 160)), ("razorback-1", (390, 160)))
    *two, third = shipped().find(image)
    assert len(shipped().read_at([image], [third, *two]).pigs) == 3
    assert not judge(shipped().read_at([image], [Sighting(third.box, 0.4), *two])).sure


def test_the_order_of_the_sightings_does_not_matter():
    image = table(("touching", (120, 160)), ("trotter-0", (390, 160)))
    found = shipped().find(image)
    one, other = (shipped().read_at([image], each) for each in (found, found[::-1]))
    assert [pig.box for pig in one.pigs] == [pig.box for pig in other.pigs]
    assert one.probability == pytest.approx(other.probability)


def test_a_hand_is_no_pig():
    assert shipped().read(table(("hand", (240, 260)), pig=50)).pigs == ()


@pytest.mark.parametrize("relation", [Relation.TOUCHING, Relation.STACKED])
def test_a_heap_in_one_box_is_two_pigs_and_a_question(relation):
    image = table((relation, (240, 160)))
    whole = Sighting(Box.around([each.box for each in shipped().find(image)]), 0.7)
    reading = shipped().read_at([image], [whole])
    assert (len(reading.pigs), reading.relation, judge(reading).sure) == (2, relation, False)


@pytest.mark.parametrize("pose", Pose)
def test_one_pig_is_no_heap(pose):
    assert poses(shipped().read(table((f"{pose}-2", (240, 160))))) == [pose]


def beside_a_card(seed, artwork, scale):
    image = table(("trotter-0", (110, 120)), ("side_dot-1", (130, 330)), size=(800, 480), pig=70)
    face, _ = card_face(np.random.default_rng(seed), 2, 2 if scale < 1 else 1, artwork)
    face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    image[60 : 60 + face.shape[0], 280 : 280 + face.shape[1]] = face
    return image


@pytest.mark.slow
@pytest.mark.parametrize("artwork", [drawn_pig, lifelike_pig])
@pytest.mark.parametrize("scale", [0.3, 0.7, 1.6])
def test_printed_pigs_are_never_a_sure_throw(artwork, scale):
    for seed in range(3):
        reading = shipped().read(beside_a_card(seed, artwork, scale))
        assert not judge(reading).sure or all(pig.box.x2 < 280 for pig in reading.pigs)
