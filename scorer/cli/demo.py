"""`pigscore demo`: the live game on a bundled video. It leaves the saved matches alone."""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from scorer.cli.play import add_page_flags, play
from scorer.paths import SHIPPED_DATASETS
from scorer.store.matches import Store

VIDEO = SHIPPED_DATASETS / "demo" / "demo.mp4"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_page_flags(parser)
    parser.set_defaults(source=str(VIDEO), resume=False, record=None)


def run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        return play(args, store, demo=True)
