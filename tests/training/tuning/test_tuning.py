import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.dataset.labels import Picture
from scorer.game.poses import Pose
from scorer.paths import SHIPPED_MODELS
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, LabelledImage, load_pack
from scorer.training.tuning import progress
from scorer.training.tuning.metrics import Metrics, measure, read_rendered
from scorer.training.tuning.rotation_targets import with_rotations
from scorer.training.tuning.splits import split_by_clip
from scorer.vision import Vision, tuned
from scorer.vision.geometry import Lens, degrees_between
from scorer.vision.models import models_in_use
from tests.dataset.making import owner_dataset

TUNED_1 = Path(__file__).parent / "tuned-1.json"


def test_too_few_labels_get_a_message_saying_what_to_add(pigscore, tmp_path):
    assert pigscore("tune").refused("too few labels", "pigscore label")
    assert pigscore("tune", owner_dataset(tmp_path / "set", 1).root).refused("15 more", "side_blank")


@given(st.lists(st.integers(1, 30), min_size=1, max_size=12).filter(lambda sizes: sum(sizes) >= 16))
def test_held_out_pictures_are_whole_clips_wherever_a_clip_can_be_spared(sizes):
    pictures = [
        Picture(f"{c}-{n}", ".jpg", 1, 1, str(c)) for c, size in enumerate(sizes) for n in range(size)
    ]
    tested = Picture("t", ".jpg", 1, 1, "t", "test")
    train, held = split_by_clip([*pictures, tested])
    assert sorted(p.name for p in train + held) == sorted(p.name for p in [*pictures, tested])
    assert tested in held and 4 <= len(held) < len(train)
    if any(4 <= size <= 0.2 * sum(sizes) for size in sizes):
        assert not {p.clip for p in train} & {p.clip for p in held}


@pytest.mark.parametrize(
    ("after", "better"),
    [((9, 5, 0), True), ((8, 7, 0), True), ((8, 6, 0), False), ((7, 7, 0), False), ((9, 9, 1), False)],
)
def test_better_means_more_right_or_fewer_questions_and_no_more_unnoticed_mistakes(after, better):
    assert Metrics(10, *after).beats(Metrics(10, 8, 6, 0)) is better


def test_half_a_point_may_be_lost():
    before = Metrics(400, 380, 0, 0)
    assert [Metrics(400, right, 0, 0).keeps_up_with(before) for right in (378, 377)] == [True, False]


@pytest.mark.slow
def test_the_shipped_sets_hold_every_pose_and_share_no_seed():
    sets = load_pack(RENDERED_TRAIN), load_pack(RENDERED_VALIDATION)
    for examples in sets:
        poses = [pig.pose for example in examples for pig in example.label.pigs]
        assert min(poses.count(pose) for pose in Pose) >= 40
    assert sets[0][0].label.seed != sets[1][0].label.seed


def test_a_misread_rotation_is_stood_on_the_table_that_the_other_pigs_show(tmp_path):
    dataset = owner_dataset(tmp_path / "set", 4)
    examples = [
        LabelledImage(np.zeros((450, 800, 3), np.uint8), picture.label, "game") for picture in dataset
    ]
    up = dict.fromkeys(Pose, np.array([0.0, 0, 1]))

    def tilted(degrees):
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        return np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])

    errors = {examples[0].label.pigs[0]: 30, examples[1].label.pigs[0]: 120}
    facing = Lens.typical(examples[0].image).facing
    labelled_pigs = with_rotations(
        examples, up, lambda _, pig: facing(pig.box).T @ tilted(150 + errors.get(pig, 0))
    )
    for labelled in labelled_pigs:
        true = facing(labelled.pig.box).T @ tilted(150)
        assert degrees_between(labelled.normal, true[:, 2]) < 0.1
        if errors.get(labelled.pig) == 120:
            assert labelled.rotation is None
        else:
            assert labelled.rotation == pytest.approx(true, abs=1e-3)


