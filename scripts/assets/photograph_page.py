"""Make the docs' pictures of the page: the screenshot, the animation of the demo, and placing the camera."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

import httpx
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "scripts" / "benchmarks"))

from serving import serving  # noqa: E402

DOCS = ROOT / "docs"
WINDOW = {"width": 1366, "height": 720}
ANIMATION_WH = (800, 422)
ANIMATED_MOVES = 6
FRAME_MS, LAST_FRAME_MS = 200, 2000
MOST_STILL_FRAMES = 4  # in a row, so that a slow computer makes the same short film
JUST_SCORED = '#table:has(#bank:enabled):has([data-status="pick_up"]):has(.live .pig b)'


def open_page(browser: Browser, client: httpx.Client) -> Page:
    page = browser.new_page(viewport=WINDOW, locale="en-GB", reduced_motion="reduce")  # type: ignore[arg-type]
    page.set_default_timeout(0)
    page.goto(f"{client.base_url}?token={client.headers['Authorization'].split()[1]}")
    page.locator(".brand").click()  # or it asks for a tap to turn the sound on
    return page


def picture(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def photograph_placing(page: Page) -> None:
    page.add_style_tag(content=".kinds { display: flex; padding: 1rem } .kinds > * { flex: 1 }")
    page.locator('[data-key="kind-none"]').evaluate("(card) => card.remove()")
    picture(page.locator(".kinds").screenshot()).quantize(256).save(DOCS / "placing.png", optimize=True)


def film_demo(page: Page) -> None:
    page.locator("#camera .live img[src]").wait_for()
    frames: list[Image.Image] = []
    scenes: list[str] = []
    while page.locator("#trail li").count() <= ANIMATED_MOVES:
        was_scored = page.locator(JUST_SCORED).count()
        frame, scene = picture(page.screenshot()), page.locator("#table").inner_text()
        if was_scored and page.locator(JUST_SCORED).count():
            screenshot = frame
        if scenes[-MOST_STILL_FRAMES:] != [scene] * MOST_STILL_FRAMES:
            scenes.append(scene)
            frames.append(frame)
    screenshot.save(DOCS / "screenshot.png", optimize=True)
    small = [frame.resize(ANIMATION_WH, Image.Resampling.LANCZOS) for frame in frames]
    save_animation(small)


def save_animation(frames: list[Image.Image]) -> None:
    durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(
        DOCS / "demo.webp", save_all=True, append_images=frames[1:], duration=durations, quality=70
    )


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for command, photograph in (("play", photograph_placing), ("demo", film_demo)):
            with tempfile.TemporaryDirectory() as home, serving(Path(home), command) as (_, client):
                photograph(open_page(browser, client))


if __name__ == "__main__":
    main()
