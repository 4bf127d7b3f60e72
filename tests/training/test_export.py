import copy
import shutil

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from scorer.errors import InputError  # noqa: E402
from scorer.paths import SHIPPED_MODELS  # noqa: E402
from scorer.referee.verdict import judge  # noqa: E402
from scorer.training.data.packed import RENDERED_VALIDATION, load_pack  # noqa: E402
from scorer.training.export import graphs as export  # noqa: E402
from scorer.training.export.graphs import reader_graph  # noqa: E402
from scorer.training.networks import load_networks  # noqa: E402
from scorer.vision import Vision  # noqa: E402
from scorer.vision.inputs import as_batch, crop, detector_input  # noqa: E402
from scorer.vision.networks.detector import LEAST_SCORE  # noqa: E402
from scorer.vision.networks.reader import HEADS  # noqa: E402
from scorer.vision.networks.runtime import Network, onnxruntime  # noqa: E402
from scorer.vision.photo import open_photo  # noqa: E402
from tests.vision.pictures import pair, poses, shipped, table  # noqa: E402

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def networks():
    return load_networks(SHIPPED_MODELS)


@pytest.fixture(scope="module")
def exported_afresh(networks):
    return export.detector_graph(networks.detector)


def run(graph, pictures):
    return onnxruntime.InferenceSession(graph.SerializeToString()).run(None, {"pictures": pictures})[0]


def in_torch(detector, pictures):
    """Every cell of all three levels, through Ultralytics' own head."""
    with torch.no_grad():
        return detector(torch.from_numpy(pictures))[0].numpy()[0]


@pytest.fixture(scope="module")
def crops():
    pigs = [
        (example.image, pig.box) for example in load_pack(RENDERED_VALIDATION) for pig in example.label.pigs
    ][:60]
    return {turn: as_batch([crop(image, box, 128, 1.5, turn) for image, box in pigs]) for turn in (0, 0.3)}


@pytest.mark.parametrize(
    ("image", "scale"),
    [
        (pair(size=(480, 320)), 0.6),
        (pair(size=(260, 420)), 0.6),
        (pair(size=(480, 320)), 1.8),
        (table(("side_dot-0", (100, 20)), size=(256, 256), pig=60), 0.5),
    ],
    ids=["wide", "tall", "large pigs", "cells at the edge"],
)
def test_the_detector_agrees_in_onnx_and_torch(networks, exported_afresh, image, scale):
    pictures = as_batch([detector_input(image, scale)])
    expected, *both = (
        cells[:, cells[4] >= LEAST_SCORE]
        for cells in (
            in_torch(networks.detector, pictures),
            Network(SHIPPED_MODELS, "detector", 1).run(pictures)[0],
            run(exported_afresh, pictures)[0],
        )
    )
    assert expected.size
    for onnx in both:
        assert onnx[4] == pytest.approx(expected[4], abs=0.01)
        assert onnx[:4] == pytest.approx(expected[:4], abs=0.2)


@pytest.mark.parametrize("pig", [100, 150, 200, 300])
def test_the_level_that_export_leaves_out_finds_nothing(networks, pig):
    pictures = as_batch([detector_input(pair(size=(1024, 512), pig=pig), 1)])
    coarsest = in_torch(networks.detector, pictures)[4, -(1024 // 32) * (512 // 32) :]
    assert coarsest.max() < 0.001


def test_the_reader_agrees_in_onnx_and_torch(networks, crops):
    with torch.no_grad():
        expected = networks.reader(torch.from_numpy(crops[0])).numpy()
    assert np.abs(run(reader_graph(networks.reader), crops[0]) - expected).max() < 0.02


def test_8_bits_change_the_readers_answers_far_less_than_turning_the_crop_does(networks, crops):
    exact, reader = reader_graph(networks.reader), Network(SHIPPED_MODELS, "reader", 1)
    upright, turned, rounded = run(exact, crops[0]), run(exact, crops[0.3]), reader.run(crops[0])
    classes, rotation = np.s_[:, : HEADS[0]], np.s_[:, -HEADS[-1] :]
    assert (rounded - upright)[classes].std() < (turned - upright)[classes].std() / 3
    assert (rounded - upright)[rotation].std() < 0.02  # about a degree
    assert reader.settings == networks.reader_settings


def test_models_exported_whole_and_in_floating_point_read_the_same(networks, tmp_path):
    """Owners have tuned models of that kind."""
    detector = copy.deepcopy(networks.detector).fuse(verbose=False)
    head = detector.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    whole = export.traced(detector, {"pictures": {2: "height", 3: "width"}, "output": {2: "cells"}})
    (tmp_path / "detector.onnx").write_bytes(export.onnx_bytes(whole, networks.detector_settings))
    reader = export.onnx_bytes(reader_graph(networks.reader), networks.reader_settings)
    (tmp_path / "reader.onnx").write_bytes(reader)
    reading = Vision(tmp_path, threads=1).read(pair())
    assert poses(reading) == poses(shipped().read(pair()))
    assert judge(reading).sure


def test_a_damaged_checkpoint_is_named(tmp_path):
    shutil.copy(SHIPPED_MODELS / "reader.safetensors", tmp_path / "detector.safetensors")
    with pytest.raises(InputError, match=r"detector\.safetensors is damaged"):
        load_networks(tmp_path)


def test_a_damaged_picture_is_still_named_once_ultralytics_is_imported(tmp_path):
    (tmp_path / "a.jpg").write_bytes(b"oink")
    with pytest.raises(InputError, match="is not a JPEG"):
        open_photo(tmp_path / "a.jpg")
