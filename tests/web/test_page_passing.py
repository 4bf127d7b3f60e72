"""Pass to bank in Chromium, from a video of three players in their seats."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import serious_findings, wait_for
from tests.web.players import PHONE, control, cut_off, expect_score, state, tap


@pytest.fixture
def play_video(serve, tmp_path):
    video = shutil.copy(Path(__file__).parents[1] / "clips" / "seats.mp4", tmp_path)  # without its log
    return lambda *flags: serve("play", "--source", video, "--players", "Ann,Bo,Cy", *flags)


def test_a_pass_is_asked_about_and_mended_in_one_tap_and_the_switch_is_remembered(
    play_video, serve, open_page
):
    server = play_video()
    page, television = open_page(server.url, 360, 780), open_page(server.link("tv?lang=de"))
    expect(page.locator("#passing p")).to_have_text("Bo is throwing. Did Ann bank 6?")
    server.http.patch("/api/camera", json={"paused": True}).raise_for_status()
    expect(television.locator("#open")).to_have_text("Bo wirft. Hat Ann 6 gesichert?")
    expect_score(page, [0, 0, 0])
    assert cut_off(page) == [] and not serious_findings(page)
    tap(page, "pass-yes")
    expect(page.locator("#scores .total").first).to_have_text("6")
    expect(page.locator("#passing")).to_be_hidden()
    tap(page, "undo", "pass-no")
    expect(page.locator("#passing")).to_be_hidden()
    expect_score(page, [0, 0, 0])

    tap(page, "menu", "menu-coins")
    expect(control(page, "menu-coins")).to_be_checked()
    server.kill()
    assert state(serve("play", "--source", "none"))["passing"]["on"]


def test_passes_that_nobody_answered_are_taken_in_one_tap(play_video, open_page):
    server = play_video()
    page = open_page(server.url, *PHONE)
    expect(page.locator("#status")).to_have_text("The video has ended")
    expect(page.locator("#passing")).to_contain_text("Ann 6 · Bo 5 · Cy 5")
    assert cut_off(page) == []
    tap(page, "pass-all")
    expect_score(page, [6, 5, 5], 1)
    tap(page, "undo", "pass-each", "pass-yes")
    expect_score(page, [6, 0, 0])


def test_with_the_flag_it_banks_says_so_and_one_undo_takes_that_back(play_video, open_page):
    server = play_video("--pass-to-bank")
    page = open_page(server.url)
    expect(page.locator("#said")).to_contain_text("Cy banks 5, and has 5. Sider, 1.")
    wait_for(lambda: state(server)["camera"]["status"] == "video_ended")
    expect_score(page, [6, 5, 5], 1)
    tap(page, "undo")
    expect_score(page, [6, 5, 0], 6)
