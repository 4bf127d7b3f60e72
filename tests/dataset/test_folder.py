import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from scorer.dataset import folder
from scorer.dataset.examples import read_examples
from scorer.dataset.folder import Dataset
from scorer.dataset.index import INDEX_NAME, DatasetIndex
from scorer.dataset.ingest import safe_name
from scorer.dataset.labels import Hint, State
from scorer.game.poses import Pose
from tests.dataset.making import BOXES, TWO_PIGS, label, noise, pigs_in, write

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture
def dataset(tmp_path):
    return Dataset.open(shutil.copytree(FIXTURES / "dataset-1", tmp_path / "set"))


def test_version_1_opens_whole(pigscore, dataset):
    pair, waiting = dataset.get("pair"), dataset.get("waiting")
    assert pigs_in(dataset.root)["pair"] == [("jowler", BOXES[0]), ("side_dot", BOXES[1])]
    assert (pair.label.by, pair.label.normal, pair.label.gap_mm) == ("renderer", (0, 0, -1), 4.5)
    assert (waiting.hint, waiting.proposal.by, waiting.sureness) == (Hint(("trotter",)), "model", 0.5)
    assert pigscore("dataset", "check", dataset.root).status == 0
    stats = pigscore("dataset", "stats", dataset.root, "--json").lines[0]
    assert stats["poses"] == dict.fromkeys(Pose, 0) | {"jowler": 1, "side_dot": 1}
    assert (stats["pictures"], stats["labelled"], stats["no_pigs"], stats["clips"]) == (3, 2, 1, 2)


def test_an_export_of_version_1_opens_whole(pigscore, dataset, tmp_path):
    pigscore("dataset", "import", FIXTURES / "export-1", tmp_path / "back")
    assert [p.label for p in Dataset.open(tmp_path / "back")] == [p.label for p in dataset]


def test_newer_versions_are_refused(pigscore, dataset, tmp_path):
    write(dataset.root, {"data.yaml": "pigscore_dataset: 2"})
    assert pigscore("dataset", "stats", dataset.root).refused("version 2")
    source = write(tmp_path / "source", {"a.jpg": None, "relations.json": '{"version": 2}'})
    assert pigscore("dataset", "import", source, tmp_path / "back").refused("version 2")


def test_check_names_file_and_line_of_every_fault(pigscore, dataset):
    faults = {
        "labels/train/pair.txt": "0 0.2 0.5 0.2 0.4\n\n0 0.1 0.1 0.1 0.1\n3 0.1 0.1 0.1 0.1",
        "labels/val/empty.txt": "\n0 40 50 40 40",
        "records/broken.json": '{\n"name": oops}',
        "images/train/stray.jpg": None,
    }
    write(dataset.root, faults)
    (dataset.root / "queue/waiting.jpg").unlink()
    result = pigscore("dataset", "check", dataset.root)
    places = ["broken.json:2", "empty.txt:2", "pair.txt:3", "pair.txt:4", "waiting.json:1", "stray.jpg:1"]
    assert result.refused("5 more")
    assert all(place in line for place, line in zip(places, result.out.splitlines(), strict=True))


def test_check_finds_a_clip_in_two_splits(pigscore, dataset):
    dataset.add("more", noise(), label(), clip=dataset.get("pair").clip, split="val")
    assert pigscore("dataset", "check", dataset.root).refused("both")


def test_check_reads_other_tools_folders(pigscore, tmp_path):
    files = {"classes.txt": "jowler\ntrotter", "images/a.jpg": None, "labels/lost.txt": TWO_PIGS}
    result = pigscore("dataset", "check", write(tmp_path / "x", files | {"labels/a.txt": "0 1\n0 2 2 2 2"}))
    assert all(place in result.out for place in ("a.txt:1", "a.txt:2", "lost.txt:1"))


@pytest.mark.parametrize("writes", range(4))
@pytest.mark.parametrize("name", ["waiting", "pair"])
def test_a_crash_at_any_write_leaves_the_old_label_or_the_new(dataset, monkeypatch, name, writes):
    before = dataset.get(name)
    after = replace(before, label=None if before.label else label("trotter"))
    allowed, write_atomically = iter(range(writes)), folder.write_atomically

    def write_or_crash(path, data):
        next(allowed)
        write_atomically(path, data)

    monkeypatch.setattr(folder, "write_atomically", write_or_crash)
    with pytest.raises(StopIteration):
        dataset.save(after)
        raise StopIteration
    assert dataset.get(name) in (before, after)
    assert dataset.image_path(dataset.get(name)).is_file()
    for image in dataset.root.glob(f"images/*/{name}.jpg"):
        assert (dataset.root / "labels" / image.parent.name / f"{name}.txt").read_text()


def test_the_index_pages_least_sure_first_without_reading_the_rest(dataset, monkeypatch):
    for number in range(30):
        dataset.save(
            replace(dataset.add(f"p{number}", noise(8, 8), None, clip="c"), sureness=1 - number / 40)
        )
    DatasetIndex(dataset).totals()
    read, get = [], Dataset.get
    monkeypatch.setattr(Dataset, "get", lambda self, name: read.append(name) or get(self, name))
    index = DatasetIndex(Dataset.open(dataset.root))
    assert index.totals()[State.WAITING] == 31
    assert [picture.name for picture in index.page(State.WAITING, 1, 3)] == read == ["p28", "p27", "p26"]


def test_the_index_survives_damage_and_changes_behind_its_back(dataset):
    assert DatasetIndex(dataset).totals()["poses.jowler"] == 1
    write(dataset.root, {INDEX_NAME: "not a database" * 99, "records/broken.json": "{"})
    index = DatasetIndex(dataset)
    assert index.totals()[State.LABELLED] == 2
    dataset.add("new", noise(), label("jowler", "jowler"), clip="c")
    dataset.record_path("pair").unlink()
    assert (index.totals()["poses.jowler"], index.totals()["poses.side_dot"]) == (2, 0)


@pytest.mark.slow
def test_clips_stay_whole_and_a_fifth_is_held_out_with_several_writers(tmp_path):
    dataset = Dataset.create(tmp_path / "set")
    pictures = [dataset.add(f"p{number}", noise(8, 8), None, clip=f"c{number // 2}") for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda picture: DatasetIndex(dataset).save(replace(picture, label=label())), pictures))
    assert len({(picture.clip, picture.split) for picture in dataset}) == 20
    assert 6 <= DatasetIndex(dataset).totals()["splits.val"] <= 12


@pytest.mark.parametrize(
    ("text", "name"), [("../a b.c", "a_b_c"), ("NUL", "NUL_"), ("…", "picture"), ("ü" * 99, "ü" * 60)]
)
def test_names_fit_every_system(text, name):
    assert safe_name(text) == name


def test_examples_come_from_datasets_and_from_sheets(dataset, tmp_path):
    assert [(e.pig_count, e.poses) for e in read_examples(dataset.root)] == [
        (0, ()),
        (2, ("jowler", "side_dot")),
    ]
    files = {"labels.csv": "file;pig_1;pig_2;relation\nv_frame3.jpg;;;stacked", "v_frame3.jpg": None}
    (example,) = read_examples(write(tmp_path / "photos", files))
    assert (example.pig_count, example.relation, example.clip) == (2, "stacked", "v")


@pytest.mark.slow
def test_the_dataset_command_needs_no_training_package():
    code = (
        "import sys, scorer.cli.dataset, scorer.cli.main as m; assert not m.TRAIN_PACKAGES & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
