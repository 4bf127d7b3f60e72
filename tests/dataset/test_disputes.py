"""Imported labels are checked against the shipped models, and never undo a newer decision."""

import json
from dataclasses import replace

import cv2
import pytest

from scorer.dataset.disputes import dispute_between
from scorer.dataset.folder import Dataset, encode, yolo_line
from scorer.dataset.index import DatasetIndex
from scorer.dataset.labelling.editing import LabelEditor
from scorer.dataset.labels import Author, Dispute, Label, Pig, State
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box
from scorer.vision import Pig as SeenPig
from scorer.vision import Reading
from tests.dataset.making import owner_dataset, pigs_in, table, write
from tests.vision.pictures import pair

IMAGE, PLACES = table("razorback+side_dot")
HEIGHT, WIDTH = IMAGE.shape[:2]
RIGHT = list(zip(["razorback", "side_dot"], PLACES, strict=True))
BARE = 380, 380


def labelled(name, pigs, image=IMAGE):
    boxes = [(list(Pose).index(pose), Box(x - 24, y - 22, x + 24, y + 22)) for pose, (x, y) in pigs]
    text = "".join(yolo_line(number, box, WIDTH, HEIGHT) for number, box in boxes)
    return {"classes.txt": "\n".join(Pose), f"val/{name}.jpg": encode(image), f"val/{name}.txt": text}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pigs", "dispute", "reason"),
    [
        ([], "no_pigs", '"no pigs"'),
        (RIGHT[:1], "missed_pig", "no box"),
        ([(pose, (WIDTH - x, HEIGHT - y)) for pose, (x, y) in RIGHT], "missed_pig", "no box"),
        ([*RIGHT, ("trotter", BARE)], "extra_box", "further box"),
        ([("trotter", PLACES[0]), RIGHT[1]], "other_pose", "another pose"),
    ],
)
def test_a_label_that_does_not_fit_its_picture_is_only_proposed(pigscore, tmp_path, pigs, dispute, reason):
    source = write(tmp_path / "source", labelled("a", pigs))
    assert pigscore("dataset", "check", source).refused("a.jpg", reason)
    result = pigscore("dataset", "import", source, tmp_path / "set")
    assert result.status == 0 and "1 queued" in result.out and reason in result.out and "a.jpg" in result.err
    picture = Dataset.open(tmp_path / "set").get("a")
    assert (picture.label, picture.dispute, picture.split) == (None, dispute, "val")
    assert [pig.pose for pig in picture.proposal.pigs] == [pose for pose, _ in pigs]


@pytest.mark.slow
def test_one_box_round_both_pigs_is_disputed(vision):
    reading = vision.read(pair())
    both = Box.around([pig.box for pig in reading.pigs])
    label = Label((Pig(both, reading.pigs[0].pose),), None, Author.PERSON)
    assert dispute_between(label, reading) is Dispute.MISSED_PIG


def test_a_heap_has_no_readable_pose_but_is_plainly_no_empty_table():
    heap = SeenPig(Box(10, 10, 90, 70), dict.fromkeys(Pose, 1 / 6), trust=0.0)
    reading = Reading((heap, heap), {Relation.STACKED: 1.0})
    pigs = Pig(Box(10, 10, 70, 60), None), Pig(Box(30, 20, 90, 70), None)
    assert dispute_between(Label((), None, Author.PERSON), reading) is Dispute.NO_PIGS
    assert dispute_between(Label(pigs, None, Author.PERSON), reading) is None


@pytest.mark.slow
def test_right_labels_stand_and_so_do_those_of_pigs_that_the_models_cannot_see(pigscore, vision, tmp_path):
    unseen = cv2.GaussianBlur(IMAGE, (0, 0), 14)
    assert not vision.read(unseen).pigs
    one_unseen = IMAGE.copy()
    one_unseen[:, WIDTH // 2 :] = unseen[:, WIDTH // 2 :]
    files = labelled("a", RIGHT) | labelled("b", RIGHT, unseen) | labelled("c", RIGHT, one_unseen)
    source = write(tmp_path / "source", files | labelled("d", [], table("")[0]))
    out = pigscore("dataset", "import", source, tmp_path / "set").out
    assert out.endswith(': 4 labelled\n  1 of the labels says "no pigs"\n')
    assert pigscore("dataset", "check", tmp_path / "set").status == 0


@pytest.mark.slow
def test_a_label_confirmed_on_the_page_outranks_the_models_everywhere(pigscore, tmp_path):
    dataset = owner_dataset(tmp_path / "set", 1)
    picture = dataset.get("t00")
    dataset.save(replace(picture, label=replace(picture.label, pigs=(), relation=None)))
    assert pigscore("dataset", "check", dataset.root).refused("t00.json", '"no pigs"')
    LabelEditor(DatasetIndex(dataset)).edit("t00", State.LABELLED, [], None)
    pigscore("dataset", "export", dataset.root, tmp_path / "out")
    for source in (tmp_path / "out", dataset.root):
        copy = source.with_name(f"from-{source.name}")
        assert "1 labelled" in pigscore("dataset", "import", source, copy).out
        assert pigscore("dataset", "check", copy).status == 0


@pytest.mark.slow
def test_replace_takes_a_corrected_pose_but_no_label_that_does_not_fit(pigscore, tmp_path):
    def replace_with(pigs):
        source = write(tmp_path / "source", labelled("a", pigs))
        pigscore("dataset", "import", source, tmp_path / "set", "--replace")
        return [pose for pose, _ in pigs_in(tmp_path / "set")["a"]]

    assert replace_with(RIGHT) == replace_with([]) == ["razorback", "side_dot"]
    assert replace_with([("trotter", PLACES[0]), RIGHT[1]]) == ["trotter", "side_dot"]


@pytest.mark.slow
@pytest.mark.parametrize("state", [State.DISCARDED, State.WAITING])
@pytest.mark.parametrize("format", ["yolo", "coco"])
def test_an_older_export_does_not_undo_a_newer_decision(pigscore, tmp_path, state, format):
    dataset = owner_dataset(tmp_path / "set", 1)
    pigscore("dataset", "export", dataset.root, tmp_path / "out", "--format", format)
    decided = LabelEditor(DatasetIndex(dataset)).edit("t00", state, [], None)
    assert "1 discarded or edited" in pigscore("dataset", "import", tmp_path / "out", dataset.root).out
    assert list(dataset.pictures()) == [decided]
    assert "1 labelled" in pigscore("dataset", "import", tmp_path / "out", dataset.root, "--replace").out


@pytest.mark.parametrize(("name", "counts"), [("unfinished", (1, 3)), ("upside-down", (0, 1))])
def test_real_sources_whose_labels_do_not_fit(pigscore, real, tmp_path, name, counts):
    pigscore("dataset", "import", real.parent / "faults" / name, tmp_path / "set")
    stats = json.loads(pigscore("dataset", "stats", tmp_path / "set", "--json").out)
    assert (stats["labelled"], stats["waiting"]) == counts