def test_version_1_rolls_back_step_by_step_without_torch(pigscore, home):
    (home / "models").mkdir(parents=True)
    shutil.copy(TUNED_1, home / "models" / "tuned.json")
    assert pigscore("tune", "--rollback", "--json").lines[0]["models"] == str(home / "models" / "first")
    assert "shipped" in pigscore("tune", "--rollback").out
    assert pigscore("tune", "--rollback").refused("nothing to roll back")
    (home / "models" / "first").mkdir()
    assert pigscore("tune", "--forward").out.endswith("first\n")
    assert pigscore("tune", "--forward").refused("no longer kept")
    (home / "models" / "tuned.json").write_text(json.dumps({"version": 2, "adopted": ["x"]}))
    assert pigscore("tune", "--rollback").refused("newer")


def test_going_back_and_forward_loses_no_tuning(pigscore, home):
    for name in "abc":
        (home / "models" / name).mkdir(parents=True)
        tuned.adopt(home / "models" / name)
    assert tuned.use(None) == tuned.use(None) == SHIPPED_MODELS
    assert [pigscore("tune", "--forward").out[-2] for _ in range(3)] == ["a", "b", "c"]
    assert pigscore("tune", "--forward").refused("no tuning has been rolled back")


def test_the_time_left_counts_the_comparison_that_comes_after_the_deadline(monkeypatch):
    now, reports = [0], []
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: now[0]))
    work = progress.Progress(reports.append, seconds=60)
    work.planned, work.training_left = 1000, 700
    for now[0] in (100, 200):
        work.spend(100)
    work.skip_training(700)
    work.begin("comparing")
    assert [report.seconds_left for report in reports] == [200, 100, 100]


def test_only_the_last_tunings_are_kept(home):
    for number in range(tuned.TUNINGS_KEPT + 1):
        (home / "models" / f"t{number}").mkdir(parents=True)
        tuned.adopt(home / "models" / f"t{number}")
    assert tuned.adopted()[0] == "t1" and not (home / "models" / "t0").exists()


@pytest.fixture(scope="module")
def muddled(tmp_path_factory):
    """Models that take each pose for another."""
    pytest.importorskip("torch")
    from scorer.training.export.graphs import export_networks
    from scorer.training.networks import load_networks

    networks, folder = load_networks(SHIPPED_MODELS), tmp_path_factory.mktemp("muddled")
    settings, swap = networks.reader_settings, dict(zip(Pose, reversed(Pose), strict=True))
    settings["classes"] = [swap.get(name, name) for name in settings["classes"]]
    settings["up_at_rest"] = {swap[pose]: up for pose, up in settings["up_at_rest"].items()}
    export_networks(networks, folder)
    return folder


@pytest.fixture
def quick(monkeypatch, muddled, home):
    """All of tuning, in small: two steps for each network, and a few pictures. Poor models are in use."""
    from scorer.training.tuning import tune

    monkeypatch.setattr(tune, "READER_STEPS", 2)
    monkeypatch.setattr(tune, "DETECTOR_STEPS", 2)
    monkeypatch.setattr(tune, "TUNED_SHARES", (1.0,))
    monkeypatch.setattr(tune, "CONFIDENT_SCORE", 1)
    monkeypatch.setattr(tune, "load_pack", lambda path: load_pack(path)[:4])
    monkeypatch.setattr("scorer.training.tuning.splits.MOST_TRAIN", 3)
    for name, value in {"RELABEL_AT": (0.0,), "OWN_CROPS": 3, "RENDERED_CROPS": 2, "MOSAICS": 2}.items():
        monkeypatch.setattr(f"scorer.training.tuning.objectives.{name}", value)
    monkeypatch.setattr(tune.ReaderObjective, "rate", 1e-5)
    monkeypatch.setattr(tune.DetectorObjective, "rate", 1e-5)
    tuned.adopt(shutil.copytree(muddled, home / "models" / "muddled"))
    owner_dataset(home / "dataset")
    return tune


