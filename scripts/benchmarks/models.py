"""Measure every figure of the model card. Needs the extra `train`.

Rendered pictures are cached. Their seeds are used by no recipe.
"""

import argparse
import csv
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm

from scorer.cli.read import add_models_flag
from scorer.dataset.examples import Example, read_examples
from scorer.evaluation.figures import CONTACTS, Share, figures
from scorer.evaluation.outcomes import Cameras, Outcome, read_all, share_cameras
from scorer.evaluation.report import report
from scorer.files import write_atomically
from scorer.game.poses import POSE_FREQUENCY, Relation
from scorer.pixels import Image
from scorer.synth.generator import SceneGenerator
from scorer.synth.scenes import Kind, SceneSpec, sample_environment
from scorer.tracking.normal import TableNormal
from scorer.training.calibrate import gap_weights
from scorer.training.data.augmentation import add_noise
from scorer.training.data.calibration_set import CalibrationSample, calibration_samples
from scorer.training.data.sources import rendered
from scorer.training.networks import load_networks
from scorer.training.recipe import Rendering, read_recipe
from scorer.training.yolo import YOLO
from scorer.vision import Reading, Vision
from scorer.vision.contacts import POSED_ODDS, THROWN_ODDS
from scorer.vision.photo import open_photo

FRAME = 1280, 720
RENDERED = {
    "throws": Rendering(kind=Kind.THROWS, count=1000, seed=0),
    "low": Rendering(kind=Kind.THROWS, count=300, seed=1000, elevation=(10, 35), per_camera=25),
    "small": Rendering(kind=Kind.THROWS, count=200, seed=2000, pig_px=(24, 32), per_camera=25),
    "near": Rendering(kind=Kind.NEAR, count=200, seed=0, per_camera=25),
    "contact": Rendering(kind=Kind.CONTACT, count=400, seed=0, per_camera=25),
    "prints": Rendering(kind=Kind.PRINTS, count=150, seed=0, size=(640, 480), per_camera=5),
    "empty": Rendering(kind=Kind.EMPTY, count=100, seed=0),
}  # each seed is added to --seed
PARTS = ["real", *RENDERED, "calibration", "speed"]
UNTRAINED_CLUTTER = "kaa/coins-dataset"  # the one source of real/clutter that no recipe may use
DEGRADED = {"50 px": (50, 1.0), "35 px": (35, 1.0), "70 px, dark": (70, 0.25)}  # pig length and light
DARK_NOISE = 3  # grey levels
PATCH_MARGIN = 1.0  # pig lengths
PLAIN_THROWS = 5
RECIPE = Path(__file__).parents[2] / "datasets/recipes/shipped.yaml"
CALIBRATION_SEEDS = 1000  # more than any seed of the recipe
CONFIDENCE_BINS = (0.6, 0.8), (0.8, 0.9), (0.9, 0.98)
SPEED_FRAMES, SPEED_ROUNDS = 40, 3

Results = dict[str, list[Outcome]]
Row = tuple[float, bool, float]  # a stated confidence, whether the guess was right, and a weight


