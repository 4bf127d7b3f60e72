"""What players do, on the page or through its routes."""

import uuid
from pathlib import Path

from playwright.sync_api import expect

from tests.browser import PATIENCE

FIVE, TWENTY, SIXTY = "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT, SIDER = "side_dot+side_blank", "side_dot+side_dot"
_CLIPPING = Path(__file__).with_name("clipping.js").read_text(encoding="utf-8")
_CAUGHT_UP = Path(__file__).with_name("caught_up.js").read_text(encoding="utf-8")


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


def confirm_guesses(server):
    """Where a test is not about how sure the models are."""
    for asked in state(server)["match"]["questions"]:
        command(server, action="correct", move=asked["id"], throw="+".join(asked["poses"])).raise_for_status()
