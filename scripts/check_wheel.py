"""Build the wheel, install it alone outside the checkout, and run `replay` and `demo` from it."""

import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from contextlib import chdir
from pathlib import Path

from serving import PATIENCE, serving

from scorer.cli.demo import VIDEO
from scorer.recording.log import log_beside

ROOT = Path(__file__).resolve().parents[1]


def check_demo(pigscore: Path, home: Path) -> None:
    with serving(home, "demo", program=[str(pigscore)]) as (_, client):
        for page in ("/", "/static/poses/jowler.png", "/label/"):
            client.get(page).raise_for_status()
        deadline = time.monotonic() + PATIENCE
        while not client.get("/api/state").json()["match"]["latest_throw"]:
            if time.monotonic() > deadline:
                sys.exit("The wheel's demo scored no throw.")
            time.sleep(0.2)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chdir(name):
        folder = Path(name)
        os.environ["PIGSCORE_HOME"] = str(folder / "home")
        subprocess.run([sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT], check=True)
        venv.create(folder / "venv", with_pip=True)
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        subprocess.run([programs / "pip", "install", "--quiet", *folder.glob("*.whl")], check=True)
        replay: list[str | Path] = [
            programs / "pigscore",
            "replay",
            VIDEO,
            "--expect",
            log_beside(VIDEO),
            "--json",
        ]
        lines = subprocess.run(replay, check=True, stdout=subprocess.PIPE).stdout.splitlines()
        if not json.loads(lines[-1])["winner"]:
            sys.exit("The wheel's replay of the demo has no winner.")
        check_demo(programs / "pigscore", folder / "home")
    print("The wheel works on its own.")


if __name__ == "__main__":
    main()
