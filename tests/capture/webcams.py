"""Stand-ins for OpenCV's captures, which behave as its back ends do. No test machine has a camera."""

import threading
import time
from types import SimpleNamespace

import cv2
import numpy as np

from scorer.capture import cameras


class DirectShow:
    """As modules/videoio/src/cap_dshow.cpp: all captures of one camera share its state."""

    devices = ()
    opening_seconds = 0

    def __init__(self, index, _backend):
        self.device = self.devices[index] if index < len(self.devices) else None
        if self.device:
            time.sleep(self.opening_seconds)
            self.device.running = True

    def isOpened(self):
        return self.device is not None

    def set(self, name, value):
        if self.device:  # a new size restarts the camera in its default format
            self.device.fourcc = value if name == cv2.CAP_PROP_FOURCC else None

    def get(self, name):
        return {cv2.CAP_PROP_FRAME_WIDTH: 1920, cv2.CAP_PROP_FRAME_HEIGHT: 1080}[name]

    def grab(self):
        self.device.grabs += 1  # it does not wait for a frame
        return not self.device.busy

    def retrieve(self):
        return self.device.running, np.full((48, 64, 3), 100 + self.device.grabs % 100, np.uint8)

    def release(self):
        if self.device:
            self.device.running = False


class MacPrivacy:
    """AVFoundation's permission, which the user answers a moment after it is asked for."""

    AVMediaTypeVideo = "vide"

    def __init__(self, answer):
        self.AVCaptureDevice, self.status, self._answer = self, 0, answer

    def authorizationStatusForMediaType_(self, _):
        return self.status

    def requestAccessForMediaType_completionHandler_(self, _, handler):
        def answer():
            self.status = 3 if self._answer else 2
            handler(self._answer)

        threading.Timer(0.1, answer).start()


def plug_in(monkeypatch, platform, capture, *names):
    """Pretend to be this system, with cameras of these names, and return their state."""
    devices = [SimpleNamespace(running=False, busy=False, fourcc=None, grabs=0) for _ in names]
    found = [SimpleNamespace(index=index, name=name) for index, name in enumerate(names)]
    monkeypatch.setattr(capture, "devices", devices)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(cameras, "enumerate_cameras", lambda _: found)
    monkeypatch.setattr(cameras, "sys", SimpleNamespace(platform=platform))
    return devices
