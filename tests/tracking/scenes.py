"""Still pictures of the staged table, and a background model that is fed with them."""

import cv2
import numpy as np

from scorer.capture.frames import Frame
from scorer.pixels import Box
from scorer.tracking.background import BackgroundModel
from scorer.tracking.levels import downscale
from tests.stage import Stage

PIG_LENGTH = 50
HERE, THERE = (340, 200), (520, 280)
PIG, OTHER_PIG = ("trotter-0", HERE), ("side_dot-1", THERE)


def picture(*sprites):
    """The table with these sprites, each a name and a place."""
    return Stage().act(1, lambda _: list(sprites)).image(0)


def chequered():
    """A table with enough pattern for a shift of the camera to show."""
    squares = np.random.default_rng(1).integers(60, 200, (18, 32, 3), np.uint8)
    return cv2.resize(squares, (800, 450), interpolation=cv2.INTER_NEAREST)


def box_round(place):
    return Box(*place, *place).padded(PIG_LENGTH / 2)


class Camera:
    """Gives ten frames a second, each compared with the background, which is the first."""

    def __init__(self, first=None):
        self.model, self.time = BackgroundModel(), -0.1
        self.first = self.frame(picture() if first is None else first)

    def frame(self, image, seconds=0.1):
        self.time = round(self.time + seconds, 3)
        return self.model.subtract(Frame(self.time, image), downscale(image))
