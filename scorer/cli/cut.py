"""`pigscore cut`"""

import argparse
from pathlib import Path

from scorer.recording.clip import cut_throw
from scorer.recording.log import log_beside


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recording", type=Path, metavar="RECORDING", help="a video with its log beside it")
    parser.add_argument("throw", type=int, metavar="THROW", help="which throw, counting from 1")
    parser.add_argument("out", type=Path, metavar="OUT.mp4")


def run(args: argparse.Namespace) -> int:
    cut_throw(args.recording, args.throw, args.out)
    print(f"Wrote {args.out} ({args.out.stat().st_size / 1e6:.1f} MB) and {log_beside(args.out)}")
    return 0
