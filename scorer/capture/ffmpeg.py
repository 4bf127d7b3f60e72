"""What video files and network streams share: opening them with PyAV, and converting their frames."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import av
import cv2
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from scorer.pixels import Image

# PyAV before 19 needs this argument to open a file whose title is not UTF-8. Later versions reject it.
LENIENT_METADATA: dict[str, Any] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)
MOST_STRETCH = 4  # a file that claims wider or narrower pixels is wrong
TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


def open_container(
    location: str, options: dict[str, str] | None = None, timeout: float | None = None
) -> InputContainer:
    container: InputContainer = av.open(location, "r", options=options, timeout=timeout, **LENIENT_METADATA)
    return container


class Decoder:
    """Turns one video stream's packets into pictures as they are meant to be seen."""

    def __init__(self, stream: av.VideoStream) -> None:
        self._reformatter = VideoReformatter()
        stretch = float(stream.sample_aspect_ratio or 1)
        self._stretch = stretch if 1 / MOST_STRETCH <= stretch <= MOST_STRETCH else 1.0

    def frames(self, packets: Iterable[av.Packet[Any]]) -> Iterator[tuple[float | None, av.VideoFrame]]:
        """Yield each frame after its timestamp in seconds, if it has one."""
        last = None
        for packet in packets:
            if packet.size == 0 and packet.pts is not None and packet.time_base:
                # Theora marks a repeated frame so. The decoder would take it for the end of the stream.
                if last is not None:
                    yield float(packet.pts * packet.time_base), last
                continue
            for last in packet.decode():
                yield None if last.pts is None else last.time, last

    def picture(self, frame: av.VideoFrame) -> Image:
        """Return the frame upright and with square pixels."""
        width, height = (
            round(frame.width * max(self._stretch, 1)),
            round(frame.height / min(self._stretch, 1)),
        )
        image: Image = self._reformatter.reformat(frame, width, height, "bgr24").to_ndarray()
        turn = TURNS.get(round(frame.rotation) % 360)
        return image if turn is None else cv2.rotate(image, turn)
