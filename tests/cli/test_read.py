import os
import subprocess
import sys

import cv2
import pytest

from tests.vision.pictures import pair, save, table


@pytest.fixture
def photo(tmp_path):
    return save(tmp_path / "zwei Säue.jpg", pair())


@pytest.mark.slow
def test_a_photo_as_json(pigscore, photo):
    result = pigscore("read", photo, "--json")
    [line] = result.lines
    left, right = sorted(line.pop("pigs"), key=lambda pig: pig["box"])
    assert line.pop("confidence") > 0.9
    assert line == {"file": str(photo), "relation": "apart", "roll": "trotter", "points": 5, "sure": True}
    assert (left["pose"], right["pose"]) == ("trotter", "side_dot")
    assert left["box"] == pytest.approx([120, 100, 200, 180], abs=25)
    assert 0.9 < left["confidence"] <= 1
    assert (result.status, result.err) == (0, "")


@pytest.mark.slow
def test_a_folder_stands_for_its_photos(pigscore, tmp_path, photo):
    other = save(tmp_path / "a.png", pair()).rename(tmp_path / "IMG_1.PNG")
    (tmp_path / "._IMG_1.PNG").write_bytes(b"Finder's")
    (tmp_path / "notes.txt").write_text("oink")
    (tmp_path / "empty").mkdir()
    result = pigscore("read", tmp_path, "--json")
    assert (result.status, [line["file"] for line in result.lines]) == (0, [str(other), str(photo)])
    assert pigscore("read", tmp_path / "empty").refused("empty", "no photos")


@pytest.mark.slow
def test_a_photo_in_words(pigscore, photo):
    assert pigscore("read", photo).out.startswith(f"{photo}: trotter, 5 points, sure: ")


@pytest.mark.slow
@pytest.mark.parametrize("count", [0, 1, 3])
def test_only_two_pigs_make_a_roll(pigscore, tmp_path, count):
    image = table(*[(f"razorback-{number}", (90 + 150 * number, 160)) for number in range(count)])
    [line] = pigscore("read", save(tmp_path / "a.png", image), "--json").lines
    assert len(line["pigs"]) == count
    assert [line[key] for key in ("relation", "roll", "points", "sure")] == [None, None, None, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "is empty"), (b"oink", "not a JPEG, PNG, WebP or HEIC")],
)
def test_a_bad_photo_is_reported_and_the_rest_are_read(pigscore, tmp_path, photo, content, cause):
    bad = tmp_path / "bad.jpg"
    if content is not None:
        bad.write_bytes(content)
    result = pigscore("read", bad, photo, "--json")
    assert result.refused(bad, cause)
    assert [line["roll"] for line in result.lines] == ["trotter"]


@pytest.mark.slow
def test_one_camera_reads_every_photo_in_order(pigscore, tmp_path):
    names = ["snouter", "jowler", "trotter"]
    photos = [save(tmp_path / f"{name}.jpg", pair(f"{name}-0", "side_blank-1")) for name in names]
    result = pigscore("read", *photos, "--one-camera", "--json")
    assert [line["roll"] for line in result.lines] == names
    assert (result.status, result.err) == (0, "")


@pytest.mark.slow
def test_one_camera_says_when_it_has_too_little_to_go_on(pigscore, photo):
    result = pigscore("read", photo, "--one-camera", "--json")
    assert (result.status, result.lines[0]["roll"]) == (0, "trotter")
    assert "read alone" in result.err


@pytest.mark.slow
def test_annotating_overwrites_nothing(pigscore, tmp_path, photo):
    original, namesake = photo.read_bytes(), save(tmp_path / "other" / photo.name, pair())
    assert pigscore("read", photo, namesake, "--annotate", tmp_path).status == 0
    assert photo.read_bytes() == original
    for number in (2, 3):
        (tmp_path / f"zwei Säue-{number}.jpg").replace(tmp_path / "drawn.jpg")
        assert (cv2.absdiff(cv2.imread(str(tmp_path / "drawn.jpg")), pair()) > 60).sum() > 1000


@pytest.mark.slow
def test_annotating_into_a_file_is_refused(pigscore, photo):
    assert pigscore("read", photo, "--annotate", photo).refused(photo)


@pytest.mark.slow
def test_reading_leaves_nothing_in_the_users_home(tmp_path, photo):
    """ONNX Runtime's telemetry would."""
    user = tmp_path / "user"
    user.mkdir()
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    env |= dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA"], str(user))
    subprocess.run([sys.executable, "-m", "scorer", "read", photo], env=env, check=True)
    assert list(user.iterdir()) == []
