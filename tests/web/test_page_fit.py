"""Every screen fits a small phone and an old laptop, in both languages and with six players."""

import pytest
from playwright.sync_api import expect

from scorer.game import Match
from scorer.game.notation import parse_throw
from tests.web.players import (
    FIVE,
    LAPTOP,
    PHONE,
    PIG_OUT,
    SIDER,
    SIXTY,
    TWENTY,
    catch_up,
    command,
    control,
    cut_off,
    out_of_sight,
    play,
    save,
    tap,
)

NAMES = [
    "W" * 40,
    "Großtante Wilhelmine von Hohenlohe-Bach",
    "Maximiliane",
    "Bo",
    "M" * 25,
    "Opa Karl-Friedrich",
]
FAMILY = ["Maximiliane", "Bo", "Großmutter", "Ann", "Karl-Friedrich", "Cy"]
ESSENTIALS = "#bank, #scores li, #question, .query, #hint"
# Real ones take a video, which test_page_passing.py plays.
SUSPECT_PASSES = """async (count) => {
    const { link } = await import("/static/js/link.js");
    const questions = Array(count).fill({ move: 1, player: "Maximiliane", points: 25, to: "Bo" });
    let { state } = link;
    const get = () => ({ ...state, passing: { ...state.passing, questions } });
    Object.defineProperty(link, "state", { get, set: (next) => (state = next) });
    dispatchEvent(new Event("redraw"));
}"""
SPEAK = 'async (language) => (await import("/static/js/preferences.js")).prefer({ language })'
QUESTIONS_ARE_LARGE = """() => {
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const asked = [...document.querySelectorAll("#asked, .query b")].filter((text) => text.checkVisibility());
    return asked.every((text) => size(text) > size(document.querySelector("#scores .who b")) * 0.9);
}"""


def test_bank_the_questions_and_every_score_need_no_scrolling(serve, open_page):
    match = Match.start(FAMILY).play(f"{SIXTY} {TWENTY} bank {f'{FIVE} bank ' * 5} {FIVE}")
    save(match.throw(parse_throw("jowler+snouter"), question="toppled").play(SIDER))
    server = serve("play", "--source", "none", "--resume")
    pages = [open_page(server.url, *size) for size in (LAPTOP, PHONE)]
    faults = {}

    def use_camera(source):
        server.http.put("/api/camera", json={"source": source, "device": "phone"}).raise_for_status()
        for page in pages:
            expect(page.locator("#keypad")).to_be_visible(visible=source == "none")

    def measure(scene, ready, passes=0):
        for page in pages:
            catch_up(page)
            expect(page.locator("#moments p")).to_have_count(0)
            page.evaluate(SUSPECT_PASSES, passes)
            expect(page.locator(ready)).to_be_visible()
            for language in ("en", "de"):
                page.evaluate(SPEAK, language)
                assert page.evaluate(QUESTIONS_ARE_LARGE)
                if found := out_of_sight(page, ESSENTIALS) + cut_off(page):
                    faults[scene, page.viewport_size["width"], language] = found

    for page in pages:
        tap(page, "hint")
    use_camera("browser")
    measure("a doubt", "#question")
    measure("a doubt and a pass", "#passing", passes=1)
    use_camera("none")
    measure("a doubt and the keypad", "#keypad")
    use_camera("browser")
    pages[0].locator(".answer.guess").click()
    measure("a hint", "#hint")
    measure("a hint and passes", "#passing", passes=4)
    use_camera("none")
    command(server, action="correct", move=14, throw=PIG_OUT).raise_for_status()
    measure("the keypad, a hint and an offer", "#offer")
    tap(pages[0], "decline")
    measure("the keypad and a hint", "#hint")
    assert faults == {}

    command(server, action="close").raise_for_status()
    for page in pages:
        field = control(page, "name")
        field.click()
        assert (
            field.bounding_box()["y"] + field.bounding_box()["height"]
            < control(page, "start").bounding_box()["y"]
        )


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_nothing_is_cut_off_on_a_small_phone(serve, open_page, locale):
    server = serve("play", "--source", "none")
    page = open_page(server.url, 360, 640, locale=locale)
    faults = {}

    def measure(screen, ready):
        expect(page.locator(ready).first).to_be_visible()
        expect(page.locator(".mend small").filter(has_text="…")).to_have_count(0)
        if found := cut_off(page):
            faults[screen] = found

    def visit(*keys, ready="dialog .dialog-body > *"):
        tap(page, *keys)
        measure(" ".join(keys), ready)
        tap(page, "close")

    tap(page, "name")
    for name in NAMES:
        control(page, "name").fill(name)
        page.keyboard.press("Enter")
    tap(page, "hint", "other-rules", "head-starts", "hog-call-rule")
    measure("setting up", ".other-rules")
    tap(page, "start")
    measure("first turn", "#hint")
    for keys in (["help"], ["enter"], ["menu"], ["menu", "menu-card"], ["menu", "menu-camera"]):
        visit(*keys)

    play(server, f"{SIXTY} {TWENTY} bank {TWENTY} bank razorback+razorback snouter+snouter {SIXTY}")
    measure("a double", "#moments p")
    visit("hog-call")
    command(server, action="call", player=NAMES[0], roll="jowler+razorback").raise_for_status()
    tap(page, "pad-jowler")
    measure("a call", "#call p")
    tap(page, "pad-cancel")
    play(server, f"{FIVE} bank {SIDER} {TWENTY}")
    command(server, action="leave", player=NAMES[4]).raise_for_status()
    for keys in (["move-2"], ["move-3"], ["move-9"], ["move-14"], ["menu", "menu-people"]):
        visit(*keys)
    visit("move-2", "insert", PIG_OUT, ready="#preview")
    tap(page, "move-12", PIG_OUT)
    measure("an offer", "#offer")
    play(server, f"{PIG_OUT}")
    measure("the winner", ".champion")
    tap(page, "best-of-5")
    measure("a series", ".crowns")
    play(server, FIVE)

    tap(page, "history")
    measure("history", "tbody")
    for keys in (["match-1"], ["match-2", "delete"], [f"rename-{NAMES[0]}"]):
        visit(*keys)
    visit(f"rename-{NAMES[0]}", f"merge-{NAMES[1]}")
    tap(page, "back", "menu", "menu-plus")
    measure("setting up again", ".resume")
    assert faults == {}

    page.add_style_tag(content=".resume p { display: block; overflow: hidden; white-space: nowrap }")
    assert any(fault.startswith("too wide") for fault in cut_off(page)), "the measure sees what is cut off"
