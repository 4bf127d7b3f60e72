import shutil

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from scorer.errors import InputError  # noqa: E402
from scorer.paths import SHIPPED_MODELS  # noqa: E402
from scorer.training.networks import load_networks  # noqa: E402
from scorer.vision.inputs import as_batch, crop, detector_input  # noqa: E402
from scorer.vision.models import Network  # noqa: E402
from tests.vision.pictures import pair, shipped  # noqa: E402


@pytest.fixture(scope="module")
def networks():
    return load_networks(SHIPPED_MODELS)


@pytest.mark.parametrize("size", [(480, 320), (260, 420)])
def test_the_detector_agrees_in_onnx_and_torch(networks, size):
    pictures = as_batch([detector_input(pair(size=size), 0.6)])
    with torch.no_grad():
        expected = networks.detector(torch.from_numpy(pictures))[0].numpy()[0]
    onnx = Network(SHIPPED_MODELS, "detector", 1).run(pictures)[0]
    pigs = expected[4] > 0.3
    assert pigs.any()
    assert onnx[4] == pytest.approx(expected[4], abs=0.01)
    assert onnx[:4, pigs] == pytest.approx(expected[:4, pigs], abs=0.2)


def test_the_reader_agrees_in_onnx_and_torch(networks):
    image, reader = pair(), Network(SHIPPED_MODELS, "reader", 1)
    pictures = as_batch([crop(image, sighting.box, 128, 1.5) for sighting in shipped().find(image)])
    with torch.no_grad():
        expected = networks.reader(torch.from_numpy(pictures)).numpy()
    assert np.abs(reader.run(pictures) - expected).max() < 0.02
    assert reader.settings == networks.reader_settings


def test_a_damaged_checkpoint_is_named(tmp_path):
    shutil.copy(SHIPPED_MODELS / "reader.safetensors", tmp_path / "detector.safetensors")
    with pytest.raises(InputError, match=r"detector\.safetensors is damaged"):
        load_networks(tmp_path)
