import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.referee.calls import Doubt
from scorer.referee.verdict import judge
from scorer.vision import Sighting
from scorer.vision.features import estimate_pig, pair_tilts
from scorer.vision.geometry import degrees_between
from scorer.vision.networks.contact import two_boxes
from scorer.vision.networks.detector import non_max_suppression
from tests.vision.pictures import pair, poses, shipped, table


@pytest.mark.parametrize("pose", Pose)
def test_every_pose_is_read(pose):
    reading = shipped().read(pair(f"{pose}-0", "razorback-1"))
    assert poses(reading) == [pose, Pose.RAZORBACK]
    assert reading.relation is Relation.APART


@pytest.mark.parametrize(
    ("size", "pig"),
    [((1280, 720), 28), ((1280, 720), 50), ((300, 900), 60), ((1000, 420), 300), ((4000, 3000), 400)],
)
def test_pigs_of_any_size_are_found_in_a_photo_of_any_shape(size, pig):
    assert poses(shipped().read(pair(size=size, pig=pig))) == [Pose.TROTTER, Pose.SIDE_DOT]


@pytest.mark.parametrize("pig_length", [None, 50])
@pytest.mark.parametrize("light", [1, 0.2])
def test_one_pass_finds_a_webcams_pigs(pig_length, light):
    frame = cv2.convertScaleAbs(pair(size=(1280, 720), pig=50), alpha=light)
    centres = sorted(sighting.box.centre for sighting in shipped().find(frame, pig_length))
    assert np.array(centres) == pytest.approx(np.array([(590, 348), (690, 372)]), abs=12)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (33, 33)])
def test_a_sliver_of_a_picture_has_no_pigs(shape):
    image = np.full((*shape, 3), 128, np.uint8)
    assert shipped().read(image).pigs == ()
    assert shipped().find(image, 50) == []


def test_only_the_same_box_again_is_suppressed_and_the_layouts_judge_the_rest():
    whole, again = Sighting(Box(0, 0, 100, 60), 0.9), Sighting(Box(4, 2, 102, 60), 0.8)
    half = Sighting(Box(50, 5, 104, 55), 0.5)
    assert non_max_suppression([half, again, whole]) == [whole, half]


@pytest.mark.parametrize("seed", range(5))
def test_the_cells_boxes_are_clustered_into_two_however_much_they_overlap(seed):
    rng = np.random.default_rng(seed)
    pigs = np.array([0.2, 0.2, 0.7, 0.6]) + np.array([[0], [rng.uniform(0.05, 0.3)]])
    corners = np.vstack(
        [np.repeat(pigs, (8, 3), axis=0) + rng.normal(0, 0.005, (11, 4)), rng.random((38, 4))]
    )
    assert two_boxes(np.repeat([2.0, 0.0, -6.0], (8, 3, 38)), corners) == pytest.approx(pigs, abs=0.01)


def crops_of(images, sightings):
    return [
        len(each.output.classes)
        for each in shipped().read_boxes(images, [each.box for each in sightings]).evidence
    ]


def test_a_plain_pig_gets_one_crop_from_each_frame():
    image = table(("side_dot-0", (240, 160)))
    found = shipped().read(image).pigs
    assert [crops_of([image] * frames, found) for frames in (1, 2, 4)] == [[1], [2], [4]]


@pytest.mark.parametrize("frames", [1, 2])
def test_pigs_that_touch_get_every_turn(frames):
    image = table(("touching", (240, 160)))
    assert crops_of([image] * frames, shipped().find(image)) == [3, 3]


def test_frames_that_disagree_get_every_turn():
    images = [table((sprite, (240, 160))) for sprite in ("side_dot-0", "razorback-1")]
    assert crops_of(images, shipped().read(images[-1]).pigs) == [3]


@pytest.mark.parametrize(
    ("sprite", "doubts"), [("touching", {Doubt.OINKER}), ("stacked", {Doubt.PIGGYBACK, Doubt.ONE_PIG})]
)
def test_contact_is_a_question(sprite, doubts):
    image = table((sprite, (240, 160)))
    assert judge(shipped().read_at([image], shipped().find(image))).doubt in doubts
    assert not judge(shipped().read(image)).sure


