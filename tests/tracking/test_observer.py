import cv2
import pytest

from scorer.capture.frames import Frame
from scorer.game import Pose
from scorer.tracking.normal import TableNormal
from scorer.tracking.observer import Observer
from scorer.vision import Reading
from tests.stage import lit
from tests.tracking.scenes import OTHER_PIG, PIG, picture


def observed(vision, *images):
    """An observer that has seen these pictures, and its last observation."""
    observer = Observer(vision, TableNormal(), None)
    observations = [observer.observe(Frame(number / 10, image)) for number, image in enumerate(images)]
    return observer, observations[-1]


LANDED = [picture(), *[picture(PIG, OTHER_PIG)] * 3]


def test_reading_changes_nothing_until_the_reading_is_applied(vision):
    observer, observation = observed(vision, *LANDED)
    before = observer.viewed()
    assert {pig.pose for pig in observation.read().pigs} == {Pose.TROTTER, Pose.SIDE_DOT}
    assert observer.viewed() == before
    observer.apply_reading(observation)
    assert {pig.pose for pig in observer.viewed()} == {Pose.TROTTER, Pose.SIDE_DOT}


def test_what_the_reader_leaves_out_is_no_longer_a_pig(vision, monkeypatch):
    observer, observation = observed(vision, *LANDED)
    read_at = vision.read_at
    monkeypatch.setattr(vision, "read_at", lambda *given: Reading(read_at(*given).pigs[:1]))
    observer.apply_reading(observation)
    assert len(observer.viewed()) == 1


def test_pigs_in_the_first_frame_are_marked_as_background(vision):
    _, observation = observed(vision, LANDED[-1])
    assert [pig.in_background for pig in observation.pigs] == [True, True]


def test_pigs_out_of_focus_are_marked_as_blurred(vision):
    assert [pig.blurred for pig in observed(vision, *LANDED)[1].pigs] == [False, False]
    _, observation = observed(vision, *LANDED, cv2.GaussianBlur(LANDED[-1], (0, 0), 3))
    assert [pig.blurred for pig in observation.pigs] == [True, True]


@pytest.mark.parametrize(("shaded", "after"), [(3, 0), (16, 1)], ids=["passing", "lingering"])
def test_a_print_that_a_shadow_makes_foreground_is_no_pig(vision, monkeypatch, shaded, after):
    cloth = picture(PIG)
    shadow = cloth.copy()
    shadow[150:250, 290:390] = lit(shadow[150:250, 290:390], 0.55)
    observer, detect = Observer(vision, TableNormal(), None), vision.find
    monkeypatch.setattr(vision, "search", lambda _: [])
    # The detector sees a pig in the print only at the end of its time in the shadow.
    for number, image in enumerate([cloth] * 40 + [shadow] * shaded + [cloth] * after):
        late = number >= 40 + max(shaded - 5, 0)
        monkeypatch.setattr(vision, "find", detect if late and image is shadow else lambda *_, **__: [])
        observation = observer.observe(Frame(number / 10, image))
    assert observation.pigs == ()
