"""Names what is wrong with a picture that is too poor to play on."""

import statistics
from collections import deque
from enum import StrEnum

import numpy as np

from scorer.tracking.foreground import Foreground
from scorer.tracking.levels import deviation, samples
from scorer.tracking.observation import Rest, confidence
from scorer.tracking.template import sharpness


class PictureFault(StrEnum):
    FLICKER = "flicker"
    NOISE = "noise"
    BLUR = "blur"
    SHAKE = "shake"


# Beyond these, throws are often asked about. Half as much is named once readings have been poor.
LIMITS = {
    PictureFault.FLICKER: 0.14,  # levels by which the light changes from frame to frame
    PictureFault.NOISE: 0.09,  # levels by which a cell changes besides
    PictureFault.BLUR: 5.0,  # the inverse of the pigs' sharpness, which is about 2 in focus
    PictureFault.SHAKE: 0.02,  # of the picture's longer side, from frame to frame
}
FRAMES, RESTS = 30, 3  # whose median counts, so that a bump or a lamp that is switched on is no fault


class PictureQuality:
    def __init__(self) -> None:
        self._measures = {fault: deque([0.0] * FRAMES, FRAMES) for fault in PictureFault}
        self._measures[PictureFault.BLUR] = deque([0.0] * RESTS, RESTS)
        self._confidences = deque([1.0] * RESTS, RESTS)
        self._previous: Foreground | None = None

    def note(self, frame: Foreground, rest: Rest | None) -> None:
        if rest and rest.reading.pigs and not rest.cut_short:
            sharpest = max(sharpness(rest.picture, pig.box) for pig in rest.pigs)
            self._measures[PictureFault.BLUR].append(1 / max(sharpest, 0.01))
            self._confidences.append(confidence(rest.reading))
        previous, self._previous = self._previous, frame
        if previous is None or frame.new_view:
            return
        shake = float(np.linalg.norm(frame.shift)) / frame.side
        self._measures[PictureFault.SHAKE].append(shake)
        self._measures[PictureFault.FLICKER].append(float(np.abs(frame.light - previous.light).mean()))
        # A moving camera changes every cell too.
        noise = 0 if shake else deviation(samples(frame.levels) - samples(previous.levels))
        self._measures[PictureFault.NOISE].append(noise)

    @property
    def fault(self) -> PictureFault | None:
        excess = {fault: statistics.median(self._measures[fault]) / limit for fault, limit in LIMITS.items()}
        worst = max(excess, key=excess.__getitem__)
        return worst if excess[worst] > (0.5 if statistics.median(self._confidences) < 0.5 else 1) else None
