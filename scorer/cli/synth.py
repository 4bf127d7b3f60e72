"""`pigscore synth OUT` renders labelled scenes, and `pigscore synth game OUT.mp4` a game with its log.

The renderer is imported late, so that --help works without the extra `train`.
"""

import argparse
import re
from collections.abc import Callable, Collection
from pathlib import Path

from scorer.errors import InputError
from scorer.game import Roll
from scorer.recording.log import log_beside

USAGE = "%(prog)s OUT [options]\n       %(prog)s game OUT.mp4 [options]"
MOST_PICTURES, MOST_THROWS, MOST_SEED = 1_000_000, 1000, 2**32 - 1
LEAST_SIDE, MOST_SIDE = 128, 4096
USUAL_PICTURES, USUAL_THROWS, MOST_PLAYERS = 100, 10, 6
SCENE_FLAGS, GAME_FLAGS = ("count", "kind", "edition", "table"), ("throws", "trouble", "roll", "players")


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"\s*[0-9]{1,12}\s*", text) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} to {most:,}")
        return int(text)

    return parse


def _size(text: str) -> tuple[int, int]:
    sides = re.split("[xX×]", text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"'{text}' is not a size such as 1280x720")
    width, height = map(_whole(LEAST_SIDE, MOST_SIDE), sides)
    return width, height


def _names(words: list[str] | None, known: Collection[str], what: str) -> list[str]:
    names = " ".join(words or []).lower().replace("-", "_").replace(",", " ").split()
    for name in names:
        if name not in known:
            raise InputError(f"unknown {what} '{name}'; use {', '.join(known)}")
    return names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    seed = _whole(0, MOST_SEED)
    parser.usage = USAGE
    parser.add_argument("out", metavar="OUT", help="the dataset's folder, or the word game")
    parser.add_argument("video", metavar="OUT.mp4", nargs="?", type=Path, help="its log is put beside it")
    parser.add_argument("--seed", type=seed, default=0, help="the same seed gives the same labels")
    parser.add_argument("--size", type=_size, metavar="WxH", help="of each picture, in pixels")
    scenes = parser.add_argument_group("scenes")
    scenes.add_argument("--count", type=_whole(1, MOST_PICTURES), help=f"default {USUAL_PICTURES}")
    scenes.add_argument(
        "--kind", help="mix (default), throws, contact or another; an unknown kind gets the whole list"
    )
    scenes.add_argument("--edition", type=seed, metavar="SEED", help="keep to one pair of pigs")
    scenes.add_argument("--table", type=seed, metavar="SEED", help="keep to one table")
    game = parser.add_argument_group("game")
    game.add_argument("--throws", type=_whole(1, MOST_THROWS), help=f"default {USUAL_THROWS}")
    game.add_argument("--players", type=_whole(2, MOST_PLAYERS), help="seat so many round the table")
    troubles = "all, or kinds such as hand_over; an unknown kind gets the whole list"
    game.add_argument("--trouble", nargs="+", action="extend", metavar="KIND", help=troubles)
    game.add_argument("--roll", nargs="+", action="extend", help=f"rolls to throw first: {', '.join(Roll)}")


def _refuse(args: argparse.Namespace, flags: Collection[str], command: str) -> None:
    for flag in flags:
        if getattr(args, flag) is not None:
            raise InputError(f"--{flag} belongs to pigscore {command}")


def _scenes(args: argparse.Namespace) -> None:
    from scorer.synth.export import SHEET_NAME, write_dataset
    from scorer.synth.scenes import Kind, SceneSpec

    if args.video:
        raise InputError(f"unexpected '{args.video}'; name one folder, or use pigscore synth game OUT.mp4")
    _refuse(args, GAME_FLAGS, "synth game OUT.mp4")
    out, count = Path(args.out), args.count or USUAL_PICTURES
    kind = (args.kind or Kind.MIX).lower()
    if kind not in list(Kind):
        raise InputError(f"unknown --kind '{kind}'; use {', '.join(Kind)}")
    spec = SceneSpec(Kind(kind), args.seed, args.size, edition=args.edition, table=args.table)
    write_dataset(out, spec, count)
    print(f"Rendered {count} into {out}; see {out / SHEET_NAME}")


def _game(args: argparse.Namespace) -> None:
    from scorer.synth.games.game import KINDS, Plan, simulate
    from scorer.synth.games.seat_troubles import SEAT_TROUBLES
    from scorer.synth.games.troubles import TROUBLES

    _refuse(args, SCENE_FLAGS, "synth OUT")
    if args.video is None or args.video.suffix.lower() != ".mp4":
        raise InputError(f"{args.video or 'synth game'}: name the video to write, ending in .mp4")
    for path in (args.video, log_beside(args.video)):
        if path.exists():
            raise InputError(f"{path}: the file exists already; choose another name")
    troubles = _names(args.trouble, ["all", *KINDS], "trouble")
    plan = Plan(
        args.seed,
        args.throws or USUAL_THROWS,
        tuple((TROUBLES | SEAT_TROUBLES if args.players else TROUBLES) if "all" in troubles else troubles),
        tuple(map(Roll, _names(args.roll, list(Roll), "roll"))),
        args.size or Plan.size,
        players=args.players,
    )
    simulate(args.video, plan)
    print(f"Wrote {args.video} and {log_beside(args.video)}")


def run(args: argparse.Namespace) -> int:
    (_game if args.out == "game" else _scenes)(args)
    return 0
