import pytest

from tests.vision.pictures import pair, save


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


def test_figures_in_words(pigscore, photos):
    assert "rolls right     1 of 2, 50.0% (9.5% to 90.5%)" in pigscore("eval", photos, "--as-played").out


def test_bad_input(pigscore, photos, tmp_path):
    assert pigscore("eval", photos, tmp_path / "absent").refused("absent", "no such folder")
    assert pigscore("eval", photos, "--split", "test").refused(photos, "no labelled pictures")
    assert pigscore("eval", photos, "--report", tmp_path).refused("is a folder")
    (photos / "right.jpg").write_bytes(b"")
    assert pigscore("eval", photos).refused("right.jpg", "empty")


@pytest.mark.parametrize(
    ("name", "flags", "right", "sure"),
    [("single-check", ["--one-camera"], 60, 0), ("pairs-wood", [], 17, 13), ("pairs-big", [], 16, 13)],
)
def test_real_photos(pigscore, real, tmp_path, name, flags, right, sure):
    [line] = pigscore("eval", real / name, *flags, "--json", "--report", tmp_path / "report.html").lines
    assert line["pictures_right"]["count"] >= right
    assert line["sure"]["count"] >= sure
    assert line["sure_but_wrong"]["count"] == 0
