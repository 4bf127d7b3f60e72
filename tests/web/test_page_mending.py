"""Mending the score sheet on the page, and taps that must count once or twice."""

from playwright.sync_api import expect

from tests.browser import serious_findings
from tests.web.players import FIVE, PIG_OUT, SIDER, TWENTY, command, control, expect_score, play, state, tap


def start(server, moves, players=("Ann", "Bo", "Cy")):
    command(server, action="start", players=players).raise_for_status()
    play(server, moves)


def expect_turn(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{name}’s turn")


def test_each_mistake_is_mended_in_two_taps_with_its_totals_shown_first(serve, open_page):
    server = serve("play", "--source", "none")
    page = open_page(server.url)

    start(server, TWENTY)  # a forgotten bank, beside a leave
    command(server, action="leave", player="Cy")
    play(server, FIVE)
    expect_score(page, [0, 0, 0], 25)
    tap(page, "move-1")
    expect(control(page, "had-banked")).to_contain_text("Ann 20 · Bo 0 (5 at stake)")
    assert serious_findings(page) == []
    tap(page, "had-banked")
    expect_score(page, [20, 0, 0], 5)
    tap(page, "menu", "menu-people", "join-Cy")
    expect(page.locator("#scores li").last).not_to_contain_text("out")

    start(server, f"{SIDER} {TWENTY} bank")  # a Pig Out that was read as a Sider
    expect_score(page, [21, 0, 0])
    tap(page, "move-1", PIG_OUT)
    expect(page.locator("#offer")).to_contain_text("Were the next throws Bo’s?")
    expect(page.locator("#offer")).to_contain_text("Bo 20")
    assert serious_findings(page) == []
    tap(page, "offer")
    expect_score(page, [0, 20, 0], 0)
    expect_turn(page, "Cy")

    start(server, f"{PIG_OUT} {TWENTY}")  # a Sider that was read as a Pig Out
    expect_score(page, [0, 0, 0], 20)
    tap(page, "move-1", SIDER)
    expect(page.locator("#offer")).to_contain_text("Did Ann throw on?")
    tap(page, "decline")
    expect(control(page, "offer")).to_be_hidden()
    tap(page, "move-2", "take-offer")
    expect_score(page, [0, 0, 0], 21)
    expect_turn(page, "Ann")

    start(server, f"{TWENTY} bank {FIVE} {FIVE}")  # Bank pressed by mistake
    expect_score(page, [20, 0, 0], 10)
    tap(page, "move-2")
    expect(control(page, "remove")).to_contain_text("Ann 0 (30 at stake)")
    tap(page, "remove")
    expect_score(page, [0, 0, 0], 30)

    start(server, f"{TWENTY} bank {FIVE} bank")  # Cy threw out of turn
    expect_score(page, [20, 5, 0])
    tap(page, "move-3")
    expect(control(page, "reassign-Cy")).to_contain_text("Bo 0 · Cy 5")
    tap(page, "reassign-Cy")
    expect_score(page, [20, 0, 5])

    start(
        server, f"{FIVE} {TWENTY} bank"
    )  # a missed Pig Out: one of 23 choices, so its totals are asked about
    expect_score(page, [25, 0, 0])
    tap(page, "move-2", "insert", PIG_OUT)
    expect(page.locator("#preview strong")).to_have_text(["0", "20", "0"])
    assert state(server)["match"]["players"][0]["total"] == 25
    tap(page, "confirm")
    expect_score(page, [0, 20, 0])


def test_a_double_tap_never_falls_through_and_two_quick_undos_undo_twice(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    page = open_page(server.url, 390, 844, has_touch=True)

    def throw_over_the_keypad():
        """Opens the picker, and returns the place of a throw that has a key of the keypad under it."""
        tap(page, "enter")
        keys = page.locator("#keypad > button").evaluate_all(
            "keys => keys.map(key => key.getBoundingClientRect())"
        )
        for choice in page.locator("dialog .choice").all():
            box = choice.bounding_box()
            for key in keys:
                x, y = key["x"] + key["width"] / 2, key["y"] + key["height"] / 2
                if 5 < x - box["x"] < box["width"] - 5 and 5 < y - box["y"] < box["height"] - 5:
                    return x, y
        raise AssertionError("no throw lies over the keypad")

    page.mouse.dblclick(*throw_over_the_keypad())
    expect(page.locator("#trail li")).to_have_count(1)
    place = throw_over_the_keypad()
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*place)
    expect(page.locator("#trail li")).to_have_count(2)
    expect(page.locator("#keypad-prompt")).to_have_text("Tap how each pig lies")

    for opener in ("enter", "move-1"):  # nor into a dialog that the first half opens
        control(page, opener).dblclick()
        expect(page.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("Escape")
        expect(control(page, opener)).to_be_focused()
    control(page, "bank").dblclick()
    expect(page.locator("#trail li")).to_have_count(3)
    assert state(server)["revision"] == "1.3"

    held = []  # the second Undo is pressed before the first has reached the server
    page.route("**/api/commands", lambda route: held.append(route), times=1)
    control(page, "undo").dblclick()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.locator("#trail li")).to_have_count(1)
    expect(page.locator("#toast")).to_be_empty()
