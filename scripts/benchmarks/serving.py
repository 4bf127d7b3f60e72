"""A running `pigscore`, for the scripts that measure one."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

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


def usage(process: psutil.Process, is_done: Callable[[], object], every: float) -> tuple[float, int]:
    """Return the CPU seconds since the process began, and the most bytes that it held until it was done."""
    seconds, peak = 0.0, 0
    while not is_done():
        seconds, peak = sum(process.cpu_times()[:2]), max(peak, process.memory_info().rss)
        time.sleep(every)
    return seconds, peak


def replay_usage(video: Path) -> tuple[float, int]:
    process = psutil.Popen([*PIGSCORE, "replay", str(video)], stdout=subprocess.DEVNULL)
    return usage(process, lambda: process.poll() is not None, every=0.05)
