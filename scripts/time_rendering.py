"""The CPU time of a labelled picture of each kind, and of a frame of a game."""

import tempfile
import time
from pathlib import Path

import cv2

from scorer.synth.games.film import frame_count
from scorer.synth.games.game import Plan, play_through, simulate
from scorer.synth.generator import SceneGenerator
from scorer.synth.scenes import Kind, SceneSpec

WARM_UP, PICTURES = 40, 100
SPECS = {
    "mix, 320 × 320": SceneSpec(size=(320, 320)),
    "mix, 640 × 480": SceneSpec(),
    "throws, 1280 × 720": SceneSpec(Kind.THROWS),
}


def main() -> None:
    cv2.setNumThreads(1)
    for name, spec in SPECS.items():
        generator = SceneGenerator(spec)
        for index in range(WARM_UP):
            generator.picture(index)
        start = time.process_time()
        for index in range(WARM_UP, WARM_UP + PICTURES):
            generator.picture(index)
        print(f"{name}: {1000 * (time.process_time() - start) / PICTURES:.0f} ms a picture")
    plan = Plan(throws=3)
    frames = frame_count(play_through(plan).script)
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        simulate(Path(folder) / "game.mp4", plan)
        print(f"game, 1280 × 720: {1000 * (time.process_time() - start) / frames:.0f} ms a frame")


if __name__ == "__main__":
    main()
