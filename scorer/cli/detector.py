"""`pigscore detector`: give ours to Ultralytics to fine-tune, and play with the result."""

import argparse
import json
import shlex
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

from scorer.cli.dataset import add_map_flag
from scorer.cli.read import add_models_flag
from scorer.dataset.drafts import written_whole
from scorer.dataset.examples import Example, read_examples
from scorer.dataset.files import holds_files, read_yaml
from scorer.dataset.folder import is_dataset, own_dataset
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.sources import scanned
from scorer.errors import InputError
from scorer.evaluation.figures import Share, figures
from scorer.evaluation.outcomes import read_all
from scorer.vision import Vision
from scorer.vision.inputs import STRIDE
from scorer.vision.models import models_in_use
from scorer.vision.networks.detector import INPUT_PIG_LENGTH
from scorer.vision.photo import open_photo

MOST_MEASURED, MOST_SIZED = 300, 50  # pictures
SIDES = 320, 1280  # the least and the most `imgsz` to advise
VERDICTS = {
    "worse": "Yours is worse than ours, so keep playing with ours. To try it anyway: {command}",
    "same": "Yours is no better than ours on these pictures. To try it anyway: {command}",
    "better": "Yours is better than ours on these pictures. To play with yours: {command}",
}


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
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument(
        "--write",
        action="store_true",
        help="write our detector to FILE, for yolo train to fine-tune on DATASET",
    )
    job.add_argument(
        "--out", type=Path, metavar="DIR", help="measure FILE, and make a new folder for --models"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_map_flag(parser)
    add_models_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.out and (args.out.is_file() or holds_files(args.out)):
        raise InputError(f"{args.out} holds other files: give --out a new folder")
    if args.write and (args.model.exists() or args.model.suffix != ".pt"):
        raise InputError(f"{args.model}: give --write a new file whose name ends in .pt")
    source, job = args.dataset or own_dataset(), _write if args.write else _compare
    if is_dataset(source):
        return job(args, source, read_examples(source))
    with scanned(source, ClassMap(args.map)) as scan:
        scan.refuse_faults()
        examples = [
            Example.labelled(entry.path, entry.clip or "", label, entry.split)
            for entry in scan.entries.values()
            if (label := entry.label or entry.proposal)
        ]
        return job(args, source, examples or read_examples(source))


def _write(args: argparse.Namespace, source: Path, examples: Sequence[Example]) -> int:
    data = source if source.suffix.lower() in (".yaml", ".yml") else source / "data.yaml"
    if not (data.is_file() and (names := read_yaml(data).get("names")) and isinstance(names, dict | list)):
        raise InputError(
            f"{source}: yolo train needs a data.yaml with names; pigscore dataset export writes one"
        )
    if not (lengths := _pig_lengths(examples)):
        raise InputError(f"{source} has no labelled pigs")
    classes = [
        str(name) for name in ([names[key] for key in sorted(names)] if isinstance(names, dict) else names)
    ]
    # The size at which the pigs are as large as our detector knows them.
    side = min(
        max(STRIDE * round(INPUT_PIG_LENGTH / statistics.median(lengths) / STRIDE), SIDES[0]), SIDES[1]
    )
    from scorer.training.export.starting_point import write_starting_point

    write_starting_point(args.model, args.models or models_in_use(), classes, side)
    command = shlex.join(["yolo", "train", f"model={args.model}", f"data={data}", "fliplr=0"])
    if args.json:
        print(json.dumps({"checkpoint": str(args.model), "classes": classes, "imgsz": side}))
    else:
        print(f"{args.model} is our detector, set to train at {side} pixels. To fine-tune it:\n  {command}")
    return 0


def _compare(args: argparse.Namespace, source: Path, examples: Sequence[Example]) -> int:
    if not examples:
        raise InputError(f"{source} has no labelled pictures")
    from scorer.training.export.own_detector import install_detector

    # Their detector has learned the training pictures by heart.
    unseen = [example for example in examples if example.split in ("val", "test")]
    measured, ours, classes = (
        _spread(unseen or examples, MOST_MEASURED),
        Vision(args.models),
        ClassMap(args.map),
    )
    with written_whole(args.out) as draft:
        has_poses = install_detector(args.model, classes, _pig_lengths(examples), ours.models, draft)
        visions = {"ours": ours, "yours": Vision(draft)}
        results = {name: figures(read_all(vision, measured, name)) for name, vision in visions.items()}
        own_poses = None
        if has_poses:
            from scorer.training.own_poses import own_poses_right

            own_poses = own_poses_right(args.model, measured, classes)
    verdict = _verdict(results["ours"], results["yours"])
    if args.json:
        shares = {
            name: {key: share.as_json() for key, share in each.items()} for name, each in results.items()
        }
        judged = {"verdict": verdict, "own_poses_right": own_poses and own_poses.as_json()}
        print(json.dumps({"models": str(args.out), "pictures": len(measured), **shares, **judged}))
        return 0
    caveat = "validation pictures" if unseen else "pictures, which your detector may have been trained on"
    print(f"Measured on {len(measured)} {caveat}:\n{'':16}{'ours':>12}{'yours':>12}")
    for key in results["ours"]:
        print(f"{key.replace('_', ' '):16}" + "".join(f"{_of(each[key]):>12}" for each in results.values()))
    if own_poses:
        print(
            f"Your detector's own classes get {_of(own_poses)} poses right, and our reader "
            f"{_of(results['yours']['poses_right'])} in your detector's boxes.\n"
            "In play our reader always tells the poses. To teach it yours, use pigscore tune."
        )
    print(VERDICTS[verdict].format(command=f"pigscore play --models {args.out}"))
    return 0


def _verdict(ours: Mapping[str, Share], yours: Mapping[str, Share]) -> str:
    """An unnoticed mistake counts first, then the pictures that are read right, then the pigs found."""
    mine, theirs = (
        (-each["sure_but_wrong"].count, each["pictures_right"].count, each["pigs_found"].count)
        for each in (ours, yours)
    )
    # A detector that finds nothing is never sure but wrong.
    if theirs < mine or theirs[1] < mine[1]:
        return "worse"
    return "same" if theirs == mine else "better"


def _pig_lengths(examples: Sequence[Example]) -> list[float]:
    """Return them as shares of a picture's longer side."""
    return [
        pig.box.relative(open_photo(example.path)).length
        for example in _spread(examples, MOST_SIZED)
        for pig in (example.label.pigs if example.label else ())
    ]


def _of(share: Share) -> str:
    return f"{share.count} of {share.of}"


def _spread(examples: Sequence[Example], most: int) -> Sequence[Example]:
    return examples[:: -(-len(examples) // most) or 1]
