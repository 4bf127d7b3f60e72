"""From what the user typed to a source of frames."""

import io
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import PIL.Image

from scorer.capture.address import StreamAddress, settings_key
from scorer.capture.cameras import WebcamId, connect_camera, identify, index_of
from scorer.capture.feed import Feed, Pictures, ReconnectingFeed
from scorer.capture.frames import Source
from scorer.capture.stream import connect_stream
from scorer.capture.video import PacedVideo
from scorer.errors import InputError

MOST_BROWSER_PIXELS = 4096 * 3072
# Seconds without a new picture before connecting afresh.
CAMERA_PATIENCE, STREAM_PATIENCE = 4.0, 10.0
_MISTYPED_ADDRESS = re.compile(r"..+:.*@")  # which an error must not repeat as the name of a missing file


@dataclass(frozen=True)
class NoCamera:
    pass


@dataclass(frozen=True)
class Browser:
    pass


@dataclass(frozen=True)
class Webcam:
    index: int
    identity: WebcamId

    def is_same(self, other: "SourceSpec") -> bool:
        return isinstance(other, Webcam) and other.identity.may_be(self.identity)


@dataclass(frozen=True)
class VideoFile:
    path: Path

    @property
    def label(self) -> str:
        return self.path.name


SourceSpec = NoCamera | Browser | Webcam | StreamAddress | VideoFile


def parse_source(text: str) -> SourceSpec:
    """Take `none`, `browser`, a webcam's number, a stream's address or a video file. Nothing is opened."""
    if text in ("none", "browser"):
        return NoCamera() if text == "none" else Browser()
    if text.isdecimal():
        return Webcam(int(text), identify(int(text)))
    if "://" in text or (_MISTYPED_ADDRESS.match(text) and not Path(text).exists()):
        return StreamAddress.parse(text)
    return VideoFile(Path(text))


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


def open_webcam(webcam: Webcam, *, wait: bool = False) -> Source:
    """With `wait`, a camera that cannot be opened is no error, but lost until it can."""

    def connect() -> Pictures:
        return connect_camera(index_of(webcam.identity, webcam.index))

    return ReconnectingFeed(webcam.identity.name, connect, CAMERA_PATIENCE, wait=wait)


def open_source(source: SourceSpec) -> Source:
    match source:
        case Browser():
            return BrowserSource()
        case Webcam() as webcam:
            return open_webcam(webcam)
        case StreamAddress() as address:
            connect = partial(connect_stream, address)
            return ReconnectingFeed(settings_key(address.url), connect, STREAM_PATIENCE, may_repeat=True)
        case VideoFile(path):
            return PacedVideo(path)
    raise InputError("no camera is chosen", "no_picture")
