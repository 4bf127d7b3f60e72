"""What owners do on the labelling page."""

import cv2
from playwright.sync_api import expect

from scorer.game.poses import Pose
from tests.browser import wait_for
from tests.dataset.making import table
from tests.web.players import FIVE

KEYS = {pose: str(number) for number, pose in enumerate(Pose, 1)}


def settled(page):
    """The name of the picture that is shown, once nothing is loading or being saved."""
    expect(page.locator("#label")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#saving")).not_to_have_text("Saving…")
    return page.locator("#label").get_attribute("data-picture")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        name = settled(page)
    return name


def on_screen(page, x, y):
    return page.evaluate(
        """([x, y]) => {
            const point = new DOMPoint(x, y).matrixTransform(stage.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def drag(page, start, end):
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, *end), steps=3)
    page.mouse.up()
    settled(page)


def shown_boxes(page):
    return page.evaluate(
        """() => [...document.querySelectorAll("#stage rect[data-pig]")].map((rect) => rect.getBBox())
            .map(({x, y, width, height}) => [x, y, x + width, y + height]).sort((a, b) => a[0] - b[0])"""
    )


def open_when_read(serve, open_page, *words, **options):
    server = serve("label", *words)
    wait_for(lambda: not server.http.get("/label/api/status").json()["busy"], "the proposals")
    page = open_page(server.url, **options)
    settled(page)
    return server, page


def jpeg(name, number):
    data = cv2.imencode(".jpg", table(FIVE, number)[0])[1].tobytes()
    return {"name": name, "mimeType": "image/jpeg", "buffer": data}
