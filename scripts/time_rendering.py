"""The CPU time of a labelled picture of each kind, and of a frame of a game."""

import tempfile
import time
from pathlib import Path

import cv2

from scorer.synth.games.film import frame_count
from scorer.synth.games.game import Plan, rehearse, simulate
from scorer.synth.scenes import Brief, Kind
from scorer.synth.studio import Studio

WARM_UP, PICTURES = 40, 100
BRIEFS = {
    "mix, 320 × 320": Brief(size=(320, 320)),
    "mix, 640 × 480": Brief(),
    "throws, 1280 × 720": Brief(Kind.THROWS),
}


def main() -> None:
    cv2.setNumThreads(1)
    for name, brief in BRIEFS.items():
        studio = Studio(brief)
        for index in range(WARM_UP):
            studio.picture(index)
        start = time.process_time()
        for index in range(WARM_UP, WARM_UP + PICTURES):
            studio.picture(index)
        print(f"{name}: {1000 * (time.process_time() - start) / PICTURES:.0f} ms a picture")
    plan = Plan(throws=3)
    frames = frame_count(rehearse(plan).script)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        simulate(Path(folder) / "game.mp4", plan)
        print(f"game, 1280 × 720: {1000 * (time.process_time() - start) / frames:.0f} ms a frame")


if __name__ == "__main__":
    main()
