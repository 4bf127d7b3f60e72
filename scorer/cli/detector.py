"""`pigscore detector`: play with a detector that you trained with Ultralytics."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from scorer.cli.dataset import add_map_flag
from scorer.cli.read import add_models_flag
from scorer.dataset.drafts import written_whole
from scorer.dataset.examples import Example, read_examples
from scorer.dataset.files import holds_files
from scorer.dataset.folder import is_dataset, own_dataset
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.sources import scanned
from scorer.errors import InputError
from scorer.evaluation.figures import figures
from scorer.evaluation.outcomes import read_all
from scorer.training.export.own_detector import install_detector
from scorer.vision import Vision
from scorer.vision.photo import open_photo

MOST_MEASURED, MOST_SIZED = 300, 50  # pictures


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", type=Path, metavar="FILE", help="a .pt or .onnx: one class, or the six poses"
    )
    parser.add_argument(
        "dataset",
        nargs="?",
        type=Path,
        metavar="DATASET",
        help="labelled pictures (default: your own labels)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder, for --models")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_map_flag(parser)
    add_models_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.out.is_file() or holds_files(args.out):
        raise InputError(f"{args.out} holds other files: give --out a new folder")
    source = args.dataset or own_dataset()
    if is_dataset(source):
        return _compare(args, source, read_examples(source))
    with scanned(source, ClassMap(args.map)) as scan:
        scan.refuse_faults()
        examples = [
            Example.labelled(entry.path, entry.clip or "", label, entry.split)
            for entry in scan.entries.values()
            if (label := entry.label or entry.proposal)
        ]
        return _compare(args, source, examples or read_examples(source))


def _compare(args: argparse.Namespace, source: Path, examples: Sequence[Example]) -> int:
    if not examples:
        raise InputError(f"{source} has no labelled pictures")
    # Their detector has learned the training pictures by heart.
    unseen = [example for example in examples if example.split in ("val", "test")]
    measured, ours = _spread(unseen or examples, MOST_MEASURED), Vision(args.models)
    lengths = [
        pig.box.relative(open_photo(example.path)).length
        for example in _spread(examples, MOST_SIZED)
        for pig in (example.label.pigs if example.label else ())
    ]
    with written_whole(args.out) as draft:
        install_detector(args.model, lengths, ours.models, draft)
        visions = {"ours": ours, "yours": Vision(draft)}
        results = {name: figures(read_all(vision, measured, name)) for name, vision in visions.items()}
    if args.json:
        shares = {
            name: {key: share.as_json() for key, share in each.items()} for name, each in results.items()
        }
        print(json.dumps({"models": str(args.out), "pictures": len(measured), **shares}))
        return 0
    caveat = "validation pictures" if unseen else "pictures, which your detector may have been trained on"
    print(f"Measured on {len(measured)} {caveat}:\n{'':16}{'ours':>12}{'yours':>12}")
    for key in results["ours"]:
        cells = (f"{each[key].count} of {each[key].of}" for each in results.values())
        print(f"{key.replace('_', ' '):16}" + "".join(f"{cell:>12}" for cell in cells))
    print(f"To play with yours: pigscore play --models {args.out}")
    return 0


def _spread(examples: Sequence[Example], most: int) -> Sequence[Example]:
    return examples[:: -(-len(examples) // most)]
