from dataclasses import replace

import cv2
import pytest
from fastapi.testclient import TestClient

from scorer.dataset.arrivals import arrivals_from
from scorer.dataset.folder import own_dataset
from scorer.dataset.labels import Author, Pig, State
from scorer.dataset.throws import queue_throw
from scorer.game.poses import Pose
from scorer.game.rolls import Throw
from scorer.recording.log import Start, log_beside, write_log
from scorer.web.labelling import add_labelling
from scorer.web.server import new_app
from tests.browser import wait_for
from tests.dataset.making import label, noise, table, write
from tests.stage import PLACES, Stage
from tests.videos import write_video


@pytest.fixture
def desk(http):
    return http.labelling.desk


@pytest.fixture
def http():
    app = new_app()
    client = TestClient(app)
    client.labelling = add_labelling(app)
    yield client
    client.labelling.close()


def bring(desk, source, mirrored=False):
    desk.work(arrivals_from(source, desk.vision, mirrored=mirrored, skip=desk.root))
    wait_for(lambda: not desk.busy)
    return desk.catalogue.page(State.WAITING, 0, 99)


def poses(picture):
    return [pig.pose for pig in picture.proposal.pigs]


def test_a_game_pays_nothing_until_the_page_is_opened(http):
    assert not own_dataset().exists()
    assert http.get("/label/api/status").json()["totals"]["pictures"] == 0


def test_duplicates_are_noticed_and_a_broken_photo_stops_nothing(desk, tmp_path):
    image = table("trotter+side_dot")[0]
    photos = write(tmp_path / "photos", {"a-broken.jpg": b"no picture"})
    cv2.imwrite(str(photos / "b.jpg"), image)
    cv2.imwrite(str(photos / "c-copy.jpg"), image)
    cv2.imwrite(str(photos / "d-larger.png"), cv2.resize(image, None, fx=1.5, fy=1.5))
    cv2.imwrite(str(photos / "e-other-pose.jpg"), table("razorback+side_dot")[0])
    pictures = bring(desk, photos)
    assert {p.name: p.twin for p in pictures} == {"b": None, "d-larger": "b", "e-other-pose": None}
    assert (pictures[-1].name, pictures[-1].clip) == ("d-larger", "photos/b")
    assert desk.duplicates == 1 and "a-broken.jpg" in desk.notices[0]


@pytest.mark.parametrize("told_by", ["flag", "log"])
def test_a_video_gives_one_frame_for_each_throw_turned_back(desk, tmp_path, told_by):
    stage = Stage().wait(0.5).throw("trotter+side_dot", rest=2).pick_up().throw("side_blank+razorback")
    video = write_video(
        tmp_path / "g.mp4", ((time, cv2.flip(image, 1)) for time, image in stage.timed_images())
    )
    if told_by == "log":
        write_log(log_beside(video), [Start(players=("A",), mirrored=True)])
    first, second = sorted(bring(desk, video, told_by == "flag"), key=lambda picture: picture.name)
    assert (poses(first), poses(second)) == (["trotter", "side_dot"], ["razorback", "side_blank"])
    assert first.proposal.pigs[0].box.centre == pytest.approx(PLACES[0][0], abs=12)
    assert first.clip == second.clip == "g"


def test_a_correction_in_play_is_proposed_first_but_is_no_label(http, desk):
    queue_throw(table("trotter+side_dot", 1)[0], "1", "1")
    queue_throw(table("trotter+side_dot", 2)[0], "1", "2", Throw((Pose.SIDE_DOT, Pose.SNOUTER)))
    wait_for(lambda: not http.get("/label/api/status").json()["busy"])
    corrected, asked = desk.catalogue.page(State.WAITING, 0, 9)
    assert (poses(corrected), poses(asked)) == (["snouter", "side_dot"], ["trotter", "side_dot"])
    assert corrected.proposal.by == "model" and not list(desk.catalogue.dataset)


def test_imported_boxes_are_kept_and_given_poses(desk):
    image, [(x, y)] = table("razorback")
    box = x - 25, y - 22, x + 25, y + 22
    dataset = desk.catalogue.dataset
    picture = dataset.add("a", image, None, clip="a")
    picture = dataset.save(replace(picture, proposal=replace(label(), pigs=(Pig(box, None),))))
    assert desk.read(picture).proposal.pigs == (Pig(box, Pose.RAZORBACK),)


def test_undo_restores_all_that_the_page_does_not_show(http, desk):
    rendered = replace(label("jowler", "trotter", by=Author.RENDERER), gap_mm=3.0, seed=4)
    before = desk.catalogue.dataset.add("a", noise(), rendered, clip="a", split="test")
    assert http.put("/label/api/pictures/a", json={"state": "discarded", "pigs": []}).is_success
    assert http.post("/label/api/undo").is_success
    assert desk.catalogue.dataset.get("a") == before
    assert "nothing to undo" in http.post("/label/api/undo").json()["error"]


@pytest.mark.parametrize(
    ("pigs", "status"),
    [
        ([{"box": [1, 1, 9, 9], "pose": None}], 400),
        ([{"box": [900, 1, 990, 9], "pose": "trotter"}], 400),
        ([{"box": [9, 9, 1, 1], "pose": "trotter"}], 400),
        ([{"box": [1, 1, 9, "NaN"], "pose": "trotter"}], 422),
        ([{"box": [1, 1, 9, 9], "pose": "flying"}], 422),
        ([{"box": [1, 1, 9, 9], "pose": "trotter"}] * 51, 422),
    ],
)
def test_a_bad_label_is_refused_and_changes_nothing(http, desk, pigs, status):
    before = desk.catalogue.dataset.add("a", noise(), label("jowler"), clip="a")
    assert http.put("/label/api/pictures/a", json={"state": "labelled", "pigs": pigs}).status_code == status
    assert desk.catalogue.dataset.get("a") == before
    assert http.get("/label/api/pictures/..%5Ca/image").status_code == 404


def test_a_full_disk_is_named_and_loses_nothing(http, desk, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = desk.catalogue.dataset.add("a", noise(), label("jowler"), clip="a")
    monkeypatch.setattr("os.fsync", full)
    answer = http.put("/label/api/pictures/a", json={"state": "labelled", "pigs": []})
    assert "No space left" in answer.json()["error"]
    assert desk.catalogue.dataset.get("a") == before and not list(desk.root.rglob("*.part"))


def test_a_source_that_cannot_be_labelled_is_refused_at_once(pigscore, tmp_path):
    write(tmp_path, {"empty/notes.txt": "x", "sheet/a.jpg": None, "sheet/labels.csv": "file,pig_1\na.jpg,x"})
    causes = {
        "missing": "no such",
        "empty": "no pictures",
        "empty/notes.txt": "not a video",
        "sheet": "csv:2",
    }
    for name, cause in causes.items():
        assert pigscore("label", tmp_path / name, "--port", 0, "--no-browser").refused(
            name.split("/")[0], cause
        )
    assert not own_dataset().exists()
