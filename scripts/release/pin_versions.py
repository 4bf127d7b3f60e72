"""Write constraints.txt, and check that every supported system has wheels of its versions."""

import argparse
import itertools
import os
import subprocess
import sys

from project import CONSTRAINTS, NEWEST_PYTHON, OLDEST_MACOS, OLDEST_PYTHON, ROOT, dotted

COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", "--all-extras"]
PLATFORMS = ("x86_64-manylinux_2_28", "x86_64-pc-windows-msvc", "aarch64-apple-darwin")


def pin(upgrade: bool) -> None:
    options = ["--group=app", "--universal", f"--python-version={dotted(OLDEST_PYTHON)}", "--no-annotate"]
    options += ["--fork-strategy=fewest"]  # so that every Python gets the versions that the tests ran on
    options += [
        "--custom-compile-command=python scripts/release/pin_versions.py",
        f"--output-file={CONSTRAINTS}",
    ]
    subprocess.run([*COMPILE, *options, *["--upgrade"] * upgrade], cwd=ROOT, check=True)


def has_wheels(platform: str, python: str) -> bool:
    options = [f"--python-platform={platform}", f"--python-version={python}", "--only-binary=:all:"]
    command = [*COMPILE, *options, f"--constraints={CONSTRAINTS.name}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.call(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true", help="take the newest versions; else pins are kept")
    pin(parser.parse_args().upgrade)
    pythons = [dotted((3, minor)) for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)]
    lacking = [" ".join(pair) for pair in itertools.product(PLATFORMS, pythons) if not has_wheels(*pair)]
    if lacking:
        sys.exit(f"Wheels are missing for: {', '.join(lacking)}")


if __name__ == "__main__":
    main()
