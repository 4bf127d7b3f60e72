import cv2
import numpy as np
import pytest

from scorer.game import Pose
from scorer.tracking.tracker import Tracker, TrackState
from scorer.vision import Sighting
from tests.stage import hand, lit
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, THERE, Camera, box_round, picture


class Scene:
    """A tracker that is shown pictures, and is told what a detector would find in them."""

    def __init__(self):
        self.camera, self.tracker = Camera(), Tracker()
        self.lost = self.tracker.follow(self.camera.first)

    def show(self, image, frames=1):
        for _ in range(frames):
            self.lost = self.tracker.follow(self.camera.frame(image))
        return self

    def detect(self, *places, score=0.9, thorough=False):
        self.tracker.update([Sighting(box_round(place), score) for place in places], thorough)
        return self.tracker.tracks


def tracked(score=0.9):
    """A scene with one pig that arrived at 0.1 s, and its track."""
    scene = Scene().show(picture(PIG))
    return scene, *scene.detect(HERE, score=score)


def turned(degrees):
    """The pig, rocked by so much."""
    image = picture(PIG)
    return cv2.warpAffine(image, cv2.getRotationMatrix2D(HERE, degrees, 1), image.shape[1::-1])


def test_the_life_cycle_of_a_track():
    scene, track = tracked()
    assert track.state is TrackState.TENTATIVE
    track.confirm()
    scene.show(picture(PIG))
    assert track.state is TrackState.CONFIRMED
    scene.show(turned(12))
    assert track.state is TrackState.TENTATIVE
    scene.show(picture())
    assert (track.state, scene.tracker.tracks) == (TrackState.LOST, [])
    assert scene.lost == [track.box.relative(picture())]
    track.confirm()
    assert track.state is TrackState.LOST


def test_a_rejected_track_is_followed_but_is_no_pig_until_it_is_detected_better():
    scene, track = tracked(score=0.6)
    track.reject()
    assert scene.show(picture(PIG)).detect(HERE, score=0.65) == [track]
    assert scene.tracker.pigs == []
    scene.detect(HERE, score=0.9)
    assert scene.tracker.pigs == [track]


def test_rest_is_dated_back_to_before_the_detector_ran():
    (track,) = Scene().show(picture(), frames=2).show(picture(PIG), frames=4).detect(HERE)
    assert (track.still_since, track.arrived_at) == (0.3, 0.3)


def test_a_change_of_light_or_a_wandering_camera_is_no_movement():
    scene, track = tracked()
    scene.show(lit(picture(PIG), 0.6))
    for step in range(1, 21):
        scene.show(np.roll(picture(PIG), 2 * step, axis=1))
    assert track.still_since == 0.1
    assert track.box.centre == pytest.approx((HERE[0] + 40, HERE[1]), abs=1)


def test_a_pig_that_slides_has_moved():
    scene, track = tracked()
    for step in (1, 2):
        scene.show(np.roll(picture(PIG), 20 * step, axis=1))
    assert (track.still_since, track.moved_since_detection) == (0.3, True)


def test_rocking_is_movement_at_first_but_not_for_ever():
    scene, track = tracked()
    for _ in range(25):
        scene.show(turned(8)).show(picture(PIG))
    assert 2.6 < track.still_since < 4.5


def test_a_pig_that_has_been_read_may_rock_less_and_forgets_its_pose_when_it_moves():
    scene, track = tracked()
    unread = track.tolerance(60)
    track.pose = Pose.TROTTER
    assert track.tolerance(60) < unread
    scene.show(turned(12))
    assert track.pose is None


def test_a_new_box_on_a_pig_that_was_followed_all_along_keeps_its_arrival():
    scene, track = tracked()
    (better,) = scene.show(picture(PIG), frames=20).detect(np.add(HERE, (20, 0)))
    assert better is not track
    assert better.arrived_at == track.arrived_at


def test_a_thorough_search_refutes_a_doubtful_pig():
    scene, _ = tracked(score=0.5)
    assert scene.show(picture(PIG)).detect(thorough=True) == []


def test_a_pig_that_the_detector_misses_stays_until_a_thorough_search_finds_two_others():
    scene, track = tracked()
    scene.show(picture(PIG, OTHER_PIG, ("razorback-0", (150, 100))))
    assert track in scene.detect(THERE)
    assert track in scene.detect(THERE, thorough=True)
    assert track not in scene.detect(THERE, (150, 100), thorough=True)


def test_a_second_sighting_of_a_pig_keeps_its_track_and_a_faint_one_on_top_starts_none():
    scene, track = tracked()
    assert scene.detect(np.add(HERE, 5)) == [track]
    assert scene.detect(HERE, np.add(HERE, (20, 0)), score=0.5) == [track]


def test_a_pig_that_appears_from_under_a_hand_was_placed_unless_it_moves_on_by_itself():
    scene = Scene().show(picture(PIG, hand(HERE)), frames=2).show(picture(PIG))
    (track,) = scene.detect(HERE)
    assert track.placed_by_hand
    scene.show(picture(PIG), frames=2)
    assert track.placed_by_hand
    scene.show(picture((PIG[0], np.add(HERE, (8, 0)))))
    assert not track.placed_by_hand
    assert not tracked()[1].placed_by_hand


def test_a_pig_that_tumbles_on_after_the_hand_has_gone_is_not_taken_for_that_hand():
    scene = (
        Scene()
        .show(picture(hand(HERE)))
        .show(picture(("tumbling-1", np.add(HERE, (42, 10))), ("tumbling-4", np.add(HERE, (-42, -10)))))
    )
    (track,) = scene.show(picture(PIG)).detect(HERE)
    assert not track.placed_by_hand


def test_another_picture_size_loses_every_track():
    scene, track = tracked()
    scene.show(cv2.resize(picture(PIG), (1280, 720)))
    assert track.state is TrackState.LOST
