import cv2
import numpy as np
import pytest

from scorer.tracking.tracker import Tracker
from scorer.vision import Sighting
from tests.stage import hand, lit
from tests.tracking.scenes import HERE, PIG, Camera, box_round, picture


class Scene:
    """A tracker that is shown pictures, and is told what a detector would find in them."""

    def __init__(self):
        self.camera, self.tracker = Camera(), Tracker()
        self.tracker.follow(self.camera.first)

    def show(self, image, frames=1):
        for _ in range(frames):
            self.tracker.follow(self.camera.frame(image))
        return self

    def detect(self, *places, score=0.9):
        self.tracker.add([Sighting(box_round(place), score) for place in places])
        return self.tracker.tracks

    def look_closely(self, *places):
        self.tracker.replace(box_round(HERE).square(4), [Sighting(box_round(place), 0.9) for place in places])
        return self.tracker.tracks


def tracked(score=0.9):
    """A scene with one pig that arrived at 0.1 s, and its track."""
    scene = Scene().show(picture(PIG))
    return scene, *scene.detect(HERE, score=score)


def turned(degrees):
    """The pig, rocked by so much."""
    image = picture(PIG)
    return cv2.warpAffine(image, cv2.getRotationMatrix2D(HERE, degrees, 1), image.shape[1::-1])


def test_a_pig_that_rocks_has_moved_and_one_that_is_gone_is_dropped():
    scene, track = tracked()
    assert scene.show(picture(PIG)).show(turned(12)).tracker.tracks == [track]
    assert track.still_since == 0.3
    assert scene.show(picture()).tracker.tracks == []


def test_rest_is_dated_back_to_before_the_detector_ran():
    (track,) = Scene().show(picture(), frames=2).show(picture(PIG), frames=4).detect(HERE)
    assert (track.still_since, track.arrived_at) == (0.3, 0.3)


def test_light_noise_and_a_wandering_camera_are_no_movement():
    scene, track = tracked()
    scene.show(lit(picture(PIG), 0.6))
    for step in range(1, 11):
        noise = np.random.default_rng(step).integers(0, 25, picture().shape, np.uint8)
        scene.show(cv2.add(np.roll(picture(PIG), 2 * step, axis=1), noise))
    assert track.still_since == 0.1
    assert track.box.centre == pytest.approx((HERE[0] + 20, HERE[1]), abs=1)


def test_something_faint_that_slides_is_not_followed():
    scene, _ = tracked(score=0.5)
    assert scene.show(picture((PIG[0], np.add(HERE, (10, 0))))).tracker.tracks == []


def test_a_better_box_on_a_pig_that_was_followed_all_along_keeps_its_identity():
    scene, track = tracked()
    (better,) = scene.show(picture(PIG), frames=12).look_closely(np.add(HERE, (22, 0)))
    assert better.box.centre == (HERE[0] + 22, HERE[1])
    assert (better.id, better.arrived_at) == (track.id, 0.1)


def test_a_pig_that_a_close_look_misses_is_left_to_the_reader():
    scene, track = tracked()
    assert scene.show(picture(PIG)).look_closely() == [track]
    track.judge(is_pig=False)
    assert (track.rejected, track.clear) == (True, False)


def test_a_second_sighting_of_a_pig_starts_no_track():
    scene, track = tracked()
    assert scene.detect(np.add(HERE, 5), np.add(HERE, (20, 0))) == [track]


def test_a_pig_that_appears_from_under_a_hand_was_placed_unless_it_tumbles_on():
    scene = Scene().show(picture(PIG, hand(HERE)), frames=2).show(picture(PIG))
    (track,) = scene.detect(HERE)
    scene.show(picture(PIG), frames=2)
    assert track.placed_by_hand
    assert not any(track.placed_by_hand for track in scene.show(turned(25)).detect(HERE))
    assert not tracked()[1].placed_by_hand


def test_a_pig_on_a_palm_is_held():
    (track,) = Scene().show(picture(hand(HERE, "palm"), PIG), frames=3).detect(HERE)
    assert track.held


def test_a_pig_that_tumbles_on_after_the_hand_has_gone_is_not_taken_for_that_hand():
    tumbling = ("tumbling-1", np.add(HERE, (42, 10))), ("tumbling-4", np.add(HERE, (-42, -10)))
    (track,) = Scene().show(picture(hand(HERE))).show(picture(*tumbling)).show(picture(PIG)).detect(HERE)
    assert not track.placed_by_hand


def test_another_picture_size_loses_every_track():
    scene, _ = tracked()
    assert scene.show(cv2.resize(picture(PIG), (1280, 720))).tracker.tracks == []
