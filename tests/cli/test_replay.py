import json
import os
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from itertools import accumulate, cycle, takewhile
from pathlib import Path

import cv2
import pytest

from scorer.recording.log import log_beside, read_log
from scorer.store.matches import Store
from tests.stage import Stage
from tests.videos import cut_off, first_sound, timed_images, with_sound, write_video

SEATS = Path(__file__).parents[1] / "clips" / "seats.mp4"  # Ann 1 and 5, Bo 5, Cy 5, and Ann 1
STAGE = Stage().wait(0.3).throw("trotter+side_dot").pick_up().throw("razorback+side_blank")
START = {"event": "start", "format": "pigscore-log", "version": 1, "players": ["Ann", "Bo"], "rules": {}}
FIRST = {"event": "throw", "time": 0.8, "poses": ["side_dot", "trotter"], "relation": "apart"}
SECOND = {"event": "throw", "time": 3.4, "poses": ["razorback", "side_blank"], "relation": "apart"}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("game") / "game.mp4", STAGE.timed_images())


def write_log(path, *lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path


def assert_both_throws(result):
    *throws, end = result.lines
    assert result.status == 0
    assert [(line["event"], line["roll"]) for line in throws] == [
        ("throw", "trotter"),
        ("throw", "razorback"),
    ]
    assert all(0.3 <= line["time"] - rest <= 0.8 for line, rest in zip(throws, STAGE.rests, strict=True))
    assert end["turn_points"] == 10


@pytest.mark.slow
def test_the_json_of_a_replay_and_that_it_leaves_the_data_folder_alone(pigscore, game, home):
    first, _, end = pigscore("replay", game, "--players", "A,B", "--json").lines
    assert sorted(first.pop("poses")) == ["side_dot", "trotter"]
    assert first.pop("time") == pytest.approx(1.3, abs=0.15)
    assert first.pop("bearing") == pytest.approx(90, abs=20)  # thrown from the bottom of the picture
    assert first == {
        "event": "throw", "player": "A", "relation": "apart", "roll": "trotter", "points": 5,
        "sure": True, "doubt": None, "passed": False,
    }  # fmt: skip
    assert end == {
        "event": "end", "totals": {"A": 0, "B": 0}, "turn_points": 10, "player": "A", "out": [],
        "winner": None,
    }  # fmt: skip
    assert not home.exists()


@pytest.mark.slow
def test_replay_speaks_plainly_and_never_imports_torch(game):
    program = (
        "import sys; from scorer.cli.main import main; main(['replay', sys.argv[1]]); "
        "import scorer.cli.demo; "
        "print(sorted({'torch', 'ultralytics', 'scipy', 'mujoco', 'moderngl'} & set(sys.modules)))"
    )
    out = subprocess.run(
        [sys.executable, "-c", program, game], capture_output=True, text=True, check=True
    ).stdout
    assert "A: trotter" in out
    assert out.splitlines()[-2:] == ["A 0, B 0. A to throw, with 10 at stake.", "[]"]


def uneven():
    times = takewhile(
        lambda time: time < STAGE.seconds, accumulate(cycle([0.02, 0.15, 0.05, 0.11]), initial=0)
    )
    return ((time, STAGE.image(time, number)) for number, time in enumerate(times))


def repeated(rate):
    return ((time + n / rate, image) for time, image in STAGE.timed_images() for n in range(rate // 10))


KINDS = {
    "turned 90, 15 a second.mov": lambda: {
        "rotation": 90,
        "timed_images": STAGE.timed_images(15),
        "rate": 15,
    },
    "turned 180, uneven.mp4": lambda: {"rotation": 180, "timed_images": uneven()},
    "turned 270 hevc.mov": lambda: {"rotation": 270, "codec": "libx265"},
    "no frame count.webm": lambda: {"codec": "libvpx", "options": {"live": "1"}},
    "Schweinerei 100% für Zoë 猪.avi": lambda: {"codec": "mjpeg"},
    "odd width.mkv": lambda: {"timed_images": ((t, image[:, :799]) for t, image in STAGE.timed_images())},
    "120 a second.mp4": lambda: {"timed_images": repeated(120), "rate": 120},
}


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_video_gives_the_same_throws_at_the_right_times(pigscore, tmp_path, name):
    video = write_video(tmp_path / name, **{"timed_images": STAGE.timed_images(), **KINDS[name]()})
    assert_both_throws(pigscore("replay", video, "--json"))


@pytest.mark.slow
def test_a_cut_off_video_gives_the_throws_so_far_and_then_says_so(pigscore, tmp_path):
    video = cut_off(write_video(tmp_path / "a.avi", STAGE.timed_images(), "mjpeg"), 0.5)
    result = pigscore("replay", video, "--json")
    assert result.refused("a.avi", "ended early")
    assert [line.get("roll", line["event"]) for line in result.lines] == ["trotter", "end"]


@pytest.mark.slow
def test_a_log_beside_the_video_gives_players_rules_and_banks_but_never_a_reading(pigscore, game, tmp_path):
    video = tmp_path / "game.mp4"
    video.write_bytes(game.read_bytes())
    wrong = {**FIRST, "poses": ["jowler", "jowler"]}
    banks = [{"event": "bank", "time": time} for time in (0.9, 4.3)]
    write_log(tmp_path / "game.jsonl", {**START, "rules": {"target": 5}}, wrong, banks[0], SECOND, banks[1])
    lines = pigscore("replay", video, "--json").lines
    assert [(line["event"], line["player"], line.get("points")) for line in lines[:-1]] == [
        ("throw", "Ann", 5), ("bank", "Ann", 5), ("throw", "Bo", 5), ("bank", "Bo", 5),
    ]  # fmt: skip
    assert lines[-1]["totals"] == {"Ann": 5, "Bo": 5}


@pytest.mark.slow
def test_expect_compares_with_the_corrected_truth(pigscore, game, tmp_path):
    misread = {**FIRST, "id": 1, "poses": ["snouter", "side_dot"]}
    mended = {**FIRST, "event": "correction", "time": 9, "id": 1}
    log = write_log(tmp_path / "truth.jsonl", START, misread, SECOND, mended)
    result = pigscore("replay", game, "--expect", log)
    assert (result.status, result.out.splitlines()[-1]) == (0, "2 of 2 throws agree")

    write_log(log, START, misread, {**SECOND, "time": 20})
    result = pigscore("replay", game, "--expect", log, "--json")
    assert result.status == 1
    assert [line["kind"] for line in result.lines if line["event"] == "difference"] == [
        "misread",
        "extra",
        "missed",
    ]
    assert result.lines[-1]["event"] == "end"


@pytest.mark.slow
def test_annotate_keeps_rate_and_sound_and_shows_the_corrected_scores(pigscore, tmp_path):
    stage = Stage().wait(0.3).throw("trotter+side_dot")
    silent = write_video(tmp_path / "silent.mp4", stage.timed_images(20), rate=20)
    video = with_sound(silent, tmp_path / "game.mp4", beep_at=1)

    def annotated(name, *lines):
        write_log(tmp_path / "game.jsonl", START, *lines)
        assert pigscore("replay", video, "--annotate", tmp_path / name).status == 0
        return [image for _, image in timed_images(tmp_path / name)]

    jowlers = {**FIRST, "id": 1, "poses": ["jowler", "jowler"]}
    plain = [image for _, image in timed_images(video)]
    corrected = annotated("corrected.mp4", jowlers, {**FIRST, "event": "correction", "time": 9, "id": 1})
    assert len(corrected) == len(plain)
    assert first_sound(tmp_path / "corrected.mp4") == pytest.approx(1, abs=0.05)
    assert cv2.absdiff(corrected[-1], plain[-1])[150:300, 300:500].max() > 100  # the boxes
    assert cv2.absdiff(corrected[-1], annotated("right.mp4", FIRST)[-1]).max() < 40
    assert cv2.absdiff(corrected[-1], annotated("wrong.mp4", jowlers)[-1])[-60:].max() > 100
    assert pigscore("replay", video, "--annotate", silent).refused("exists")


@pytest.mark.slow
def test_with_no_log_passes_bank_and_save_keeps_the_match_with_its_pictures(pigscore, tmp_path):
    video = tmp_path / "night.mp4"
    video.write_bytes(SEATS.read_bytes())
    os.utime(video, (10**9, 10**9))
    result = pigscore("replay", video, "--players", "Ann,Bo,Cy", "--save", "--json")
    assert result.lines[-1]["totals"] == {"Ann": 6, "Bo": 5, "Cy": 5}
    assert "as match 1" in result.err
    with closing(Store()) as store:
        assert store.load(1).summary() == result.lines[-1]
        assert datetime.fromisoformat(store.describe(1)["started"]) == datetime.fromtimestamp(10**9, UTC)
        assert len(store.pictured(1)) == 5
    end = pigscore("replay", video, "--no-pass-to-bank", "--json").lines[-1]
    assert (end["totals"], end["turn_points"]) == ({"A": 0, "B": 0}, 17)


@pytest.mark.slow
def test_a_mirrored_video_is_read_the_right_way_round_and_keeps_its_seats(pigscore, tmp_path):
    flipped = ((time, cv2.flip(image, 1)) for time, image in timed_images(SEATS))
    result = pigscore("replay", write_video(tmp_path / "selfie.mp4", flipped), "--players", "A,B,C", "--json")
    throws = [line for line in result.lines if line["event"] == "throw"]
    truth = read_log(log_beside(SEATS)).throws
    assert [sorted(line["poses"]) for line in throws] == [sorted(throw.poses) for throw in truth]
    assert result.lines[-1]["totals"] == {"A": 6, "B": 5, "C": 5}
    assert result.err.count("The picture is mirrored") == 1


@pytest.mark.slow
def test_cut_gives_one_throw_with_its_log_and_no_names(pigscore, game, tmp_path):
    video, clip = tmp_path / "game.mp4", tmp_path / "bug.mp4"
    video.write_bytes(game.read_bytes())
    write_log(tmp_path / "game.jsonl", START, FIRST, SECOND)
    assert pigscore("cut", video, 3, clip).refused("no throw 3")
    assert pigscore("cut", video, 2, clip).status == 0
    result = pigscore("replay", clip, "--expect", tmp_path / "bug.jsonl", "--json")
    assert (result.status, [line.get("roll") for line in result.lines]) == (0, ["razorback", None])
    assert "Ann" not in (tmp_path / "bug.jsonl").read_text()
    assert pigscore("cut", video, 1, clip).refused("exists")


def test_bad_players_and_bad_logs_are_refused(pigscore, tmp_path):
    game = write_video(tmp_path / "game.mp4", [(0, STAGE.image(0, 0))])
    assert pigscore("replay", game, "--players", "Ann, ann").refused("duplicate player")
    assert pigscore("replay", game, "--expect", tmp_path / "none.jsonl").refused("none.jsonl")
    log = write_log(tmp_path / "bad.jsonl", START, {**FIRST, "poses": ["trotter", "flying"]})
    assert pigscore("replay", game, "--expect", log).refused("bad.jsonl", "line 2", "poses")


COPIES = {
    "as it is": None,
    "half size": lambda frames: ((t, cv2.resize(image, None, fx=0.5, fy=0.5)) for t, image in frames),
    "turned by 90": lambda frames: ((t, cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)) for t, image in frames),
    "15 a second": lambda frames: (frame for number, frame in enumerate(frames) if number % 2 == 0),
}


@pytest.mark.parametrize("copy", COPIES)
def test_the_real_throw_is_one_sider_once_the_pigs_have_stopped_rocking(pigscore, real, tmp_path, copy):
    video = real / "throw.mov"
    if COPIES[copy]:
        video = write_video(tmp_path / "copy.mp4", COPIES[copy](timed_images(video)), rate=30)
    throw, end = pigscore("replay", video, "--players", "A,B", "--json").lines
    assert (throw["event"], throw["roll"], throw["poses"]) == ("throw", "sider", ["side_blank"] * 2)
    assert throw["sure"]
    assert throw["time"] >= 3.8
    assert end["turn_points"] == 1
