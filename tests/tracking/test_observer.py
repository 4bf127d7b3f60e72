"""Pictures in, observations out, with the shipped models."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from scorer.capture.frames import Frame
from scorer.game import Pose
from scorer.pixels import Box, NormalizedBox
from scorer.tracking.foreground import Foreground
from scorer.tracking.normal import TableNormal
from scorer.tracking.observation import CameraState, Place
from scorer.tracking.observer import Observer
from scorer.tracking.template import Template
from scorer.vision import Sighting
from tests.stage import hand, lit
from tests.tracking.scenes import HERE, OTHER_PIG, PIG, picture

EMPTY, PAIR = picture(), picture(PIG, OTHER_PIG)
LANDED = [EMPTY, *[PAIR] * 8]


def observed(vision, images, zone=None):
    observer = Observer(vision, TableNormal(), zone)
    return [observer.observe(Frame(number / 10, image)) for number, image in enumerate(images)]


def rests(observations):
    return [each.rest for each in observations if each.rest]


def test_pigs_are_read_once_after_lying_still_for_half_a_second(vision):
    (rest,) = rests(observed(vision, LANDED + [PAIR] * 12))
    assert {pig.pose for pig in rest.reading.pigs} == {Pose.TROTTER, Pose.SIDE_DOT}
    assert (rest.time, rest.cut_short, rest.placed_by_hand) == (0.6, False, False)


def test_their_places_show_a_hand_and_then_the_bare_table(vision):
    seen = observed(vision, [*LANDED, picture(PIG, OTHER_PIG, hand(HERE)), EMPTY])
    trotter = min(rests(seen)[0].pigs, key=lambda pig: pig.box.x1)
    assert [each.places[trotter.id] for each in seen[-3:]] == [Place.OCCUPIED, Place.HAND, Place.BARE]


def test_a_pig_that_was_hidden_keeps_its_id(vision):
    seen = observed(vision, [*LANDED, picture(PIG, OTHER_PIG, hand(HERE)), *[PAIR] * 5])
    assert {pig.id for pig in seen[-1].pigs} == rests(seen)[0].ids


def test_the_cloth_under_a_picked_up_pig_is_not_taken_for_that_pig(vision, monkeypatch):
    flower, find = Sighting(Box(*HERE, *HERE).padded(25), 0.6), vision.find
    monkeypatch.setattr(
        vision, "find", lambda image, **how: find(image, **how) or [flower] * (image.shape == EMPTY.shape)
    )
    # In another light, the places are not known to be bare.
    seen = observed(vision, [*LANDED, *[lit(EMPTY, 0.6)] * 8])
    assert Place.BARE not in seen[-1].places.values()
    assert not any(each.pigs for each in seen[len(LANDED) :])


def test_tracks_that_slide_from_their_pigs_on_to_the_cloth_end_at_the_first_reading(vision, monkeypatch):
    observer = Observer(vision, TableNormal(), None)
    for number, image in enumerate(LANDED):
        observer.observe(Frame(number / 10, image))
    for number in range(len(LANDED), len(LANDED) + 8):
        mismatch = 0.2 * (number == len(LANDED))  # as where a bold pattern fits the template
        monkeypatch.setattr(Template, "match", lambda _, image, near, by=mismatch: (near, by))
        last = observer.observe(Frame(number / 10, EMPTY))
    assert (last.pigs, set(last.places.values())) == ((), {Place.UNKNOWN})


def test_pigs_that_are_taken_at_once_give_a_rest_that_is_cut_short(vision):
    (rest,) = rests(observed(vision, [EMPTY, PAIR, PAIR, PAIR, EMPTY]))
    assert (len(rest.reading.pigs), rest.cut_short) == (2, True)


def test_pigs_in_the_first_frame_are_marked_as_background(vision):
    assert [pig.in_background for pig in observed(vision, [PAIR])[-1].pigs] == [True, True]


def test_pigs_are_read_where_the_background_never_fits(vision, monkeypatch):
    monkeypatch.setattr(Foreground, "fits", False)
    seen = observed(vision, [EMPTY, *[PAIR] * 12])
    assert {each.camera for each in seen[1:]} == {CameraState.UNKNOWN}
    assert [rest.sure_pigs for rest in rests(seen)] == [2]


def test_what_lies_outside_the_zone_is_not_seen(vision):
    assert not any(each.pigs for each in observed(vision, LANDED, NormalizedBox(0, 0, 0.3, 1)))


@pytest.mark.slow
def test_a_still_table_is_looked_at_every_three_seconds(vision):
    counting = Mock(wraps=vision)
    observer = Observer(counting, TableNormal(), None)
    for number, image in enumerate(LANDED + [PAIR] * 91):
        if number == 40:
            counting.reset_mock()
        observer.observe(Frame(number / 10, image))
    assert [name for name, *_ in counting.method_calls] == ["find"] * 2


@pytest.mark.slow
def test_a_print_in_the_cloth_does_not_come_to_rest_again_under_a_shadow(vision):
    cloth = picture(PIG)
    shade = cv2.GaussianBlur(np.pad(np.full((160, 160), 0.45), ((120, 170), (260, 380))), (0, 0), 12)
    shadow = (cloth * (1 - shade[..., None])).astype(np.uint8)
    seen = observed(vision, [cloth] * 40 + [shadow] * 16 + [lit(cloth, 1.1)] * 4)
    assert all(pig.in_background for each in seen for pig in each.pigs)
