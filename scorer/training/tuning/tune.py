"""Practise, compare before and after, and adopt the result only if it is better."""

import copy
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from scorer.files import write_atomically
from scorer.paths import SHIPPED_MODELS
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, LabelledImage, load_pack
from scorer.training.export.graphs import export_networks
from scorer.training.networks import blended, load_networks
from scorer.training.optimiser import Optimiser
from scorer.training.tuning.metrics import Metrics, measure_photos, measure_rendered, outcome, read_as_played
from scorer.training.tuning.objectives import DetectorObjective, ReaderObjective, find_hard_negatives
from scorer.training.tuning.progress import Progress, Report
from scorer.vision import Vision
from scorer.vision.tuned import adopt, tuned_folder

READER_STEPS, DETECTOR_STEPS = 70, 130
WARM_UP = 0.06  # share of the steps
CONFIDENT_SCORE = 0.6
TUNED_SHARES = 0.85, 0.6, 0.4  # in a blend with the shipped weights; tried in turn
# The work in each thing, in about seconds of one core.
OWN_PICTURE, RENDERED_PICTURE, READER_STEP, DETECTOR_STEP, EXPORT = 0.28, 0.13, 1.6, 0.9, 4.0


@dataclass(frozen=True)
class Result:
    models: Path | None  # None unless they were adopted
    verdict: str
    held_out: tuple[Metrics, Metrics]  # the models in use, and the new
    rendered: tuple[Metrics, Metrics]  # the shipped models, and the new


def tune(
    own: Sequence[LabelledImage],
    held_out: Sequence[LabelledImage],
    minutes: float,
    listener: Callable[[Report], None],
) -> Result:
    """On a slow machine, practice is cut short so that all of it ends in about `minutes`."""
    progress, rendered_validation = Progress(listener, 60 * minutes), load_pack(RENDERED_VALIDATION)
    one_comparison = len(held_out) * OWN_PICTURE + len(rendered_validation) * RENDERED_PICTURE + EXPORT
    steps = READER_STEPS * READER_STEP + DETECTOR_STEPS * DETECTOR_STEP
    progress.planned = 2 * one_comparison + 2 * len(own) * OWN_PICTURE + steps
    own_tick, rendered_tick = partial(progress.spend, OWN_PICTURE), partial(progress.spend, RENDERED_PICTURE)

    progress.begin("Measuring the models in use")
    shipped = Vision(SHIPPED_MODELS)
    held_before = measure_photos(Vision(), held_out, own_tick)
    rendered_before = measure_rendered(shipped, rendered_validation, rendered_tick)
    finds_all = all(_finds_pigs(shipped, example, own_tick) for example in own)

    networks = load_networks(SHIPPED_MODELS)
    tuned, rendered = copy.deepcopy(networks), load_pack(RENDERED_TRAIN)
    spare = progress.seconds_allowed - len(TUNED_SHARES) * one_comparison * progress.seconds_a_unit
    if finds_all:
        progress.planned -= DETECTOR_STEPS * DETECTOR_STEP
    else:
        progress.begin("Learning to find your pigs")
        seconds = spare * DETECTOR_STEPS * DETECTOR_STEP / steps
        spare -= _fine_tune(
            DetectorObjective(tuned, own, rendered), DETECTOR_STEPS, DETECTOR_STEP, seconds, progress
        )
    progress.begin("Learning to read your pigs")
    negatives = []
    for example in own:
        negatives += find_hard_negatives(tuned, example)
        own_tick()
    _fine_tune(ReaderObjective(tuned, own, rendered, negatives), READER_STEPS, READER_STEP, spare, progress)

    cause = "the tuned ones did no better on your held-back pictures; check your labels, or add more"
    if held_before.right == held_before.count:
        cause = "they read all your held-back pictures already; label some that they get wrong"
    with tempfile.TemporaryDirectory(prefix="pigscore-tune-", ignore_cleanup_errors=True) as draft:
        for share in TUNED_SHARES:
            progress.planned = progress.spent + one_comparison
            progress.begin(
                "Comparing before and after" if share == TUNED_SHARES[0] else "Trying a gentler change"
            )
            export_networks(blended(networks, tuned, share, share), Path(draft))
            progress.spend(EXPORT)
            vision = Vision(Path(draft))
            held = held_before, measure_photos(vision, held_out, own_tick)
            on_rendered = rendered_before, measure_rendered(vision, rendered_validation, rendered_tick)
            if held[1].beats(held[0]):
                if on_rendered[1].keeps_up_with(on_rendered[0]):
                    verdict = "the tuned models read your pigs better, and are in use from now on"
                    return Result(_install(Path(draft)), verdict, held, on_rendered)
                cause = "the tuned ones forgot too much of other pigs; check your labels, or add more"
            elif held[1].right > held[0].right:
                cause = "the tuned ones were sure of a wrong reading; check your labels, or add more"
            else:
                break
    return Result(None, f"the models in use stay: {cause}", held, on_rendered)


def _finds_pigs(vision: Vision, example: LabelledImage, tick: Callable[[], None]) -> bool:
    """Firmly, and nothing else, both in play and in a photo."""
    tick()
    readings = read_as_played(vision, example), vision.read(example.image)
    return all(
        (seen := outcome(example, reading)).count_right
        and all(read for _, read in seen.found)
        and all(each.score >= CONFIDENT_SCORE for each in reading.evidence)
        for reading in readings
    )


def _fine_tune(
    objective: DetectorObjective | ReaderObjective,
    steps: int,
    work: float,
    seconds: float,
    progress: Progress,
) -> float:
    """Until the steps or the seconds are used up. Returns the seconds that it took."""
    optimiser = Optimiser(objective.network, objective.rate, WARM_UP, weight_decay=0)
    rng, started = np.random.default_rng(0), time.monotonic()
    for step in range(steps):
        done = max((step + 0.5) / steps, (time.monotonic() - started) / max(seconds, 1))
        if done >= 1:
            progress.planned -= (steps - step) * work
            break
        optimiser.step(objective.loss(rng, done), done)
        progress.spend(work)
    return time.monotonic() - started


def _install(draft: Path) -> Path:
    """Nothing uses the new folder until it is whole."""
    folder = tuned_folder() / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{uuid.uuid4().hex[:4]}"
    for path in draft.iterdir():
        write_atomically(folder / path.name, path.read_bytes())
    adopt(folder)
    return folder
