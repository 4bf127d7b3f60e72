import re
import shutil

import cv2
import pytest
from playwright.sync_api import expect

from scorer.dataset.folder import Dataset, own_dataset
from scorer.game.poses import Pose
from scorer.paths import SHIPPED_MODELS
from scorer.vision.models import models_in_use
from scorer.vision.tuned import adopt, adopted
from tests.browser import serious_findings, wait_for
from tests.dataset.making import owner_dataset, sideways, table
from tests.mjpeg import MjpegCamera
from tests.stage import Stage
from tests.web.labelling.owners import KEYS, drag, jpeg, open_when_read, press, settled, shown_boxes
from tests.web.players import FIVE, cut_off, state


def test_ten_pictures_are_labelled_by_keyboard_and_kept(serve, open_page, pigscore, tmp_path):
    photos, places = tmp_path / "photos", {}
    photos.mkdir()
    for number in range(10):
        image, places[f"p{number}"] = table("razorback+side_dot", number)
        if number:
            cv2.imwrite(str(photos / f"p{number}.jpg"), image)
        else:
            sideways(photos / "p0.JPG", cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
    originals = {path: path.read_bytes() for path in photos.iterdir()}
    server, page = open_when_read(serve, open_page, photos)
    dataset = Dataset.open(own_dataset())
    assert not list(dataset) and not serious_findings(page)

    # A right proposal costs one key, and a wrong pose three at most.
    order, expected = [settled(page)], {}
    for number in range(10):
        pose = list(Pose)[number % 6]
        keys = [" ", KEYS[pose], "Enter"] if number < 6 else ["Enter"]
        expected[order[-1]] = [Pose.RAZORBACK, pose if number < 6 else Pose.SIDE_DOT]
        order.append(press(page, *keys))
    assert order.pop() == ""
    expect(page.locator("#nothing")).to_be_visible()
    assert order == sorted(order, key=lambda name: dataset.get(name).sureness)

    page.click("[data-pile=labelled]")
    expect(page.locator("#label")).to_have_attribute("data-picture", "p0")
    settled(page)
    x1, y1, x2, y2 = shown_boxes(page)[0]
    drag(page, (x2, y2), (x2 + 20, y2 + 10))
    server.kill()
    serve("label", photos, "--port", server.port)
    page.reload()

    assert settled(page) == "p0"
    assert shown_boxes(page)[0] == pytest.approx([x1, y1, x2 + 20, y2 + 10], abs=1.5)
    assert dataset.get("p0").label.pigs[0].box == pytest.approx(shown_boxes(page)[0], abs=0.01)
    expect(page.locator("#intake")).to_have_text("10 pictures there already")
    expect(page.locator("[data-pile=labelled] b")).to_have_text("10")
    assert {picture.name: [pig.pose for pig in picture.label.pigs] for picture in dataset} == expected
    for picture in dataset:
        assert (picture.width, picture.label.by, picture.label.relation) == (800, "person", "apart")
        assert picture.label.pigs[1].box.centre == pytest.approx(places[picture.name][1], abs=12)
    assert page.evaluate("stage.querySelector('image').getBBox().width") == 800
    assert {path: path.read_bytes() for path in photos.iterdir()} == originals
    assert pigscore("dataset", "check", dataset.root).status == 0


def test_boxes_are_drawn_moved_and_deleted_with_zoom_and_undo(serve, open_page, tmp_path):
    dataset = Dataset.create(tmp_path / "set")
    dataset.add("a", table("trotter")[0], None, clip="a")
    _, page = open_when_read(serve, open_page, dataset.root)
    (first,) = shown_boxes(page)

    drag(page, (400, 200), (460, 250))
    press(page, "Enter")
    expect(page.locator("#trouble")).to_contain_text("Which pose")
    press(page, "+", "+")
    assert page.evaluate("stage.viewBox.baseVal.width") < 400
    drag(page, (430, 225), (440, 245))
    press(page, "ArrowRight", "Shift+ArrowDown", "t")
    page.reload()
    settled(page)
    assert shown_boxes(page)[1] == pytest.approx([412, 220, 472, 272], abs=1.5)
    assert dataset.get("a").label is None

    press(page, "Enter")
    label = dataset.get("a").label
    assert ([pig.pose for pig in label.pigs], label.relation) == (["trotter", None], "touching")
    assert press(page, "z") == "a" and dataset.get("a").label is None
    press(page, " ", "Delete")
    assert shown_boxes(page) == [first]
    press(page, "Control+z")
    assert len(shown_boxes(page)) == 2

    press(page, "x")
    assert dataset.get("a").state == "discarded"
    press(page, "z", "n")
    assert dataset.get("a").label.pigs == ()
    assert dataset.yolo_path(dataset.get("a")).read_text() == ""


def test_guided_capture_asks_for_what_is_lacking_and_turns_a_mirror_back(serve, open_page):
    def mirrored(poses):
        return cv2.flip(table(poses)[0], 1)

    with MjpegCamera(mirrored("side_dot+side_dot"), rate=5) as camera:
        server = serve("label", "--camera", camera.url)
        page = open_page(server.url, width=390)
        expect(page.locator("#request")).to_have_text("Stand a pig as a leaning jowler")
        wait_for(lambda: server.http.get("/label/api/camera").is_success, "a picture")
        page.click("#mirror button")
        expect(page.locator("#mirror input")).to_be_checked()
        assert not serious_findings(page)
        page.keyboard.press(" ")
        expect(page.locator("#remark")).to_have_text("Noted: Leaning Jowler.")
        settled(page)
        page.keyboard.press("Enter")
        expect(page.locator("#request")).to_have_text(re.compile("Now turn it"))
        expect(page.locator("#wants [value=jowler]")).to_contain_text("7 more")
    (picture,) = Dataset.open(own_dataset())
    assert sorted(pig.pose for pig in picture.label.pigs) == ["jowler", "side_dot"]
    assert picture.label.pigs[0].box.centre == pytest.approx(table("trotter")[1][0], abs=12)


def test_the_tune_button_says_what_is_lacking_and_can_cancel_and_roll_back(serve, open_page, home):
    pytest.importorskip("torch")
    owner_dataset(own_dataset(), 13)
    _, page = open_when_read(serve, open_page)
    page.click("nav [data-step=tune]")
    expect(page.locator("#outcome")).to_contain_text("Add 3 more")
    expect(page.locator("#start-tuning")).to_be_disabled()
    assert not serious_findings(page)

    owner_dataset(own_dataset())
    page.click("#start-tuning")
    expect(page.locator("#outcome")).to_contain_text("Measuring")
    page.click("#cancel-tuning")
    expect(page.locator("#outcome")).to_have_text("Cancelled. Nothing has changed.")
    assert not (home / "models").exists()

    for name in ("2026-01-02_10-00-00_aaaa", "2026-03-04_18-30-00_bbbb"):
        adopt(shutil.copytree(SHIPPED_MODELS, home / "models" / name))
    in_use = page.locator("#models [aria-current=true] span")
    expect(in_use).to_have_text("Tuned on Mar 4, 2026, 6:30 PM")
    page.get_by_role("button", name="Roll back").first.dblclick()
    expect(in_use).to_contain_text("Jan 2")
    page.get_by_role("button", name="Roll back").click()
    expect(in_use).to_have_text("The shipped models")
    assert adopted() == []
    page.get_by_role("button", name="Go forward").first.click()
    expect(in_use).to_contain_text("Mar 4")
    assert models_in_use().name.endswith("bbbb") and not serious_findings(page)


def test_photos_are_uploaded_and_dropped_in_german_on_a_phone(serve, open_page):
    server = serve("label")
    page = open_page(server.url, 360, 640, locale="de-DE")
    expect(page.locator("#nothing h2")).to_have_text("Nichts wartet auf eine Beschriftung")
    assert cut_off(page) == []
    note = {"name": "Notiz.txt", "mimeType": "text/plain", "buffer": b"kein Bild"}
    page.set_input_files("#photos", [jpeg("image.jpg", 1), note, jpeg("image.jpg", 2)])
    expect(page.locator("#trouble")).to_contain_text("Notiz.txt ist kein lesbares Foto")
    page.click("nav [data-step=exchange]")  # the banner covers no step
    assert cut_off(page) == []
    page.click("#trouble button")
    expect(page.locator("#trouble")).to_be_hidden()
    expect(page.locator("[data-pile=waiting]")).to_have_text("Offen 2")
    page.evaluate(
        """(bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.jpg"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(jpeg("", 3)["buffer"]),
    )
    expect(page.locator("[data-pile=waiting]")).to_have_text("Offen 3")
    expect(page.locator("#accept")).to_contain_text("2 Schweine bestätigen")
    assert cut_off(page) == [] and not serious_findings(page)
    page.click("nav [data-step=tune]")
    expect(page.locator("#outcome")).to_contain_text("Zu wenig zum Trainieren")
    assert cut_off(page) == []
    shapes = page.evaluate(
        """() => Promise.all(["en", "de"].map(async (language) => {
            const keys = (words) => Object.entries(words).map(([key, value]) =>
                [key, typeof value === "object" ? keys(value) : typeof value]);
            return keys((await import(`/label/static/words/${language}.js`)).default);
        }))"""
    )
    assert shapes[0] == shapes[1]
    assert "undefined" not in page.content()


def test_a_double_click_a_stale_tab_and_a_failed_save_lose_nothing(serve, open_page, tmp_path):
    dataset = Dataset.create(tmp_path / "set")
    for number in range(3):
        dataset.add(f"p{number}", table(FIVE, number)[0], None, clip="a")
    server, page = open_when_read(serve, open_page, dataset.root)
    stale = open_page(server.url)
    name = settled(stale)
    stale.route("**/api/status", lambda route: None)  # so it does not hear of the change
    page.click("#accept")
    assert settled(page) != name
    page.locator("#accept").dispatch_event("click", {"detail": 2})  # the second half comes late
    settled(page)
    assert [picture.name for picture in dataset] == [name]

    press(stale, KEYS[Pose.JOWLER], "j")
    assert Pose.JOWLER not in [pig.pose for pig in dataset.get(name).label.pigs]

    name = settled(page)
    page.route("**/api/pictures/*", lambda route: route.abort(), times=1)
    page.keyboard.press("Enter")
    expect(page.locator("#saving")).to_have_text("Saved ✓")
    expect(page.locator("#label")).not_to_have_attribute("data-picture", name)
    assert dataset.get(name).label


def test_taking_photos_pauses_a_match_once_and_saves_no_frozen_frame(serve, open_page):
    stage = Stage().wait(0.5).throw(FIVE)
    with MjpegCamera(stage.image(0), rate=10) as camera:
        server = serve("play", "--source", camera.url, "--players", "Ann,Bo")
        page = open_page(server.link("label/"))
        page.click("nav [data-step=capture]")
        wait_for(lambda: state(server)["activity"] == "photos")
        server.http.delete("/api/activity").raise_for_status()
        expect(page.locator("#gone-on")).to_be_visible()
        assert server.http.get("/label/api/camera").json()["code"] == "photos_ended"
        assert state(server)["activity"] == "match"
        page.click("#gone-on button")
        wait_for(lambda: state(server)["activity"] == "photos")
        camera.show([image for _, image in stage.timed_images()])
        page.wait_for_timeout(2500)
        page.click("#shoot")
        expect(page.locator("#pigs button")).to_have_count(2)
        page.click("nav [data-step=tune]")
        wait_for(
            lambda: state(server)["camera"]["status"] == "pick_up" and state(server)["activity"] == "match"
        )
        assert state(server)["match"]["entries"] == []
        camera.stop()
        wait_for(lambda: state(server)["camera"]["status"] == "camera_lost")
        server.http.put("/label/api/camera/hold")
        assert server.http.post("/label/api/camera", json={}).json()["code"] == "no_picture"
        camera.start()
