from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

pytest.importorskip("torch")

from scorer.game.poses import Relation
from scorer.paths import SHIPPED_MODELS
from scorer.training.data import samples
from scorer.training.data.hard_mining import favouring_hard, rate, with_false_positives
from scorer.training.data.packed import RENDERED_VALIDATION, load_pack
from scorer.training.data.samples import Mixture, Scene
from scorer.vision.geometry import iou
from tests.vision.pictures import save

pytestmark = pytest.mark.slow


def test_a_blurred_picture_is_harder_for_both_networks_and_ratings_are_kept(tmp_path):
    example = next(
        example for example in load_pack(RENDERED_VALIDATION) if example.label.relation is Relation.APART
    )
    sharp = save(tmp_path / "sharp.png", example.image)
    blurred = save(tmp_path / "blurred.png", cv2.GaussianBlur(example.image, (0, 0), 9))
    scenes = Mixture([([Scene(sharp, example.label), Scene(blurred, example.label)], 1)])
    rated = rate(scenes, SHIPPED_MODELS, tmp_path / "rated.json")
    assert rated[blurred].to_find > rated[sharp].to_find + 0.2
    assert rated[blurred].to_read > rated[sharp].to_read + 0.2
    assert rate(scenes, tmp_path / "no models", tmp_path / "rated.json") == rated


def test_the_hardest_fifth_gets_its_share_and_each_source_keeps_its_weight():
    rendered = [Scene(Path(str(number)), None) for number in range(10)]
    hardness = {scene.path: number for number, scene in enumerate(rendered)}
    mixture = favouring_hard(Mixture([(rendered, 10), ([Scene(Path("photo"), None)], 3)]), hardness, 0.5)
    weights = Counter()
    for group, weight in mixture.groups:
        weights.update({scene.path.name: weight / len(group) for scene in group})
    assert weights == {str(number): 0.5 for number in range(8)} | {"8": 3, "9": 3, "photo": 3}


def test_what_the_detector_mistakes_for_a_pig_is_hard_and_is_shown_to_the_reader_as_none(
    tmp_path, monkeypatch
):
    example = next(each for each in load_pack(RENDERED_VALIDATION) if (each.label.gap_mm or 0) > 20)
    path, (pig, other) = save(tmp_path / "a.png", example.image), example.label.pigs
    scenes = Mixture([([Scene(path, replace(example.label, pigs=(other,), relation=None))], 1)])
    rated = rate(scenes, SHIPPED_MODELS, tmp_path / "rated.json")
    (false,) = rated[path].false_positives
    assert iou(false, pig.box) > 0.7 and rated[path].to_read > 0.9
    assert rate(scenes, tmp_path / "no models", tmp_path / "rated.json") == rated

    cropped = []
    monkeypatch.setattr(samples, "CARD_SHARE", 0)
    monkeypatch.setattr(samples, "crop", lambda image, box, *rest: cropped.append(box) or image)
    marked, rng = with_false_positives(scenes, rated), np.random.default_rng(0)
    targets = [samples.reader_sample(marked, rng, 128, 1.5)[1] for _ in range(20)]
    of_it = [target.pig for target, box in zip(targets, cropped, strict=True) if iou(box, false) > 0.7]
    assert len(of_it) > 5 and not any(of_it)
