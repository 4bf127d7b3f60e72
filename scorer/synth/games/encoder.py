"""Frames into H.264. Unlike a recording, the stream may change its resolution midway, as a camera's can."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import av
import cv2
import numpy as np

from scorer.pixels import Image


@dataclass(frozen=True)
class Quality:
    preset: str
    crf: int


FAST, SMALL = Quality("ultrafast", 25), Quality("medium", 25)


def encode(path: Path, frames: Iterable[Image], rate: int, quality: Quality) -> None:
    options = {"preset": quality.preset, "crf": str(quality.crf), "threads": "1"}
    tick = Fraction(1, rate)
    with av.open(str(path.resolve()), "w", format="mp4", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", rate=rate, options=options)
        codec = stream.codec_context
        for (height, width), run in groupby(enumerate(frames), key=lambda frame: frame[1].shape[:2]):
            if codec.is_open:
                # An encoder of no container's writes its new size into the stream itself.
                codec = av.VideoCodecContext.create("libx264", "w")
                codec.options, codec.framerate = options, Fraction(rate)
            codec.width, codec.height, codec.pix_fmt, codec.time_base = width, height, "yuv420p", tick

            def write(frame: av.VideoFrame | None, codec: av.VideoCodecContext = codec) -> None:
                for packet in codec.encode(frame):
                    packet.stream = stream
                    container.mux(packet)

            for number, image in run:
                planes = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420), np.uint8)
                frame = av.VideoFrame.from_numpy_buffer(planes, format="yuv420p")
                frame.pts, frame.time_base = number, tick
                container.start_encoding()
                write(frame)
            write(None)
