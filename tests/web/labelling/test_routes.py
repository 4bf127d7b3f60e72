import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import pytest
from fastapi.testclient import TestClient

from scorer.dataset.folder import encode, own_dataset
from scorer.dataset.labelling.incoming import from_camera, pictures_from
from scorer.dataset.labels import Author, Hint, Picture, Pig, State
from scorer.dataset.parsing.names import ClassMap
from scorer.game.poses import Pose
from scorer.game.rolls import Throw
from scorer.paths import SHIPPED_MODELS
from scorer.recording.log import Start, log_beside, write_log
from scorer.vision import Vision
from scorer.vision.tuned import adopt
from scorer.web.labelling import add_labelling
from scorer.web.server import new_app
from tests.browser import wait_for
from tests.dataset.making import HEIGHT, WIDTH, label, noise, table, write
from tests.dataset.test_metadata import is_clean, tagged
from tests.stage import PLACES, Stage
from tests.videos import write_video


@pytest.fixture
def queue(http):
    return http.labelling.queue


@pytest.fixture
def http():
    app = new_app()
    client = TestClient(app)
    client.labelling = add_labelling(app)
    yield client
    client.labelling.close()


def bring(queue, source, mirrored=False):
    incoming, _ = pictures_from(source, Vision(threads=1), ClassMap(), mirrored=mirrored, dataset=queue.root)
    queue.start_worker(incoming)
    wait_for(lambda: not queue.busy)
    return queue.index.page(State.WAITING, 0, 99)


def poses(picture):
    return [pig.pose for pig in picture.proposal.pigs]


def test_a_game_pays_nothing_until_the_page_is_opened(http):
    assert not own_dataset().exists()
    assert http.get("/label/api/status").json()["totals"]["pictures"] == 0


@pytest.mark.slow
def test_duplicates_are_noticed_and_a_broken_photo_stops_nothing(queue, tmp_path):
    image = table("trotter+side_dot")[0]
    photos = write(tmp_path / "photos", {"a-broken.jpg": b"no picture"})
    cv2.imwrite(str(photos / "b.jpg"), image)
    cv2.imwrite(str(photos / "c-copy.jpg"), image)
    cv2.imwrite(str(photos / "d-larger.png"), cv2.resize(image, None, fx=1.5, fy=1.5))
    cv2.imwrite(str(photos / "e-other-pose.jpg"), table("razorback+side_dot")[0])
    pictures = bring(queue, photos)
    assert {p.name: p.twin for p in pictures} == {"b": None, "d-larger": "b", "e-other-pose": None}
    assert (pictures[-1].name, pictures[-1].clip) == ("d-larger", "photos/b")
    assert queue.duplicates == 1 and "a-broken.jpg" in str(queue.notices[0])


@pytest.mark.slow
@pytest.mark.parametrize("told_by", ["flag", "log", "nobody"])
def test_a_video_gives_one_frame_for_each_throw_turned_back(queue, tmp_path, told_by):
    stage = Stage().wait(0.5).throw("trotter+side_dot", rest=2).pick_up().throw("side_blank+razorback")
    video = write_video(
        tmp_path / "g.mp4", ((time, cv2.flip(image, 1)) for time, image in stage.timed_images())
    )
    if told_by == "log":
        write_log(log_beside(video), [Start(players=("A",), mirrored=True)])
    first, second = sorted(bring(queue, video, told_by == "flag"), key=lambda picture: picture.name)
    assert (poses(first), poses(second)) == (["trotter", "side_dot"], ["razorback", "side_blank"])
    assert first.proposal.pigs[0].box.centre == pytest.approx(PLACES[0][0], abs=12)
    assert first.clip == second.clip == "g"


@pytest.mark.slow
def test_a_new_sheet_reaches_pictures_that_are_queued_already(queue, tmp_path):
    photos = write(tmp_path / "photos", {"a.jpg": encode(table("trotter+side_dot")[0])})
    assert poses(bring(queue, photos)[0]) == ["trotter", "side_dot"]
    write(photos, {"labels.csv": "file,pig_1,pig_2\na.jpg,snouter,side_dot"})
    assert [poses(picture) for picture in bring(queue, photos)] == [["snouter", "side_dot"]]


@pytest.mark.slow
def test_a_grid_confirms_only_what_was_shown(http, queue):
    for number in range(2):
        queue.propose(queue.add(from_camera(table("trotter+side_dot", number)[0], None))[0])
    kept, corrected = shown = http.get("/label/api/confident").json()
    queue.index.update(corrected["name"], lambda now: now.with_hint(Hint((Pose.JOWLER, Pose.SIDE_DOT))))
    right = {picture["name"]: picture["version"] for picture in shown} | {"../data": ""}
    answers = [http.post("/label/api/confident", json={"right": right}).json() for _ in range(2)]
    assert answers == [{"confirmed": 1}, {"confirmed": 0}]
    assert [picture.name for picture in queue.index.dataset] == [kept["name"]]


