"""A running `pigscore play` or `demo`, for the scripts that measure one."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx

PIGSCORE = [sys.executable, "-m", "scorer"]
PATIENCE = 120  # seconds


@contextmanager
def serving(
    home: Path, *words: str, program: Sequence[str] = PIGSCORE
) -> Iterator[tuple[subprocess.Popen[str], httpx.Client]]:
    """On a free port, with its data in `home`. It is killed afterwards."""
    command = [*program, *words, "--no-browser", "--port", "0"]
    environment = os.environ | {"PIGSCORE_HOME": str(home), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            addresses = (re.search(r"(http://[\d.:]+)/\?token=(\S+)", line) for line in process.stdout or ())
            address = next(filter(None, addresses), None)
            if address is None:
                raise SystemExit(f"pigscore {words[0]} did not start")
            site, headers = address[1], {"Authorization": f"Bearer {address[2]}"}
            with httpx.Client(base_url=site, headers=headers, timeout=PATIENCE, trust_env=False) as client:
                yield process, client
        finally:
            process.kill()
