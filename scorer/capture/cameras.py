"""Webcams."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2

from scorer.capture.feed import Pictures
from scorer.errors import InputError
from scorer.pixels import Image

MOST_CAMERAS = 10
LOG_LEVEL_SILENT = 0
# A driver gives the nearest size that it has. Beyond this, frames cost more than the reading gains.
WANTED_SIZE_WH = (1920, 1080)


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    width: int
    height: int


def _open(index: int) -> cv2.VideoCapture:
    # OpenCV would print several lines for every camera that is not there.
    getattr(cv2.utils, "logging", cv2).setLogLevel(LOG_LEVEL_SILENT)  # OpenCV 4.10 has it at the top
    backend = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW}.get(sys.platform, cv2.CAP_ANY)
    capture = cv2.VideoCapture(index, backend)
    # Uncompressed, USB 2 carries only five such frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE_WH[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE_WH[1])
    return capture


def list_cameras() -> list[Camera]:
    """The cameras that can be opened now: one that another program holds may be missing."""
    cameras = []
    for index in range(MOST_CAMERAS):
        capture = _open(index)
        if capture.isOpened():
            label = Path(f"/sys/class/video4linux/video{index}/name")
            name = label.read_text(encoding="utf-8").strip() if label.exists() else f"Camera {index}"
            size = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
            cameras.append(Camera(index, name, round(size[0]), round(size[1])))
        capture.release()
    return cameras


def connect_camera(index: int) -> Pictures:
    if index >= 100:  # OpenCV reads the hundreds as the name of a driver
        raise InputError(f"there is no camera {index}: `pigscore cameras` lists them")
    capture = _open(index)
    if not capture.isOpened():
        raise InputError(
            f"camera {index} cannot be opened: it is not plugged in, not allowed, or busy in another program"
        )
    if not capture.grab():
        capture.release()
        raise InputError(f"camera {index} gives no picture: it may be busy in another program")
    return _pictures(capture)


def _pictures(capture: cv2.VideoCapture) -> Pictures:
    try:
        while capture.grab():
            yield partial(_retrieve, capture)
    finally:
        capture.release()


def _retrieve(capture: cv2.VideoCapture) -> Image:
    found, image = capture.retrieve()
    if not found:
        raise InputError("the camera gave a broken picture")
    return image