def test_a_cancelled_or_broken_import_changes_nothing_and_leaves_no_file(http, tmp_path, monkeypatch):
    def imported(data):
        http.post("/label/api/imports?name=My.zip", content=data).raise_for_status()
        wait_for(lambda: http.labelling.importing.latest["event"] != "progress")
        return http.get("/label/api/status").json()

    monkeypatch.setattr("tempfile.tempdir", str(write(tmp_path / "temporary", {"kept": ""})))
    assert imported(b"no zip")["import"]["cause"].startswith("My.zip: cannot be unpacked")
    packed = shutil.make_archive(tmp_path / "pigs", "zip", write(tmp_path / "source", {"a.jpg": None}))
    monkeypatch.setattr(
        "scorer.dataset.importing.copies_of", lambda *_: http.delete("/label/api/imports") and []
    )
    status = imported(Path(packed).read_bytes())
    assert (status["import"]["event"], status["totals"]["pictures"]) == ("cancelled", 0)
    assert [path.name for path in (tmp_path / "temporary").iterdir()] == ["kept"]


@pytest.mark.slow
def test_a_correction_in_play_is_proposed_first_but_is_no_label(http, queue):
    queue.add(from_camera(table("trotter+side_dot", 1)[0], None))
    queue.add(from_camera(table("trotter+side_dot", 2)[0], Hint.of(Throw((Pose.SIDE_DOT, Pose.SNOUTER)))))
    wait_for(lambda: not http.get("/label/api/status").json()["busy"])
    corrected, asked = queue.index.page(State.WAITING, 0, 9)
    assert (poses(corrected), poses(asked)) == (["snouter", "side_dot"], ["trotter", "side_dot"])
    assert corrected.proposal.by == "model" and not list(queue.index.dataset)


@pytest.mark.slow
def test_imported_boxes_are_kept_and_given_poses(queue):
    image, [(x, y)] = table("razorback")
    box = x - 25, y - 22, x + 25, y + 22
    dataset = queue.index.dataset
    picture = dataset.add("a", image, None, clip="a")
    picture = dataset.save(replace(picture, proposal=replace(label(), pigs=(Pig(box, None),))))
    assert queue.propose(picture).proposal.pigs == (Pig(box, Pose.RAZORBACK),)


def test_undo_restores_all_that_the_page_does_not_show(http, queue):
    rendered = replace(label("jowler", "trotter", by=Author.RENDERER), gap_mm=3.0, seed=4)
    before = queue.index.dataset.add("a", noise(), rendered, clip="a", split="test")
    assert http.put("/label/api/pictures/a", json={"state": "discarded", "pigs": []}).is_success
    assert http.post("/label/api/undo").is_success
    assert queue.index.dataset.get("a") == before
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
def test_a_bad_label_is_refused_and_changes_nothing(http, queue, pigs, status):
    before = queue.index.dataset.add("a", noise(), label("jowler"), clip="a")
    assert http.put("/label/api/pictures/a", json={"state": "labelled", "pigs": pigs}).status_code == status
    assert queue.index.dataset.get("a") == before
    assert http.get("/label/api/pictures/..%5Ca/image").status_code == 404


def test_a_picture_stored_with_metadata_is_shown_without(http, queue):
    queue.index.dataset.save(Picture("a", ".jpg", WIDTH, HEIGHT, "a"), tagged())
    assert is_clean(http.get("/label/api/pictures/a/image").content)


def test_a_full_disk_is_named_and_loses_nothing(http, queue, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = queue.index.dataset.add("a", noise(), label("jowler"), clip="a")
    monkeypatch.setattr("os.fsync", full)
    answer = http.put("/label/api/pictures/a", json={"state": "labelled", "pigs": []})
    assert "disk is full" in answer.json()["error"]
    assert queue.index.dataset.get("a") == before and not list(queue.root.rglob("*.part"))


@pytest.mark.slow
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


def test_label_takes_a_map_of_other_names(serve, tmp_path):
    photos = write(tmp_path / "photos", {"a.jpg": None, "labels.csv": "file,pig_1\na.jpg,standing"})
    server = serve("label", photos, "--map", "standing=trotter")
    wait_for(lambda: server.http.get("/label/api/status").json()["totals"]["waiting"])
    assert server.http.get("/label/api/pictures/a").json()["hint"]["poses"] == ["trotter"]


def test_in_use_names_the_models_that_the_running_game_has_loaded(serve, home):
    server = serve("play", "--source", "none")
    adopt(shutil.copytree(SHIPPED_MODELS, home / "models" / "new"))  # as a tuning in a terminal does

    def in_use():
        models = server.http.get("/label/api/status").json()["models"]
        return models["kind"], models["outdated"]

    assert in_use() == ("shipped", True)
    server.http.post("/label/api/tuning/reload").raise_for_status()
    assert in_use() == ("tuned", False)
