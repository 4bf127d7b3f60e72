"""From what the user typed to a source of frames."""

import io
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import PIL.Image

from scorer.capture.cameras import camera_name, connect_camera, index_of
from scorer.capture.feed import Feed, Pictures, ReconnectingFeed
from scorer.capture.frames import Source
from scorer.capture.stream import connect_stream, stream_name
from scorer.capture.video import PacedVideo
from scorer.errors import InputError

MOST_BROWSER_PIXELS = 4096 * 3072
# Seconds without a new picture before connecting afresh.
CAMERA_PATIENCE, STREAM_PATIENCE = 4.0, 10.0


class BrowserSource(Feed):
    """Pictures that a page sends."""

    def __init__(self) -> None:
        super().__init__("browser")

    def push(self, jpeg: bytes) -> None:
        try:
            with PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as header:
                pixels = header.width * header.height
        except PIL.Image.DecompressionBombError:
            pixels = MOST_BROWSER_PIXELS + 1
        except OSError:
            raise InputError("the camera's picture is not a JPEG", "broken_picture") from None
        if pixels > MOST_BROWSER_PIXELS:
            most = MOST_BROWSER_PIXELS // 10**6
            raise InputError(f"the camera's picture is over {most} megapixels", "frame_too_large", most=most)
        image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
        if image is None:
            raise InputError("the camera's picture is damaged", "broken_picture")
        self.offer(lambda: image)


def _webcam(index: int) -> Source:
    name = camera_name(index)

    def connect() -> Pictures:
        return connect_camera(index_of(name, otherwise=index))

    return ReconnectingFeed(name, connect, CAMERA_PATIENCE)


def open_source(name: str) -> Source:
    """A camera's number, a stream's address, `browser` or a video file."""
    if name == "browser":
        return BrowserSource()
    if name.isdecimal():
        return _webcam(int(name))
    if "://" in name:
        return ReconnectingFeed(
            stream_name(name), partial(connect_stream, name), STREAM_PATIENCE, may_repeat=True
        )
    return PacedVideo(Path(name))
