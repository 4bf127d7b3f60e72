import shutil
from pathlib import Path

import pytest

pytest.importorskip("torch")

from scorer.paths import SHIPPED_DATASETS
from scorer.training.recipe import read_recipe
from scorer.vision import Vision
from tests.vision.pictures import pair, poses, save, table

pytestmark = pytest.mark.slow

RECIPE = """
data:
  - folder: photos
  - pig_free: tables
  - {folder: absent, optional: true}
detector: {steps: 2, batch: 2, side: 128, frozen: 8, rate: 0.00001}
reader: {steps: 1, batch: 2, frozen: 3, rate: 0.00001}
"""


@pytest.fixture
def recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "recipes"
    save(folder / "photos" / "a.jpg", pair())
    (folder / "photos" / "labels.csv").write_text(
        "file,pig_1,pig_2,relation\na.jpg,side_dot,trotter,apart\n", "utf-8"
    )
    save(folder / "tables" / "a.jpg", table())
    (folder / "tiny.yaml").write_text(RECIPE, "utf-8")
    return folder / "tiny.yaml"


def test_a_paused_run_goes_on_to_the_same_models(pigscore, recipe, tmp_path):
    run = tmp_path / "runs" / "tiny"
    assert pigscore("train", recipe, "--minutes", 0).out.startswith("Paused")
    assert not (run / "models").exists()
    assert pigscore("train", recipe).out.startswith("Done")
    assert pigscore("train", recipe, "--out", "straight").status == 0
    for name in ("detector.safetensors", "reader.safetensors"):
        assert (run / "models" / name).read_bytes() == (tmp_path / "straight" / "models" / name).read_bytes()
    steps = [line.split(",")[0] for line in (run / "detector.csv").read_text("utf-8").splitlines()]
    assert steps == ["step", "0", "1", "2"]
    assert (run / "reader.png").is_file()
    assert poses(Vision(run / "models", threads=1).read(pair())) == ["trotter", "side_dot"]

    recipe.write_text(RECIPE.replace("steps: 2", "steps: 3"), "utf-8")
    assert pigscore("train", recipe).refused("another recipe")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 2\nmirror: true", "newer"),
        ("data: [", "not valid YAML"),
        ("data: []", "data"),
        ("data: [{folder: photos}]\ndetector: {step: 3}", "detector.step"),
        ("data: [{folder: photos, pig_free: tables}]", "exactly one"),
        ("data: [{render: {count: 9, seed: 1}}]\ncalibration: [{count: 300, seed: 1}]", "not trained on"),
        ("data: [{render: {count: 9, seed: 1, size: [1, 99999]}}]", "size"),
        ("data: [{render: {count: 9, seed: 1, pig_px: [90, 40]}}]", "pig_px"),
        ("data: [{folder: absent}]", "no such folder"),
        ("start: tables\ndata: [{folder: photos}]", "no such checkpoint"),
    ],
)
def test_a_bad_recipe_is_refused(pigscore, recipe, text, cause):
    recipe.write_text(text, "utf-8")
    assert pigscore("train", recipe).refused(cause)


def test_a_folder_with_other_files_is_left_alone(pigscore, recipe):
    assert pigscore("train", recipe, "--out", recipe.parent).refused("holds other files")


def test_the_shipped_recipe_opens_however_it_was_saved(tmp_path):
    shutil.copy(SHIPPED_DATASETS / "recipes" / "shipped.yaml", tmp_path)
    (tmp_path / "windows.yaml").write_text(
        (tmp_path / "shipped.yaml").read_text("utf-8"), "utf-8-sig", newline="\r\n"
    )
    recipe = read_recipe(tmp_path / "shipped.yaml")
    assert recipe.reader.steps > 0
    assert read_recipe(tmp_path / "windows.yaml") == recipe


def test_a_recipe_of_version_1_opens_whole():
    recipe = read_recipe(Path(__file__).parents[1] / "training" / "recipe-1.yaml")
    assert (len(recipe.data), len(recipe.calibration)) == (10, 4)
    assert (recipe.detector.steps, recipe.reader.steps, recipe.contact.steps) == (4000, 5200, 0)
