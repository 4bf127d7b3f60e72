"""What video files and network streams share: opening them with PyAV, and converting their frames."""

from __future__ import annotations

import errno
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import av
import cv2
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from scorer.capture.hdr import tone_mapped
from scorer.errors import InputError
from scorer.pixels import Image

# PyAV before 19 needs this argument to open a file whose title is not UTF-8. Later versions reject it.
LENIENT_METADATA: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)
MOST_STRETCH = 4  # a file that claims wider or narrower pixels is wrong
MOST_PIXELS = 7680 * 4320
# With this option a decoder allocates nothing for a larger frame. It counts the frame's padding too.
SIZE_LIMIT = {"max_pixels": str(MOST_PIXELS * 11 // 10)}
TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


class PictureTooLargeError(InputError):
    def __init__(self, name: object = None) -> None:
        cause = "the picture is larger than 8K"
        super().__init__(f"{name}: {cause}" if name else cause, "picture_too_large")


def open_container(
    location: str, options: dict[str, str] | None = None, timeout: float | None = None
) -> InputContainer:
    options = SIZE_LIMIT | (options or {})  # opening decodes the first frames
    container: InputContainer = av.open(location, "r", options=options, timeout=timeout, **LENIENT_METADATA)
    return container


class Decoder:
    """Turns one video stream's packets into pictures as they are meant to be seen."""

    def __init__(self, stream: av.VideoStream, on_damage: Callable[[], None] = lambda: None) -> None:
        self._codec, self._on_damage = stream.codec_context, on_damage
        self._codec.options = dict(SIZE_LIMIT)
        self._reformatter = VideoReformatter()
        stretch = float(stream.sample_aspect_ratio or 1)
        self._stretch = stretch if 1 / MOST_STRETCH <= stretch <= MOST_STRETCH else 1.0
        self._flipped: bool | None = None

    def frames(self, packets: Iterable[av.Packet[Any]]) -> Iterator[tuple[float | None, av.VideoFrame]]:
        """Yield each frame after its timestamp in seconds, if it has one. Damaged packets are skipped."""
        last = None
        for packet in packets:
            if packet.size == 0 and packet.pts is not None and packet.time_base:
                # Theora marks a repeated frame so. The decoder would take it for the end of the stream.
                if last is not None:
                    yield float(packet.pts * packet.time_base), last
                continue
            for last in self._decode(packet):
                if last.width * last.height > MOST_PIXELS:
                    raise PictureTooLargeError
                yield None if last.pts is None else last.time, last

    def _decode(self, packet: av.Packet[Any]) -> list[av.VideoFrame]:
        try:
            return packet.decode()
        except av.FFmpegError as error:
            # A decoder that meets the size limit either keeps the size that it refused, or sets it to 0.
            pixels = self._codec.width * self._codec.height
            if pixels > MOST_PIXELS or (pixels == 0 and error.errno == errno.EINVAL):
                raise PictureTooLargeError from None
            self._on_damage()
            return []

    def picture(self, frame: av.VideoFrame, longest_side: int | None = None) -> Image:
        """Return the frame upright, with square pixels and in an ordinary screen's colours."""
        width, height = frame.width * max(self._stretch, 1), frame.height / min(self._stretch, 1)
        scale = min(1, longest_side / max(width, height)) if longest_side else 1
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        image: Image = self._reformatter.reformat(frame, *size, "bgr24").to_ndarray()
        image = tone_mapped(image, self._codec.color_trc)
        if self._flipped is None:  # asked once, as reading side data keeps a frame until garbage collection
            self._flipped = _is_flipped(frame)
        if self._flipped:
            image = cv2.flip(image, 0)
        turn = TURNS.get(round(frame.rotation) % 360)
        return image if turn is None else cv2.rotate(image, turn)


def _is_flipped(frame: av.VideoFrame) -> bool:
    """Whether the display matrix mirrors the picture. It then flips it top to bottom, and turns that."""
    matrix = frame.side_data.get("DISPLAYMATRIX")
    if matrix is None:
        return False
    a, b, _, c, d, *_ = np.frombuffer(bytes(matrix), np.int32).tolist()
    return bool(a * d < b * c)
