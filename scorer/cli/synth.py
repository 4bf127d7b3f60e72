"""`pigscore synth OUT` renders labelled scenes."""

import argparse
from pathlib import Path

from scorer.synth.export import SHEET_NAME, write_dataset
from scorer.synth.scenes import Brief, Kind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--kind", type=Kind, default=Kind.MIX)


def run(args: argparse.Namespace) -> int:
    write_dataset(args.out, Brief(args.kind, args.seed), args.count)
    print(f"{args.count} pictures in {args.out}; see {args.out / SHEET_NAME}")
    return 0
