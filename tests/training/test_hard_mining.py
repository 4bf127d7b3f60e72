from collections import Counter
from pathlib import Path

import cv2
import pytest

pytest.importorskip("torch")

from scorer.game.poses import Relation
from scorer.paths import SHIPPED_MODELS
from scorer.training.data.hard_mining import favouring_hard, rate
from scorer.training.data.packed import RENDERED_VALIDATION, load_pack
from scorer.training.data.samples import Mixture, Scene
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
