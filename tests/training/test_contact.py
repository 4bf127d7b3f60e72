import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from scorer.dataset.labels import Author, Label, Pig
from scorer.game.poses import Relation
from scorer.paths import SHIPPED_MODELS
from scorer.pixels import Box
from scorer.training.contact import ContactNet, ContactTask, export_classifier
from scorer.training.data import contact_samples
from scorer.training.data.samples import Mixture, Scene
from scorer.training.networks import load_networks
from scorer.training.optimiser import Optimiser
from scorer.vision.geometry import iou
from scorer.vision.networks.contact import SIDE, ContactClassifier
from tests.vision.pictures import save

pytestmark = pytest.mark.slow

BOXES = Box(100, 60, 160, 100), Box(140, 104, 180, 160)


@pytest.fixture
def image():
    """A blue "pig" and a green one."""
    image = np.zeros((240, 300, 3), np.uint8)
    for channel, (x1, y1, x2, y2) in enumerate(BOXES):
        image[y1:y2, x1:x2, channel] = 255
    return image


@pytest.fixture
def scenes(image, tmp_path, monkeypatch):
    monkeypatch.setattr(contact_samples, "augment", lambda image, rng, length: image)
    monkeypatch.setattr(contact_samples, "COLLAGE_SHARE", 0)
    label = Label(tuple(Pig(box, None) for box in BOXES), Relation.APART, Author.RENDERER)
    return Mixture([([Scene(save(tmp_path / "a.png", image), label)], 1)])


def test_boxes_stay_on_the_pigs_when_mirrored_and_are_left_out_when_turned(scenes):
    rng, mirrored = np.random.default_rng(0), []
    for picture, target in (contact_samples.contact_sample(scenes, rng) for _ in range(40)):
        for channel, box in enumerate(target.boxes or ()):
            rows, columns = np.nonzero(picture[..., channel] > 128)
            seen = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
            assert np.clip(box.scaled(SIDE), 0, SIDE) == pytest.approx(seen, abs=2)
        if target.boxes:
            mirrored.append(target.boxes[0].x1 > target.boxes[1].x1)
    assert 5 < sum(mirrored) < len(mirrored) - 5 < 30


def test_the_exported_classifier_gives_the_class_and_the_boxes_that_it_learned(
    scenes, image, tmp_path, monkeypatch
):
    for share in ("MERGED_SHARE", "ONE_FOUND_SHARE", "TURNED_SHARE", "ANY_TURN_SHARE"):
        monkeypatch.setattr(contact_samples, share, 0)  # so that a few steps are enough
    network, task = ContactNet(load_networks(SHIPPED_MODELS).reader).eval(), ContactTask()
    torch.nn.ModuleList(task.layers(network)[:3]).requires_grad_(False)
    optimiser, rng, steps = Optimiser(network, 0.003, 0.1, 0), np.random.default_rng(0), 80
    for step in range(steps):
        pictures, targets = task.batch(scenes, rng, 4)
        optimiser.step(task.loss(network, torch.from_numpy(pictures), targets), (step + 0.5) / steps)
    export_classifier(network, tmp_path)
    output = ContactClassifier(tmp_path, 1).predict([image], BOXES)
    assert output.relations[0] > 0.9
    found = sorted(output.boxes, key=lambda box: box.y1)
    assert min(map(iou, found, BOXES)) > 0.6
