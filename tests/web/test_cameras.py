"""The page in Chromium, scoring from video through the shipped models."""

from contextlib import closing
from itertools import takewhile
from zipfile import ZipFile

import cv2
import numpy as np
from playwright.sync_api import expect

from scorer.cli.demo import VIDEO
from scorer.game import Match
from scorer.recording.log import LoggedMove, Start, log_beside, read_log, write_log
from scorer.session.views.pictures import encode_jpeg
from scorer.store.matches import Store
from tests.browser import launch_chromium, serious_findings, wait_for
from tests.mjpeg import MjpegCamera
from tests.stage import PLACES, Stage
from tests.videos import write_video
from tests.web.players import FIVE, TWENTY, confirm_guesses, control, expect_score, state, tap

RATE = 15
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
KEEP_STREAMS = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.camera_streams = [];
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        if (window.unplugged && wanted.video.deviceId) throw new DOMException("", "OverconstrainedError");
        return camera_streams[camera_streams.push(await open(wanted)) - 1];
    };
}"""


def images(stage):
    return [image for _, image in stage.timed_images(RATE)]


def expect_status(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def test_a_whole_match_from_video_with_a_question_and_a_correction(serve, open_page, tmp_path):
    stage = Stage().wait(1).throw("razorback+razorback").pick_up().throw(FIVE).pick_up()
    banks = [stage.seconds]
    stage.throw(FIVE).pick_up()
    banks.append(stage.seconds)
    stage.throw("razorback+side_dot").pick_up()
    banks.append(stage.seconds)
    stage.land([("touching", PLACES[0][0])]).wait(1.5)
    video = write_video(tmp_path / "game.mp4", stage.timed_images())
    start = Start(players=("Ann", "Bo"), rules={"target": 30})
    write_log(log_beside(video), [start, *(LoggedMove(time=time) for time in banks)])

    server = serve("play", "--source", video)
    page = open_page(server.url)
    expect_status(page, "The video has ended")
    expect(page.locator("#question > img")).to_have_js_property("naturalWidth", 600)
    assert serious_findings(page) == []
    tap(page, "answer-oinker")
    wait_for(lambda: not state(server)["match"]["entries"][-1]["question"])
    confirm_guesses(server)
    expect_score(page, [30, 0])
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins!")

    tap(page, "move-6", TWENTY)
    expect_score(page, [45, 0])
    tap(page, "move-6", "report")
    shown = server.http.get(page.locator("dialog img").get_attribute("src")).content
    with page.expect_download() as download:
        tap(page, "save-report")
    with ZipFile(download.value.path()) as report:
        assert [report.read(name) for name in report.namelist() if not name.endswith(".json")] == [shown]
    assert serious_findings(page) == []
    tap(page, "close")
    expect(page.locator(".plot")).to_have_attribute("aria-label", "Ann: 0, 25, 45. Bo: 0, 5, 0")
    assert serious_findings(page) == []

    tap(page, "history", "match-1")
    expect(page.locator("dialog img.photo")).to_have_count(5)
    assert serious_findings(page) == []
    tap(page, "close")
    page.get_by_role("link", name="Back to the game").click()
    tap(page, "rematch")
    expect_score(page, [25, 0])  # the video plays again, with its banks


def test_a_report_leaves_out_a_picture_with_no_pigs_unless_it_is_ticked(serve, open_page):
    match, picture = Match.start(["Ann", "Bo"]).play(FIVE), encode_jpeg(Stage().wait(1).image(0), 90)
    with closing(Store()) as store:
        store.append(store.create(match), match, 0, [(1, picture)])
    page = open_page(serve("play", "--source", "none", "--resume").url, 390, 664)
    tap(page, "move-1", "report")
    expect(page.get_by_role("dialog")).to_contain_text("I find no pig")
    tap(page, "report-whole")
    expect(page.get_by_alt_text("The picture that will be saved")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "save-report")
    with ZipFile(download.value.path()) as report:
        assert report.read("picture.jpg") == picture


def test_the_browser_as_camera(serve, open_page, playwright, tmp_path):
    stage = Stage().wait(2).throw("razorback+razorback", rest=2).pick_up()
    capture = tmp_path / "table.mjpeg"  # Chromium plays it at 30 frames a second, over and over
    capture.write_bytes(b"".join(encode_jpeg(image, 92) for _, image in stage.timed_images(30)))
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={capture}"]
    chromium = launch_chromium(playwright, "--use-fake-ui-for-media-stream", *flags)
    try:
        server = serve("play", "--source", "none", "--players", "Ann,Bo")
        page = open_page(server.url, 390, 844, chromium=chromium)
        page.evaluate(KEEP_STREAMS)
        tap(page, "camera", "kind-computer", "source-browser", "practice-skip")
        expect(page.get_by_role("button", name="+20 Double Razorback Ann").first).to_be_visible()
        expect(page.get_by_alt_text("The camera’s picture")).to_be_visible()

        server.kill()
        server = serve("play", "--resume", "--port", server.port)
        wait_for(lambda: state(server)["camera"]["status"] == "throw", "the page to feed again")

        page.evaluate(SET_HIDDEN, True)
        other = open_page(server.url)
        expect(other.locator("#feeder-hidden")).to_be_visible()
        page.evaluate("camera_streams.at(-1).getTracks()[0].stop()")  # as a phone does when it is locked
        expect_status(other, "Unlock its phone")
        page.evaluate(SET_HIDDEN, False)
        expect_status(other, "Throw!")
        expect(other.locator("#feeder-hidden")).to_be_hidden()

        page.evaluate("window.unplugged = true; camera_streams.at(-1).getTracks()[0].stop()")
        wait_for(lambda: state(server)["camera"]["status"] == "camera_lost", "no other camera to stand in")
        page.evaluate("unplugged = false; navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")
        expect_status(other, "Throw!")

        server.http.patch("/api/camera", json={"mirrored": True}).raise_for_status()
        page.goto(f"{server.base}label/")  # the labelling page goes on feeding
        page.click("nav [data-step=capture]")
        page.click("#shoot")
        expect(page.locator("#panel")).to_be_visible()
        feeder, rejoined = state(server)["camera"]["feeder"], page.context.new_page()
        page.close()
        rejoined.goto(server.url)
        tap(rejoined, "take-over")
        wait_for(lambda: state(server)["camera"]["feeder"] != feeder)
        assert state(server)["camera"]["mirrored"]
    finally:
        chromium.close()


def test_a_live_stream_that_stops_and_returns_with_the_card_and_a_recording(serve, open_page, home):
    first = Stage().wait(0.5).throw("razorback+razorback")
    second = Stage("razorback+razorback").wait(1).pick_up(then=1).throw(FIVE)
    with MjpegCamera(first.image(0), RATE) as camera:
        server = serve("play", "--source", camera.url, "--players", "Ann,Bo")
        page = open_page(server.url)
        expect_status(page, "Throw!")
        tap(page, "menu", "menu-record")
        expect(page.get_by_role("switch", name="Record the game")).to_be_checked()
        tap(page, "menu-card")
        expect(page.locator("dialog img")).to_have_js_property("complete", True)
        tap(page, "close")
        camera.show(images(first))
        expect_score(page, [0, 0], 20)
        expect(page.locator("#camera .pig b")).to_have_text(["Razorback", "Razorback"])

        camera.stop()
        expect_status(page, "The camera is gone")
        camera.start()
        expect_status(page, "Pick up the pigs")
        camera.show(images(second))
        expect_score(page, [0, 0], 25)

        card = cv2.imdecode(
            np.frombuffer(server.http.get("/api/card.png").content, np.uint8), cv2.IMREAD_COLOR
        )
        shown = second.image(second.seconds)
        shown[300:420, 620:740] = cv2.resize(card, (120, 120))
        camera.show([shown])
        expect_score(page, [25, 0], 0)

        tap(page, "menu", "menu-record")
        expect(page.locator("#recording")).to_be_hidden()
    (video,) = (home / "recordings").glob("*.mp4")
    assert [move.event for move in read_log(log_beside(video)).moves] == ["throw", "throw", "bank"]


def test_pause_reading_now_and_a_practice_throw_that_the_match_does_not_score(serve, open_page):
    lying = Stage("razorback+razorback").wait(1)
    with MjpegCamera(lying.image(0), RATE) as camera:
        server = serve("play", "--source", camera.url, "--players", "Ann,Bo")
        page, other = open_page(server.url), open_page(server.url)
        expect_status(page, "Pick up the pigs")
        tap(page, "pause")
        expect_status(page, "Paused")
        tap(page, "pause", "read")
        expect_score(page, [0, 0], 20)
        tap(page, "read", "cancel", "read", "read-again")
        expect_score(page, [0, 0], 40)

        tap(page, "camera")
        expect(other.locator("#activity")).to_contain_text("checking the camera")
        view = page.locator("dialog .live")
        size = view.bounding_box()
        corner = {"x": size["width"] / 2, "y": size["height"] - 20}  # between the two pigs
        view.drag_to(view, source_position={"x": 20, "y": 20}, target_position=corner)
        expect(page.locator("#advice")).to_contain_text("outside the throwing zone")
        tap(page, "adjust")
        assert serious_findings(page) == []
        left = control(page, "edge-0").input_value()
        control(page, "edge-0").fill("0.9")  # past the right edge, so it is refused
        expect(control(page, "edge-0")).to_have_value(left)
        expect(page.locator("#toast")).to_contain_text("throwing zone")
        tap(page, "whole")
        expect(page.locator("#toast")).to_be_empty()
        expect(page.locator("#advice")).to_be_hidden()

        camera.show(images(lying.pick_up(then=1).throw(FIVE)))
        expect(page.locator("#practice-reading")).to_contain_text("Trotter")
        tap(page, "practice-wrong")
        expect(page.locator("#advice")).to_contain_text("throw again")
        tap(page, "mirrored")
        tap(other, "end-activity")
        expect(page.get_by_role("dialog")).to_be_hidden()
        expect_score(page, [0, 0], 40)
        assert state(server)["camera"]["mirrored"]


def test_the_real_throw_shows_one_point(real, serve, open_page):
    server = serve("play", "--source", real / "throw.mov")
    page = open_page(server.url)
    expect_status(page, "The video has ended")
    expect_score(page, [0, 0], 1)
    expect(page.locator("#latest b")).to_have_text("Sider")
    expect(page.locator("#trail li")).to_have_count(1)


def test_the_demo_scores_its_video_and_leaves_the_saved_matches_alone(serve, open_page, home):
    log = read_log(log_beside(VIDEO))
    first_turn = Match.start(log.players, log.rules)
    for move in takewhile(lambda move: move.event == "throw", log.moves):
        first_turn = first_turn.throw(move.throw)
    page = open_page(serve("demo").url)
    expect(page.locator("#bar")).to_contain_text("a simulated video")
    expect_score(page, first_turn.bank().totals.values())
    assert not list(home.glob("matches*"))
