"""Webcams."""

import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from scorer.capture.feed import Pictures
from scorer.capture.macos import need_camera_permission
from scorer.errors import InputError
from scorer.pixels import Image

MOST_CAMERAS = 10
LOG_LEVEL_SILENT = 0
# A driver gives the nearest size that it has. Beyond this, frames cost more than the reading gains.
WANTED_SIZE_WH = (1920, 1080)
MJPG = cv2.VideoWriter.fourcc(*"MJPG")  # uncompressed, USB 2 carries only five such frames a second
GRAB_SECONDS = 1 / 120  # DirectShow's `grab` does not wait for a frame. No webcam sends them this fast.
BACKENDS = {"linux": cv2.CAP_V4L2, "win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    width: int
    height: int


# DirectShow's captures of one camera share its state, so releasing a second one would stop the first.
_in_use: dict[cv2.VideoCapture, Camera] = {}
_opening = [threading.Lock() for _ in range(MOST_CAMERAS)]


def camera_names() -> dict[int, str]:
    """Return the names of the cameras by index, without opening any. Twins are numbered."""
    names: dict[int, str] = {}
    with suppress(OSError, NotImplementedError):
        for found in sorted(enumerate_cameras(_backend()), key=lambda found: found.index):
            name, number = found.name, 1
            while name in names.values():
                number += 1
                name = f"{found.name} ({number})"
            names[found.index] = name
    return names


def camera_name(index: int) -> str:
    return camera_names().get(index) or f"Camera {index}"


def index_of(name: str, otherwise: int) -> int:
    """Find a camera by its name. Its index changes as others are plugged in and out."""
    return next((index for index, other in camera_names().items() if other == name), otherwise)


def list_cameras() -> list[Camera]:
    """Return the cameras that are in use here or can be opened. One that another program holds may not."""
    if sys.platform == "darwin":
        need_camera_permission()
    return [camera for index in range(MOST_CAMERAS) if (camera := _probe(index))]


def connect_camera(index: int) -> Pictures:
    if index >= 100:  # OpenCV reads the hundreds as the name of a driver
        message = f"there is no camera {index}: `pigscore cameras` lists them"
        raise InputError(message, "camera_unavailable", number=index)
    if sys.platform == "darwin":
        need_camera_permission()
    with _opening[index % MOST_CAMERAS]:
        capture = _open(index)
        if not capture.isOpened():
            causes = "it is not plugged in, not allowed, or busy in another program"
            raise InputError(f"camera {index} cannot be opened: {causes}", "camera_unavailable", number=index)
        if not capture.grab():
            capture.release()
            message = f"camera {index} gives no picture: it may be busy in another program"
            raise InputError(message, "camera_busy", number=index)
        _in_use[capture] = _described(index, capture)
    pictures = _pictures(capture)
    next(pictures, None)  # closing a generator that has not begun would skip its clean-up
    return pictures


def _backend() -> int:
    return BACKENDS.get(sys.platform, cv2.CAP_ANY)


def _open(index: int) -> cv2.VideoCapture:
    # OpenCV would print several lines for every camera that is not there.
    getattr(cv2.utils, "logging", cv2).setLogLevel(LOG_LEVEL_SILENT)  # OpenCV 4.10 has it at the top
    capture = cv2.VideoCapture(index, _backend())
    if _backend() == cv2.CAP_V4L2:  # it offers only the sizes of the current format
        capture.set(cv2.CAP_PROP_FOURCC, MJPG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE_WH[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE_WH[1])
    capture.set(cv2.CAP_PROP_FOURCC, MJPG)  # DirectShow forgets the format when the size is set
    return capture


def _described(index: int, capture: cv2.VideoCapture) -> Camera:
    width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    return Camera(index, camera_name(index), round(width), round(height))


def _probe(index: int) -> Camera | None:
    with _opening[index]:
        if held := next((camera for camera in list(_in_use.values()) if camera.index == index), None):
            return held
        capture = _open(index)
        try:
            return _described(index, capture) if capture.isOpened() else None
        finally:
            capture.release()


def _pictures(capture: cv2.VideoCapture) -> Pictures:
    try:
        while capture.grab():
            grabbed_at = time.monotonic()
            yield partial(_retrieve, capture)
            time.sleep(max(grabbed_at + GRAB_SECONDS - time.monotonic(), 0))
    finally:
        capture.release()
        del _in_use[capture]


def _retrieve(capture: cv2.VideoCapture) -> Image:
    found, image = capture.retrieve()
    if not found:
        raise InputError("the camera gave a broken picture", "broken_picture")
    return image
