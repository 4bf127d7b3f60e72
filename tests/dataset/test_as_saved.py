"""Sources as other tools and systems save them. Every file is either used, or named with the reason."""

import shutil
from pathlib import Path

import cv2
import pytest

from scorer.dataset.folder import Dataset
from scorer.game import Match
from scorer.game.notation import parse_throw
from scorer.paths import SHIPPED_MODELS
from scorer.recording.report import make_report
from tests.dataset.making import TWO_PIGS, noise, pigs_in, write

SAVED = Path(__file__).parent / "fixtures" / "as-saved"
TROTTER = ("trotter", (10, 20, 40, 50))


@pytest.fixture
def bring(pigscore, tmp_path):
    def run(source):
        result = pigscore("dataset", "import", source, tmp_path / "set")
        assert result.status == 0, result.err
        return list(Dataset.open(tmp_path / "set").pictures()), result.err

    return run


@pytest.mark.parametrize(
    ("name", "pigs"),
    [
        ("voc-xml", [TROTTER]),
        ("labelme-json", [TROTTER]),
        ("coco-labelstudio-exif", [TROTTER, ("trotter", (60, 60, 90, 90))]),
    ],
)
def test_boxes_arrive_where_they_were_drawn(bring, tmp_path, name, pigs):
    assert bring(SAVED / name)[1] == ""
    assert pigs_in(tmp_path / "set") == {"a": pigs}


@pytest.mark.parametrize("name", ["excel-ansi", "excel-utf16", "finder-umlaut.zip", "csv-other-name"])
def test_a_sheet_is_read_however_it_was_saved(bring, name):
    (picture,), _ = bring(SAVED / name)
    assert picture.hint.poses == ("trotter", "razorback")
    assert name == "csv-other-name" or picture.clip.endswith("Küche")


def test_every_photo_is_used_and_every_stray_file_is_named(bring, tmp_path):
    source = shutil.copytree(SAVED / "skipped-photos", tmp_path / "source")
    strays = {
        "notes.yml": "to do: [",
        "labels.xlsx": b"PK",
        "b.xml": "<other/>",
        "x.json": "{}",
        "z.txt": "hi",
    }
    pictures, remarks = bring(write(source, strays))
    assert len(pictures) == 3
    assert all(f"{name}: not used: " in remarks for name in strays)


def test_a_folder_of_linked_pictures_imports(bring, tmp_path):
    real = write(tmp_path / "real", {"one.jpg": None, "more/b.jpg": None})
    source = write(tmp_path / "source", {"a.txt": TWO_PIGS, "classes.txt": "jowler\nside_dot"})
    (source / "a.jpg").symlink_to(real / "one.jpg")
    (source / "more").symlink_to(real / "more")
    (source / "loop").symlink_to(source)
    pictures, remarks = bring(source)
    assert {picture.name: bool(picture.label) for picture in pictures} == {"a": True, "b": False}
    assert "loop: not used" in remarks


@pytest.mark.parametrize(
    ("step", "warned"), [("50% probability of horizontal flip", True), ("Resize", False)]
)
def test_roboflows_flips_get_a_warning(bring, tmp_path, step, warned):
    readme = f"The following augmentation was applied:\n* {step}\n"
    _, remarks = bring(write(tmp_path / "source", {"a.jpg": None, "README.roboflow.txt": readme}))
    assert ("Mirroring swaps" in remarks) is warned


def test_a_reported_misread_waits_with_the_players_correction(bring, tmp_path):
    match = (
        Match.start("AB")
        .throw(parse_throw("trotter+trotter"), time=1)
        .correct(1, parse_throw("jowler+trotter"))
    )
    report = make_report(match, 1, cv2.imencode(".jpg", noise())[1].tobytes(), None, SHIPPED_MODELS)
    (picture,), remarks = bring(write(tmp_path, {"misread.zip": report.to_zip()}) / "misread.zip")
    assert (picture.hint.poses, picture.label, remarks) == (("jowler", "trotter"), None, "")
