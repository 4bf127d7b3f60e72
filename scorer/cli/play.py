"""`pigscore play`: the live game."""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import segno
from fastapi import FastAPI

from scorer.capture.frames import Source
from scorer.capture.sources import open_source
from scorer.cli.main import complain
from scorer.cli.read import add_models_flag
from scorer.cli.rules import add_match_flags, players_from, rules_from
from scorer.cli.score import standing_text
from scorer.dataset.collector import ThrowCollector
from scorer.errors import InputError
from scorer.game import Match
from scorer.pixels import Image
from scorer.recording.log import Log, log_beside, read_log
from scorer.session.camera import BROWSER, NONE, CameraController, is_video_file
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.scoresheet import moves_after_calls
from scorer.session.state import StateBroadcaster
from scorer.store.matches import Store
from scorer.vision import Vision
from scorer.web.app import game_app
from scorer.web.labelling import add_labelling
from scorer.web.lan import prepare_lan
from scorer.web.server import Site, add_server_flags

_UNNAMED = ("Player 1", "Player 2")
_FIRST_CAMERA = "0"
_BROWSER_PATIENCE = 15.0  # seconds that a video waits for the page to open


def add_page_flags(parser: argparse.ArgumentParser) -> None:
    """Those that `demo` takes too."""
    add_match_flags(parser)
    add_server_flags(parser)
    parser.add_argument("--lan", action="store_true", help="let phones on this network join, over HTTPS")
    add_models_flag(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="N|FILE|URL|browser|none",
        help="the camera (default: the one last chosen on the page, or else the first)",
    )
    parser.add_argument("--resume", action="store_true", help="go on with the unfinished match")
    parser.add_argument("--record", type=Path, metavar="FILE", help="save the video, with its log beside it")
    add_page_flags(parser)


def _video_log(source: str | None) -> Log | None:
    if source and is_video_file(source) and Path(source).is_file() and log_beside(Path(source)).is_file():
        return read_log(log_beside(Path(source)))
    return None


def _bank_times(log: Log | None) -> list[float]:
    return [move.time for move in moves_after_calls(log) if move.event == "bank"] if log else []


def _new_match(args: argparse.Namespace, log: Log | None) -> Match | None:
    """None: the players are asked for on the page. A video does not wait for that."""
    rules = rules_from(args, log.rules if log else None)
    players = players_from(args) or (log.players if log else None)
    if not players and args.source and is_video_file(args.source):
        players = _UNNAMED
    return Match.start(players, rules) if players else None


def _match_to_resume(args: argparse.Namespace, store: Store) -> tuple[int, Match]:
    unfinished = store.unfinished()
    if unfinished is None:
        raise InputError("there is no unfinished match to resume")
    match = store.load(unfinished["id"])
    if players_from(args) not in (None, match.players) or rules_from(args, match.rules) != match.rules:
        raise InputError(f"the unfinished match, of {', '.join(match.players)}, has other players or rules")
    return unfinished["id"], match


def _usual_source(store: Store) -> str:
    last = (store.setting("camera") or {}).get("source", "")
    return last if last.isdecimal() or last == BROWSER else _FIRST_CAMERA


def _invite_phones(site: Site) -> None:
    if site.phone_urls:
        if sys.stdout.isatty():
            segno.make(site.phone_urls[0]).terminal(compact=True)
        print(f"Phones on this network: {site.phone_urls[0]}")
        print("They will warn that the certificate is unknown: this computer made it. Choose to go on.")


def _open_camera(name: str, controller: CameraController, asked_for: bool) -> Source | None:
    try:
        return None if name == NONE else open_source(name)
    except InputError as error:
        if asked_for:
            raise
        controller.report(error)
        complain(f"{error}; keeping score by hand")
        return None


def _add_labelling(app: FastAPI, controller: CameraController, models: Path | None) -> Callable[[], None]:
    """Returns what closes it."""

    def picture() -> Image | None:
        view = controller.table.view()
        return view.image if view else None

    def use_new_models() -> None:
        controller.table.vision = Vision(models)

    return add_labelling(app, camera=picture, models=models, on_new_models=use_new_models).close


def play(args: argparse.Namespace, store: Store, demo: bool = False) -> int:
    # Whatever can be refused comes first, so that bad input leaves no trace among the saved matches.
    log = _video_log(args.source)
    saved_id, match = _match_to_resume(args, store) if args.resume else (None, _new_match(args, log))
    site = Site(args.port, prepare_lan(keep_token=args.resume) if args.lan else None)
    broadcaster = StateBroadcaster()
    broadcaster.post(demo=demo, lan=args.lan, rules=rules_from(args).to_dict())
    with ExitStack() as stack:
        stack.enter_context(closing(site))
        collector = stack.enter_context(closing(ThrowCollector(broadcaster)))
        scorekeeper = stack.enter_context(closing(Scorekeeper(store, broadcaster)))
        controller = stack.enter_context(
            closing(CameraController(Vision(args.models), scorekeeper, broadcaster))
        )
        name = args.source or _usual_source(store)
        source = _open_camera(name, controller, asked_for=bool(args.source))
        if log:
            controller.table.zone, controller.table.mirrored = log.start.zone, log.start.mirrored
        if args.record:
            controller.table.record(args.record, match)
        if saved_id:
            scorekeeper.resume(saved_id)
        elif match:
            scorekeeper.start(match)
        if not demo:
            scorekeeper.listeners.append(collector.follow)
        app = game_app(site, scorekeeper, controller, broadcaster)
        stack.callback(_add_labelling(app, controller, args.models))
        if source:
            watch = partial(controller.give, name, source, _bank_times(log), restore=args.resume)
            if is_video_file(name) and not args.no_browser:
                broadcaster.when_visited(watch, _BROWSER_PATIENCE)
            else:
                watch()
        _invite_phones(site)
        site.serve(app, open_browser=not args.no_browser)
    if scorekeeper.match:
        print(standing_text(scorekeeper.match))
    return 0


def run(args: argparse.Namespace) -> int:
    with closing(Store()) as store:
        return play(args, store)
