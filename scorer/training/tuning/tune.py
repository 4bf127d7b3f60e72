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
import torch

from scorer.files import write_atomically
from scorer.paths import SHIPPED_MODELS
from scorer.training.export import export_networks
from scorer.training.networks import blended, load_networks
from scorer.training.tuning.marks import Mark, mark_owner, mark_rendered, outcome, read_as_played
from scorer.training.tuning.practice import DetectorPractice, ReaderPractice, find_decoys
from scorer.training.tuning.progress import Progress, Report
from scorer.training.tuning.rehearsal import EXAM, PRACTICE, Shot, load_shots
from scorer.vision import Vision
from scorer.vision.tuned import adopt, tuned_folder

READER_STEPS, DETECTOR_STEPS = 70, 130
WARM_UP = 0.06  # share of the steps
MOST_GRADIENT = 5.0
FIRM_SIGHTING = 0.6
TUNED_SHARES = 0.85, 0.6, 0.4  # in a blend with the shipped weights; tried in turn
# The work in each thing, in about seconds of one core.
OWN_PICTURE, RENDERED_PICTURE, READER_STEP, DETECTOR_STEP, EXPORT = 0.28, 0.13, 1.6, 0.9, 4.0


@dataclass(frozen=True)
class Result:
    models: Path | None  # None unless they were adopted
    verdict: str
    held_out: tuple[Mark, Mark]  # the models in use, and the new
    rendered: tuple[Mark, Mark]  # the shipped models, and the new


def tune(
    own: Sequence[Shot], held_out: Sequence[Shot], minutes: float, listener: Callable[[Report], None]
) -> Result:
    """On a slow machine, practice is cut short so that all of it ends in about `minutes`."""
    progress, exam = Progress(listener, 60 * minutes), load_shots(EXAM)
    one_comparison = len(held_out) * OWN_PICTURE + len(exam) * RENDERED_PICTURE + EXPORT
    steps = READER_STEPS * READER_STEP + DETECTOR_STEPS * DETECTOR_STEP
    progress.planned = 2 * one_comparison + 2 * len(own) * OWN_PICTURE + steps
    own_tick, rendered_tick = partial(progress.spend, OWN_PICTURE), partial(progress.spend, RENDERED_PICTURE)

    progress.begin("Measuring the models in use")
    shipped = Vision(SHIPPED_MODELS)
    held_before = mark_owner(Vision(), held_out, own_tick)
    exam_before = mark_rendered(shipped, exam, rendered_tick)
    finds_all = all(_finds_pigs(shipped, shot, own_tick) for shot in own)

    networks = load_networks(SHIPPED_MODELS)
    tuned, rendered = copy.deepcopy(networks), load_shots(PRACTICE)
    spare = progress.seconds_allowed - len(TUNED_SHARES) * one_comparison * progress.seconds_a_unit
    if finds_all:
        progress.planned -= DETECTOR_STEPS * DETECTOR_STEP
    else:
        progress.begin("Learning to find your pigs")
        seconds = spare * DETECTOR_STEPS * DETECTOR_STEP / steps
        spare -= _practise(
            DetectorPractice(tuned, own, rendered), DETECTOR_STEPS, DETECTOR_STEP, seconds, progress
        )
    progress.begin("Learning to read your pigs")
    decoys = []
    for shot in own:
        decoys += find_decoys(tuned, shot)
        own_tick()
    _practise(ReaderPractice(tuned, own, rendered, decoys), READER_STEPS, READER_STEP, spare, progress)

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
            held = held_before, mark_owner(vision, held_out, own_tick)
            examined = exam_before, mark_rendered(vision, exam, rendered_tick)
            if held[1].beats(held[0]):
                if examined[1].keeps_up_with(examined[0]):
                    verdict = "the tuned models read your pigs better, and are in use from now on"
                    return Result(_install(Path(draft)), verdict, held, examined)
                cause = "the tuned ones forgot too much of other pigs; check your labels, or add more"
            elif held[1].right > held[0].right:
                cause = "the tuned ones were sure of a wrong reading; check your labels, or add more"
            else:
                break
    return Result(None, f"the models in use stay: {cause}", held, examined)


def _finds_pigs(vision: Vision, shot: Shot, tick: Callable[[], None]) -> bool:
    """Firmly, and nothing else, both in play and in a photo."""
    tick()
    readings = read_as_played(vision, shot), vision.read(shot.image)
    return all(
        (seen := outcome(shot, reading)).count_right
        and all(read for _, read in seen.found)
        and all(each.score >= FIRM_SIGHTING for each in reading.evidence)
        for reading in readings
    )


def _practise(
    practice: DetectorPractice | ReaderPractice, steps: int, work: float, seconds: float, progress: Progress
) -> float:
    """Until the steps or the seconds are used up. Returns the seconds that it took."""
    weights = [weight for weight in practice.network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.99), weight_decay=0, fused=True)
    rng, started = np.random.default_rng(0), time.monotonic()
    for step in range(steps):
        done = max((step + 0.5) / steps, (time.monotonic() - started) / max(seconds, 1))
        if done >= 1:
            progress.planned -= (steps - step) * work
            break
        optimiser.param_groups[0]["lr"] = practice.rate * min(done / WARM_UP, 1, 1.5 * (1 - done))
        optimiser.zero_grad()
        torch.autograd.backward(practice.loss(rng, done))
        torch.nn.utils.clip_grad_norm_(weights, MOST_GRADIENT)
        optimiser.step()
        progress.spend(work)
    return time.monotonic() - started


def _install(draft: Path) -> Path:
    """Nothing uses the new folder until it is whole."""
    folder = tuned_folder() / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{uuid.uuid4().hex[:4]}"
    for path in draft.iterdir():
        write_atomically(folder / path.name, path.read_bytes())
    adopt(folder)
    return folder
