import base64
import re

import cv2
import numpy as np
import pytest

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Label, Pig
from scorer.game.poses import Pose
from scorer.pixels import Box
from scorer.recording.drawing import SURE_COLOUR
from tests.vision.pictures import pair, save, table

pytestmark = pytest.mark.slow


@pytest.fixture
def photos(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "R&D photos"
    save(folder / "right.jpg", pair())
    save(folder / "mis&labelled.jpg", pair())
    rows = (
        "file,pig_1,pig_2,relation\nright.jpg,side_dot,trotter,apart\nmis&labelled.jpg,jowler,trotter,apart\n"
    )
    (folder / "labels.csv").write_text(rows, "utf-8")
    return folder


def test_figures_and_report(pigscore, photos, tmp_path):
    [line] = pigscore("eval", photos, "--json").lines
    assert line["rolls_right"] == {"count": 1, "of": 2, "share": 0.5, "interval": [0.0945, 0.9055]}
    counts = [line[key]["count"] for key in ("pigs_found", "poses_right", "sure", "sure_but_wrong")]
    assert (counts, line["misses"]) == ([4, 3, 2, 1], ["mis&labelled.jpg"])
    page = (tmp_path / "runs" / "eval.html").read_text("utf-8")
    assert page.count("<img") == page.count("<polyline") == 1
    assert "<tr><td>jowler</td><td></td><td>1</td>" in page
    assert "R&amp;D photos" in page and "mis&amp;labelled" in page


def shown_miss(pigscore, photos, image):
    save(photos / "mis&labelled.jpg", image)
    pigscore("eval", photos, "--report", photos.parent / "report.html")
    [data] = re.findall('base64,([^"]+)', (photos.parent / "report.html").read_text("utf-8"))
    return cv2.imdecode(np.frombuffer(base64.b64decode(data), np.uint8), cv2.IMREAD_COLOR)


def test_misread_pigs_are_shown_close_up(pigscore, photos):
    shown = shown_miss(pigscore, photos, pair(size=(1280, 720)))
    _, columns = np.nonzero(np.abs(shown - np.array(SURE_COLOUR)).max(axis=2) < 40)
    assert columns.min() < 0.2 * shown.shape[1] and columns.max() > 0.8 * shown.shape[1]


def test_the_whole_photo_is_shown_where_a_pig_was_not_found(pigscore, photos):
    shown = shown_miss(pigscore, photos, table(("trotter-0", (300, 300)), size=(1280, 720)))
    assert shown.shape[1] / shown.shape[0] == pytest.approx(1280 / 720, abs=0.01)


def test_a_miss_is_shown_though_its_pig_lies_outside_the_picture(pigscore, tmp_path):
    label = Label((Pig(Box(900, 900, 950, 950), Pose.TROTTER),), None, "renderer")
    Dataset.create(tmp_path / "set").add("gone", table(), label, clip="gone")
    pigscore("eval", tmp_path / "set", "--report", tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text("utf-8").count("<img") == 1


def test_figures_in_words(pigscore, photos):
    assert "rolls right     1 of 2, 50.0% (9.5% to 90.5%)" in pigscore("eval", photos, "--as-played").out


def test_bad_input(pigscore, photos, tmp_path):
    assert pigscore("eval", photos, tmp_path / "absent").refused("absent", "no such folder")
    assert pigscore("eval", photos, "--split", "test").refused(photos, "no labelled pictures")
    assert pigscore("eval", photos, "--report", tmp_path).refused("is a folder")
    (photos / "right.jpg").write_bytes(b"")
    assert pigscore("eval", photos).refused("right.jpg", "empty")


def test_real_single_pigs(pigscore, real, tmp_path):
    words = "eval", real / "single-check", "--one-camera", "--json", "--report", tmp_path / "report.html"
    [line] = pigscore(*words).lines
    assert line["pictures_right"]["count"] >= 60
    assert line["sure_but_wrong"]["count"] == 0


def test_real_pairs(pigscore, real, tmp_path):
    words = "eval", real / "pairs-wood", real / "pairs-big", "--json", "--report", tmp_path / "report.html"
    wood, big = pigscore(*words).lines
    assert wood["pictures_right"]["count"] == 17
    assert big["pictures_right"]["count"] >= 16
    assert wood["sure"]["count"] + big["sure"]["count"] >= 0.8 * 32  # of the pairs that lie apart
    assert wood["sure_but_wrong"]["count"] == big["sure_but_wrong"]["count"] == 0


def test_real_photos_from_table_level(pigscore, real, tmp_path):
    [line] = pigscore("eval", real / "level", "--json", "--report", tmp_path / "report.html").lines
    assert line["pictures_right"]["count"] >= 16
    assert line["sure_but_wrong"]["count"] == 0
