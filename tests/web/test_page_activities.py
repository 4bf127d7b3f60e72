"""Counting throws, reviewing an old match, and questions that are answered late."""

import csv

from playwright.sync_api import expect

from scorer.game import Match, Relation, Throw
from scorer.game.notation import parse_throw
from tests.browser import serious_findings
from tests.web.players import (
    FIVE,
    LAPTOP,
    PHONE,
    PIG_OUT,
    SIDER,
    SIXTY,
    TWENTY,
    command,
    control,
    cut_off,
    expect_score,
    play,
    save,
    state,
    tap,
)

CHANGE_CAMERA = """async (changes) => {
    const { link } = await import("/static/js/link.js");
    link.state = { ...link.state, camera: { ...link.state.camera, ...changes } };
    dispatchEvent(new Event("redraw"));
}"""


def test_a_class_counts_throws_corrects_one_and_saves_the_table_and_the_chart(serve, open_page):
    server = serve("play", "--source", "none")
    page, phone = open_page(server.url, *LAPTOP), open_page(server.url, *PHONE, locale="de-DE")
    tap(page, "count", "pad-side_dot", "pad-side_blank")
    play(server, f"{SIDER} {FIVE} {TWENTY}")
    expect(page.get_by_role("heading", level=1)).to_have_text("4 throws")
    expect(page.locator("#pig-out-rate")).to_have_text("25.0% Pig Outs (4.6–69.9%)")
    expect(control(page, "bank")).to_have_count(0)

    tap(page, "move-2", PIG_OUT)
    trotters = page.locator('#count table:first-of-type [data-line="trotter"] td')
    expect(trotters).to_have_text(["3", "37.5%", "13.7–69.4%"])
    expect(phone.locator("#pig-out-rate b")).to_have_text("50,0 %")
    television = page.context.new_page()
    television.goto(server.link("tv"))
    expect(television.locator("#pig-out-rate b")).to_have_text("50.0%")
    for screen in (page, phone):
        tap(screen, "kern")
        assert cut_off(screen) == []
    expect(television.locator(".kern").first).to_be_visible()
    television.close()
    expect(trotters.last).to_have_text("8.8%")
    assert serious_findings(page) == []

    tap(page, "stop-counting", "history", "match-1")
    expect(page.locator("dialog .headline h1")).to_have_text("4 throws")
    with page.expect_download() as table:
        tap(page, "count-csv")
    rows = csv.reader(table.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert any(row[1:3] == ["pig_out", "2"] for row in rows)
    with page.expect_download() as chart:
        tap(page, "save-chart")
    assert chart.value.path().read_bytes().startswith(b"\x89PNG")

    server.http.delete("/api/matches/1").raise_for_status()  # on another screen
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_correcting_an_old_match_asks_first_and_returns_to_the_running_one(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo", "--target", 20)
    play(server, f"{TWENTY} bank {PIG_OUT}")
    command(server, action="start", players=["Cy", "Di"]).raise_for_status()
    play(server, f"{FIVE} bank")
    page, other = open_page(server.link("#history")), open_page(server.url, *PHONE)
    tap(page, "match-1", "review")
    expect(page.get_by_role("dialog")).to_contain_text("Interrupt the running match?")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect_score(other, [5, 0])

    tap(page, "match-1", "review", "interrupt", "move-1", SIXTY)
    expect_score(other, [60, 0])
    expect(other.locator("#activity")).to_contain_text("open for correcting")
    tap(other, "end-activity")
    expect_score(page, [5, 0])
    expect(page.locator("#activity")).to_be_hidden()


def test_a_guessed_oinker_is_a_pending_loss_and_its_answer_asks_who_threw_on(serve, open_page):
    match = Match.start(["Ann", "Bo"]).play(f"{SIXTY} bank {PIG_OUT}")
    guess = Throw(parse_throw(FIVE).poses, Relation.TOUCHING)
    save(match.throw(guess, question="gap").play(f"{TWENTY} bank"))
    server = serve("play", "--source", "none", "--resume")
    page, other = open_page(server.url, *LAPTOP), open_page(server.url, *PHONE, locale="de-DE")
    expect(page.locator("#scores .pending")).to_have_text("−60?")
    page.locator(".answer").filter(has_text="Trotter").click()
    expect(page.locator("#offer")).to_contain_text("Did Ann throw on?")
    expect(other.locator("#offer")).to_contain_text("Hat Ann weitergeworfen?")
    tap(other, "offer")
    expect_score(page, [85, 0])
    expect(page.locator("#offer, .pending").locator("visible=true")).to_have_count(0)

    tap(page, "pad-snouter", "enter", PIG_OUT)  # the half-entered throw must not go to Ann
    expect(page.locator("#keypad-prompt")).to_have_text("Tap how each pig lies")
    tap(page, "pad-oinker")
    expect(page.locator("#moments p").first).to_have_text("Oinker! Ann loses 85.")
    expect(page.locator("#latest .sticker")).to_have_text("−85")


def test_a_new_game_leaves_the_demo(serve, open_page):
    server = serve("demo")
    page = open_page(server.url)
    expect(page.locator("#bar")).to_contain_text("a simulated video")
    tap(page, "menu", "menu-plus")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which camera?")
    assert state(server)["activity"] == "match"


def test_the_page_tells_of_a_mirror_a_poor_picture_and_a_lost_token(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    page = open_page(server.url, *PHONE)
    expect_score(page, [0, 0])
    page.evaluate(CHANGE_CAMERA, {"status": "throw", "picture_fault": "flicker", "mirror_found": True})
    expect(page.locator("#status")).to_contain_text("The light flickers")
    expect(page.locator("#mirror-found")).to_contain_text("was mirrored")
    assert cut_off(page) == []
    tap(page, "dismiss-mirror")
    expect(page.locator("#mirror-found")).to_be_hidden()
    page.evaluate(CHANGE_CAMERA, {"mirror_found": False})
    page.evaluate(CHANGE_CAMERA, {"source": "1", "mirror_found": True})  # remembered from another day
    expect(page.locator("#mirror-found")).to_be_hidden()
    play(server, FIVE)
    expect(page.locator("#said")).to_contain_text("Trotter, 5. The camera’s picture was mirrored.")
    play(server, SIDER)
    expect(page.locator("#said")).to_have_text("Sider, 1. That makes 6.")

    page.context.clear_cookies()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # which opens the stream anew
    expect(page.locator("#offline")).to_contain_text("Open the link that Pig Scorer printed")
