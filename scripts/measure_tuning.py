"""How much `pigscore tune` gains on an unusual edition and table, and what it loses elsewhere.

The owner's 40 pictures are labelled with boxes, poses and relations alone, as on the labelling page.
Exits with 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Label, Pig
from scorer.paths import SHIPPED_MODELS
from scorer.synth.environment import Environment, set_stage
from scorer.synth.generator import SceneGenerator
from scorer.synth.maths import linear
from scorer.synth.mesh import Paint
from scorer.synth.pig import Edition, shape
from scorer.synth.render.camera import Camera
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.surfaces import Surface, jumble
from scorer.synth.render.webcam import Webcam
from scorer.synth.scenes import Kind, SceneSpec
from scorer.training.data.packed import LabelledImage
from scorer.training.tuning.metrics import MOST_LOST, Metrics, measure, read_photos, read_rendered
from scorer.vision import Vision

LABELLED = 40
POORLY, LEAST_REMOVED = 0.85, 2 / 3
SIZE, PIG_PX, ELEVATION = (640, 360), 54, 58
OWN_SEED, ELSEWHERE_SEED = 720_001, 720_002


def unusual_environment() -> Environment:
    """Mottled green pigs with large ears, on a loud oilcloth."""
    paint = Paint(colour=linear((105, 165, 95)), gloss=0.3, shine=40, mottle=2.5)
    camera = Camera.facing_origin(SIZE, SIZE[0], PIG_PX, ELEVATION, 0)
    cloth = Surface(jumble, seed=2, texel=1.2 / PIG_PX, angle=0.4)
    stage = set_stage(np.random.default_rng(1), camera, Lighting.daylight(), cloth)
    return Environment(
        stage, Edition(shape(3, ears=0.7), (paint, paint)), Webcam(blur=0.6, noise=3, quality=80)
    )


def examples(generator: SceneGenerator, numbers: range) -> list[LabelledImage]:
    return [
        LabelledImage(picture.image, picture.label, "table") for picture in map(generator.picture, numbers)
    ]


def write_labels(root: Path, own: list[LabelledImage]) -> None:
    dataset = Dataset.create(root)
    for number, example in enumerate(own):
        pigs = tuple(Pig(pig.box, pig.pose) for pig in example.label.pigs)
        label = Label(pigs, example.label.relation, example.label.by)
        dataset.add(f"throw-{number:02}", example.image, label, clip=example.clip)


def run_tune(folder: Path, flags: list[str]) -> Path:
    """Returns the models in use afterwards."""
    command = [sys.executable, "-m", "scorer", "tune", str(folder / "labels"), "--json", *flags]
    started, spent = time.monotonic(), sum(os.times()[2:4])
    home = {"PIGSCORE_HOME": str(folder / "home")}
    done = subprocess.run(command, env=os.environ | home, stdout=subprocess.PIPE, check=True)
    end = json.loads(done.stdout.splitlines()[-1])
    print(f"tune: {time.monotonic() - started:.0f} s, {sum(os.times()[2:4]) - spent:.0f} s of CPU: {end}")
    return Path(end["models"]) if end["adopted"] else SHIPPED_MODELS


def report(name: str, before: Metrics, after: Metrics) -> None:
    print(
        f"{name}, {before.count} throws: right {before.right} → {after.right}; "
        f"sure and right {before.sure_right} → {after.sure_right}; "
        f"sure but wrong {before.sure_wrong} → {after.sure_wrong}",
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", type=int, default=200, help="throws on the unusual table")
    parser.add_argument("--elsewhere", type=int, default=1000, help="throws of other pigs on other tables")
    parser.add_argument("--minutes", help="passed on to tune")
    args = parser.parse_args()
    generator = SceneGenerator(SceneSpec(Kind.THROWS, OWN_SEED, size=SIZE), unusual_environment())
    others = SceneGenerator(
        SceneSpec(Kind.THROWS, ELSEWHERE_SEED, size=(256, 192), pig_px=(44, 60), per_camera=10)
    )
    with tempfile.TemporaryDirectory() as folder:
        write_labels(Path(folder, "labels"), examples(generator, range(LABELLED)))
        models = run_tune(Path(folder), ["--minutes", args.minutes] if args.minutes else [])
        visions = Vision(SHIPPED_MODELS), Vision(models)
    fresh = examples(generator, range(LABELLED, LABELLED + args.fresh))
    before, after = (measure(vision, read_photos(vision, fresh)) for vision in visions)
    report("This table", before, after)
    elsewhere = examples(others, range(args.elsewhere))
    before_elsewhere, after_elsewhere = (
        measure(vision, read_rendered(vision, elsewhere)) for vision in visions
    )
    report("Elsewhere", before_elsewhere, after_elsewhere)
    removed = (after.right - before.right) / max(before.count - before.right, 1)
    lost = (before_elsewhere.right - after_elsewhere.right) / args.elsewhere
    print(f"Errors removed: {removed:.0%}. Points lost elsewhere: {100 * lost:.1f}.")
    return int(before.right >= POORLY * before.count or removed < LEAST_REMOVED or lost > MOST_LOST)


if __name__ == "__main__":
    sys.exit(main())
