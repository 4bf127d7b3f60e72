"""Render the demo, and the short games that the tests replay."""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from scorer.game import Roll, Rules
from scorer.synth.environment import set_stage
from scorer.synth.games.encoder import SMALL
from scorer.synth.games.game import Plan, simulate
from scorer.synth.games.room import Room
from scorer.synth.maths import UP, turn
from scorer.synth.pig import Edition
from scorer.synth.render import props
from scorer.synth.render.camera import Camera
from scorer.synth.render.hand import SKINS, Hand
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.surfaces import Surface, wood
from scorer.synth.render.webcam import Webcam

ROOT = Path(__file__).parents[2]
# Ann banks 21 and Bo pigs out; Ann pigs out and Bo banks 25; Ann reaches the target, and Bo falls short.
DEMO_ROLLS = (
    "trotter sider jowler razorback pig_out snouter pig_out razorback double_razorback "
    "sider double_trotter snouter pig_out"
)
ROLLS = tuple(map(Roll, DEMO_ROLLS.split()))
DEMO = Plan(1, len(ROLLS), rolls=ROLLS, rules=Rules(target=40), bank_at=20)
CLIP_SIZE = 960, 540
CLIPS = {
    "plain": Plan(11, 4, size=CLIP_SIZE, bank_at=5),
    "hands": Plan(12, 3, ("pigs_at_start", "hand_over", "nudge"), size=CLIP_SIZE),
    "camera": Plan(13, 3, ("black_start", "bump", "defocus", "light_jump"), size=CLIP_SIZE),
    "seats": Plan(
        15,
        5,
        rolls=(Roll.SIDER, Roll.RAZORBACK, Roll.TROTTER, Roll.RAZORBACK, Roll.SIDER),
        size=CLIP_SIZE,
        bank_at=5,
        players=3,
        frame_rate=10,
    ),
    "mishaps": Plan(
        16,
        4,
        ("snatch", "late_topple", "out_of_view"),
        rolls=(Roll.PIGGYBACK,),
        size=CLIP_SIZE,
        frame_rate=10,
    ),
    "card": Plan(17, 3, ("card_moved",), size=CLIP_SIZE, frame_rate=10),
    "rare": Plan(14, 3, rolls=(Roll.DOUBLE_SNOUTER, Roll.OINKER, Roll.JOWLER), size=CLIP_SIZE),
}


def kitchen() -> Room:
    rng = np.random.default_rng(3)
    camera = Camera.facing_origin(DEMO.size, 1700, 76, 50)
    places = [
        (props.case, 0.15, 0.13, 0.25),
        (props.pad, 0.9, 0.15, -0.3),
        (props.pencil, 0.61, 0.07, -0.1),
        (props.snack, 0.32, 0.06, 0),
        (props.snack, 0.36, 0.1, 2),
    ]
    things = [
        replace(prop(rng), rotation=turn(UP, angle)).moved(camera.table_point(across, down))
        for prop, across, down, angle in places
    ]
    return Room(
        set_stage(rng, camera, Lighting.daylight().exposed(1.15), Surface(wood, 6, 0.022, 0.1)),
        Edition.classic(),
        Webcam(blur=0.4, noise=1),
        (Hand(SKINS[1], (70, 105, 150), 0.8), Hand(SKINS[4], (205, 160, 60), 0.76, left=True)),
        tuple(things),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=["demo", *CLIPS])
    cv2.setNumThreads(1)
    for name in parser.parse_args().names:
        if name == "demo":
            simulate(ROOT / "datasets/demo/demo.mp4", DEMO, kitchen(), SMALL)
        else:
            simulate(ROOT / f"tests/clips/{name}.mp4", CLIPS[name], quality=SMALL)


if __name__ == "__main__":
    main()
