import numpy as np
import pytest

from scorer.pixels import NormalizedBox
from scorer.tracking.scheduler import DetectionScheduler
from scorer.tracking.tracker import Tracker
from tests.stage import HEIGHT, WIDTH, hand
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, THERE, Camera, picture


class Scene:
    """The scheduler with the shipped detector. It notes each run after the first frame's."""

    def __init__(self, vision, zone=None):
        self.vision, self.camera, self.tracker = vision, Camera(), Tracker()
        self.scheduler, self.runs = DetectionScheduler(self, zone), []
        self.step(self.camera.first)
        self.runs.clear()

    def find(self, image, pig_length=None):
        self.runs.append(("find", image.size / (WIDTH * HEIGHT * 3)))
        return self.vision.find(image, pig_length)

    def search(self, image):
        self.runs.append(("search", image.size / (WIDTH * HEIGHT * 3)))
        return self.vision.search(image)

    def step(self, frame):
        lost = self.tracker.follow(frame)
        if detections := self.scheduler.detect_if_due(frame, self.tracker.tracks, lost):
            self.tracker.update(detections.sightings, detections.thorough)

    def show(self, image, frames=1):
        for _ in range(frames):
            self.step(self.camera.frame(image))
        return self

    @property
    def places(self):
        return np.array(sorted(track.box.centre for track in self.tracker.pigs))


def test_the_detector_does_not_run_on_an_empty_table(vision):
    assert Scene(vision).show(picture(), frames=20).runs == []


def test_two_pigs_are_found_in_small_windows_and_then_left_to_the_tracker(vision):
    scene = Scene(vision).show(picture(PIG, OTHER_PIG), frames=2)
    assert scene.places == pytest.approx(np.array([HERE, THERE]), abs=6)
    assert {kind for kind, _ in scene.runs} == {"find"}
    assert sum(share for _, share in scene.runs) < 0.25
    scene.runs.clear()
    assert scene.show(picture(PIG, OTHER_PIG), frames=20).runs == []


def test_a_flying_pig_is_motion_but_is_not_looked_at(vision):
    scene = Scene(vision)
    for x in (100, 250, 400, 550):  # after half a second, it would be tried all the same
        scene.show(picture((PIG[0], (x, 200))))
    assert (scene.runs, scene.scheduler.motion, scene.scheduler.pig_sized_motion) == ([], True, True)


def test_one_pig_gets_one_thorough_search_for_the_other(vision):
    scene = Scene(vision).show(picture(PIG), frames=30)
    assert [kind for kind, _ in scene.runs] == ["find", "search"]


def test_a_resting_arm_is_looked_at_once(vision):
    scene = Scene(vision).show(picture(hand((400, 150))), frames=20)
    assert [kind for kind, _ in scene.runs] == ["find"]


def test_what_lies_outside_the_zone_is_not_looked_at(vision):
    scene = Scene(vision, NormalizedBox(0, 0, 0.3, 1)).show(picture(PIG, OTHER_PIG), frames=10)
    assert scene.runs == []
