"""Frames into a video file that plays even if the program is killed."""

from fractions import Fraction
from pathlib import Path

import av
import cv2

from scorer.capture.encoder import Encoder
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


def check_new_video(path: Path) -> None:
    """Refuse a name under which no video can be written."""
    if path.suffix.lower() not in CONTAINERS:
        raise InputError(f"{path}: a video's name must end in {', '.join(CONTAINERS)}")
    if path.exists():
        raise InputError(f"{path}: the file exists already; choose another name")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")


class VideoWriter:
    """H.264, with each frame's own size and time."""

    def __init__(self, path: Path, rate_factor: int = FAITHFUL) -> None:
        check_new_video(path)
        self._container = av.open(str(path.resolve()), "w", options=CONTAINERS[path.suffix.lower()])
        self._codec = {**H264, "crf": str(rate_factor)}
        self._encoder: Encoder | None = None  # made with the first frame, as a stream needs its size

    def write(self, frame: Frame) -> None:
        image = frame.image
        height, width = image.shape[:2]
        if height % 2 or width % 2:
            image = cv2.copyMakeBorder(image, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
        self._encoder = self._encoder or Encoder(self._container, SAMPLES_A_SECOND, MILLISECOND, self._codec)
        self._encoder.write(image, round(frame.time / MILLISECOND))

    def close(self) -> None:
        with self._container:
            if self._encoder:
                self._encoder.flush()
