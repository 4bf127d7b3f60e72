import shutil
import socket
import sys
from contextlib import closing

import pytest

from scorer.game import Match
from scorer.paths import SHIPPED_MODELS
from scorer.store.matches import Store
from tests.browser import PATIENCE, wait_for
from tests.stage import Stage
from tests.videos import write_video
from tests.web.players import FIVE, TWENTY, play, state

QUIET = ("--no-browser", "--port", 0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--source missing.mp4", "missing.mp4"),
        ("--source empty.mp4", "empty.mp4"),
        ("--source notes.mp4", "notes.mp4"),
        ("--source 99", "camera 99"),
        ("--source none --players Ann,ann", "duplicate player"),
        ("--source none --resume", "no unfinished match"),
        ("--source none --port 70000", "port 70000"),
        ("--source none --models broken", "broken"),
        ("--source none --record notes.mp4", "notes.mp4"),
        ("--source none --record nowhere/game.mp4", "nowhere"),
    ],
)
def test_bad_input_is_named_and_starts_no_match(pigscore, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.mp4").write_bytes(b"not a video")
    (tmp_path / "broken").mkdir()
    for model in SHIPPED_MODELS.glob("*.onnx"):
        shutil.copy(tmp_path / "notes.mp4", tmp_path / "broken" / model.name)
    result = pigscore("play", *QUIET, "--players", "A,B", *words.split())
    assert result.refused(cause), result.err
    assert (tmp_path / "notes.mp4").read_bytes() == b"not a video"
    with closing(Store()) as store:
        assert store.ids() == []


def test_after_a_crash_the_same_command_goes_on_with_the_videos_match(serve, tmp_path):
    video = tmp_path / "game.mp4"
    stage = Stage().wait(0.5).throw(FIVE, rest=2).pick_up(then=1).throw(TWENTY, rest=1.5)
    write_video(video, stage.timed_images())
    crashed = serve("play", "--source", video)
    wait_for(lambda: state(crashed)["match"]["entries"], "the first throw")
    crashed.process.kill()
    crashed.process.wait(PATIENCE)
    server = serve("play", "--source", video)
    wait_for(lambda: state(server)["camera"]["status"] == "video_ended", "the end")
    match = state(server)["match"]
    assert (match["id"], [entry["points"] for entry in match["entries"]]) == (1, [5, 20])


def test_a_taken_port(pigscore):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert pigscore("play", "--source", "none", "--no-browser", "--port", port).refused(f"port {port}")


@pytest.mark.parametrize("flags", [("--players", "C,D"), ("--target", 50)])
def test_resuming_with_other_players_or_rules(pigscore, flags):
    with closing(Store()) as store:
        store.append(store.create(Match.start("AB")), Match.start("AB").play(TWENTY), 0)
    assert pigscore("play", *QUIET, "--source", "none", "--resume", *flags).refused("A, B")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to stop")
def test_without_a_camera_it_says_so_keeps_score_and_stops_cleanly(serve):
    with closing(Store()) as store:
        store.remember("camera", {"source": "99", "zone": None, "mirrored": False})  # since unplugged
    server = serve("play", "--players", "Ann,Bo")
    assert "keeping score by hand" in server.output
    wait_for(lambda: state(server)["camera"]["status"] == "camera_lost", "the lost camera")
    play(server, f"{TWENTY} bank")
    with server.http.stream("GET", "/api/events") as events:
        lines = events.iter_lines()
        assert any('"turn_points"' in line for line in lines)
        server.process.terminate()
        assert server.process.wait(PATIENCE) == 0
    assert server.output.endswith("Ann 20, Bo 0. Bo to throw, with 0 at stake.\n")
