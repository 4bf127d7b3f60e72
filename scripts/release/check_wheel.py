"""Build the wheel, install it alone, and run the smoke test on it.

oldest: the oldest Python, with the lowest versions that pyproject.toml allows.
newest: the newest Python, with the newest versions.
windows: a Windows Python under Wine, with the pinned versions.
"""

import argparse
import tempfile
from pathlib import Path

from environments import Environment, build_wheel, native, under_wine
from project import CONSTRAINTS, NEWEST_PYTHON, OLDEST_PYTHON, ROOT, dotted
from smoke_test import Program, smoke_test

WAYS = "oldest", "newest", "windows"


def installed(way: str, wheel: Path, folder: Path) -> Environment:
    if way == "windows":
        environment = under_wine(folder)
        environment.install(wheel, "--constraints", CONSTRAINTS)
    elif way == "oldest":
        environment = native(folder / "venv", dotted(OLDEST_PYTHON))
        environment.install("--resolution=lowest-direct", "--requirements", ROOT / "pyproject.toml")
        environment.install(wheel, "--no-deps")
    else:
        environment = native(folder / "venv", dotted(NEWEST_PYTHON))
        environment.install(wheel)
    return environment


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=WAYS, default=WAYS)
    ways = parser.parse_args().only
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        wheel = build_wheel(Path(name))
        for way in ways:
            (folder := Path(name, way)).mkdir()
            environment = installed(way, wheel, folder)
            command: list[str | Path] = [*environment.launcher, environment.python, "-m", "scorer"]
            smoke_test(Program(command, folder, environment.variables))
            print(f"The wheel works: {way}.", flush=True)


if __name__ == "__main__":
    main()
