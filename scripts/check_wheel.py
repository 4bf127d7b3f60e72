"""Build the wheel, install it alone outside the checkout, and run `replay` and `demo` from it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

import httpx

from scorer.cli.demo import VIDEO
from scorer.table.log import log_beside

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 120  # seconds


def check_demo(pigscore: Path, folder: Path) -> None:
    command = [str(pigscore), "demo", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(
                found[0] for line in demo.stdout or () if (found := re.search(r"http://[\d.:]+", line))
            )
            with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE) as client:
                for page in ("/", "/static/poses/jowler.png", "/label/"):
                    client.get(page).raise_for_status()
                deadline = time.monotonic() + PATIENCE
                while not client.get("/api/state").json()["match"]["latest_throw"]:
                    if time.monotonic() > deadline:
                        sys.exit("The wheel's demo scored no throw.")
                    time.sleep(0.2)
        finally:
            demo.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"PIGSCORE_HOME": str(folder / "home"), "PYTHONUNBUFFERED": "1"}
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
        lines = subprocess.run(replay, cwd=folder, check=True, stdout=subprocess.PIPE).stdout.splitlines()
        if not json.loads(lines[-1])["winner"]:
            sys.exit("The wheel's replay of the demo has no winner.")
        check_demo(programs / "pigscore", folder)
    print("The wheel works on its own.")


if __name__ == "__main__":
    main()
