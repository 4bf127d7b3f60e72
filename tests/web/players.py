"""What players do, on the page or through its routes."""

import uuid
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from scorer.store.matches import Store
from tests.browser import PATIENCE

FIVE, TWENTY, SIXTY = "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT, SIDER = "side_dot+side_blank", "side_dot+side_dot"
LAPTOP, PHONE = (1366, 680), (390, 664)  # what is left of an old laptop's and a phone's screen in a browser
_CLIPPING = Path(__file__).with_name("clipping.js").read_text(encoding="utf-8")
_CAUGHT_UP = Path(__file__).with_name("caught_up.js").read_text(encoding="utf-8")


def save(match):
    """Put a match into the history, for `play --resume`."""
    with closing(Store()) as store:
        store.append(store.create(match), match, 0)


def state(server):
    return server.http.get("/api/state").json()


def command(server, **fields):
    body = {"id": uuid.uuid4().hex, "revision": state(server)["revision"], **fields}
    return server.http.post("/api/commands", json=body)


def play(server, moves):
    for move in moves.split():
        fields = {"action": move} if move in ("bank", "undo") else {"action": "throw", "throw": move}
        command(server, **fields).raise_for_status()


def control(page, key):
    """In the open dialog, if there is one."""
    wanted = f'[data-key="{key}"]'
    return page.locator(f"dialog[open] {wanted}, body:not(:has(dialog[open])) {wanted}")


def tap(page, *keys):
    """At a player's pace. A command that overtakes another, from the page or the test, is refused."""
    catch_up(page)
    for key in keys:
        control(page, key).click()
        catch_up(page)


def catch_up(page):
    page.evaluate(_CAUGHT_UP, PATIENCE * 1000)


def expect_score(page, totals, stake=None):
    expect(page.locator("#scores .total")).to_have_text([str(total) for total in totals])
    if stake is not None:
        expect(page.locator("#stake")).to_have_text(str(stake))


def cut_off(page):
    """The texts and controls that do not fit, on the page or in its open dialog."""
    page.evaluate("document.fonts.ready")
    return page.evaluate(_CLIPPING)


_OUT_OF_SIGHT = """(elements) => elements.filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return element.checkVisibility() && !(isOnTop(top + 2) && isOnTop(bottom - 2));
}).map((element) => element.textContent.slice(0, 40))"""


def out_of_sight(page, selector):
    """Those of the elements that are covered, or cannot be seen whole without scrolling."""
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
    expect(page.locator(selector).locator("visible=true").first).to_be_visible()
    return page.locator(selector).evaluate_all(_OUT_OF_SIGHT)


def confirm_guesses(server):
    """Where a test is not about how sure the models are."""
    for asked in state(server)["match"]["questions"]:
        command(server, action="correct", move=asked["id"], throw="+".join(asked["poses"])).raise_for_status()
