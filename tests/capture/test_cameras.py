import os
import sys
import time
from contextlib import closing

import pytest

from scorer.capture import cameras, macos, sources
from scorer.errors import InputError
from tests.browser import wait_for
from tests.capture.watching import opened
from tests.capture.webcams import DirectShow, MacPrivacy, plug_in


def test_webcams_are_listed_by_name_and_refused_when_busy(monkeypatch, pigscore):
    devices = plug_in(monkeypatch, "win32", DirectShow, "Built-in", "USB Camera", "USB Camera")
    listed = [
        (camera["index"], camera["name"], camera["width"]) for camera in pigscore("cameras", "--json").lines
    ]
    assert listed == [(0, "Built-in", 1920), (1, "USB Camera", 1920), (2, "USB Camera (2)", 1920)]
    devices[1].busy = True
    for name, cause in {"1": "busy", "3": "not plugged in", "700": "no camera 700"}.items():
        with pytest.raises(InputError, match=cause):
            opened(name)


@pytest.mark.slow
def test_directshow_runs_compressed_at_a_calm_pace_and_survives_being_listed(monkeypatch):
    (device,) = plug_in(monkeypatch, "win32", DirectShow, "Built-in")
    started = time.monotonic()
    with closing(opened("0")) as source:
        wait_for(lambda: source.next_frame(0.1))
        assert device.fourcc == cameras.MJPG
        assert [camera.name for camera in cameras.list_cameras()] == ["Built-in"]
        assert device.running and device.fourcc == cameras.MJPG
        assert not any(wait_for(lambda: source.next_frame(0.1)).after_break for _ in range(3))
        assert device.grabs < 10 + 200 * (time.monotonic() - started)
    wait_for(lambda: not device.running)


@pytest.mark.slow
def test_a_camera_that_is_slow_to_open_comes_back(monkeypatch):
    (device,) = plug_in(monkeypatch, "win32", DirectShow, "Built-in")
    monkeypatch.setattr(sources, "CAMERA_PATIENCE", 0.2)
    monkeypatch.setattr("scorer.capture.feed.RETRY_SECONDS", 0.05)
    with closing(opened("0")) as source:
        wait_for(lambda: source.next_frame(0.1))
        monkeypatch.setattr(DirectShow, "opening_seconds", 0.7)
        device.running = False
        wait_for(lambda: (frame := source.next_frame(0.05)) and frame.after_break)


@pytest.mark.parametrize("allowed", [True, False])
def test_macos_waits_for_the_users_answer(monkeypatch, allowed):
    privacy = MacPrivacy(allowed)

    class AVFoundationCapture(DirectShow):
        def isOpened(self):
            return privacy.status == 3

    monkeypatch.setitem(sys.modules, "AVFoundation", privacy)
    plug_in(monkeypatch, "darwin", AVFoundationCapture, "FaceTime HD")
    if allowed:
        with closing(opened("0")) as source:
            assert source.name == "FaceTime HD" and wait_for(lambda: source.next_frame(0.1))
    else:
        with pytest.raises(InputError, match="Privacy & Security > Camera"):
            opened("0")


def test_macos_loads_both_video_libraries_without_their_warning(monkeypatch, capfd):
    with monkeypatch.context() as patch:
        patch.setattr(macos.importlib, "import_module", lambda name: os.write(2, b"implemented in both"))
        macos.load_video_libraries()
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
