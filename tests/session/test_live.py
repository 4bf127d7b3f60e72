"""The live table with its threads, and its recordings."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from scorer.capture.frames import Frame
from scorer.capture.writer import VideoWriter
from scorer.errors import InputError
from scorer.game.notation import parse_throw
from scorer.pixels import NormalizedBox
from scorer.recording.log import log_beside, read_log
from scorer.referee.calls import Status
from scorer.session.live import Listener
from scorer.session.pipeline import Pipeline
from tests.browser import wait_for
from tests.capture.watching import opened
from tests.mjpeg import MjpegCamera
from tests.session.tables import Handed
from tests.stage import Stage, lit


@pytest.mark.slow
def test_a_recording_replays_as_it_was_played(start, pigscore, tmp_path):
    stage = Stage().effect(lambda image, _: cv2.flip(image, 1))
    stage.props = [("trotter-2", (60, 60))]
    stage.wait(0.4).throw("trotter+side_dot").pick_up().throw("side_dot+side_dot", rest=1.2)
    frames, source, video = list(stage.frames()), Handed(), tmp_path / "night.mp4"
    game = start(source)
    game.change(game.match.play("jowler+jowler bank"))
    game.table.mirrored = True
    game.table.record(video, game.match)
    source.hand(frames[:2])
    game.table.zone = NormalizedBox(0.2, 0.1, 0.9, 0.9)
    source.hand(frames[2:25])
    game.change(game.match.bank().undo().bank())
    source.hand(frames[25:])
    with pytest.raises(InputError, match="scored already"):
        game.table.read_now()
    game.table.read_now(again=True)
    game.table.close()
    assert [call.throw.roll for call in game.calls] == ["trotter", "sider", "sider"]

    result = pigscore("replay", video, "--expect", log_beside(video), "--json")
    throws = [line for line in result.lines if line["event"] == "throw"]
    assert result.status == 0
    assert result.lines[-1] == game.match.summary()
    assert [line["time"] for line in throws] == pytest.approx(
        [c.time - game.calls[0].time + throws[0]["time"] for c in game.calls]
    )
    assert [line["time"] for line in throws] == [throw.time for throw in read_log(log_beside(video)).throws]


def test_the_log_holds_the_truth_after_corrections(start, tmp_path):
    source = Handed()
    game = start(source)
    game.table.record(tmp_path / "a.mkv", None)
    game.change(game.match)
    frames = Stage().wait(1).frames()
    for moves in ("trotter+trotter", "oinker undo", "snouter+side_dot", "bank"):
        source.hand([next(frames)])
        for move in moves.split():
            game.change(game.match.play(move))
    game.change(game.match.correct(1, parse_throw("jowler+jowler")))
    game.change(game.match.insert(parse_throw("side_dot+side_dot"), before=4))
    game.change(game.match.join("Cy"))
    game.table.close()
    moves = read_log(tmp_path / "a.jsonl").moves
    assert [move.throw.roll if move.event == "throw" else move.event for move in moves] == [
        "start", "double_jowler", "sider", "snouter", "bank", "join",
    ]  # fmt: skip


@pytest.mark.slow
def test_a_killed_process_leaves_a_recording_that_plays(pigscore, tmp_path):
    program = """
import sys
from pathlib import Path
from scorer.recording.recorder import Recorder
from tests.stage import Stage
recorder = Recorder(Path(sys.argv[1]), None, None, False)
for frame in Stage().wait(0.3).throw("trotter+side_dot", rest=1.4).frames():
    recorder.write(frame)
