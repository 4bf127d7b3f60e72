"""Which way is up, learned from the pigs that a fixed camera has seen."""

from collections import deque
from collections.abc import Iterable, Sequence

import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.vision import Pig, Reading
from scorer.vision.geometry import Array, Normal, degrees_between, unit

MEMORY = 40  # pigs
LEAST_PIGS = 2  # one throw, if its pigs agree
RECENT_PIGS = 4
LEAST_PHOTO_PIGS = 4  # photos are often from several cameras, and two pigs may agree by chance
LEAST_TRUST = 0.5
SPREAD = 8.0  # degrees by which one pig's idea of the normal is typically off
AGREES = 20.0  # degrees
LEAST_AGREEMENT = 0.7  # share of the pigs
STRAY = 0.01  # how well a misread pig fits any normal
LEAST_PROBABILITY = 0.02  # the crop alone never rules a pose out
REFINEMENTS = 3


class TableNormal:
    def __init__(self) -> None:
        self._pigs: deque[Pig] = deque(maxlen=MEMORY)
        self.value: Normal | None = None

    def forget(self) -> None:
        self._pigs.clear()
        self.value = None

    def learn(self, reading: Reading) -> None:
        """Take in one throw. Call it once for each."""
        pigs = _witnesses([reading])
        if self.value is not None and len(pigs) >= 2 and not any(_agrees(pig, self.value) for pig in pigs):
            self.forget()  # the camera has moved
        self._pigs.extend(pigs)
        self.value = _consensus(self._pigs)
        recent = list(self._pigs)[-RECENT_PIGS:]
        if self.value is not None and 2 * sum(_agrees(pig, self.value) for pig in recent) < len(recent):
            self._pigs = deque(recent, maxlen=MEMORY)
            self.value = _consensus(recent)


def shared_normal(readings: Iterable[Reading]) -> Normal | None:
    """The normal of photos from one camera, in any order. None if they are too few or disagree."""
    return _consensus(_witnesses(readings), LEAST_PHOTO_PIGS)


def _witnesses(readings: Iterable[Reading]) -> list[Pig]:
    """Pigs that are seen well and rest on the table alone."""
    return [
        pig
        for reading in readings
        if reading.relation in (None, Relation.APART)
        for pig in reading.pigs
        if pig.normals and pig.objectness >= LEAST_TRUST and not pig.cut
    ]


def _agrees(pig: Pig, normal: Normal) -> bool:
    """Whether some pose that the crop allows would stand this pig on that table."""
    likely = [pose for pose in Pose if pig.crop_probabilities[pose] >= LEAST_PROBABILITY]
    return any(degrees_between(pig.normals[pose], normal) < AGREES for pose in likely)


def _consensus(pigs: Sequence[Pig], least: int = LEAST_PIGS) -> Normal | None:
    if len(pigs) < least:
        return None
    normals = np.array([[pig.normals[pose] for pose in Pose] for pig in pigs])
    probabilities: Array = np.array(
        [[max(pig.crop_probabilities[pose], LEAST_PROBABILITY) for pose in Pose] for pig in pigs]
    )

    def fit(normal: Normal) -> Array:
        """For each pig and pose."""
        return np.asarray(probabilities * np.exp(-0.5 * (degrees_between(normals, normal) / SPREAD) ** 2))

    candidates = normals[np.arange(len(pigs)), probabilities.argmax(axis=1)][-MEMORY:]
    normal: Normal = max(candidates, key=lambda candidate: np.log(fit(candidate).sum(axis=1) + STRAY).sum())
    for _ in range(REFINEMENTS):
        weights = fit(normal)
        weights /= weights.sum(axis=1, keepdims=True) + STRAY
        normal = unit((weights[..., None] * normals).sum(axis=(0, 1)))
    agreeing = sum(_agrees(pig, normal) for pig in pigs)
    return normal if agreeing >= max(least, LEAST_AGREEMENT * len(pigs)) else None
