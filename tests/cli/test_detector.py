"""`pigscore detector`, with models that `yolo train` writes from our export."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scorer.game import Pose
from scorer.paths import SHIPPED_MODELS
from scorer.vision import Vision
from tests.dataset.making import owner_dataset
from tests.vision.pictures import pair, poses

pytestmark = pytest.mark.slow
YOLO_COMMAND = Path(sys.executable).with_name("yolo")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The export, and a six-pose checkpoint. It starts from our weights, so one epoch is enough."""
    torch = pytest.importorskip("torch")
    from scorer.dataset.exporting import export_dataset
    from scorer.training.networks import load_networks
    from scorer.training.yolo import DetectionModel

    folder = tmp_path_factory.mktemp("theirs")
    export_dataset(owner_dataset(folder / "own"), folder / "export", "yolo")
    start = DetectionModel("yolo11n.yaml", nc=len(Pose), verbose=False)
    weights = load_networks(SHIPPED_MODELS).detector.state_dict()
    for name, tensor in start.state_dict().items():
        tensor.copy_(weights[name])  # each class starts as "pig"
    torch.save({"model": start, "train_args": {"task": "detect"}}, folder / "start.pt")
    settings = "epochs=1 imgsz=416 batch=8 fraction=0.5 workers=0 val=False plots=False amp=False freeze=23"
    paths = [f"model={folder / 'start.pt'}", f"data={folder / 'export' / 'data.yaml'}", f"project={folder}"]
    subprocess.run([YOLO_COMMAND, "train", *paths, *settings.split(), "name=run"], cwd=folder, check=True)
    return folder / "export", folder / "run" / "weights" / "last.pt"


def exported(checkpoint, folder, **options):
    from scorer.training.yolo import YOLO

    copy = folder / "copy.pt"
    copy.write_bytes(checkpoint.read_bytes())
    return YOLO(copy).export(format="onnx", simplify=False, **options)


@pytest.mark.parametrize("options", [None, {}, {"nms": True}], ids=["checkpoint", "fixed size", "with NMS"])
def test_their_detector_is_measured_beside_ours_and_plays(pigscore, trained, tmp_path, options):
    export, checkpoint = trained
    model = checkpoint if options is None else exported(checkpoint, tmp_path, **options)
    result = pigscore("detector", model, export, "--out", tmp_path / "mine", "--json")
    figures = json.loads(result.out.splitlines()[-1])
    assert figures["ours"]["pigs_found"]["share"] == 1
    assert figures["yours"]["pigs_found"]["share"] >= 0.9
    assert poses(Vision(tmp_path / "mine").read(pair())) == ["trotter", "side_dot"]
    assert sorted(path.name for path in checkpoint.parent.iterdir()) == ["best.pt", "last.pt"]


def test_a_detector_with_one_class_is_taken(pigscore, trained, tmp_path):
    result = pigscore("detector", SHIPPED_MODELS / "detector.onnx", trained[0], "--out", tmp_path / "mine")
    assert f"--models {tmp_path / 'mine'}" in result.out
    assert poses(Vision(tmp_path / "mine").read(pair())) == ["trotter", "side_dot"]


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
