"""The page in Chromium, with throws entered by hand."""

import csv
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import serious_findings, wait_for
from tests.web.players import FIVE, PIG_OUT, SIXTY, TWENTY, command, control, expect_score, play, state, tap

LISTEN = """() => {
    Object.assign(window, { spoken: [], notes: 0 });
    window.voices = [
        { name: "online", lang: "en-GB", localService: false, default: true },
        { name: "en", lang: "en-US", localService: true },
        { name: "de", lang: "de-DE", localService: true },
    ];
    speechSynthesis.getVoices = () => voices;
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.speak = ({ text, voice }) => text && spoken.push(`${voice?.name}: ${text}`);
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
}"""


def test_an_evening_on_a_phone_from_setting_up_to_history(serve, open_page, tmp_path):
    server = serve("play", "--source", "none")
    page = open_page(server.url, 390, 844)
    expect(page.locator("#status")).to_have_text("No camera")
    tap(page, "start")
    expect(page.locator("#toast")).to_contain_text("Add a player")
    for name in ("=1+1", "7", "<b>Zoë</b>", "<B>ZOË</B>"):
        control(page, "name").fill(name)
        page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("is already playing")
    control(page, "name").fill("")
    tap(page, "close-7", "up-<b>Zoë</b>")
    tap(page, "other-rules")
    page.get_by_label("Play to").fill("50")
    page.get_by_label("At the target").select_option("first")
    assert serious_findings(page) == []
    tap(page, "start")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Zoë</b>’s turn")

    tap(page, "enter", TWENTY)
    play(server, f"{FIVE} {FIVE}")
    tap(page, "move-1")
    assert serious_findings(page) == []
    tap(page, "had-banked")
    expect_score(page, [20, 0], 10)
    tap(page, "move-3", "insert", SIXTY)
    expect_score(page, [20, 0], 70)
    tap(page, "move-2", "uncount")
    expect_score(page, [20, 0], 65)
    tap(page, "undo")
    expect_score(page, [20, 0], 70)
    tap(page, "redo")
    expect_score(page, [20, 0], 65)

    tap(page, "menu", "menu-people")
    control(page, "name").fill("W" * 40)
    page.keyboard.press("Enter")
    expect_score(page, [20, 0, 0])
    assert serious_findings(page) == []
    tap(page, "menu", "menu-people", f"leave-{'W' * 40}")
    expect(page.locator("#scores li").last).to_contain_text("out")

    tap(page, "menu", "menu-plus")
    expect(page.locator(".seats b")).to_have_text(["<b>Zoë</b>", "=1+1", "W" * 40])
    expect(control(page, "add-7")).to_have_count(0)
    tap(page, "resume", "bank")
    expect(page.get_by_role("heading", level=1)).to_have_text("=1+1 wins!")
    tap(page, "rematch")
    expect_score(page, [0, 0], 0)
    assert state(server)["match"]["rules"]["target"] == 50

    tap(page, "history")
    expect(page.locator("tbody th")).to_have_text(["=1+1", "<b>Zoë</b>", "W" * 40])
    assert serious_findings(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert {row["player"] for row in rows} == {"<b>Zoë</b>", "'=1+1", "W" * 40}
    tap(page, "match-1")
    expect(page.locator("dialog .tile").first).to_be_visible()
    tap(page, "delete", "really-delete")
    expect(page.get_by_text("No matches yet")).to_be_visible()


def test_two_pages_stay_in_step_and_each_speaks_its_language_once(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    english, german = open_page(server.url), open_page(server.url, 390, 844, locale="de-DE")
    for page in (english, german):
        page.evaluate(LISTEN)
        tap(page, "hint")
    expect(english.locator("#hint")).to_have_text("Throw21% risk · 46% to win")

    def expect_heard(*texts):
        for page, text in zip((english, german), texts, strict=True):
            assert wait_for(lambda page=page: page.evaluate("spoken.splice(0)")) == [text]

    tap(english, "enter", TWENTY)
    expect_heard("en: Double Trotter, 20.", "de: Doppelhaxe, 20.")
    expect(german.locator("#latest b")).to_have_text("Doppelhaxe")
    tap(german, "latest", "snouter+snouter")
    expect_heard("en: Correction: Double Snouter, 40.", "de: Korrektur: Doppelschnauze, 40.")
    expect(english.locator("#hint b")).to_have_text("Bank")
    english.keyboard.press("Space")
    expect_heard("en: Ann banks 40, and has 40. Bo’s turn.", "de: Ann sichert 40 und hat 40. Bo ist dran.")
    notes = english.evaluate("notes")
    play(server, PIG_OUT)
    expect_heard("en: Pig Out. Ann’s turn.", "de: Faule Sau. Ann ist dran.")
    assert english.evaluate("notes") > notes

    tap(english, "sound")
    tap(german, "undo")
    expect(english.locator("#said")).to_have_text("Undone. Bo’s turn.")
    assert (english.evaluate("spoken"), state(server)["revision"]) == ([], "1.5")

    tap(german, "enter")  # while it is open, the same throw is entered elsewhere
    play(server, FIVE)
    expect_score(german, [40, 0], 5)
    tap(german, FIVE)
    expect(german.locator("#toast")).to_have_text("Das Spiel war schon weiter.")
    expect_score(english, [40, 0], 5)

    english.evaluate("voices.splice(1, 1)")  # leaves only an English voice that needs a server
    tap(english, "sound", "enter", FIVE, "menu")
    expect(english.locator("#no-voice")).to_contain_text("does not speak")
    english.wait_for_timeout(100)
    assert english.evaluate("spoken") == []

    tap(english, "de")
    expect(english.get_by_role("heading", name="Mehr")).to_be_visible()
    assert serious_findings(english) == []


def test_by_keyboard_alone_with_nothing_fetched_from_elsewhere(serve, open_page):
    server = serve("play", "--source", "none")
    page = open_page(server.url)

    def tab_to(key):
        expect(control(page, key)).to_be_enabled()
        for _ in range(60):
            if page.evaluate("document.activeElement.dataset.key") == key:
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {key}")

    tab_to("name")
    page.keyboard.type("Ann\nBo\n\n")
    expect_score(page, [0, 0], 0)
    for key, press in (("enter", "Space"), (FIVE, "Enter"), ("latest", "Enter"), (TWENTY, "Space")):
        tab_to(key)
        page.keyboard.press(press)
    expect_score(page, [0, 0], 20)
    expect(control(page, "latest")).to_be_focused()
    tab_to("bank")
    page.keyboard.press("Space")
    expect_score(page, [20, 0], 0)
    page.keyboard.press("Control+z")
    expect_score(page, [0, 0], 20)
    page.keyboard.press("Space")
    expect_score(page, [20, 0], 0)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert fetched and all(name.startswith(server.base) for name in fetched)


def test_a_killed_server_resumes_with_nothing_lost_and_the_page_catches_up(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo", "--target", 900)
    page = open_page(server.url)
    play(server, f"{FIVE} bank " * 21 + TWENTY)
    expect_score(page, [55, 50], 20)
    before = state(server)
    server.kill()
    expect(page.locator("#offline")).to_contain_text("No connection")
    tap(page, "bank")
    expect(page.locator("#toast")).not_to_be_empty()
    expect(page.locator("#toast")).not_to_contain_text("Trying again")

    server = serve("play", "--source", "none", "--resume", "--port", server.port)
    assert state(server)["match"] == before["match"]
    play(server, FIVE)
    expect_score(page, [55, 50], 25)
    expect(page.locator("#offline")).to_be_hidden()
    tap(page, "earlier")
    page.locator('dialog [data-key="move-1"]').click()
    tap(page, SIXTY)
    expect_score(page, [110, 50], 25)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the file size of another process")
def test_a_disk_that_takes_no_more_is_named_on_the_page(serve, open_page):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    page = open_page(server.url)
    play(server, TWENTY)
    prlimit(server.process.pid, RLIMIT_FSIZE, (4096, RLIM_INFINITY))
    assert command(server, action="bank").status_code == 507
    tap(page, "bank")
    expect(page.locator("#toast")).to_contain_text("may be full")
    expect_score(page, [0, 0], 20)
    prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    tap(page, "bank")
    expect_score(page, [20, 0], 0)
