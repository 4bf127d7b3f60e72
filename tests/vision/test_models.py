import json
import re
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from scorer.errors import InputError
from scorer.paths import SHIPPED_MODELS
from scorer.pixels import Box
from scorer.referee.verdict import judge
from scorer.vision import Sighting, Vision
from scorer.vision.models import models_in_use
from scorer.vision.networks.contact import CLASSES
from tests.vision.pictures import pair, poses, table


@pytest.fixture
def models(tmp_path):
    return shutil.copytree(
        SHIPPED_MODELS, tmp_path / "modèles", ignore=shutil.ignore_patterns("*.safetensors")
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"version https://git-lfs.github.com/spec/v1\n", "damaged"),
        (lambda data: (SHIPPED_MODELS / "detector.onnx").read_bytes(), "not a Pig Scorer reader"),
        (lambda data: data.replace(b"pigscore", b"somebody"), "not a Pig Scorer reader"),
        (lambda data: re.sub(rb'"version": \d', b'"version": 9', data), "newer"),
        (lambda data: data.replace(b'"crop_side"', b'"crop_size"'), "damaged settings"),
    ],
)
def test_a_broken_model_file_is_named(pigscore, models, damage, cause):
    path = models / "reader.onnx"
    path.write_bytes(damage(path.read_bytes()))
    assert pigscore("read", "a.jpg", "--models", models).refused(path, cause)


def test_a_missing_model_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"detector\.onnx: no such model file"):
        Vision(tmp_path)


@pytest.mark.parametrize(("adopted", "name"), [([], None), (["first", "second"], "second")])
def test_the_last_adopted_tuning_is_in_use(home, adopted, name):
    assert models_in_use() == SHIPPED_MODELS
    (home / "models").mkdir(parents=True)
    (home / "models" / "tuned.json").write_text(json.dumps({"version": 1, "adopted": adopted}), "utf-8")
    assert models_in_use() == (home / "models" / name if name else SHIPPED_MODELS)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), ("[]", "damaged"), ('{"version": 2}', "newer")]
)
def test_a_bad_list_of_tunings_is_refused(home, text, cause):
    (home / "models").mkdir(parents=True)
    (home / "models" / "tuned.json").write_text(text, "utf-8")
    with pytest.raises(InputError, match=cause):
        Vision()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_models_with_the_settings_of_each_version_still_read(models, version):
    onnx = pytest.importorskip("onnx")
    fixture = Path(__file__).with_name(f"model-settings-{version}.json")
    for role, settings in json.loads(fixture.read_bytes()).items():
        model = onnx.load(models / f"{role}.onnx")
        onnx.helper.set_model_props(model, {"pigscore": json.dumps(settings)})
        onnx.save(model, models / f"{role}.onnx")
    vision = Vision(models, threads=1)
    assert poses(vision.read(pair())) == ["trotter", "side_dot"]
    assert vision.read(table(("gap-3mm", (240, 160)))).relation == "apart"
    assert vision.read(table(("touching", (240, 160)))).relation == "touching"
    assert not judge(vision.read(cv2.GaussianBlur(pair(), (0, 0), 6))).sure


def test_a_folder_with_no_classifier_uses_the_shipped_one(models):
    (models / "contact.onnx").unlink()
    assert Vision(models, threads=1).read(table(("touching", (240, 160)))).relation == "touching"


def test_a_classifier_with_no_boxes_still_tells_a_heap(models):
    onnx = pytest.importorskip("onnx")
    model = onnx.load(models / "contact.onnx")
    for name, value in (("from", 0), ("to", len(CLASSES)), ("axis", 1)):
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.array([value]), name))
    model.graph.node.append(onnx.helper.make_node("Slice", ["output", "from", "to", "axis"], ["classes"]))
    model.graph.output[0].CopyFrom(
        onnx.helper.make_tensor_value_info("classes", onnx.TensorProto.FLOAT, None)
    )
    onnx.save(model, models / "contact.onnx")
    vision, image = Vision(models, threads=1), table(("stacked", (240, 160)))
    reading = vision.read_at([image], [Sighting(Box.around(each.box for each in vision.find(image)), 0.7)])
    assert (reading.heap, len(reading.pigs), judge(reading).sure) == (True, 2, False)
    assert reading.relation != "apart"