def test_a_small_picture_is_enlarged_to_search_it_but_specks_are_not_read():
    image = pair(size=(240, 160), pig=12)
    assert len(shipped().search(image)) == 2
    assert shipped().read(image).pigs == ()


def test_a_game_guesses_contacts_at_its_own_base_rate_and_a_photo_at_a_higher_one():
    photo = shipped().read(table(("gap-3mm", (240, 160))))
    game = shipped().rescore(replace(photo, posed=False), None)
    assert (
        game.relation_probabilities[Relation.TOUCHING] < photo.relation_probabilities[Relation.TOUCHING] / 2
    )


def test_a_gap_of_3_mm_is_measured():
    reading = shipped().read(table(("gap-3mm", (240, 160))))
    assert reading.relation is Relation.APART
    assert reading.gap_mm == pytest.approx(3, abs=2)


def half_hidden(image):
    return cv2.rectangle(image, (160, 60), (230, 220), (60, 90, 40), cv2.FILLED)


@pytest.mark.parametrize(
    "degrade",
    [
        lambda image: cv2.GaussianBlur(image, (0, 0), 6),
        lambda image: cv2.resize(image, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA),
        lambda image: image // 20,
        half_hidden,
        lambda image: image[:, 135:],
    ],
    ids=["blurred", "tiny", "dark", "half hidden", "cut by the edge"],
)
def test_a_picture_unlike_the_training_data_is_not_sure(degrade):
    assert judge(shipped().read(pair())).sure
    assert not judge(shipped().read(degrade(pair()))).sure


def test_pigs_that_lie_far_apart_are_no_contact_however_badly_they_are_boxed():
    image = table(("trotter-0", (90, 160)), ("side_dot-0", (390, 160)))
    first, second = shipped().find(image)
    rng, distrusted = np.random.default_rng(0), 0
    for _ in range(15):
        box = Box(*(second.box + rng.normal(0, 0.2 * second.box.length, 4)))
        reading = shipped().read_boxes([image], [first.box, box], np.array([0.6, 0, -0.8]))
        distrusted += not judge(reading).sure
        assert reading.relation_probabilities[Relation.APART] == 1
    assert distrusted >= 5


def test_a_border_round_a_close_up_does_not_turn_the_pigs_against_each_other():
    evidence = shipped().read(pair("jowler-0", "side_dot-1")).evidence
    first, second = (estimate_pig(each, shipped().shape) for each in evidence)
    true = degrees_between(first.normals[:, None], second.normals)
    first, second = (
        estimate_pig(replace(each, lens=replace(each.lens, focal=4 * each.lens.focal)), shipped().shape)
        for each in evidence
    )
    assert (degrees_between(first.normals[:, None], second.normals) - true).max() > 10
    assert (pair_tilts(first, second) - true).max() < 0.01


def test_the_tables_normal_settles_the_pose_and_a_wrong_one_is_doubt():
    reading = shipped().read(pair("snouter-0", "side_dot-1"))
    snouter, side = sorted(reading.pigs, key=lambda pig: pig.box.x1)
    up = side.normals[Pose.SIDE_DOT]
    assert degrees_between(snouter.normals[Pose.SNOUTER], up) < 25
    settled = shipped().rescore(reading, up)
    assert poses(settled) == [Pose.SNOUTER, Pose.SIDE_DOT]
    assert judge(settled).sure
    assert not judge(shipped().rescore(reading, np.array([1.0, 0, 0]))).sure


@pytest.mark.slow
def test_reading_imports_nothing_from_the_extra_train():
    script = """
import sys, numpy, scorer.cli.read, scorer.cli.eval, scorer.cli.train, scorer.vision
scorer.vision.Vision().read(numpy.zeros((64, 64, 3), "uint8"))
print(*{"torch", "scipy", "ultralytics", "torchvision", "onnx", "moderngl"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
