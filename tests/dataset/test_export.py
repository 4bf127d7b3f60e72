import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer.dataset.exporting import export_dataset
from scorer.dataset.folder import Dataset
from scorer.dataset.importing import import_source
from scorer.dataset.labels import Author, Label, Pig
from scorer.dataset.parsing.names import ClassMap
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from tests.dataset.making import BOXES, label, noise, pigs_in


@pytest.fixture
def dataset(tmp_path):
    dataset = Dataset.create(tmp_path / "set")
    dataset.add("a", noise(), label("jowler", "side_dot"), clip="one", split="train")
    dataset.add("b", noise(), label("trotter", "snouter", relation=Relation.STACKED), clip="two", split="val")
    dataset.add("empty", noise(), label(), clip="one", split="train")
    dataset.add("heap", noise(), label(None, None, relation=Relation.TOUCHING), clip="one", split="train")
    dataset.add("waiting", noise(), None, clip="one")
    return dataset


@st.composite
def labels(draw):
    corners = st.tuples(st.floats(-5, 190), st.floats(-5, 90), st.floats(8, 60), st.floats(8, 60))
    places = draw(st.lists(corners, max_size=3, unique_by=lambda place: round(place[0])))
    relation = draw(st.sampled_from(Relation)) if len(places) == 2 else None
    poses = st.sampled_from([*Pose, *([] if relation in (None, Relation.APART) else [None])])
    rotations = st.sampled_from([None, np.eye(3)])
    pigs = tuple(Pig(Box(x, y, x + w, y + h), draw(poses), draw(rotations)) for x, y, w, h in places)
    return Label(pigs, relation, draw(st.sampled_from(Author)), seed=draw(st.none() | st.integers(0, 9)))


@pytest.mark.slow
@pytest.mark.parametrize("format", ["yolo", "coco"])
@settings(max_examples=15)
@given(st.lists(labels(), min_size=1, max_size=5))
def test_export_then_import_gives_the_same_labels(format, drawn):
    with tempfile.TemporaryDirectory() as folder:
        first, out, second = (Path(folder, name) for name in ("first", "out", "second"))
        dataset = Dataset.create(first)
        for number, one in enumerate(drawn):
            dataset.add(f"p{number}", noise(), one, clip=f"clip{number % 3}")
        export_dataset(dataset, out, format)
        import_source(out, second, ClassMap())
        assert [replace(picture, origin=None) for picture in Dataset.open(second)] == list(dataset)


@pytest.mark.parametrize("format", ["yolo", "coco"])
def test_the_export_needs_no_side_file_for_boxes_and_poses(pigscore, dataset, tmp_path, format):
    assert "unposed" in pigscore("dataset", "export", dataset.root, tmp_path / "out", "--format", format).out
    (tmp_path / "out" / "relations.json").unlink()
    pigscore("dataset", "import", tmp_path / "out", tmp_path / "back")
    expected = pigs_in(dataset.root) | {"heap": None}
    del expected["waiting"]
    assert pigs_in(tmp_path / "back") == expected


def test_exports_have_the_six_poses_as_classes(pigscore, dataset, tmp_path):
    for format in ("yolo", "coco"):
        pigscore("dataset", "export", dataset.root, tmp_path / format, "--format", format)
    assert yaml.safe_load((tmp_path / "yolo/data.yaml").read_bytes())["names"] == dict(enumerate(Pose))
    first_line = (tmp_path / "yolo/labels/train/a.txt").read_text().splitlines()[0]
    assert [float(word) for word in first_line.split()] == [5, 0.2, 0.5, 0.2, 0.4]
    coco = json.loads((tmp_path / "coco/annotations/instances_train.json").read_bytes())
    assert [category["name"] for category in coco["categories"]] == list(Pose)
    assert (coco["annotations"][0]["category_id"], coco["annotations"][0]["bbox"]) == (6, [20, 30, 40, 40])


def test_edits_made_in_another_tool_come_back_and_keep_their_relation(pigscore, dataset, tmp_path):
    pigscore("dataset", "export", dataset.root, tmp_path / "out")
    edited = tmp_path / "out/labels/val/b.txt"
    edited.write_text(edited.read_text().replace("3 ", "2 ", 1))
    assert "1 labelled" in pigscore("dataset", "import", tmp_path / "out", dataset.root, "--replace").out
    assert pigs_in(dataset.root)["b"] == [("razorback", BOXES[0]), ("snouter", BOXES[1])]
    assert dataset.get("b").label.relation == "stacked"


def test_an_export_overwrites_nothing(pigscore, dataset):
    assert pigscore("dataset", "export", dataset.root, dataset.root).refused("not empty")
