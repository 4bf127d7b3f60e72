"""What `pigscore tune` gains on pigs that the shipped models read poorly, and what it loses elsewhere.

Prints the table of docs/teaching.md, and exits with 1 if a target is missed. The case `rendered` is an
unusual edition on an unusual table. The others are real photos whose colour and light have been changed.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from scorer.dataset.examples import read_examples
from scorer.dataset.folder import Dataset
from scorer.dataset.labels import Label, Pig
from scorer.evaluation.outcomes import Cameras, Outcome, share_cameras
from scorer.paths import SHIPPED_MODELS
from scorer.pixels import Image
from scorer.referee.verdict import SURE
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
from scorer.training.data.sources import model_labelled
from scorer.training.tuning.metrics import Metrics, measure, read_photos, read_rendered
from scorer.vision import Vision
from scorer.vision.photo import open_photo

RENDERED_LABELS, REAL_LABELS = 40, 80
RENDERED_REMOVED, REAL_REMOVED = 2 / 3, 1 / 2  # the targets, as shares of the errors
SIZE, PIG_PX, ELEVATION = (640, 360), 54, 58
OWN_SEED, ELSEWHERE_SEED = 720_001, 720_002


@dataclass(frozen=True)
class Change:
    """Another colour of pig and table, under a dim, yellow lamp."""

    hue: int  # turned by so many of 180
    saturation: float
    gamma: float

    def __call__(self, image: Image) -> Image:
        hue, saturation, value = cv2.split(cv2.cvtColor(image, cv2.COLOR_BGR2HSV))
        hue = ((hue.astype(int) + self.hue) % 180).astype(np.uint8)
        turned = cv2.merge([hue, cv2.convertScaleAbs(saturation, alpha=self.saturation), value])
        light = (cv2.cvtColor(turned, cv2.COLOR_HSV2BGR) / 255) ** self.gamma * [0.5, 0.9, 1.0]
        return np.asarray(255 * light, np.uint8)


CHANGES = {"green": Change(50, 3, 1.3), "teal": Change(90, 2, 1.3), "dark": Change(90, 2, 3)}


class Row(NamedTuple):
    pictures: str
    before: Metrics
    after: Metrics
    met: bool

    def __str__(self) -> str:
        before, after = self.before, self.after
        cells = (
            f"{before.count} {self.pictures}",
            before.right,
            after.right,
            before.sure_wrong,
            after.sure_wrong,
        )
        return f"| {' | '.join(map(str, cells))} | {'met' if self.met else 'missed'} |"


def removes(share: float, before: Metrics, after: Metrics) -> bool:
    return after.right - before.right >= share * (before.count - before.right) and not after.sure_wrong


def tuned(dataset: Dataset) -> Vision:
    """Tune in full, however busy the computer is, and load the models that are in use afterwards."""
    command = [sys.executable, "-m", "scorer", "tune", str(dataset.root), "--json", "--minutes", "600"]
    home, spent = {"PIGSCORE_HOME": str(dataset.root.with_name("home"))}, sum(os.times()[2:4])
    done = subprocess.run(command, env=os.environ | home, stdout=subprocess.PIPE, check=True)
    end = json.loads(done.stdout.splitlines()[-1])
    print(f"tune took {sum(os.times()[2:4]) - spent:.0f} s of CPU time: {end}", file=sys.stderr)
    return Vision(Path(end["models"]) if end["adopted"] else SHIPPED_MODELS, threads=1)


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


def rendered_rows(dataset: Dataset, fresh_count: int, elsewhere_count: int) -> Iterator[Row]:
    """The labels hold boxes, poses and relations alone, as on the labelling page."""
    table = SceneGenerator(SceneSpec(Kind.THROWS, OWN_SEED, size=SIZE), unusual_environment())
    for number, example in enumerate(examples(table, range(RENDERED_LABELS))):
        pigs = tuple(Pig(pig.box, pig.pose) for pig in example.label.pigs)
        label = Label(pigs, example.label.relation, example.label.by)
        dataset.add(f"throw-{number:02}", example.image, label, clip=example.clip)
    visions = Vision(SHIPPED_MODELS, threads=1), tuned(dataset)

    fresh = examples(table, range(RENDERED_LABELS, RENDERED_LABELS + fresh_count))
    before, after = (measure(vision, read_photos(vision, fresh)) for vision in visions)
    yield Row("rendered throws on that table", before, after, removes(RENDERED_REMOVED, before, after))

    spec = SceneSpec(Kind.THROWS, ELSEWHERE_SEED, size=(256, 192), pig_px=(44, 60), per_camera=10)
    elsewhere = examples(SceneGenerator(spec), range(elsewhere_count))
    before, after = (measure(vision, read_rendered(vision, elsewhere)) for vision in visions)
    yield Row("rendered throws of other pigs elsewhere", before, after, after.keeps_up_with(before))


def real_row(dataset: Dataset, real: Path, name: str) -> Row:
    """The poses are the photographer's. The shipped models draw the boxes, on the unchanged photos."""
    shipped, hard, frames = (
        Vision(SHIPPED_MODELS, threads=1),
        CHANGES[name],
        read_examples(real / "single-train"),
    )
    for frame in (frames[number * len(frames) // REAL_LABELS] for number in range(REAL_LABELS)):
        if label := model_labelled(frame, shipped):
            dataset.add(frame.path.stem, hard(open_photo(frame.path)), label, clip=frame.clip)
    before, after = (lone_pigs(vision, real / "single-check", hard) for vision in (shipped, tuned(dataset)))
    return Row(f"real photos of one pig, made `{name}`", before, after, removes(REAL_REMOVED, before, after))


def lone_pigs(vision: Vision, folder: Path, hard: Change) -> Metrics:
    alone = [Outcome(each, vision.read(hard(open_photo(each.path)))) for each in read_examples(folder)]
    outcomes = share_cameras(vision, alone, Cameras.ONE)
    # One pig is never scored, so its own confidence is held against the referee's threshold.
    sure = [
        each.all_right for each in outcomes if each.count_right and each.reading.pigs[0].confidence >= SURE
    ]
    return Metrics(len(outcomes), sum(each.all_right for each in outcomes), sum(sure), sure.count(False))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=["rendered", *CHANGES], default=["rendered", "green"])
    parser.add_argument("--fresh", type=int, default=100, help="throws on the unusual table")
    parser.add_argument("--elsewhere", type=int, default=400, help="throws of other pigs on other tables")
    parser.add_argument("--real", type=Path, default=Path("../shared/real"), help="default: %(default)s")
    args, met = parser.parse_args(), []
    print(
        "| Pictures | Right, before | After | Sure but wrong, before | After | Target |\n" + "|---" * 6 + "|"
    )
    for case in args.cases:
        if case != "rendered" and not args.real.is_dir():
            print(f"{case} is left out, as there is no {args.real}", file=sys.stderr)
            continue
        with tempfile.TemporaryDirectory() as folder:
            dataset = Dataset.create(Path(folder, "labels"))
            is_real = case in CHANGES
            for row in (
                [real_row(dataset, args.real, case)]
                if is_real
                else rendered_rows(dataset, args.fresh, args.elsewhere)
            ):
                print(row, flush=True)
                met.append(row.met)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
