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
from scorer.errors import InputError
from scorer.game import Match
from scorer.pixels import Image
from scorer.store.matches import Store
from scorer.table.log import Log, log_beside, read_log
from scorer.table.scoresheet import moves_after_calls
from scorer.vision import Vision
from scorer.web.app import game_app
from scorer.web.bulletin import Bulletin
from scorer.web.camera import BROWSER, NONE, CameraDesk, is_video_file
from scorer.web.keeper import Scorekeeper
from scorer.web.labelling import add_labelling
from scorer.web.lan import prepare_lan
from scorer.web.server import Site, add_server_flags
from scorer.web.teacher import Teacher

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


def _open_camera(name: str, desk: CameraDesk, asked_for: bool) -> Source | None:
    try:
        return None if name == NONE else open_source(name)
    except InputError as error:
        if asked_for:
            raise
        desk.report(error)
        complain(f"{error}; keeping score by hand")
        return None


def _add_labelling(app: FastAPI, desk: CameraDesk, models: Path | None) -> Callable[[], None]:
    """Returns what closes it."""

    def picture() -> Image | None:
        view = desk.table.view()
        return view.image if view else None

    def use_new_models() -> None:
        desk.table.vision = Vision(models)

    return add_labelling(app, camera=picture, models=models, on_new_models=use_new_models).close


def play(args: argparse.Namespace, store: Store, demo: bool = False) -> int:
    # Whatever can be refused comes first, so that bad input leaves no trace among the saved matches.
    log = _video_log(args.source)
    saved_id, match = _match_to_resume(args, store) if args.resume else (None, _new_match(args, log))
    site = Site(args.port, prepare_lan(keep_token=args.resume) if args.lan else None)
    bulletin = Bulletin()
    bulletin.post(demo=demo, lan=args.lan, rules=rules_from(args).to_dict())
    with ExitStack() as stack:
        stack.enter_context(closing(site))
        teacher = stack.enter_context(closing(Teacher(bulletin)))
        keeper = stack.enter_context(closing(Scorekeeper(store, bulletin)))
        desk = stack.enter_context(closing(CameraDesk(Vision(args.models), keeper, bulletin)))
        name = args.source or _usual_source(store)
        source = _open_camera(name, desk, asked_for=bool(args.source))
        if log:
            desk.table.zone, desk.table.mirrored = log.start.zone, log.start.mirrored
        if args.record:
            desk.table.record(args.record, match)
        if saved_id:
            keeper.resume(saved_id)
        elif match:
            keeper.start(match)
        if not demo:
            keeper.listeners.append(teacher.follow)
        app = game_app(site, keeper, desk, bulletin)
        stack.callback(_add_labelling(app, desk, args.models))
        if source:
            watch = partial(desk.give, name, source, _bank_times(log), restore=args.resume)
            if is_video_file(name) and not args.no_browser:
                bulletin.when_visited(watch, _BROWSER_PATIENCE)
            else:
                watch()
        _invite_phones(site)
        site.serve(app, open_browser=not args.no_browser)
    if keeper.match:
        print(standing_text(keeper.match))
    return 0


def run(args: argparse.Namespace) -> int:
    with closing(Store()) as store:
        return play(args, store)
