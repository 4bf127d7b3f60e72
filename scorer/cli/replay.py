"""`pigscore replay`: the pipeline on a video, with no page."""

import argparse
import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from scorer.capture.copying import copy_video
from scorer.capture.frames import Frame
from scorer.capture.video import Video
from scorer.capture.writer import VideoWriter, check_new_video
from scorer.cli.read import add_models_flag
from scorer.cli.rules import add_match_flags, players_from, rules_from
from scorer.cli.score import standing_text
from scorer.errors import InputError
from scorer.evaluation.expectation import Heard, pair_up
from scorer.game import Match
from scorer.pixels import Image
from scorer.recording.boxes import Boxes
from scorer.recording.log import Log, last_throw, read_log, read_log_beside
from scorer.recording.overlay import Overlay
from scorer.recording.report import CLIP, PICTURE, is_report, read_report
from scorer.recording.scoreboard import Words, boards
from scorer.session.pipeline import Step
from scorer.session.replay import MIRRORED, play_back, step_of_photo
from scorer.session.scoresheet import Scoresheet, first_match
from scorer.session.views.pictures import close_up
from scorer.store.matches import Store
from scorer.vision import Vision
from scorer.vision.photo import open_photo

DIFFERENT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("video", type=Path, metavar="VIDEO", help="a video, or the zip of a reported misread")
    parser.add_argument(
        "--expect", type=Path, metavar="LOG", help="list differences from a log or a report, and exit 1"
    )
    parser.add_argument(
        "--annotate", type=Path, metavar="OUT.mp4", help="write a copy with the scores and the pigs' boxes"
    )
    parser.add_argument("--save", action="store_true", help="keep the match in the history")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")
    parser.add_argument(
        "--pass-to-bank",
        action=argparse.BooleanOptionalAction,
        help="bank when the next player throws (default: only where there is no log)",
    )
    add_models_flag(parser)
    add_match_flags(parser)


def run(args: argparse.Namespace) -> int:
    if args.annotate:
        check_new_video(args.annotate)
    with ExitStack() as stack:
        path, photo = args.video, None
        if is_report(path):
            report = read_report(path)
            if not (report.clip or report.picture):
                raise InputError(f"{path}: the report has neither a clip nor a picture")
            folder = stack.enter_context(report.unpacked())
            path = folder / CLIP
            if not report.clip:
                photo = open_photo(folder / PICTURE)
                with closing(VideoWriter(path)) as still:  # for --annotate
                    still.write(Frame(0, photo))
        video = stack.enter_context(closing(Video(path)))
        truth = _truth(args)
        log = None if photo is not None else read_log_beside(path) or truth
        store = stack.enter_context(closing(Store())) if args.save else None
        replay, vision = _Replay(args, video, log, store), Vision(args.models)
        if photo is not None:
            return replay.run([step_of_photo(photo, vision)], truth)
        return replay.run(stack.enter_context(closing(play_back(video, vision, log))), truth)


def _truth(args: argparse.Namespace) -> Log | None:
    if args.expect is None:
        return None
    return read_report(args.expect).truth if is_report(args.expect) else read_log(args.expect)


class _Replay:
    def __init__(self, args: argparse.Namespace, video: Video, log: Log | None, store: Store | None) -> None:
        self._args, self._video, self._log, self._store = args, video, log, store
        self._first = first_match(log, players_from(args), partial(rules_from, args))
        self._sheet = Scoresheet(self._first, log, args.pass_to_bank)
        self._boxes = Boxes()
        self._pictures: defaultdict[int, dict[int, bytes]] = defaultdict(dict)  # by match and move

    def run(self, steps: Iterable[Step], truth: Log | None) -> int:
        try:
            pairs = pair_up(truth.throws if truth else (), self._score(steps))
        except InputError:  # a cut-off video, of which the part before is still wanted
            self._finish()
            raise
        differences = [pair for pair in pairs if pair.fault] if truth else []
        self._show(pair.to_dict() for pair in differences)
        self._finish()
        if truth and not self._args.json:
            agreed = sum(pair.truth is not None and not pair.fault for pair in pairs)
            print(f"{agreed} of {agreed + len(differences)} throws agree")
        return DIFFERENT if differences else 0

    def _score(self, steps: Iterable[Step]) -> list[Heard]:
        sheet, heard = self._sheet, []
        for call in sheet.calls(self._watched(steps)):
            heard.append(Heard(call.time, call.throw, call.sure, call.thrown))
            self._show(lines := sheet.call(call))
            if self._store and lines and lines[-1]["event"] == "throw":
                self._pictures[len(sheet.earlier)][last_throw(sheet.match)] = close_up(
                    call.picture, call.boxes
                )
        self._show(sheet.moves_until(math.inf))
        return heard

    def _watched(self, steps: Iterable[Step]) -> Iterator[Step]:
        with closing(_Progress(self._video.seconds)) as progress:
            for step in steps:
                progress.show(step.time)
                if step.mirrored:
                    self._note(MIRRORED)
                if step.view and self._args.annotate:
                    self._boxes.note(step.time, step.view)
                yield step

    def _finish(self) -> None:
        self._show([self._sheet.match.summary()])
        if self._store:
            self._save(self._store)
        if self._args.annotate:
            self._annotate()

    def _save(self, store: Store) -> None:
        matches = [*self._sheet.earlier, self._sheet.match]
        if not any(match.events for match in matches):
            self._note("No throw was seen, so nothing was saved.")
        for number, match in enumerate(matches):
            if match.events:
                match_id = store.add(match, self._video.filmed, self._pictures[number].items())
                self._note(f"Saved in the history as match {match_id}.")

    def _annotate(self) -> None:
        # The log's throws have the players' corrections.
        played = self._log.moves if self._log and self._log.throws else self._sheet.played
        overlay = Overlay(boards(self._first, played, Words(), self._video.seconds))

        def draw(time: float, image: Image) -> None:
            self._boxes.draw(time, image)
            overlay.draw(time, image)

        copying = copy_video(self._video.path, self._args.annotate, draw)
        with closing(_Progress(self._video.seconds)) as progress, closing(copying):
            for time in copying:
                progress.show(time)

    def _show(self, lines: Iterable[dict[str, Any]]) -> None:
        for line in lines:
            tqdm.write(json.dumps(line) if self._args.json else _text(line, self._sheet.match))

    def _note(self, sentence: str) -> None:
        tqdm.write(sentence, sys.stderr if self._args.json else sys.stdout)


class _Progress:
    def __init__(self, seconds: float | None) -> None:
        shape = "{l_bar}{bar}| {n:.0f}/{total:.0f} s [{remaining} left]" if seconds else "{n:.0f} s"
        self._bar = tqdm(total=seconds, bar_format=shape, disable=None, leave=False)

    def show(self, time: float) -> None:
        self._bar.update(min(time, self._bar.total or math.inf) - self._bar.n)

    def close(self) -> None:
        self._bar.close()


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
            what += "" if line.get("sure", True) else "  [not sure: pass]"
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
