import numpy as np
import pytest

pytest.importorskip("torch")

from scorer.dataset.labels import Author, Label, Pig
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.training.data import samples
from scorer.training.data.augmentation import deform
from scorer.training.data.samples import Mixture, Scene, detector_sample, hard_negative, reader_sample
from tests.vision.pictures import save

pytestmark = pytest.mark.slow

BOX = Box(110, 80, 190, 120)
UPRIGHT = (1, 0, 0), (0, 1, 0), (0, 0, 1)


@pytest.fixture
def scenes(tmp_path, monkeypatch):
    """A blue "pig" with a red mark along its x axis and a green one along its y axis."""
    monkeypatch.setattr(samples, "augment", lambda image, rng, length: image)
    monkeypatch.setattr(samples, "CARD_SHARE", 0)
    image = np.zeros((200, 300, 3), np.uint8)
    image[80:120, 110:190, 0] = image[92:108, 170:190, 2] = image[108:120, 140:160, 1] = 255
    label = Label((Pig(BOX, Pose.SIDE_DOT, UPRIGHT),), None, Author.RENDERER, focal=2000)
    return Mixture([([Scene(save(tmp_path / "a.png", image), label)], 1)])


def axes_in(image):
    blue, green, red = (np.argwhere(image[..., channel] > 160).mean(axis=0)[::-1] for channel in range(3))
    return np.column_stack([(metrics - blue) / np.linalg.norm(metrics - blue) for metrics in (red, green)])


def test_boxes_stay_on_the_pigs_and_nothing_is_mirrored(scenes, monkeypatch):
    monkeypatch.setattr(samples, "MOST_STRETCH", 1)
    rng, whole = np.random.default_rng(0), 0
    for _ in range(40):
        picture, boxes = detector_sample(scenes, rng, 256)
        for box in boxes:
            x1, y1, x2, y2 = map(round, box)
            inside = picture[y1:y2, x1:x2]
            assert (inside[..., 0] > 160).mean() > 0.8
            if box.area == pytest.approx(box.length**2 / 2):
                whole += 1
                assert np.linalg.det(axes_in(inside)) > 0.8
    assert whole > 40


def test_boxes_stretch_with_the_pigs(scenes, monkeypatch):
    monkeypatch.setattr(samples, "PANELS_ACROSS", {1: 1})
    rng, proportions = np.random.default_rng(0), []
    for _ in range(40):
        picture, (box,) = detector_sample(scenes, rng, 256)
        rows, columns = np.nonzero(picture[..., 0] > 160)
        assert box == pytest.approx((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1), abs=1.5)
        proportions.append(box.length**2 / box.area)
    assert min(proportions) < 1.7 < 2.4 < max(proportions)


def test_two_pigs_that_lie_close_also_teach_their_relation_from_between_them(tmp_path, monkeypatch):
    monkeypatch.setattr(samples, "augment", lambda image, rng, length: image)
    image = np.zeros((200, 400, 3), np.uint8)
    image[80:120, 110:190, 0] = image[80:120, 190:270, 2] = 255
    label = Label((Pig(BOX, None), Pig(BOX.shifted(80, 0), None)), Relation.TOUCHING, Author.RENDERER)
    scenes, rng = Mixture([([Scene(save(tmp_path / "a.png", image), label)], 1)]), np.random.default_rng(0)
    drawn = [reader_sample(scenes, rng, 128, 1.5) for _ in range(200)]
    pairs = [(picture, target) for picture, target in drawn if target.pig is None]
    assert len(pairs) > 20
    for picture, target in pairs:
        assert target.relation is Relation.TOUCHING
        assert picture[..., 0].mean() == pytest.approx(picture[..., 2].mean(), rel=0.3)


def test_the_wanted_rotation_turns_with_the_crop(scenes):
    rng = np.random.default_rng(0)
    drawn = [reader_sample(scenes, rng, 128, 1.5) for _ in range(70)]
    pigs = [(picture, target) for picture, target in drawn if target.pig]
    assert len(pigs) > 50
    for picture, target in pigs:
        assert target.rotation[:2, :2] == pytest.approx(axes_in(picture), abs=0.1)


def test_deformation_bends_some_crops_and_keeps_their_rotation(scenes):
    rng = np.random.default_rng(0)
    drawn = [reader_sample(scenes, rng, 128, 1.5) for _ in range(60)]
    pigs = [(picture, deform(picture, rng)) for picture, target in drawn if target.pig]
    assert 15 < sum(not np.array_equal(before, after) for before, after in pigs) < 45
    assert np.mean([np.abs(axes_in(after) - axes_in(before)).max() for before, after in pigs]) < 0.1


def test_a_hard_negative_is_the_blob_and_neither_the_pig_nor_an_edge():
    image = np.full((300, 400, 3), 90, np.uint8)
    image[80:120, 110:190] = image[:, 330:] = 255
    image[200:250, 200:250] = 170
    label, rng = Label((Pig(BOX, None),), None, Author.RENDERER), np.random.default_rng(0)
    for _ in range(20):
        assert hard_negative(image, label, rng).centre == pytest.approx((225, 225), abs=30)


@pytest.mark.parametrize("pigs", [(), (Pig(Box(0, 0, 4, 3), None),)])
def test_a_picture_with_no_room_still_gives_a_hard_negative(pigs):
    label = Label(pigs, None, Author.RENDERER)
    assert hard_negative(np.zeros((3, 4, 3), np.uint8), label, np.random.default_rng(0)).area > 0


def test_a_drawing_on_a_card_is_no_pig_and_a_real_pig_on_one_is(scenes, monkeypatch):
    monkeypatch.setattr(samples, "CARD_SHARE", 1)
    rng = np.random.default_rng(0)
    for real in (False, True):
        monkeypatch.setattr(samples, "REAL_ON_CARD_SHARE", real)
        picture, target = reader_sample(scenes, rng, 128, 1.5)
        assert (target.pig, target.pose) == (real, None)
        assert picture[48:80, 48:80].std() > 10
