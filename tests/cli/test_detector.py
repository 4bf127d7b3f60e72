"""`pigscore detector`, with models that `yolo train` writes from our export."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from scorer.cli.main import main
from scorer.dataset.exporting import export_dataset
from scorer.game import Pose
from scorer.paths import SHIPPED_MODELS
from scorer.vision import Vision
from tests.dataset.making import owner_dataset, write
from tests.vision.pictures import pair, poses

YOLO_COMMAND = Path(sys.executable).with_name("yolo")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The export, and a six-pose checkpoint after one epoch of the documented commands."""
    pytest.importorskip("torch")
    folder = tmp_path_factory.mktemp("theirs")
    export, start = folder / "export", folder / "start.pt"
    dataset = owner_dataset(folder / "own", 12)
    for picture in dataset:
        dataset.save(replace(picture, split="val" if picture.name < "t04" else "train"))
    export_dataset(dataset, export, "yolo")
    assert main(["detector", "--write", str(start), str(export), "--models", str(SHIPPED_MODELS)]) == 0
    write(folder, {"Ultralytics/Arial.ttf": ""})  # or it would download one
    settings = "fliplr=0 epochs=1 imgsz=416 batch=4 workers=0 val=False plots=False name=run"
    command = [YOLO_COMMAND, "train", f"model={start}", f"data={export / 'data.yaml'}", f"project={folder}"]
    environment = os.environ | {"YOLO_CONFIG_DIR": str(folder), "YOLO_OFFLINE": "true"}
    subprocess.run([*command, *settings.split()], cwd=folder, env=environment, check=True)
    return export, folder / "run" / "weights" / "last.pt"


def exported(checkpoint, folder, **options):
    from scorer.training.yolo import YOLO

    copy = folder / "copy.pt"
    copy.write_bytes(checkpoint.read_bytes())
    return YOLO(copy).export(format="onnx", simplify=False, **options)


@pytest.mark.slow
@pytest.mark.parametrize("options", [None, {}], ids=["checkpoint", "fixed size"])
def test_their_detector_is_measured_beside_ours_and_plays(pigscore, trained, tmp_path, options):
    export, checkpoint = trained
    model = checkpoint if options is None else exported(checkpoint, tmp_path, **options)
    result = pigscore("detector", model, export, "--out", tmp_path / "mine", "--json")
    figures = json.loads(result.out.splitlines()[-1])
    assert figures["ours"]["pigs_found"]["share"] == 1
    assert figures["yours"]["pigs_found"]["share"] >= 0.9
    assert figures["own_poses_right"]["of"] == figures["yours"]["poses_right"]["of"] > 0
    assert poses(Vision(tmp_path / "mine").read(pair())) == ["trotter", "side_dot"]
    assert sorted(path.name for path in checkpoint.parent.iterdir()) == ["best.pt", "last.pt"]


@pytest.mark.slow
def test_a_detector_with_one_class_is_taken(pigscore, trained, tmp_path):
    result = pigscore("detector", SHIPPED_MODELS / "detector.onnx", trained[0], "--out", tmp_path / "mine")
    assert f"--models {tmp_path / 'mine'}" in result.out and "own classes" not in result.out
    assert poses(Vision(tmp_path / "mine").read(pair())) == ["trotter", "side_dot"]


@pytest.mark.slow
def test_the_starting_point_has_the_datasets_classes_and_overwrites_nothing(pigscore, trained, tmp_path):
    own, start = trained[0].with_name("own"), tmp_path / "start.pt"
    written = pigscore("detector", "--write", start, own, "--json").lines[0]
    assert (written["classes"], written["imgsz"]) == (["pig"], 864)  # pigs of 48 px in 800 become 52
    assert pigscore("detector", "--write", start, own).refused("new file")
    with_nms = exported(start, tmp_path, nms=True)
    figures = pigscore("detector", with_nms, own, "--out", tmp_path / "mine", "--json").out.splitlines()[-1]
    assert json.loads(figures)["yours"]["pigs_found"]["share"] == 1


@pytest.mark.slow
def test_a_detector_from_random_weights_is_called_worse(pigscore, trained, tmp_path):
    import torch

    from scorer.training.yolo import DetectionModel

    untrained = DetectionModel("yolo11n.yaml", nc=len(Pose), verbose=False)
    untrained.names = dict(enumerate(map(str, Pose)))
    torch.save({"model": untrained, "train_args": {"task": "detect", "imgsz": 320}}, tmp_path / "random.pt")
    out = pigscore("detector", tmp_path / "random.pt", trained[0], "--out", tmp_path / "mine").out
    assert "Yours is worse than ours" in out and "To play with yours" not in out
    assert "own classes get 0 of" in out and "pigscore tune" in out


@pytest.mark.slow
def test_other_files_are_refused_and_leave_no_folder(pigscore, trained, tmp_path):
    import onnx

    animals = onnx.load(SHIPPED_MODELS / "detector.onnx")
    onnx.helper.set_model_props(animals, {"names": "{0: 'cat', 1: 'trotter'}"})
    onnx.save(animals, tmp_path / "animals.onnx")
    (tmp_path / "torn.pt").write_bytes(trained[1].read_bytes()[:9999])
    (tmp_path / "empty.onnx").touch()
    causes = {
        "animals.onnx": "(cat)",
        "torn.pt": "damaged",
        "empty.onnx": "damaged",
        "none.pt": "no such file",
    }
    for name, cause in (causes | {SHIPPED_MODELS / "reader.onnx": "as a detector"}).items():
        assert pigscore("detector", tmp_path / name, trained[0], "--out", tmp_path / "mine").refused(cause)
        assert not (tmp_path / "mine").exists()
