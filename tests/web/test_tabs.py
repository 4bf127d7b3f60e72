"""Many tabs of one browser, which share its six connections to the server."""

from playwright.sync_api import expect

from tests.web.players import FIVE, TWENTY, expect_score, play, tap

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_ten_tabs_stay_in_step_while_others_are_hidden_frozen_or_closed(serve, open_page):
    server = serve("play", "--source", "browser", "--players", "Ann,Bo")  # each tab polls for the live view
    first = open_page(server.url)

    def open_tab(path=""):
        tab = first.context.new_page()
        tab.goto(server.url + path)
        return tab

    labelling, television = open_tab("label/"), open_tab("tv")
    tabs = [first, *(open_tab() for _ in range(7))]
    play(server, TWENTY)
    tap(first, "bank")
    for tab in tabs:
        expect_score(tab, [20, 0])
    expect(television.locator(".total")).to_have_text(["20", "0"])
    assert labelling.evaluate("fetch('/label/api/status').then((answer) => answer.ok)")

    # The tab that was opened last reads the stream for all.
    tabs[-1].evaluate(HIDE)
    play(server, FIVE)
    expect_score(first, [20, 0], 5)
    tabs.pop().close()
    play(server, FIVE)
    for tab in tabs:
        expect_score(tab, [20, 0], 10)

    frozen = open_tab()
    expect_score(frozen, [20, 0], 10)
    debugger = first.context.new_cdp_session(frozen)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    play(server, "bank")
    expect_score(first, [20, 10])
    debugger.send("Debugger.resume")
    play(server, FIVE)
    for tab in (first, frozen):
        expect_score(tab, [20, 10], 5)
        expect(tab.locator("#offline")).to_be_hidden()
