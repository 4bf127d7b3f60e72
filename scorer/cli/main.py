"""The `pigscore` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from scorer.errors import InputError

COMMANDS = {
    "play": "referee a live game",
    "demo": "watch the referee score a bundled video",
    "replay": "score a video, with no page",
    "cut": "cut one throw out of a recording",
    "read": "read the pigs in photos",
    "score": "keep the tally of typed moves",
    "cameras": "list the cameras that are plugged in",
    "history": "list, export and delete matches",
    "label": "label pictures of your own pigs",
    "dataset": "import, export and check labelled pictures",
    "tune": "tune the models to your table",
    "synth": "render labelled scenes or a simulated game",
    "train": "train the models from a recipe",
    "eval": "measure the models on labelled pictures",
}
TRAIN_PACKAGES = {
    "matplotlib",
    "moderngl",
    "mujoco",
    "onnx",
    "safetensors",
    "scipy",
    "timm",
    "torch",
    "torchvision",
    "ultralytics",
}
BAD_INPUT, INTERRUPTED = 2, 130


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def complain(cause: object) -> None:
    """Name a cause on stderr, in one line."""
    print("pigscore:", *str(cause).splitlines(), file=sys.stderr)


def _run(words: Sequence[str]) -> int:
    parser = Parser(prog="pigscore", description="A camera referee for Pass the Pigs.")
    parser.add_argument("--version", action="version", version=f"pigscore {version('pig-scorer')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        # Only the chosen command is imported, so that `score` does not wait for OpenCV.
        if words and words[0] == name:
            module = importlib.import_module(f"scorer.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    return int(args.run(args))


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no crash
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except InputError as error:
        complain(error)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in TRAIN_PACKAGES:
            raise
        complain(f'this needs {error.name}: run pip install ".[train]" in the Pig Scorer folder')
    except BrokenPipeError:
        return 0
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT
