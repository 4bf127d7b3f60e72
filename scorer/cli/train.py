"""`pigscore train`: models from a recipe."""

import argparse
import math
from pathlib import Path

from scorer.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE", help="a YAML file; see datasets/recipes")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the run's folder (default: runs/ and the recipe's name)"
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("runs/renders"),
        metavar="DIR",
        help="for rendered pictures (default: %(default)s)",
    )
    parser.add_argument("--minutes", type=float, default=math.inf, help="pause after training for so long")


def run(args: argparse.Namespace) -> int:
    if not args.minutes >= 0:
        raise InputError("--minutes cannot be negative")
    # Imported here, so that --help works without the extra `train`.
    from scorer.training.recipe import read_recipe
    from scorer.training.run import run_recipe

    folder = args.out or Path("runs") / args.recipe.stem
    models = run_recipe(read_recipe(args.recipe), folder, args.cache, 60 * args.minutes)
    if models is None:
        print(f"Paused. The same command goes on from the checkpoint in {folder}")
    else:
        print(f"Done. Use the new models with --models {models}")
    return 0
