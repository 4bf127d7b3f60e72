"""One throw, as programs get it: from the Python API, and as the JSON of `pigscore read`."""

from dataclasses import dataclass, field
from typing import Any, Self

import cv2
import numpy as np

from scorer.game import Relation, Roll, Throw
from scorer.pixels import Image
from scorer.recording.drawing import annotate
from scorer.referee.calls import Call
from scorer.referee.verdict import judge
from scorer.session.views.pictures import encode_jpeg
from scorer.vision import Pig, Reading

_QUALITY = 85


@dataclass(frozen=True, repr=False)
class Result:
    """One throw. `throw`, `roll`, `points` and `relation` are None unless exactly two pigs were seen."""

    throw: Throw | None
    sure: bool  # False where the referee would ask
    pigs: tuple[Pig, ...]
    time: float | None = None  # seconds since `watch` began, or into the video
    replaces: float | None = None  # the time of the result that this one takes back
    confidence: float | None = None  # of a photo's reading
    file: str | None = None
    # A video's frame is kept as a JPEG, so that a whole game's results fit in memory.
    _picture: Image | bytes = field(default=b"", compare=False)

    @classmethod
    def of_reading(cls, reading: Reading, picture: Image | bytes = b"", file: str | None = None) -> Self:
        verdict = judge(reading)
        return cls(verdict.throw, verdict.sure, reading.pigs, None, None, verdict.confidence, file, picture)

    @classmethod
    def of_call(cls, call: Call, replaces: float | None = None) -> Self:
        picture = encode_jpeg(call.picture, _QUALITY)
        return cls(call.throw, call.sure, call.pigs, call.time, replaces, _picture=picture)

    @property
    def roll(self) -> Roll | None:
        return self.throw.roll if self.throw else None

    @property
    def points(self) -> int | None:
        return self.throw.points if self.throw else None

    @property
    def relation(self) -> Relation | None:
        return self.throw.relation if self.throw else None

    @property
    def revises(self) -> bool:
        return self.replaces is not None

    def to_dict(self) -> dict[str, Any]:
        """Return what `pigscore read --json` prints."""
        pigs = [
            {"pose": pig.pose.value, "confidence": round(pig.confidence, 4), "box": [*map(round, pig.box)]}
            for pig in self.pigs
        ]
        return {
            "file": self.file,
            "pigs": pigs,
            "relation": self.relation and self.relation.value,
            "roll": self.roll and self.roll.value,
            "points": self.points,
            "sure": self.sure,
            "confidence": self.confidence and round(self.confidence, 4),
        }

    def plot(self) -> Image:
        """Return a copy of the picture, in BGR, with each pig boxed and named."""
        picture = self._picture
        image = cv2.imdecode(np.frombuffer(picture, np.uint8), 1) if isinstance(picture, bytes) else picture
        assert image is not None
        return annotate(image, self.pigs)

    def __repr__(self) -> str:
        when = "" if self.time is None else f" at {self.time:.1f} s"
        if self.throw is None:
            return f"<Result{when}: no roll, {len(self.pigs)} pig{'' if len(self.pigs) == 1 else 's'}>"
        points = f"{self.points} point{'' if self.points == 1 else 's'}"
        return f"<Result{when}: {throw_text(self.throw)}, {points}, {'sure' if self.sure else 'not sure'}>"


def throw_text(throw: Throw | None) -> str:
    if throw is None:
        return "nothing"
    return f"{throw.roll} ({' + '.join(throw.poses)})" if throw.poses else throw.roll.value
