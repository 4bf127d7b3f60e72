"""`pigscore play`: the live game."""

import argparse
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from scorer.cli.main import complain
from scorer.cli.read import add_models_flag
from scorer.cli.rules import add_match_flags, add_passing_flag, players_from, rules_from
from scorer.cli.score import standing_text
from scorer.dataset.labelling.collector import ThrowCollector
from scorer.dataset.labelling.throws import forget_match
from scorer.errors import InputError
from scorer.session.demo import DemoSwitch
from scorer.session.faults import explained
from scorer.session.live_game import LiveGame, Setup
from scorer.session.restart import match_to_resume
from scorer.store.matches import Store
from scorer.vision import Vision
from scorer.web.app import pages_app
from scorer.web.browser import open_page
from scorer.web.film import add_film_page
from scorer.web.labelling import add_labelling
from scorer.web.running import RunningGame
from scorer.web.server import Site, add_server_flags

_BROWSER_PATIENCE = 15.0  # seconds that a video waits for the page to open


def add_page_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `demo` takes too."""
    add_match_flags(parser)
    add_server_flags(parser)
    add_models_flag(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="N|FILE|URL|browser|none",
        help="the camera (default: the one last chosen on the page, or else the first)",
    )
    parser.add_argument("--resume", action="store_true", help="go on with the unfinished match")
    parser.add_argument("--record", type=Path, metavar="FILE", help="save the video, with its log beside it")
    add_passing_flag(parser)
    add_page_flags(parser)


def _admit_phones(site: Site, args: argparse.Namespace) -> None:
    if not args.lan:
        try:
            site.phones.restore(site.port)
        except (InputError, OSError) as error:
            complain(f"{explained(error)}; phones are switched off")
    elif not args.resume:
        site.phones.new_code()


def play(
    args: argparse.Namespace,
    store: Store,
    setup: Setup,
    running: RunningGame | None = None,
    demo: Setup | None = None,
) -> int:
    """Serve the players' own game. With `demo`, the pages begin on the demo instead."""
    with ExitStack() as stack:
        site = stack.enter_context(closing(Site.from_flags(args)))
        game = stack.enter_context(closing(LiveGame(store, Vision(args.models), setup)))
        if game.camera_trouble:
            complain(f"{game.camera_trouble}; keeping score by hand")
        _admit_phones(site, args)
        if running:
            running.announce(site.url)
        stack.enter_context(closing(ThrowCollector(game.scorekeeper, game.broadcaster)))
        game.scorekeeper.before_deleting.append(forget_match)
        stack.callback(game.close)  # before the collector, which listens to it
        games = stack.enter_context(closing(DemoSwitch(game)))
        app = pages_app(site, games)
        stack.enter_context(closing(add_labelling(app, args.models, game=game)))
        stack.enter_context(closing(add_film_page(app, game.scorekeeper, args.models)))
        first = games.open_demo(demo) if demo else game
        if first.setup.video and not args.no_browser:
            games.broadcaster.when_visited(lambda: games.watch(first), _BROWSER_PATIENCE)
        else:
            first.watch()
        site.serve(app, open_browser=not args.no_browser)
        last = games.shown.scorekeeper
    if last.match:
        print(standing_text(last.match))
    return 0


def _asks_for_nothing(args: argparse.Namespace) -> bool:
    """Whether a game that is already running would do as well as a new one."""
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    return vars(parser.parse_args(["--no-browser"] if args.no_browser else [])).items() <= vars(args).items()


def run(args: argparse.Namespace) -> int:
    with closing(Store()) as store, closing(RunningGame()) as running:
        url = running.find()
        if url and _asks_for_nothing(args):
            print(f"Pig Scorer is already running at {url}", flush=True)
            if not args.no_browser:
                open_page(url)
            return 0
        resume = args.resume
        if resume and args.lan and match_to_resume(store) is None:
            resume = False
            print("There is no unfinished match to resume, so this starts afresh.")
        setup = Setup(
            args.source,
            players_from(args),
            partial(rules_from, args),
            resume,
            args.record,
            pass_to_bank=args.pass_to_bank,
            alone=url is None,
        )
        return play(args, store, setup, running)
