"""Every screen at 360 px, in both languages, with six players and long names."""

import pytest
from playwright.sync_api import expect

from tests.web.players import FIVE, PIG_OUT, SIDER, SIXTY, TWENTY, command, control, cut_off, play, tap

NAMES = [
    "W" * 40,
    "Großtante Wilhelmine von Hohenlohe-Bach",
    "Maximiliane",
    "Bo",
    "M" * 25,
    "Opa Karl-Friedrich",
]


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
    tap(page, "hint", "head-starts", "hog-call-rule")
    measure("first run", "#first-run")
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
