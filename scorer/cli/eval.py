"""`pigscore eval`: how well the models read labelled pictures."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from scorer.cli.read import add_models_flag
from scorer.dataset.examples import Example, read_examples
from scorer.dataset.folder import SPLITS
from scorer.errors import InputError
from scorer.evaluation.figures import contacts_by_gap, figures
from scorer.evaluation.outcomes import Cameras, Outcome, read_all, share_cameras
from scorer.evaluation.report import report
from scorer.files import write_atomically
from scorer.vision import Vision


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "datasets", nargs="+", metavar="DATASET", help="a dataset, or photos with a labels.csv"
    )
    cameras = parser.add_mutually_exclusive_group()
    cameras.add_argument(
        "--one-camera", action="store_true", help="a dataset's pictures share one table normal"
    )
    cameras.add_argument("--as-played", action="store_true", help="learn each clip's normal throw by throw")
    parser.add_argument("--split", choices=SPLITS, help="only this part of a dataset")
    parser.add_argument(
        "--report", type=Path, default=Path("runs/eval.html"), metavar="FILE", help="default: %(default)s"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each dataset")
    add_models_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.report.is_dir():
        raise InputError(f"{args.report} is a folder: --report takes a file's name")
    datasets = {name: _examples(Path(name), args.split) for name in args.datasets}
    cameras = Cameras.ONE if args.one_camera else Cameras.AS_PLAYED if args.as_played else Cameras.ALONE
    vision, results = Vision(args.models), {}
    for name, examples in datasets.items():
        results[name] = outcomes = share_cameras(vision, read_all(vision, examples, name), cameras)
        print(json.dumps(_as_json(name, outcomes)) if args.json else _in_words(name, outcomes), flush=True)
    write_atomically(args.report, report(results).encode(errors="replace"))
    print(f"The report is in {args.report}", file=sys.stderr)
    return 0


def _examples(folder: Path, split: str | None) -> list[Example]:
    examples = [example for example in read_examples(folder) if split in (None, example.split)]
    if not examples:
        raise InputError(f"{folder} has no labelled pictures" + (f" in the split {split}" if split else ""))
    return examples


def _as_json(name: str, outcomes: Sequence[Outcome]) -> dict[str, object]:
    return {
        "dataset": name,
        "pictures": len(outcomes),
        **{key: share.as_json() for key, share in figures(outcomes).items()},
        "contact": {
            gap: {key: share.as_json() for key, share in row.items()}
            for gap, row in contacts_by_gap(outcomes).items()
        },
        "misses": [outcome.example.path.name for outcome in outcomes if not outcome.all_right],
    }


def _in_words(name: str, outcomes: Sequence[Outcome]) -> str:
    lines = [f"  {key.replace('_', ' '):15} {share}" for key, share in figures(outcomes).items()]
    return "\n".join([f"{name}: {len(outcomes)} pictures (95% intervals in brackets)", *lines])
