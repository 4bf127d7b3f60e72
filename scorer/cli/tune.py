"""`pigscore tune`: fit the models to the owner's labels, or go back."""

import argparse
import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from scorer.dataset.folder import own_dataset
from scorer.dataset.labelling.tuning import MOST_MINUTES
from scorer.dataset.stats import LEAST_TO_TUNE
from scorer.errors import InputError
from scorer.paths import SHIPPED_MODELS
from scorer.training.tuning.metrics import Metrics
from scorer.training.tuning.progress import Report
from scorer.training.tuning.splits import load_splits
from scorer.vision.tuned import adopted, rolled_back, use

DEFAULT_MINUTES = 9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("dataset", nargs="?", type=Path, metavar="DATASET", help="default: your own labels")
    what.add_argument("--rollback", action="store_true", help="go back to the models before the last tuning")
    what.add_argument("--forward", action="store_true", help="take back the last --rollback")
    parser.add_argument(
        "--minutes",
        type=float,
        default=DEFAULT_MINUTES,
        metavar="M",
        help=f"cut practice short to end in about this time (default {DEFAULT_MINUTES})",
    )
    parser.add_argument("--json", action="store_true", help="print progress and the result as JSON lines")


def run(args: argparse.Namespace) -> int:
    if args.rollback or args.forward:
        event, models = ("rollback", _roll_back()) if args.rollback else ("forward", _go_forward())
        words = "the shipped models" if models == SHIPPED_MODELS else models
        print(json.dumps({"event": event, "models": str(models)}) if args.json else f"In use: {words}")
        return 0
    if not 0 < args.minutes <= MOST_MINUTES:
        raise InputError(f"--minutes must be more than 0 and at most {MOST_MINUTES}")
    if args.dataset is None and not own_dataset().exists():
        raise InputError(
            f"{own_dataset()}: too few labels to tune: add {LEAST_TO_TUNE} pictures with pigscore label"
        )
    own, held_out = load_splits(args.dataset or own_dataset())
    # Only now, so that too few labels are refused at once, and a rollback needs no torch.
    from scorer.training.tuning.tune import tune

    with (
        _terminable(),
        tqdm(total=1, bar_format="{desc} {percentage:3.0f}%|{bar}|", disable=args.json or None) as bar,
    ):

        def show(report: Report) -> None:
            if args.json:
                print(json.dumps({"event": "progress", **asdict(report)}), flush=True)
            left = f", about {report.seconds_left // 60 + 1} min to go" if report.seconds_left else ""
            bar.set_description_str(report.stage + left, refresh=False)
            bar.update(report.done - bar.n)

        if not args.json:
            print(f"Practising on {len(own)} pictures and holding back {len(held_out)}.")
            print(
                f"It takes up to {args.minutes:g} minutes or so. Ctrl-C cancels, and changes nothing.",
                flush=True,
            )
        result = tune(own, held_out, args.minutes, show)
    if args.json:
        metrics = {"held_out": _as_json(*result.held_out), "rendered": _as_json(*result.rendered)}
        adoption = {"adopted": result.models is not None, "models": result.models and str(result.models)}
        verdict = {"verdict": result.verdict, "verdict_code": result.verdict_code}
        print(
            json.dumps(
                {"event": "end", **adoption, **verdict, "practised": round(result.practised, 2), **metrics}
            )
        )
        return 0
    for name, (before, after) in (
        ("Your held-back pictures", result.held_out),
        ("Rendered pigs", result.rendered),
    ):
        print(f"{name}: {before.right} of {before.count} right before, {after.right} after", end="")
        print(f" (with no question: {before.sure_right}, then {after.sure_right})")
    print(f"{result.verdict.capitalize()}.", "pigscore tune --rollback goes back." if result.models else "")
    return 0


def _roll_back() -> Path:
    if not (names := adopted()):
        raise InputError("the shipped models are in use: there is nothing to roll back")
    return use(names[-2] if names[1:] else None)


def _go_forward() -> Path:
    if not (undone := rolled_back()):
        raise InputError("no tuning has been rolled back")
    return use(undone[-1])


@contextmanager
def _terminable() -> Iterator[None]:
    """The page cancels by asking the process to end. Clear up then, as after Ctrl-C."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _as_json(before: Metrics, after: Metrics) -> dict[str, int]:
    return {
        "count": before.count,
        "before": before.right,
        "after": after.right,
        "sure_before": before.sure_right,
        "sure_after": after.sure_right,
    }
