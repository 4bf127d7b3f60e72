"""`scorer.read`, `scorer.watch` and `scorer.replay`, as docs/python.md has them."""

import inspect
import json
import pkgutil
import re
import subprocess
import sys
import threading
from collections import defaultdict
from contextlib import closing
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest

import scorer
import scorer.game
import scorer.vision
from scorer.game import Match, Rules
from tests.mjpeg import MjpegCamera
from tests.stage import Stage
from tests.videos import write_video
from tests.vision.pictures import pair, save, table
from tests.web.players import FIVE, PIG_OUT, play

MIRRORED_POSES = [["side_blank", "side_blank"], ["side_blank", "trotter"]]
PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")


def documented():
    """Each dotted name that the page's text and tables promise."""
    names = set(re.findall(r"`(scorer\.[\w.]+)", PAGE))
    for owner, rows in re.findall(r"^\| `(scorer\.[\w.]+)` \|.*\n\|[-|]+\n((?:\|.*\n)+)", PAGE, re.M):
        for row in rows.splitlines():
            first, _, *members = (re.findall(r"`(\w+)", cell) for cell in row.split("|")[1:-1])
            names |= {f"{owner}.{name}" for name in first}
            names |= {f"{owner}.{first[0]}.{name}" for cell in members for name in cell}
    return names - {"scorer.game", "scorer.vision"}


def test_the_page_lists_exactly_what_is_public():
    members = defaultdict(set)
    for name in documented():
        owner, _, member = name.rpartition(".")
        members[pkgutil.resolve_name(owner)].add(member)
    for module in (scorer, scorer.game, scorer.vision):
        assert members.pop(module) == set(module.__all__)
    assert {scorer.Result, Match, scorer.vision.Vision, scorer.vision.Pig} <= members.keys()
    for owner, names in members.items():
        assert names <= {*dir(owner), *inspect.get_annotations(owner)}


def test_importing_scorer_loads_no_heavy_library():
    program = "import sys, scorer; print(sorted({'cv2', 'numpy', 'onnxruntime', 'av'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.slow
def test_a_photo_is_read_from_a_path_an_array_or_a_pil_image(tmp_path):
    image = pair("trotter-0", "side_dot-1")
    path = save(tmp_path / "table.png", image)
    for picture in (
        path,
        str(path),
        image,
        cv2.cvtColor(image, cv2.COLOR_BGR2BGRA),
        np.asfortranarray(image),
        PIL.Image.open(path),
        PIL.Image.open(path).convert("RGBA"),
    ):
        result = scorer.read(picture)
        assert (result.roll, result.points, result.sure) == ("trotter", 5, True)
        assert sorted(pig.pose for pig in result.pigs) == ["side_dot", "trotter"]


@pytest.mark.slow
def test_a_pil_image_is_turned_by_its_tag_and_left_as_it_is(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x112] = 6
    PIL.Image.fromarray(np.rot90(pair())[..., ::-1]).save(tmp_path / "a.png", exif=exif)
    with PIL.Image.open(tmp_path / "a.png") as photo:
        size = photo.size
        assert scorer.read(photo).to_dict() | {"file": "a"} == scorer.read(pair()).to_dict() | {"file": "a"}
        assert photo.size == size


@pytest.mark.slow
def test_a_result_joins_a_match_prints_briefly_and_can_be_drawn(tmp_path, pigscore):
    path = save(tmp_path / "table.png", pair())
    result = scorer.read(path)
    assert Match.start(["Ann"]).throw(result.throw).turn_points == 5
    assert re.fullmatch(r"<Result: trotter \(\w+ \+ \w+\), 5 points, sure>", str(result))
    assert [result.to_dict()] == pigscore("read", path, "--json").lines
    image = pair().copy()
    result = scorer.read(image)
    image[:] = 0
    changed = cv2.absdiff(result.plot(), pair()).any(axis=2)
    assert 0 < changed.mean() < 0.2
    assert all(changed[round(pig.box.centre[1]), round(pig.box.x1)] for pig in result.pigs)


@pytest.mark.slow
def test_the_documented_test_of_a_recording_passes_and_can_fail(tmp_path, monkeypatch):
    stage = Stage().wait(0.3).throw("trotter+side_dot")
    write_video(tmp_path / "night.mp4", stage.timed_images())
    monkeypatch.chdir(tmp_path)
    example = {}
    exec(
        next(block for block in re.findall(r"```python\n(.*?)```", PAGE, re.S) if "def test_" in block),
        example,
    )

    def log(*poses):
        throw = {"event": "throw", "time": 0.8, "poses": poses}
        lines = [{"event": "start", "players": ["Cy", "Di"]}, throw, {"event": "bank", "time": 1.5}]
        Path("night.jsonl").write_text("\n".join(map(json.dumps, lines)))

    with pytest.raises(scorer.InputError, match=r"night\.jsonl"):
        example["test_game_night"]()
    log("trotter", "side_dot")
    example["test_game_night"]()
    log("snouter", "side_dot")
    with pytest.raises(AssertionError):
        example["test_game_night"]()
    game = scorer.replay("night.mp4", players=["Ann", "Bo"], rules=Rules(target=50))
    assert (game.match.totals, game.match.rules.target) == ({"Ann": 5, "Bo": 0}, 50)
    assert [(each.kind, each.expected.roll, each.read.roll) for each in game.differences] == [
        ("misread", "snouter", "trotter")
    ]
    assert [(throw.roll, throw.plot().shape) for throw in game.throws] == [("trotter", (450, 800, 3))]


@pytest.mark.slow
def test_a_photo_without_two_pigs_has_no_roll():
    result = scorer.read(table(("trotter-0", (200, 150))))
    assert (result.roll, result.points, result.sure, len(result.pigs)) == (None, None, False, 1)
    assert (result.throw, repr(result)) == (None, "<Result: no roll, 1 pig>")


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


@pytest.fixture(scope="module")
def mirrored():
    stage = Stage().effect(lambda image, _: cv2.flip(image, 1)).wait(0.3)
    return stage.throw("side_blank+side_blank").pick_up().throw("trotter+side_blank").pick_up()


@pytest.mark.slow
def test_a_mirrored_file_is_turned_round_unless_its_log_says_otherwise(mirrored, tmp_path, caplog):
    video = write_video(tmp_path / "selfie.mp4", mirrored.timed_images())
    poses = [sorted(throw.throw.poses) for throw in scorer.watch(video)]
    assert poses == MIRRORED_POSES
    assert scorer.replay(video).mirrored
    assert ["selfie.mp4: The picture is mirrored" in message for message in caplog.messages] == [True, True]
    video.with_suffix(".jsonl").write_text('{"event": "start", "version": 3, "mirrored": false}')
    assert not scorer.replay(video).mirrored


@pytest.mark.slow
def test_a_mirrored_stream_is_found_out_and_remembered(mirrored, caplog):
    images = [frame.image for frame in mirrored.frames()]
    with MjpegCamera(images[0], rate=10) as camera:
        camera.show(images * 50)  # a busy machine may miss some throws
        with closing(scorer.watch(camera.url)) as throws:
            turned = next(throw for throw in islice(throws, 12) if "mirrored" in caplog.text)
        with closing(scorer.watch(camera.url)) as throws:
            later = [next(throws), next(throws)]
    assert caplog.text.count("The picture is mirrored") == 1
    assert all(sorted(throw.throw.poses) in MIRRORED_POSES for throw in (turned, *later))
    assert not any(throw.revises for throw in later)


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
