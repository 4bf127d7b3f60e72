"""What macOS needs before a camera opens: the user's permission, and a quiet start."""

import importlib
import logging
import os
import threading
from pathlib import Path

from scorer.errors import InputError

NOT_ASKED, ALLOWED = 0, 3  # values of AVAuthorizationStatus
ANSWER_SECONDS = 120.0
STDERR = 2
logger = logging.getLogger(__name__)


def load_video_libraries() -> None:
    """OpenCV and PyAV each bring libavdevice, which we do not use. Loading both prints a false alarm."""
    kept = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        for name in ("cv2", "av"):
            importlib.import_module(name)
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)


def need_camera_permission() -> None:
    """Ask, and wait for the answer. OpenCV asks too, but gives up while the prompt is still open."""
    foundation = importlib.import_module("AVFoundation")
    device, video = foundation.AVCaptureDevice, foundation.AVMediaTypeVideo
    if device.authorizationStatusForMediaType_(video) == NOT_ASKED:
        logger.warning("pigscore: macOS is asking whether Pig Scorer may use the camera")
        answered = threading.Event()
        device.requestAccessForMediaType_completionHandler_(video, lambda _: answered.set())
        answered.wait(ANSWER_SECONDS)
    if device.authorizationStatusForMediaType_(video) != ALLOWED:
        raise InputError(
            "macOS does not allow the camera: allow Pig Scorer, or the terminal that runs it, "
            "in System Settings > Privacy & Security > Camera",
            "camera_not_allowed",
        )