print(flush=True)
sys.stdin.read()
"""
    command, root = [sys.executable, "-c", program, tmp_path / "a.mp4"], Path(__file__).parents[2]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root) as process:
        process.stdout.readline()
        process.kill()
    result = pigscore("replay", tmp_path / "a.mp4", "--json")
    assert (result.status, result.lines[0]["roll"]) == (0, "trotter")


@pytest.mark.slow
def test_a_full_disk_stops_the_recording_but_not_the_game(start, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(VideoWriter, "write", full)
    source = Handed()
    game = start(source)
    game.table.record(tmp_path / "a.mp4", game.match)
    source.hand(Stage().wait(0.3).throw("trotter+side_dot").frames())
    assert game.table.recording is None
    assert "No space left" in str(game.table.trouble)
    assert game.match.turn_points == 5


@pytest.mark.slow
def test_nothing_is_scored_while_paused_or_from_what_lay_there_after_it(start):
    stage, source = Stage().wait(0.3).throw("trotter+side_dot", rest=2), Handed()
    frames, game = list(stage.frames()), start(source)
    source.hand(frames[:2])
    game.table.paused = True
    source.hand(frames[2:16])
    game.table.paused = False
    source.hand(frames[16:])
    assert (game.calls, game.table.status) == ([], Status.PICK_UP)


@pytest.mark.slow
def test_pigs_that_lie_there_after_a_reconnect_are_no_throw_and_the_next_one_counts(start):
    images = [frame.image for frame in Stage(lying="trotter+side_dot").wait(0.3).pick_up().frames()]
    with MjpegCamera(images[-1], rate=10) as camera:
        game = start(opened(camera.url))
        wait_for(lambda: game.table.status is Status.THROW)
        camera.stop()
        wait_for(lambda: game.table.status is Status.CAMERA_LOST)
        with pytest.raises(InputError, match="no picture"):
            game.table.read_now()
        camera.show(images[:1])
        camera.start()
        wait_for(lambda: game.table.status is Status.PICK_UP)
        camera.show(images)
        wait_for(lambda: game.table.status is Status.THROW)
        assert not game.calls
        camera.show(frame.image for frame in Stage().wait(1).throw("razorback+side_blank").frames())
        wait_for(lambda: game.calls)
    assert [(call.throw.roll, call.thrown) for call in game.calls] == [("razorback", True)]


@pytest.mark.slow
def test_a_snapshot_address_scores(start):
    stage = Stage().wait(0.3).throw("trotter+side_dot")
    with MjpegCamera(stage.image(0), rate=10) as camera:
        game = start(opened(camera.url.replace("/video", "/shot.jpg")))
        wait_for(lambda: game.table.status is Status.THROW)
        camera.show(frame.image for frame in stage.frames())
        wait_for(lambda: game.calls)
    assert game.match.turn_points == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda image: image, None),
        (lambda image: cv2.resize(image, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA), "big_enough"),
        (lambda image: lit(image, 0.22), "lit"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 2.5), "sharp"),
    ],
)
def test_the_camera_check_names_the_fault(start, change, fault):
    source = Handed()
    game = start(source)
    source.hand(Stage(lying="side_dot+trotter").effect(lambda image, _: change(image)).wait(0.1).frames())
    check = game.table.check()
    assert check.pigs == 2
    assert [name for name in ("big_enough", "lit", "sharp") if not getattr(check, name)] == [fault] * bool(
        fault
    )


@pytest.mark.slow
def test_the_referee_starts_afresh_after_a_fault_and_names_it_once(start, monkeypatch, caplog):
    step, broken = Pipeline.step, [True]

    def failing(pipeline, item):
        if broken and isinstance(item, Frame):
            raise ZeroDivisionError("a pig of no size")
        return step(pipeline, item)

    monkeypatch.setattr(Pipeline, "step", failing)
    monkeypatch.setattr("scorer.session.live.RESTART_SECONDS", 0)
    frames, source = list(Stage().wait(0.8).throw("trotter+side_dot").frames()), Handed()
    game = start(source)
    source.hand(frames[:3])
    assert game.table.status is Status.CAMERA_LOST
    assert "a pig of no size" in str(game.table.cause_of_loss) and len(caplog.records) == 1
    broken.clear()
    source.hand(frames[3:])
    assert (game.match.turn_points, game.table.cause_of_loss) == (5, None)
    assert game.table.trouble.code == "referee_restarted"


@pytest.mark.slow
def test_a_throw_belongs_to_the_listener_for_whom_it_was_seen(start):
    stage = Stage().wait(0.3).throw("trotter+side_dot", rest=2)
    landed = round(10 * (stage.seconds - 1.8))
    frames = list(stage.pick_up().throw("razorback+razorback").frames())
    source, heard = Handed(), []
    game = start(source)
    source.hand(frames[:landed])
    assert not game.calls
    game.table.listener = Listener(heard.append)
    source.hand(frames[landed:])
    assert [call.throw.roll for call in heard] == ["double_razorback"]
    assert not any(call.sure for call in game.calls)
    game.table.listener = Listener(game.calls.append)
    game.table.read_now(again=True)
    assert (len(heard), game.calls[-1].throw.roll) == (1, "double_razorback")


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_recording_that_cannot_begin_names_the_full_disk_and_leaves_no_file(start, tmp_path, monkeypatch):
    open_file = Path.open

    def on_a_full_disk(path, mode, **options):
        path.touch()
        return open_file(Path("/dev/full"), "w", **options)

    game = start(Handed())
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"a\.mp4: the disk is full"):
        patch.setattr(Path, "open", on_a_full_disk)
        game.table.record(tmp_path / "a.mp4", game.match)
    assert game.table.recording is None and not list(tmp_path.glob("a.*"))