def as_webcam(vision: Vision, example: Example, pig_px: int, light: float, folder: Path) -> Example:
    """The photo shrunk into the middle of a 720p frame of its own median colour, as a JPEG."""
    photo = open_photo(example.path)
    scale = pig_px / statistics.fmean(pig.box.length for pig in vision.read(photo).pigs)
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shift = np.column_stack([np.eye(2), (np.array(FRAME) - small.shape[1::-1]) // 2])
    frame = cv2.warpAffine(small, shift, FRAME, borderValue=np.median(small, axis=(0, 1)).tolist())
    if light < 1:
        frame = add_noise(cv2.convertScaleAbs(frame, alpha=light), np.random.default_rng(0), DARK_NOISE)
    path = folder / f"{pig_px}-{example.path.name}"
    write_atomically(path, cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes())
    return replace(example, path=path)


def measure_real(vision: Vision, real: Path, scratch: Path) -> Results:
    results = {
        name: read_all(vision, read_examples(real / name))
        for name in ("single-check", "pairs-wood", "pairs-big")
    }
    apart = [
        outcome
        for outcomes in results.values()
        for outcome in outcomes
        if outcome.example.relation is Relation.APART
    ]
    print("Real pairs that lie apart, sure:", Share.true_in(outcome.verdict.sure for outcome in apart))
    for name in ("single-check", "pairs-big"):
        results[f"{name}, one camera"] = share_cameras(vision, results[name], Cameras.ONE)
    wood = read_examples(real / "pairs-wood")
    for name, (pig_px, light) in DEGRADED.items():
        frames = [as_webcam(vision, example, pig_px, light, scratch) for example in wood]
        results[f"pairs-wood, {name}"] = read_all(vision, frames)
    results["level"] = read_all(vision, read_examples(real / "level"))
    results["clutter"] = read_all(vision, untrained_clutter(real / "clutter"))
    every = [outcome for name in ("pairs-wood", "pairs-big", "level") for outcome in results[name]]
    pairs = [each.example for each in every if each.example.relation is Relation.APART]
    results["pairs that lie apart, flipped"] = [
        Outcome(each, vision.read(cv2.flip(open_photo(each.path), 1))) for each in pairs
    ]
    contacts = [each.reading.relation for each in every if each.example.relation in CONTACTS]
    print("Real contacts, guessed to be one:", Share.true_in(read in CONTACTS for read in contacts))
    return results


def untrained_clutter(folder: Path) -> list[Example]:
    rows = csv.DictReader((folder / "sources.csv").read_text("utf-8").splitlines())
    names = [row["file"] for row in rows if row["repo"] == UNTRAINED_CLUTTER]
    return [Example(folder / name, name, 0, (), None) for name in names]


def read_patches(vision: Vision, examples: Sequence[Example]) -> Iterable[Outcome]:
    """The detector searches only the patch round the pigs, as it does in play."""
    for example in tqdm(examples, disable=None, leave=False):
        assert example.label
        image, boxes = open_photo(example.path), [pig.box for pig in example.label.pigs]
        margin, corners = PATCH_MARGIN * max(box.length for box in boxes), np.reshape(boxes, (-1, 2))
        left, top = (corners.min(axis=0) - margin).clip(0).astype(int).tolist()
        right, bottom = (corners.max(axis=0) + margin).astype(int).tolist()
        found = vision.search(image[top:bottom, left:right])
        yield Outcome(
            example,
            vision.read_at([image], [replace(each, box=each.box.shifted(left, top)) for each in found]),
        )


def measure_rendered(vision: Vision, name: str, rendering: Rendering, cache: Path) -> Results:
    examples = rendered(rendering, cache)
    if rendering.kind in (Kind.EMPTY, Kind.PRINTS):
        return {name: read_all(vision, examples)}
    alone = list(read_patches(vision, examples))
    first = share_cameras(vision, alone, Cameras.AS_PLAYED)
    if rendering.kind is not Kind.CONTACT:
        return {name: first}
    return {f"{name}, on a new table": first, name: after_plain_throws(vision, alone, rendering.spec)}


def after_plain_throws(vision: Vision, outcomes: Sequence[Outcome], spec: SceneSpec) -> list[Outcome]:
    """Contacts teach no table normal, so each table first sees some plain throws, as it does in a game."""
    rescored: list[Outcome] = []
    for clip, (_, at_table) in enumerate(groupby(outcomes, lambda each: each.example.clip)):
        generator = SceneGenerator(replace(spec, kind=Kind.THROWS), sample_environment(spec, clip))
        normal = TableNormal()
        for number in range(PLAIN_THROWS):
            image = generator.picture(clip * PLAIN_THROWS + number).image
            normal.learn(vision.read_at([image], vision.search(image), normal.value))
        rescored += (Outcome(each.example, vision.rescore(each.reading, normal.value)) for each in at_table)
    return rescored


def measure_calibration(vision: Vision, cache: Path, seed: int) -> None:
    """On fresh pictures of the kinds that the shipped recipe calibrates on."""
    fresh = (
        each.model_copy(update={"seed": each.seed + CALIBRATION_SEEDS * seed, "count": 2 * each.count})
        for each in read_recipe(RECIPE).calibration
    )
    examples = [example for rendering in fresh for example in rendered(rendering, cache)]
    samples = list(calibration_samples(vision, examples, seed))
    played = [(each, vision.rescore(replace(each.reading, posed=False), each.normal)) for each in samples]
    posed = [(each, each.reading) for each in samples]
    print(f"calibration, on {len(played)} pictures: mean confidence, share right, standard error and count")
    show_confidence("poses in a game", pose_rows(played))
    show_confidence("contacts in a game", contact_rows(played, THROWN_ODDS))
    show_confidence("contacts in a photo", contact_rows(posed, POSED_ODDS))


def pose_rows(cases: Sequence[tuple[CalibrationSample, Reading]]) -> list[Row]:
    """The weights make each pose as common as it is among throws."""
    pigs = [
        (pig, truth.pose if truth else None)
        for sample, reading in cases
        if sample.label.relation in (None, Relation.APART) and not reading.heap
        for pig, truth in zip(reading.pigs, sample.truths, strict=True)
        if truth is None or truth.pose
    ]
    seen = Counter(pose for _, pose in pigs)
    return [
        (pig.confidence, pig.pose is pose, POSE_FREQUENCY[pose] * len(pigs) / seen[pose] if pose else 1)
        for pig, pose in pigs
    ]


def contact_rows(cases: Sequence[tuple[CalibrationSample, Reading]], odds: Sequence[float]) -> list[Row]:
    """The weights make contacts as common among close pairs as the prior takes them to be."""
    close = [(sample.label, each) for sample, each in cases if sample.label.relation and each.contact_output]
    seen = Counter(label.relation for label, _ in close)
    prior: dict[Relation | None, float] = dict(zip(Relation, (1, *odds), strict=True))
    return [
        (
            max(reading.relation_probabilities.values()),
            reading.relation is label.relation,
            weight * prior[label.relation] / seen[label.relation],
        )
        for (label, reading), weight in zip(close, gap_weights([label for label, _ in close]), strict=True)
    ]


def show_confidence(name: str, rows: Sequence[Row]) -> None:
    confidence, right, weight = np.array(rows, float).T
    cells = [name]
    for low, high in CONFIDENCE_BINS:
        near = (low <= confidence) & (confidence < high)
        stated, share = (np.average(each[near], weights=weight[near]) for each in (confidence, right))
        effective = weight[near].sum() ** 2 / (weight[near] ** 2).sum()  # Kish's sample size
        error = (share * (1 - share) / effective) ** 0.5
        cells.append(f"{stated:.2f}; {share:.2f} ± {error:.2f} of {near.sum()}")
    print(f"| {' | '.join(cells)} |")


def show(name: str, outcomes: Sequence[Outcome]) -> None:
    shares = figures(outcomes)
    apart = [each for each in outcomes if each.example.relation is Relation.APART]
    shares["apart, guessed to be a contact"] = Share.true_in(
        each.reading.relation in CONTACTS for each in apart
    )
    shares["apart, asked about"] = Share.true_in(not each.verdict.sure for each in apart)
    for relation in CONTACTS:
        such = [each for each in outcomes if each.example.relation is relation]
        shares[f"{relation}, guessed right"] = Share.true_in(each.roll_right for each in such)
    print(name, *(f"  {key}: {share}" for key, share in shares.items() if share.of), sep="\n", flush=True)


def measure_speed(models: Path, seed: int) -> None:
    """Throws as they fall, each on its own table, since close pigs and clutter cost more crops."""
    cv2.setNumThreads(1)
    generator = SceneGenerator(Rendering(kind=Kind.THROWS, count=SPEED_FRAMES, per_camera=1, seed=seed).spec)
    frames = [generator.picture(number).image for number in range(SPEED_FRAMES)]
    vision, yolo = Vision(models, threads=1), YOLO("yolo11n.yaml")
    yolo.model = load_networks(models).detector
    rivals: list[Callable[[Image], object]] = [
        lambda frame: yolo.predict(frame, imgsz=640, verbose=False, device="cpu"),
        lambda frame: vision.read_at([frame], vision.find(frame)),
    ]
    seconds = np.zeros((SPEED_ROUNDS, len(rivals), SPEED_FRAMES))
    # Each takes all the frames in a row, as changing after every frame slows `predict` by a quarter.
    for turn, rival, number in np.ndindex(seconds.shape):
        torch.set_num_threads(1)
        start = time.process_time()
        rivals[rival](frames[number])
        seconds[turn, rival, number] = time.process_time() - start
    theirs, ours = 1000 * np.median(seconds, axis=0)
    print(f"ultralytics' predict at 640, detector alone: {theirs.mean():.0f} ms a frame")
    for name, time_ms in {"mean": ours.mean(), "median": np.median(ours), "slowest": ours.max()}.items():
        print(f"all networks, {name} frame: {time_ms:.0f} ms, {time_ms / theirs.mean():.2f} of that")
    print("Frames no slower than predict:", Share.true_in(ours <= theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--real", type=Path, default=Path("../shared/real"), help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=Path("runs"), help="for the cache and the reports")
    parser.add_argument("--seed", type=int, default=911, help="take another for experiments")
    parser.add_argument("--share", type=float, default=1, help="of the rendered pictures, for a quick look")
    parser.add_argument("--threads", type=int)
    add_models_flag(parser)
    args = parser.parse_args()
    vision = Vision(args.models, args.threads)
    for part in args.only:
        if part == "speed":
            measure_speed(vision.models, args.seed)
            continue
        if part == "calibration":
            measure_calibration(vision, args.out / "renders", args.seed)
            continue
        if part == "real" and not args.real.is_dir():
            print(f"No real photos in {args.real}")
            continue
        with tempfile.TemporaryDirectory() as scratch:
            if part == "real":
                results = measure_real(vision, args.real, Path(scratch))
            else:
                usual = RENDERED[part]
                asked = {"count": round(usual.count * args.share), "seed": usual.seed + args.seed}
                results = measure_rendered(vision, part, usual.model_copy(update=asked), args.out / "renders")
            for name, outcomes in results.items():
                show(name, outcomes)
            write_atomically(args.out / f"{part}.html", report(results).encode())


if __name__ == "__main__":
    main()