@pytest.mark.slow
def test_better_models_are_adopted_and_can_be_rolled_back(pigscore, quick):
    *reports, end = pigscore("tune", "--json").lines
    assert end["adopted"] and end["held_out"]["after"] > end["held_out"]["before"]
    assert Vision().models == Path(end["models"])
    for name in ("reader.safetensors", "detector.safetensors"):
        assert (models_in_use() / name).read_bytes() != (SHIPPED_MODELS / name).read_bytes()
    assert Vision().calibration != Vision(SHIPPED_MODELS).calibration
    assert len({event["stage"] for event in reports}) == 4 and reports[-1]["seconds_left"] is not None
    pigscore("tune", "--rollback")
    assert models_in_use().name == "muddled"


@pytest.mark.slow
def test_models_that_forget_other_pigs_are_not_adopted(pigscore, quick, monkeypatch):
    def forgetful(vision, seen):
        rendered = Metrics(400, 380 if vision.models == SHIPPED_MODELS else 377, 0, 0)
        return rendered if seen[0].example.label.normal else measure(vision, seen)

    monkeypatch.setattr(quick, "measure", forgetful)
    assert "forgot too much" in pigscore("tune").out
    assert models_in_use().name == "muddled"


@pytest.mark.slow
def test_models_that_are_no_better_are_not_adopted(pigscore, quick, monkeypatch):
    tuned.use(None)
    monkeypatch.setattr(quick.ReaderObjective, "rate", 0.05)
    end = pigscore("tune", "--json").lines[-1]
    assert not end["adopted"] and end["held_out"]["after"] < end["held_out"]["before"]
    assert models_in_use() == SHIPPED_MODELS


@pytest.mark.slow
def test_a_full_disk_at_the_last_moment_leaves_the_models_in_use(quick, muddled, monkeypatch):
    written = []

    def fill_up(path, data):
        if written:
            raise OSError(28, "No space left on device")
        written.append(path)

    monkeypatch.setattr(quick, "write_atomically", fill_up)
    with pytest.raises(OSError):
        quick.install(muddled)
    assert Vision().models.name == "muddled"


@pytest.mark.slow
@pytest.mark.parametrize(("better", "code"), [(False, "cut_short"), (True, "adopted_early")])
def test_training_that_was_cut_short_is_always_named(pigscore, quick, monkeypatch, better, code):
    monkeypatch.setattr(quick, "READER_STEPS", 10_000)
    monkeypatch.setattr(Metrics, "beats", lambda self, other: better)
    *reports, end = pigscore("tune", "--json", "--minutes", 0.01).lines
    assert (end["verdict_code"], end["practised"]) == (code, 0)
    assert all(report["seconds_left"] != 0 for report in reports)
    assert "0%" in end["verdict"] and "--minutes" in end["verdict"] and "labels" not in end["verdict"]


@pytest.mark.slow
def test_models_that_are_sure_of_what_the_owner_denies_become_unsure(vision):
    from scorer.training.tuning.recalibrate import recalibrate

    def denied(seen):
        label = seen.example.label
        pigs = tuple(replace(pig, pose=Pose.JOWLER) for pig in label.pigs)
        return seen._replace(example=replace(seen.example, label=replace(label, pigs=pigs)))

    seen, copy = read_rendered(vision, load_pack(RENDERED_VALIDATION)[:30]), Vision(SHIPPED_MODELS, 1)
    own = [denied(each) for each in seen[:10]]
    assert measure(copy, own).sure_wrong >= 6
    copy.calibration = recalibrate(vision.calibration, vision.shape, own, seen[10:])
    assert measure(copy, own).sure_wrong == 0
    copy.calibration = recalibrate(vision.calibration, vision.shape, seen[:10], seen[10:])
    assert measure(copy, seen).sure_right >= measure(vision, seen).sure_right - 1
