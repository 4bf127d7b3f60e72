"""What players do, on the page or through its routes."""

import uuid

from playwright.sync_api import expect

FIVE, TWENTY, SIXTY = "trotter+side_dot", "trotter+trotter", "jowler+jowler"
PIG_OUT = "side_dot+side_blank"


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
    dialog = page.locator("dialog[open]")
    return (dialog if dialog.count() else page).locator(f'[data-key="{key}"]')


def tap(page, *keys):
    for key in keys:
        control(page, key).click()


def expect_score(page, totals, stake=None):
    expect(page.locator("#scores .total")).to_have_text([str(total) for total in totals])
    if stake is not None:
        expect(page.locator("#stake")).to_have_text(str(stake))


def confirm_guesses(server):
    """Where a test is not about how sure the models are."""
    for asked in state(server)["match"]["questions"]:
        command(server, action="correct", move=asked["id"], throw="+".join(asked["poses"])).raise_for_status()
