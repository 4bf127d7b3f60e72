"""Frames into a video file that plays even if the program is killed."""

from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np

from scorer.capture.frames import SAMPLES_A_SECOND, Frame
from scorer.errors import InputError

MILLISECOND = Fraction(1, 1000)
# A plain MP4 gets its index only when closed. These containers write theirs as they go.
FRAGMENTS = {"movflags": "frag_every_frame+empty_moov+default_base_moof", "flush_packets": "1"}
CONTAINERS = {
    ".mp4": FRAGMENTS,
    ".mov": FRAGMENTS,
    ".mkv": {"cluster_time_limit": "100", "flush_packets": "1"},
}
# Fine enough to keep a 3 mm dot, and quick enough to run beside the networks.
FAITHFUL = 18
H264 = {"preset": "superfast", "tune": "zerolatency", "g": "50"}


class VideoWriter:
    """H.264 at the size of the first frame, with each frame's own time."""

    def __init__(self, path: Path, rate_factor: int = FAITHFUL) -> None:
        options = CONTAINERS.get(path.suffix.lower())
        if options is None:
            raise InputError(f"{path}: a video's name must end in {', '.join(CONTAINERS)}")
        if path.exists():
            raise InputError(f"{path}: the file exists already; choose another name")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no such folder")
        self._container = av.open(str(path.resolve()), "w", options=options)
        self._codec = {**H264, "crf": str(rate_factor)}
        self._stream: av.VideoStream | None = None

    def write(self, frame: Frame) -> None:
        image = frame.image
        if self._stream is None:
            self._stream = self._container.add_stream("libx264", rate=SAMPLES_A_SECOND, options=self._codec)
            encoder = self._stream.codec_context
            encoder.height, encoder.width = (side + side % 2 for side in image.shape[:2])
            self._stream.time_base = encoder.time_base = MILLISECOND
        size_wh = self._stream.codec_context.width, self._stream.codec_context.height
        if image.shape[1::-1] != size_wh:
            image = cv2.resize(image, size_wh, interpolation=cv2.INTER_AREA)
        picture = av.VideoFrame.from_ndarray(np.asarray(image, np.uint8), format="bgr24")
        picture.pts, picture.time_base = round(frame.time / MILLISECOND), MILLISECOND
        self._container.mux(self._stream.encode(picture))

    def close(self) -> None:
        with self._container:
            if self._stream is not None:
                self._container.mux(self._stream.encode())
