"""Webcams."""

import re
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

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
_BUILT_IN_NAME = re.compile(
    r"built.?in|integrated|internal|facetime|macbook|imac|surface|easycamera|truevision|wide vision"
    r"|user.?facing|laptop|\b(front|rear)\b",
    re.IGNORECASE,
)
_SYSFS = Path("/sys/class/video4linux")


@dataclass(frozen=True)
class Camera:
    index: int
    name: str
    width: int
    height: int
    built_in: bool | None  # None where that cannot be told


@dataclass(frozen=True)
class WebcamId:
    """Tells a webcam from the others. Its number changes when others are plugged in or out."""

    name: str  # twins are numbered, so theirs changes too
    model: str | None = None  # None where only the name is known
    path: str | None = None  # the system's name for it, which may depend on the USB socket
    twins: tuple[str | None, ...] = ()  # the paths of the others of this model

    def may_be(self, other: "WebcamId") -> bool:
        if self.model is None:
            return other.name == self.name
        return other.model == self.model and (other.path == self.path or other.path not in self.twins)


# DirectShow's captures of one camera share its state, so releasing a second one would stop the first.
_in_use: dict[cv2.VideoCapture, Camera] = {}
_opening = [threading.Lock() for _ in range(MOST_CAMERAS)]


def plugged_in() -> dict[int, WebcamId]:
    """Return the cameras by number, without opening any."""
    cameras: dict[int, WebcamId] = {}
    with suppress(OSError, NotImplementedError):
        listed = sorted(enumerate_cameras(_backend()), key=lambda found: found.index)
        paths = {found.index: getattr(found, "path", None) for found in listed}
        for found in listed:
            alike = [other.index for other in listed if other.name == found.name]
            number = alike.index(found.index) + 1
            name = found.name if number == 1 else f"{found.name} ({number})"
            twins = tuple(paths[index] for index in alike if index != found.index)
            cameras[found.index] = WebcamId(name, found.name, paths[found.index], twins)
    return cameras


def identify(index: int) -> WebcamId:
    return plugged_in().get(index) or _unlisted(index)


def _unlisted(index: int) -> WebcamId:
    return WebcamId(f"Camera {index}")


def index_of(wanted: WebcamId, last_index: int) -> int:
    """Return the number that this camera has now. It is never that of another camera."""
    cameras = {last_index: _unlisted(last_index)} | plugged_in()
    ranked = [
        (camera.path != wanted.path, camera.name != wanted.name, index)
        for index, camera in cameras.items()
        if wanted.may_be(camera)
    ]
    if not ranked:
        raise InputError(f"the camera {wanted.name} is not plugged in", "camera_gone", name=wanted.name)
    return min(ranked)[-1]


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
    name = identify(index).name
    return Camera(index, name, round(width), round(height), _is_built_in(index, name))


def _is_built_in(index: int, name: str) -> bool | None:
    """Most built-in cameras are on USB too, so only their name or, on Linux, their socket tells."""
    if _BUILT_IN_NAME.search(name):
        return True
    if sys.platform == "linux":
        with suppress(OSError):
            socket = (_SYSFS / f"video{index}" / "device").resolve().with_name("removable")
            return {"fixed": True, "removable": False}.get(socket.read_text(encoding="ascii").strip())
    return None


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
