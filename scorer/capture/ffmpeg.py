"""What video files and network streams share: opening them with PyAV, and converting their frames."""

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
TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


def open_container(
    location: str, options: dict[str, str] | None = None, timeout: float | None = None
) -> InputContainer:
    return av.open(location, "r", options=options, timeout=timeout, **LENIENT_METADATA)


def upright(frame: av.VideoFrame, reformatter: VideoReformatter) -> Image:
    image: Image = reformatter.reformat(frame, format="bgr24").to_ndarray()
    turn = TURNS.get(round(frame.rotation) % 360)
    return image if turn is None else cv2.rotate(image, turn)
