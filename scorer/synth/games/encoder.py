"""A simulated game's frames into an MP4 file."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av

from scorer.capture.encoder import Encoder
from scorer.pixels import Image


@dataclass(frozen=True)
class Quality:
    preset: str
    crf: int


FAST, SMALL = Quality("ultrafast", 25), Quality("medium", 25)


def encode(path: Path, frames: Iterable[Image], rate: int, quality: Quality) -> None:
    options = {"preset": quality.preset, "crf": str(quality.crf), "threads": "1"}
    with av.open(str(path.resolve()), "w", format="mp4", options={"movflags": "faststart"}) as container:
        encoder = Encoder(container, rate, Fraction(1, rate), options)
        for number, image in enumerate(frames):
            encoder.write(image, number)
        encoder.flush()
