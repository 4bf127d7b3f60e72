"""What `pigscore tune` gains on real photos that one change of colour and light has made hard.

It tunes on `single-train` and scores on `single-check`, which are other clips. Exits with 1 if fewer than
half of the errors are removed, or if a wrong reading is sure.
"""

import argparse
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from measure_tuning import run_tune

from scorer.dataset.examples import read_examples
from scorer.dataset.folder import Dataset
from scorer.evaluation.outcomes import Cameras, Outcome, share_cameras
from scorer.paths import SHIPPED_MODELS
from scorer.pixels import Image
from scorer.referee.verdict import SURE
from scorer.training.data.sources import model_labelled
from scorer.vision import Vision
from scorer.vision.photo import open_photo

LABELLED = 80  # about as many as an owner would label
LEAST_REMOVED = 0.5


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


def write_labels(root: Path, folder: Path, hard: Change) -> None:
    """The poses are the photographer's. The shipped models draw the boxes, on the unchanged photos."""
    dataset, vision, examples = Dataset.create(root), Vision(SHIPPED_MODELS), read_examples(folder)
    for example in (examples[number * len(examples) // LABELLED] for number in range(LABELLED)):
        if label := model_labelled(example, vision):
            dataset.add(example.path.stem, hard(open_photo(example.path)), label, clip=example.clip)


def score(models: Path, folder: Path, hard: Change) -> tuple[int, int, int]:
    """Return how many photos there are, how many are misread, and how many of those surely."""
    vision = Vision(models)
    alone = [Outcome(each, vision.read(hard(open_photo(each.path)))) for each in read_examples(folder)]
    wrong = [each for each in share_cameras(vision, alone, Cameras.ONE) if not each.all_right]
    # One pig is never scored, so its own confidence is held against the referee's threshold.
    sure = sum(each.count_right and each.reading.pigs[0].confidence >= SURE for each in wrong)
    return len(alone), len(wrong), sure


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", type=Path, default=Path("../shared/real"), help="default: %(default)s")
    parser.add_argument("--minutes", help="passed on to tune")
    parser.add_argument("--change", choices=list(CHANGES), default="green")
    args = parser.parse_args()
    count, before, sure = score(SHIPPED_MODELS, args.real / "single-check", CHANGES[args.change])
    print(f"Shipped: {before} of {count} wrong, {sure} of them sure", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        write_labels(Path(folder, "labels"), args.real / "single-train", CHANGES[args.change])
        models = run_tune(Path(folder), ["--minutes", args.minutes] if args.minutes else [])
        count, after, sure = score(models, args.real / "single-check", CHANGES[args.change])
    print(f"Tuned: {after} of {count} wrong, {sure} of them sure")
    return int(before - after < LEAST_REMOVED * before or sure > 0)


if __name__ == "__main__":
    sys.exit(main())
