"""How many frames a second a browser sends from the game screen, with Chromium's fake camera."""

import argparse
import shutil
import tempfile
import time
from itertools import islice
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright
from serving import serving

from scorer.capture.video import Video

CAMERA_FRAMES = 300
WARM_UP_SECONDS, SECONDS = 10, 30


def frames_a_second(url: str, capture: Path) -> float:
    fake = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    flags = [*fake, f"--use-file-for-fake-video-capture={capture}", "--disable-gpu"]
    answered: list[tuple[float, str]] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.on("response", lambda response: answered.append((time.monotonic(), response.url)))
        page.goto(url)
        page.wait_for_timeout(1000 * WARM_UP_SECONDS)
        start = time.monotonic()
        page.wait_for_timeout(1000 * SECONDS)
        sent = sum(at > start and "/camera/frames" in path for at, path in answered)
        return sent / (time.monotonic() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a video of 30 frames a second, for the camera to show")
    frames = islice(Video(parser.parse_args().game).frames(lambda _: True), CAMERA_FRAMES)
    with tempfile.TemporaryDirectory() as folder:
        capture = Path(folder, "table.mjpeg")
        capture.write_bytes(b"".join(cv2.imencode(".jpg", frame.image)[1].tobytes() for frame in frames))
        with serving(Path(folder, "home"), "play", "--source", "browser", "--players", "A,B") as (_, client):
            token = client.headers["Authorization"].removeprefix("Bearer ")
            link = client.base_url.copy_add_param("token", token)
            print(f"{frames_a_second(str(link), capture):.1f} frames a second")


if __name__ == "__main__":
    main()
