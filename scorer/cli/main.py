"""The `pigscore` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import io
import re
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import NoReturn

from scorer.errors import InputError
from scorer.paths import HOW_TO_GET_TRAINING, IS_APP

COMMANDS = {
    "play": "referee a live game",
    "demo": "watch the referee score a bundled video",
    "replay": "score a video, with no page",
    "cut": "cut one throw out of a recording",
    "read": "read the pigs in photos or folders",
    "score": "keep the tally of typed moves",
    "cameras": "list the cameras that are plugged in",
    "token": "print the token that programs need for the web API",
    "history": "list, export and delete matches",
    "label": "label pictures of your own pigs",
    "dataset": "import, export and check labelled pictures",
    "tune": "tune the models to your table",
    "detector": "measure a detector of your own, and make it playable",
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
    "torch",
    "torchvision",
    "ultralytics",
}
CRASHED, BAD_INPUT, INTERRUPTED = 1, 2, 130
# Control characters and direction marks, with which a repeated value could rewrite the terminal's line.
_STEERING = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_OWN_FLAGS = ("-h", "--help", "--version")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def complain(cause: object) -> None:
    """Name a cause on stderr, in one line."""
    line = " ".join(str(cause).splitlines())
    print("pigscore:", _STEERING.sub(lambda found: ascii(found[0])[1:-1], line), file=sys.stderr)


def _run(words: Sequence[str]) -> int:
    if not words or (words[0].startswith("-") and not any(flag.startswith(words[0]) for flag in _OWN_FLAGS)):
        words = ["play", *words]
    parser = Parser(
        prog="pigscore", description="A camera referee for Pass the Pigs. With no command, it plays."
    )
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


def _cause_of(error: Exception) -> str | None:
    """What to tell the user, or None where the fault is the program's own."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
    if isinstance(error, ModuleNotFoundError) and (error.name or "").partition(".")[0] in TRAIN_PACKAGES:
        return f"this needs {error.name}. {HOW_TO_GET_TRAINING}"
    return None


def _keep_on_screen(cause: str) -> None:
    """After a double click there is either no terminal, or one that closes with the program."""
    if not (sys.stdin and sys.stdin.isatty()):
        from scorer.web.messages import show_fault

        show_fault(cause)
    elif IS_APP or sys.platform == "win32":
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window. ")


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # as in an app that has no console
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is no crash


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    _prepare_output()
    try:
        return _run(words)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        cause = _cause_of(error)
        if cause:
            complain(cause)
        elif words:
            raise
        else:
            traceback.print_exc()
        if not words:
            _keep_on_screen(cause or traceback.format_exc())
        return BAD_INPUT if cause else CRASHED
