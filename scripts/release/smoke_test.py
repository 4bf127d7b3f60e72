"""A short test of an installed Pig Scorer or of the app, from outside and with no camera."""

import json
import os
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from project import ROOT

DEMO = ROOT / "datasets" / "demo" / "demo.mp4"
PHOTOS = ROOT / "datasets" / "rendered" / "validation.zip"
CLEAR_PHOTO = 1  # a doubtful one can read either way with another library's rounding
REAL_THROW = ROOT.parent / "shared" / "real" / "throw.mov"
PAGES = {
    "": "text/html",
    "label/": "text/html",
    "static/base.css": "text/css",
    "static/pig.svg": "image/svg+xml",
}
OUR_DEPRECATED_CALL = re.compile(r"scorer[\\/]\S+\.py:\d+: (\w*(Deprecation|Future)Warning|.*deprecat).*")
PATIENCE = 120  # seconds


def need(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"Smoke test failed: {what}")


@dataclass(frozen=True)
class Site:
    address: str
    token: str

    def fetch(self, path: str = "", method: str = "GET") -> tuple[str, bytes]:
        """Return the answer's media type and its body."""
        headers = {"Authorization": f"Bearer {self.token}"}
        request = Request(self.address + path, headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return answer.headers.get_content_type(), answer.read()


@dataclass(frozen=True)
class Program:
    command: Sequence[str | Path]
    folder: Path  # to work in
    variables: dict[str, str]

    @property
    def home(self) -> Path:
        return self.folder / "Schweinchen Ü 豚"

    @contextmanager
    def started(self, *words: str | Path) -> Iterator[subprocess.Popen[bytes]]:
        settings = {"PIGSCORE_HOME": str(self.home), "PYTHONWARNINGS": "default", "PYTHONPATH": ""}
        # Under Wine, Python starts only if its standard streams are pipes.
        reading, writing = os.pipe()
        with (
            open(reading, encoding="utf-8", errors="replace") as errors,  # noqa: PTH123
            ThreadPoolExecutor(1) as pool,
            subprocess.Popen(
                [*self.command, *words],
                cwd=self.folder,
                env=os.environ | self.variables | settings,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=writing,
            ) as process,
        ):
            os.close(writing)
            log = pool.submit(errors.read)
            try:
                yield process
                process.wait(PATIENCE)
            finally:
                process.kill()
                if process.returncode != 0:
                    print(log.result(), file=sys.stderr)
        text = log.result()
        need(process.returncode == 0 and "Traceback" not in text, f"{words} ended badly:\n{text}")
        deprecated = OUR_DEPRECATED_CALL.search(text)
        need(not deprecated, f"a call of ours is deprecated: {deprecated and deprecated[0]}")

    def lines(self, *words: str | Path) -> list[Any]:
        with self.started(*words, "--json") as process:
            output, _ = process.communicate(timeout=5 * PATIENCE)
        return [json.loads(line) for line in output.splitlines()]

    @contextmanager
    def serving(self, *words: str | Path) -> Iterator[Site]:
        """Yield the page's address with its token, and press Quit afterwards."""
        with self.started(*words, "--no-browser", "--port", "0") as process:
            addresses = (re.search(rb"(http://[\d.:]+/)\?token=(\S+)", line) for line in process.stdout or ())
            address = next(filter(None, addresses), None)
            need(address, f"{words} served no page")
            assert address
            site = Site(address[1].decode(), address[2].decode())
            yield site
            site.fetch("api/quit", "POST")


def first_throw(site: Site) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (throw := json.loads(site.fetch("api/state")[1])["match"]["latest_throw"]):
        need(time.monotonic() < deadline, "the page showed no throw")
        time.sleep(0.2)
    return throw


def smoke_test(program: Program) -> None:
    program.home.mkdir(parents=True)
    with zipfile.ZipFile(PHOTOS) as photos:
        (photo := program.home / "Tisch ä.jpg").write_bytes(photos.read(f"{CLEAR_PHOTO:04}.jpg"))
        truth = sorted(pig["pose"] for pig in json.loads(photos.read("labels.json"))[CLEAR_PHOTO]["pigs"])
    (reading,) = program.lines("read", photo)
    need(sorted(pig["pose"] for pig in reading["pigs"]) == truth, f"the photo was misread: {reading}")
    need(reading["sure"], f"a clear photo was doubted: {reading}")

    need(
        program.lines("replay", DEMO, "--expect", DEMO.with_suffix(".jsonl"))[-1]["winner"],
        "nobody won the demo",
    )
    if REAL_THROW.exists():
        rolls = [line["roll"] for line in program.lines("replay", REAL_THROW)[:-1]]
        need(rolls == ["sider"], f"the real throw was read as {rolls}")

    recording = program.home / "Aufnahme ö.mp4"
    with program.serving("play", "--source", DEMO, "--players", "Jörg,豚", "--record", recording) as site:
        for page, media_type in PAGES.items():
            need(site.fetch(page)[0] == media_type, f"/{page} is not served as {media_type}")
        throw = first_throw(site)
    with program.started("token") as printing:
        need(printing.communicate()[0].decode().strip() == site.token, "`token` printed another token")
    replayed = program.lines("replay", recording)[0]
    need((replayed["player"], replayed["roll"]) == ("Jörg", throw["roll"]), f"the recording gave {replayed}")
    need(program.lines("history")[0]["throws"], "the match was not saved")
