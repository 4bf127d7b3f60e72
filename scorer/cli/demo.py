"""`pigscore demo`: the live game on a bundled video. It leaves the saved matches alone."""

import argparse
from contextlib import closing
from functools import partial

from scorer.cli.play import add_page_flags, play
from scorer.cli.rules import players_from, rules_from
from scorer.session.demo import VIDEO
from scorer.session.live_game import Setup
from scorer.store.matches import Store

__all__ = ["VIDEO", "add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_page_flags(parser)
    parser.set_defaults(resume=False)


def run(args: argparse.Namespace) -> int:
    demo = Setup(players=players_from(args), house_rules=partial(rules_from, args))
    with closing(Store(lazily=True)) as store:
        return play(args, store, Setup(camera_waits=True, alone=False), demo=demo)
