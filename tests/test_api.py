"""`scorer.read` and `scorer.watch`, as docs/python.md has them."""

import subprocess
import sys
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest

import scorer
from tests.mjpeg import MjpegCamera
from tests.stage import Stage
from tests.videos import write_video
from tests.vision.pictures import pair, save, table
from tests.web.players import FIVE, PIG_OUT, play


def test_importing_scorer_loads_no_heavy_library():
    program = "import sys, scorer; print(sorted({'cv2', 'numpy', 'onnxruntime', 'av'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
    assert scorer.__all__ == ["InputError", "Result", "read", "watch"]


def test_a_photo_is_read_from_a_path_or_an_array(tmp_path):
    image = pair("trotter-0", "side_dot-1")
    path = save(tmp_path / "table.png", image)
    for picture in (
        path,
        str(path),
        image,
        cv2.cvtColor(image, cv2.COLOR_BGR2BGRA),
        np.asfortranarray(image),
    ):
        result = scorer.read(picture)
        assert (result.roll, result.points, result.sure) == ("trotter", 5, True)
        assert sorted(pig.pose for pig in result.pigs) == ["side_dot", "trotter"]


def test_a_photo_without_two_pigs_has_no_roll():
    result = scorer.read(table(("trotter-0", (200, 150))))
    assert (result.roll, result.points, result.sure, len(result.pigs)) == (None, None, False, 1)


@pytest.mark.parametrize(
    "picture",
    [None, np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3)), np.zeros(9, np.uint8), "missing.jpg"],
)
def test_what_is_no_picture_is_refused(picture):
    with pytest.raises(scorer.InputError, match=r"a picture is|missing\.jpg"):
        scorer.read(picture)


@pytest.mark.slow
def test_a_file_is_watched_to_its_end_or_left_early(tmp_path):
    stage = Stage().wait(0.3).throw("trotter+side_dot").pick_up().throw("side_dot+side_dot")
    video = write_video(tmp_path / "game.mp4", stage.timed_images())
    throws = [(throw.roll, throw.points, throw.sure, len(throw.pigs)) for throw in scorer.watch(video)]
    assert throws == [("trotter", 5, True, 2), ("sider", 1, True, 2)]
    for _ in scorer.watch(str(video)):
        break
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("decoder")]
    with pytest.raises(scorer.InputError, match="no such file"):
        next(scorer.watch(tmp_path / "missing.mp4"))


@pytest.mark.slow
def test_a_stream_is_watched_until_the_loop_is_left():
    images = [frame.image for frame in Stage().wait(3).throw("razorback+side_blank").frames()]
    with MjpegCamera(images[0], rate=10) as camera:
        camera.show(images)
        for throw in scorer.watch(camera.url):
            assert (throw.roll, throw.points) == ("razorback", 5)
            break
    assert "pipeline" not in [thread.name for thread in threading.enumerate()]


def test_the_example_rings_once_for_a_pig_out(serve):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    play(server, PIG_OUT)  # before it listens
    command = [sys.executable, Path(__file__).parents[1] / "scripts" / "example_bell.py", server.url]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        try:
            assert example.stdout.readline() == "Listening.\n"
            play(server, f"{FIVE} {PIG_OUT}")
            assert example.stdout.readline() == "\aPig Out for Bo!\n"
            server.http.patch("/api/camera", json={"paused": True}).raise_for_status()
            play(server, PIG_OUT)
            assert example.stdout.readline() == "\aPig Out for Ann!\n"
        finally:
            example.kill()
