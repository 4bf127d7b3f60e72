"""Waiting for a live source's frames."""

import time

import numpy as np

from scorer.capture.sources import open_source, parse_source
from tests.browser import PATIENCE


def opened(text):
    return open_source(parse_source(text))


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def frame_where(source, wanted):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        frame = source.next_frame(0.05)
        if wanted(frame):
            return frame
    raise AssertionError("it never happened")
