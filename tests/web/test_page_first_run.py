"""The first five minutes: choosing a camera, the practice throw, and the short form."""

import re

import pytest
from playwright.sync_api import expect

from scorer.session.views.pictures import encode_jpeg
from tests.browser import launch_chromium, serious_findings, wait_for
from tests.stage import Stage
from tests.web.players import LAPTOP, PHONE, control, cut_off, expect_score, out_of_sight, state, tap

WEBCAMS = [
    {"index": 0, "name": "Lid camera", "built_in": True},
    {"index": 1, "name": "Left webcam", "built_in": False},
    {"index": 2, "name": "Right webcam", "built_in": False},
]


@pytest.fixture
def filming_chromium(playwright, tmp_path):
    """A browser whose camera sees a Double Razorback thrown, over and over."""
    stage = Stage().wait(2).throw("razorback+razorback", rest=2).pick_up()
    capture = tmp_path / "table.mjpeg"  # Chromium plays it at 30 frames a second
    capture.write_bytes(b"".join(encode_jpeg(image, 92) for _, image in stage.timed_images(30)))
    flags = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={capture}"]
    chromium = launch_chromium(playwright, "--use-fake-ui-for-media-stream", *flags)
    yield chromium
    chromium.close()


def test_scanning_the_code_makes_a_phone_the_camera_and_a_practice_throw_leads_to_the_game(
    serve, open_page, filming_chromium
):
    server = serve("play")
    laptop = open_page(server.url, *LAPTOP)
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Which camera?")
    tap(laptop, "kind-phone")
    expect(laptop.locator(".invitation")).to_contain_text("visit this website")
    assert out_of_sight(laptop, ".invitation, .kinds") == serious_findings(laptop) == []

    link = re.sub(r"//[\d.]+", "//127.0.0.1", laptop.locator(".code").get_attribute("data-url"))
    phone = open_page(link, *PHONE, chromium=filming_chromium, ignore_https_errors=True, locale="de-DE")
    phone.add_init_script("delete window.OffscreenCanvas")  # as in Safari before 16.4
    expect(phone.get_by_role("heading", name="Dieses Handy ist die Kamera")).to_be_visible()
    assert "?" not in phone.url and cut_off(phone) == []
    expect(laptop.locator("#practice-reading")).to_contain_text("Double Razorback")
    assert out_of_sight(laptop, "#first-run") == serious_findings(laptop) == []

    tap(laptop, "practice-done", "name")
    laptop.keyboard.type("Ann\nBo\n")
    phone.reload()
    tap(laptop, "bank-by-passing", "start")
    expect(laptop.locator("#latest b")).to_have_text("Double Razorback")
    assert state(server)["passing"]["on"]


def test_each_kind_of_camera_leads_on_and_no_camera_is_remembered(serve, open_page):
    server = serve("play")
    page, webcams = open_page(server.url, *PHONE, locale="de-DE"), []
    page.route("**/api/cameras", lambda route: route.fulfill(json=webcams))
    expect(page.locator(".kinds img").first).to_be_visible()
    assert out_of_sight(page, ".kinds") == cut_off(page) == []
    tap(page, "kind-computer")
    expect(page.locator("#camera-next")).to_contain_text("Ein Handy geht genauso gut")
    tap(page, "kind-webcam")
    expect(page.locator("#camera-next")).to_contain_text("Schließe eine an")
    webcams += WEBCAMS
    expect(control(page, "source-2")).to_have_text("Right webcam")
    expect(control(page, "source-0")).to_have_count(0)

    tap(page, "kind-none", "name")
    page.keyboard.type("Ann\nBo\n")
    expect(control(page, "bank-by-passing")).to_have_count(0)
    expect(control(page, "target")).to_be_hidden()
    tap(page, "family", "start")
    expect_score(page, [0, 0], 0)
    assert state(server)["match"]["rules"]["oinker"] == "turn"
    tap(page, "menu", "menu-plus")
    server.kill()
    expect(open_page(serve("play").url).get_by_role("heading", level=1)).to_have_text("Who’s playing?")


def test_sound_comes_back_with_a_tap_after_the_phone_was_locked(serve, open_page):
    page = open_page(serve("play", "--source", "none", "--players", "Ann").url, *PHONE)
    page.evaluate("""() => {
        window.contexts = [];
        window.AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this); } };
    }""")
    tap(page, "hint")
    wait_for(lambda: page.evaluate("contexts.at(-1).state") == "running")
    page.evaluate("contexts.at(-1).suspend()")
    expect(page.locator("#bar")).to_contain_text("Tap anywhere to turn the sound on")
    tap(page, "hint")
    wait_for(lambda: page.evaluate("contexts.at(-1).state") == "running")
    expect(page.locator("#bar")).not_to_contain_text("Tap anywhere")
