import itertools
import threading
import time

import cv2
import numpy as np
import pytest

from scorer.capture import feed
from scorer.capture.feed import ReconnectingFeed
from scorer.capture.sources import BrowserSource
from scorer.errors import InputError
from tests.capture.watching import frame_where, grey


def working():
    for level in itertools.cycle([200, 201, 202, 203, 204, 205, 206]):
        time.sleep(0.01)
        yield lambda level=level: grey(level)


def repeating(_):
    while True:
        time.sleep(0.01)
        yield lambda: grey(100)


def blocking(released):
    yield lambda: grey(100)
    released.wait(60)


def unplugged(_):
    yield lambda: grey(100)


@pytest.mark.slow
@pytest.mark.parametrize("fault", [repeating, blocking, unplugged])
def test_a_failing_camera_is_lost_and_then_opened_again(impatient, fault):
    released, plugged_in = threading.Event(), threading.Event()
    first = [fault(released)]

    def connect():
        if first:
            return first.pop()
        if not plugged_in.is_set():
            raise InputError("no camera")
        return working()

    source = ReconnectingFeed("0", connect, patience=0.6)
    frame_where(source, lambda _: source.lost)
    plugged_in.set()
    assert frame_where(source, lambda frame: frame and frame.image.max() >= 200).after_break
    assert not source.lost
    released.set()
    source.close()


def test_a_silent_camera_is_lost_after_more_than_one_second_and_within_three(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(feed, "monotonic", lambda: now[0])
    source = feed.Feed("camera")
    source.offer(lambda: grey(100))
    now[0] += 1
    assert not source.lost
    now[0] += 1.9
    assert source.lost


@pytest.mark.slow
def test_a_slow_reader_gets_the_newest_picture_and_no_backlog():
    source = feed.Feed("camera")
    for level in (50, 100, 150):
        source.offer(lambda level=level: grey(level))
        time.sleep(0.11)
    assert source.next_frame(0).image.max() == 150
    assert source.next_frame(0) is None


@pytest.mark.slow
def test_black_pictures_that_repeat_are_darkness_not_a_lost_camera(impatient):
    source = feed.Feed("camera")
    for _ in range(6):
        time.sleep(0.11)
        source.offer(lambda: grey(0))
        assert source.next_frame(0)


def test_a_browser_may_send_only_jpegs_of_a_sane_size():
    source = BrowserSource()
    for picture, cause in [
        (b"", "not a JPEG"),
        (cv2.imencode(".png", grey(9))[1].tobytes(), "not a JPEG"),
        (cv2.imencode(".jpg", np.zeros((4000, 4000), np.uint8))[1].tobytes(), "megapixels"),
    ]:
        with pytest.raises(InputError, match=cause):
            source.push(picture)
    source.push(cv2.imencode(".jpg", grey(90))[1].tobytes())
    assert source.next_frame(0).image.max() == 90
