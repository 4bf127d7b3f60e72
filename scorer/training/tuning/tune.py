"""Fine-tune, calibrate, compare before and after, and adopt the result only if it is better."""

import copy
import tempfile
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import numpy as np

from scorer.files import write_atomically
from scorer.paths import SHIPPED_MODELS
from scorer.training.data.packed import RENDERED_TRAIN, RENDERED_VALIDATION, LabelledImage, load_pack
from scorer.training.export.graphs import export_networks
from scorer.training.networks import blended, load_networks
from scorer.training.optimiser import Optimiser
from scorer.training.tuning.metrics import (
    Metrics,
    measure,
    outcome,
    read_as_played,
    read_photos,
    read_rendered,
)
from scorer.training.tuning.objectives import DetectorObjective, ReaderObjective, find_hard_negatives
from scorer.training.tuning.progress import Progress, Report
from scorer.training.tuning.recalibrate import recalibrate
from scorer.vision import Vision
from scorer.vision.tuned import adopt, tuned_folder

READER_STEPS, DETECTOR_STEPS = 70, 130
WARM_UP = 0.06  # share of the steps
CONFIDENT_SCORE = 0.6
TUNED_SHARES = 0.85, 0.6, 0.4  # in a blend with the shipped weights; tried in turn
# The work in each thing, in about seconds of one core.
OWN_PICTURE, RENDERED_PICTURE, READER_STEP, DETECTOR_STEP, EXPORT = 0.28, 0.13, 1.6, 0.9, 4.0
ENOUGH_PRACTICE = 0.8  # share of the steps; with less, a poor result says nothing of the labels
_STAY, _ADVICE = "the models in use stay", "check your labels, or add more"
VERDICTS = {
    "adopted": "the tuned models read your pigs better, and are in use from now on",
    "adopted_early": "the tuned models read your pigs better and are in use, but only {practised:.0%} of the "
    "training was done, as the time ran out; for the full gain, tune again with more --minutes",
    "perfect": f"{_STAY}: they read all your held-back pictures already; label some that they get wrong",
    "cut_short": f"{_STAY}: practice was cut short at {{practised:.0%}}, as the time ran out "
    "on this busy or slow computer; close other programs, or allow more time with --minutes",
    "no_better": f"{_STAY}: the tuned ones did no better on your held-back pictures; {_ADVICE}",
    "forgot": f"{_STAY}: the tuned ones forgot too much of other pigs; {_ADVICE}",
    "sure_but_wrong": f"{_STAY}: the tuned ones were sure of a wrong reading; {_ADVICE}",
}


@dataclass(frozen=True)
class Result:
    models: Path | None  # None unless they were adopted
    verdict_code: str  # a key of VERDICTS
    held_out: tuple[Metrics, Metrics]  # the models in use, and the new
    rendered: tuple[Metrics, Metrics]  # the shipped models, and the new
    practised: float  # the share of the planned steps that there was time for

    @property
    def verdict(self) -> str:
        return VERDICTS[self.verdict_code].format(practised=self.practised)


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
    progress.training_left = steps
    own_tick, rendered_tick = partial(progress.spend, OWN_PICTURE), partial(progress.spend, RENDERED_PICTURE)

    progress.begin("measuring")
    shipped, in_use = Vision(SHIPPED_MODELS), Vision()
    held_before = measure(in_use, read_photos(in_use, held_out, own_tick))
    rendered_before = measure(shipped, read_rendered(shipped, rendered_validation, rendered_tick))
    finds_all = all(_finds_pigs(shipped, example, own_tick) for example in own)

    networks = load_networks(SHIPPED_MODELS)
    tuned, rendered = copy.deepcopy(networks), load_pack(RENDERED_TRAIN)
    spare = progress.seconds_allowed - (len(own) * OWN_PICTURE + one_comparison) * progress.seconds_a_unit
    practised = 1.0
    if finds_all:
        progress.skip_training(DETECTOR_STEPS * DETECTOR_STEP)
    else:
        progress.begin("detector")
        seconds = spare * DETECTOR_STEPS * DETECTOR_STEP / steps
        objective, started = DetectorObjective(tuned, own, rendered), time.monotonic()
        practised = _fine_tune(objective, DETECTOR_STEPS, DETECTOR_STEP, seconds, progress)
        spare -= time.monotonic() - started
    progress.begin("reader")
    negatives = []
    for example in own:
        negatives += find_hard_negatives(tuned, example)
        own_tick()
    reader = ReaderObjective(tuned, own, rendered, negatives)
    practised = min(practised, _fine_tune(reader, READER_STEPS, READER_STEP, spare, progress))

    verdict = "no_better"
    with tempfile.TemporaryDirectory(prefix="pigscore-tune-", ignore_cleanup_errors=True) as name:
        draft = Path(name)
        for share in TUNED_SHARES:
            progress.planned = progress.spent + one_comparison
            progress.begin("comparing" if share == TUNED_SHARES[0] else "gentler")
            blend = blended(networks, tuned, share, share)
            export_networks(blend, draft)
            progress.spend(EXPORT)
            vision = Vision(draft)
            seen = (
                read_photos(vision, held_out, own_tick),
                read_rendered(vision, rendered_validation, rendered_tick),
            )
            vision.calibration = recalibrate(vision.calibration, vision.shape, *seen)
            held, on_rendered = (
                (held_before, measure(vision, seen[0])),
                (rendered_before, measure(vision, seen[1])),
            )
            if held[1].beats(held[0]) and on_rendered[1].keeps_up_with(on_rendered[0]):
                blend.reader_settings["calibration"] = asdict(vision.calibration)
                export_networks(blend, draft)
                verdict = "adopted" if practised >= ENOUGH_PRACTICE else "adopted_early"
                return Result(install(draft), verdict, held, on_rendered, practised)
            if not (held[1].beats(held[0]) or held[1].right > held[0].right):
                break
            verdict = "forgot" if held[1].beats(held[0]) else "sure_but_wrong"
    if held_before.right == held_before.count:
        verdict = "perfect"
    elif practised < ENOUGH_PRACTICE:
        verdict = "cut_short"
    return Result(None, verdict, held, on_rendered, practised)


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
    """Train until the steps or the seconds are used up, and return the share of the steps that were done."""
    optimiser = Optimiser(objective.network, objective.rate, WARM_UP, weight_decay=0)
    rng, started = np.random.default_rng(0), time.monotonic()
    for step in range(steps):
        done = max((step + 0.5) / steps, (time.monotonic() - started) / max(seconds, 1))
        if done >= 1:
            progress.skip_training((steps - step) * work)
            return step / steps
        optimiser.step(objective.loss(rng, done), done)
        progress.training_left -= work
        progress.spend(work)
    return 1.0


def install(draft: Path) -> Path:
    """Copy models into the data folder, and adopt them. Nothing uses the copy until it is whole."""
    folder = tuned_folder() / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{uuid.uuid4().hex[:4]}"
    for path in draft.iterdir():
        write_atomically(folder / path.name, path.read_bytes())
    adopt(folder)
    return folder
