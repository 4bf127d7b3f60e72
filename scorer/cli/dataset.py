"""`pigscore dataset`: import, export, check and count labelled pictures."""

import argparse
import json
from collections import Counter
from pathlib import Path

from scorer.cli.main import complain
from scorer.dataset.checking import find_faults
from scorer.dataset.disputes import REASONS
from scorer.dataset.drafts import clear_temporary_folders
from scorer.dataset.exporting import WRITERS, export_dataset
from scorer.dataset.folder import Dataset
from scorer.dataset.formats.sidecar import SIDECAR_NAME, UNPOSED
from scorer.dataset.importing import import_source
from scorer.dataset.labels import Author
from scorer.dataset.parsing.names import ClassMap
from scorer.dataset.stats import summary, tallies
from scorer.errors import InputError


def add_map_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        metavar="NAME=POSE",
        help="what a class of another name means: a pose, pig (pose unknown) or ignore; may be repeated",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    importing = actions.add_parser("import", help="bring in photos, with or without labels")
    importing.add_argument("source", type=Path, metavar="SOURCE", help="a folder, a zip or a label file")
    importing.set_defaults(action=_import)
    exporting = actions.add_parser("export", help="write the labelled pictures with the poses as classes")
    exporting.set_defaults(action=_export)
    checking = actions.add_parser("check", help="name every fault, in a dataset or in a source")
    checking.set_defaults(action=_check)
    counting = actions.add_parser("stats", help="count pictures, poses and relations")
    counting.set_defaults(action=_stats)

    for action in (importing, exporting, checking, counting):
        action.add_argument("dataset", type=Path, metavar="DATASET")
    for action in (importing, checking):
        add_map_flag(action)
    importing.add_argument(
        "--by", choices=["person", "model"], default="person", help="who made the labels (default: person)"
    )
    importing.add_argument(
        "--replace", action="store_true", help="overwrite labels that are there already, also discarded ones"
    )
    exporting.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder")
    exporting.add_argument("--format", type=str.lower, choices=WRITERS, default="yolo")
    counting.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    clear_temporary_folders()
    args.action(args)
    return 0


def _import(args: argparse.Namespace) -> None:
    report = import_source(
        args.source, args.dataset, ClassMap(args.map), Author(args.by), overwrite=args.replace
    )
    for remark in report.remarks:
        complain(remark)
    print(f"{args.dataset}:", "; ".join(f"{count} {outcome}" for outcome, count in report.outcomes.items()))
    if empty := report.without_pigs:
        print(f'  {empty} of the labels {"says" if empty == 1 else "say"} "no pigs"')
    for dispute, count in report.disputes.items():
        print(f"  {count} disputed: {REASONS[dispute]}")


def _export(args: argparse.Namespace) -> None:
    count, unposed = export_dataset(Dataset.open(args.dataset), args.out, args.format)
    print(f"{args.out}: {count} pictures, with their relations in {SIDECAR_NAME}")
    if unposed:
        print(f"{unposed} of them lie in {UNPOSED}/, as a pig in each has no pose to be its class")


def _check(args: argparse.Namespace) -> None:
    faults, remarks = find_faults(args.dataset, ClassMap(args.map))
    print("\n".join(faults) or f"{args.dataset}: no faults")
    if faults:
        raise InputError(faults[0] + (f" (and {len(faults) - 1} more)" if faults[1:] else ""))
    for remark in remarks:
        complain(remark)


def _stats(args: argparse.Namespace) -> None:
    pictures = list(Dataset.open(args.dataset).pictures())
    stats = summary(Counter(key for picture in pictures for key in tallies(picture)))
    stats["clips"] = len({picture.clip for picture in pictures if picture.label})
    if args.json:
        print(json.dumps(stats))
        return
    for key, value in stats.items():
        words = (
            ", ".join(f"{id} {count}" for id, count in value.items()) if isinstance(value, dict) else value
        )
        print(f"{key.replace('_', ' '):<10} {words}")
