"""`pigscore replay`: the pipeline on a video, with no page."""

import argparse
import json
import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from scorer.capture.video import Video
from scorer.cli.read import add_models_flag
from scorer.cli.rules import add_match_flags, add_passing_flag, players_from, rules_from
from scorer.cli.score import standing_text
from scorer.errors import InputError
from scorer.evaluation.expectation import Heard, pair_up
from scorer.game import Match, event_from_dict
from scorer.recording.annotation import Annotator
from scorer.recording.log import Log, log_beside, read_log
from scorer.recording.report import CLIP, PICTURE, is_report, read_report
from scorer.session.pipeline import Step
from scorer.session.replay import final_calls, play_back, step_of_photo
from scorer.session.scoresheet import Scoresheet
from scorer.vision import Vision
from scorer.vision.photo import open_photo

UNNAMED_PLAYERS = ("A", "B")
DIFFERENT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO", help="a video, or the zip of a reported misread")
    parser.add_argument(
        "--expect", type=Path, metavar="LOG", help="list differences from a log or a report, and exit 1"
    )
    parser.add_argument("--annotate", type=Path, metavar="OUT.mp4", help="draw what the referee saw")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    add_models_flag(parser)
    add_match_flags(parser)
    add_passing_flag(parser)


def run(args: argparse.Namespace) -> int:
    if not is_report(args.video):
        return _replay_video(args, args.video)
    report = read_report(args.video)
    if not (report.clip or report.picture):
        raise InputError(f"{args.video}: the report has neither a clip nor a picture")
    with report.unpacked() as folder:
        if report.clip:
            return _replay_video(args, folder / CLIP)
        step = step_of_photo(open_photo(folder / PICTURE), Vision(args.models))
    return _score(args, [step], Scoresheet(_match(args, None), None), _truth(args))


def _truth(args: argparse.Namespace) -> Log | None:
    if args.expect is None:
        return None
    return read_report(args.expect).truth if is_report(args.expect) else read_log(args.expect)


def _replay_video(args: argparse.Namespace, path: Path) -> int:
    with closing(Video(path)) as video:
        truth = _truth(args)
        log = read_log(log_beside(path)) if log_beside(path).is_file() else truth
        sheet = Scoresheet(_match(args, log), log, args.pass_to_bank)
        with closing(play_back(video, Vision(args.models), log)) as steps:
            return _score(args, _watched(steps, video, None if log else sheet), sheet, truth)


def _score(args: argparse.Namespace, steps: Iterable[Step], sheet: Scoresheet, truth: Log | None) -> int:
    if args.annotate:
        steps = _annotated(steps, Annotator(args.annotate))

    def show(lines: Iterable[dict[str, Any]]) -> None:
        for line in lines:
            tqdm.write(json.dumps(line) if args.json else _text(line, sheet.match))

    heard = []
    try:
        for call in final_calls(steps):
            heard.append(Heard(call.time, call.throw, call.sure, call.thrown))
            show(sheet.call(call))
        show(sheet.moves_until(math.inf))
        differences = [pair for pair in pair_up(truth.throws, heard) if pair.fault] if truth else []
        show(pair.to_dict() for pair in differences)
    finally:
        show([sheet.match.summary()])
    return DIFFERENT if differences else 0


def _match(args: argparse.Namespace, log: Log | None) -> Match:
    players = players_from(args)
    if log is None:
        return Match.start(players or UNNAMED_PLAYERS, rules_from(args))
    # What happened before the recording began belongs to the logged players only.
    before = map(event_from_dict, log.start.before) if players in (None, log.players) else ()
    players = players or log.players or UNNAMED_PLAYERS
    return Match.start(players, rules_from(args, log.rules.for_players(players)), before)


def _watched(steps: Iterable[Step], video: Video, banks_by_card: Scoresheet | None) -> Iterator[Step]:
    shape = "{l_bar}{bar}| {n:.0f}/{total:.0f} s [{remaining} left]" if video.seconds else "{n:.0f} s"
    with tqdm(total=video.seconds, bar_format=shape, disable=None, leave=False) as bar:
        for step in steps:
            bar.update(min(step.time, video.seconds or math.inf) - bar.n)
            if step.card and banks_by_card:
                banks_by_card.card(step.time)
            yield step


def _annotated(steps: Iterable[Step], annotator: Annotator) -> Iterator[Step]:
    with closing(annotator):
        for step in steps:
            if step.call:
                annotator.note(step.call)
            if step.view:
                annotator.write(step.time, step.view, step.status)
            yield step


def _roll_text(throw: dict[str, Any] | None) -> str:
    if not throw or not throw["roll"]:
        return "nothing"
    poses = f" ({' + '.join(throw['poses'])})" if throw["relation"] == "apart" else ""
    return f"{throw['roll'].replace('_', ' ')}{poses}"


def _text(line: dict[str, Any], match: Match) -> str:
    match line["event"]:
        case "end":
            return standing_text(match)
        case "throw":
            what = f"{line['player']}: {_roll_text(line)}, {line['points']}"
            what += "" if line["sure"] else f"  [not sure: {line['doubt']}]"
        case "question":
            what = f"not counted: {_roll_text(line)}  [{line['doubt']}]"
        case "bank":
            what = f"{line['player']} banks {line['points']}, and has {line['total']}"
        case "call":
            what = f"{line['player']} calls {line['roll']}"
        case "reassign":
            what = f"that throw was {line['player']}'s"
        case "difference":
            what = (
                f"{line['kind']}: the log has {_roll_text(line['expected'])}, read {_roll_text(line['read'])}"
            )
        case event:
            what = f"{line['player']} {event}s"
    return f"{line['time']:7.1f} s  {what}"
