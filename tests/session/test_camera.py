"""What is remembered of each camera, where a video goes on, and the camera check."""

from contextlib import closing, contextmanager

import cv2
import numpy as np
import pytest

from scorer.pixels import NormalizedBox
from scorer.session.camera.check import check_camera
from scorer.session.live_game import LiveGame, Setup
from scorer.store.matches import Store
from tests.browser import wait_for
from tests.capture.webcams import DirectShow, plug_in
from tests.mjpeg import MjpegCamera
from tests.stage import Stage, lit
from tests.videos import write_video

ZONE = NormalizedBox(0.1, 0.2, 0.6, 0.9)


@pytest.fixture
def playing(vision):
    @contextmanager
    def play(source=None, **setup):
        with closing(Store()) as store, closing(LiveGame(store, vision, Setup(source, **setup))) as game:
            game.watch()
            yield game

    return play


def settings(game):
    camera = game.broadcaster.state["camera"]
    return camera["zone"] and NormalizedBox(*camera["zone"]), camera["mirrored"]


def test_each_phone_keeps_its_zone_and_mirror_across_rejoining_and_restarts(playing):
    with playing("none") as game:
        game.controller.choose("browser", "tab-1", "Ann's phone")
        game.controller.adjust(mirrored=True, zone=ZONE)
        game.controller.choose("browser", "Bo's phone")
        assert settings(game) == (None, False)
        game.controller.choose("browser", "tab-2", "Ann's phone")
        assert settings(game) == (ZONE, True)
    with playing() as game:
        assert (game.broadcaster.state["camera"]["source"], settings(game)) == ("browser", (ZONE, True))


def test_the_chosen_webcam_and_its_settings_are_found_again_under_another_number(playing, monkeypatch):
    plug_in(monkeypatch, "win32", DirectShow, "Built-in", "Table cam")
    with playing("1") as game:
        game.controller.adjust(mirrored=True, zone=ZONE)
    devices = plug_in(monkeypatch, "win32", DirectShow, "Phone", "Built-in", "Table cam")
    with playing() as game:
        assert (game.broadcaster.state["camera"]["source"], settings(game)) == ("2", (ZONE, True))
        game.controller.choose("1")
        assert settings(game) == (None, False)
    wait_for(lambda: not any(device.running for device in devices))


def camera_of(game):
    return game.broadcaster.state["camera"]


@pytest.mark.slow
def test_a_webcam_that_is_gone_is_lost_and_no_other_takes_its_place(playing, monkeypatch):
    devices = plug_in(monkeypatch, "win32", DirectShow, "Table cam", "Built-in")
    with playing("0") as game:
        wait_for(lambda: game.controller.table.view())
        (facing_players,) = plug_in(monkeypatch, "win32", DirectShow, "Built-in")
        devices[0].busy = True
        wait_for(lambda: (camera_of(game)["trouble"] or {}).get("code") == "camera_gone")
    with playing() as game:
        assert "Table cam is not plugged in" in str(game.camera_trouble)
        wait_for(lambda: camera_of(game)["status"] == "camera_lost")
        assert not facing_players.grabs
        facing_players, table_cam = plug_in(monkeypatch, "win32", DirectShow, "Built-in", "Table cam")
        wait_for(lambda: game.controller.table.view() and not camera_of(game)["trouble"])
        assert not facing_players.grabs
    wait_for(lambda: not table_cam.running)


def test_no_camera_is_remembered_also_over_a_run_with_a_video(playing, monkeypatch, tmp_path):
    (device,) = plug_in(monkeypatch, "win32", DirectShow, "Built-in")
    for _ in range(2):
        with playing() as game:
            assert (camera_of(game)["name"], camera_of(game)["chosen"]) == ("Built-in", False)
        wait_for(lambda: not device.running)
    with playing() as game:
        game.controller.choose("none")
    wait_for(lambda: not device.running)
    grabs = device.grabs
    with playing(str(write_video(tmp_path / "a.mp4", Stage().wait(0.2).timed_images()))):
        pass
    with playing() as game:
        assert (camera_of(game)["source"], camera_of(game)["chosen"], device.grabs) == ("none", True, grabs)


def test_a_streams_stored_settings_are_kept_and_its_address_is_not(playing, home):
    with MjpegCamera(Stage().wait(1).image(0)) as camera:
        url = f"{camera.url}/password=swordfish"
        with closing(Store()) as store:  # as version 2 left it
            store.remember("cameras", {url: {"zone": ZONE, "mirrored": True}})
            store.remember("camera", {"source": "given", "name": url, "zone": ZONE, "mirrored": True})
        with playing(url) as game:
            assert settings(game) == (ZONE, True)
            assert "swordfish" not in str(game.broadcaster.state)
            assert not [
                path for path in home.iterdir() if path.is_file() and b"swordfish" in path.read_bytes()
            ]


def test_the_settings_that_version_1_saved_go_to_their_camera(playing, monkeypatch):
    plug_in(monkeypatch, "win32", DirectShow, "Built-in", "Table cam")
    with closing(Store()) as store:
        store.remember("camera", {"source": "1", "zone": ZONE, "mirrored": True})
    for _ in range(2):
        with playing() as game:
            assert settings(game) == (ZONE, True)


@pytest.mark.slow
def test_a_resumed_video_counts_no_throw_again(playing, tmp_path):
    stage = Stage().wait(0.3).throw("trotter+side_dot", rest=2).pick_up().throw("razorback+razorback")
    video = str(write_video(tmp_path / "game.mp4", stage.timed_images()))
    with playing(video) as game:
        wait_for(lambda: game.scorekeeper.match.entries)
    for _ in range(2):
        with playing(video, resume=True) as game:
            wait_for(lambda: game.controller.table.status == "video_ended")
            game.scorekeeper.wait()
            assert [entry.points for entry in game.scorekeeper.match.entries] == [5, 20]


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda image: image, None),
        (lambda image: lit(image, 2.5), "glare"),
        (lambda image: np.full_like(image, 255), "glare"),
        (lambda image: lit(image, 0.2), "dark"),
        (lambda image: image[:, :390], "pigs"),
        (lambda image: cv2.resize(image, None, fx=0.65, fy=0.65, interpolation=cv2.INTER_AREA), "small"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 2.5), "blurred"),
    ],
)
def test_the_camera_check_gives_the_most_useful_advice(vision, spoil, advice):
    check = check_camera(spoil(Stage("razorback+trotter").wait(1).image(0)), vision, None)
    assert (check.advice, check.lit) == (advice, advice not in ("glare", "dark"))
