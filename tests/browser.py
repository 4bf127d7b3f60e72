"""Fixtures for tests in real Chromium against a real `pigscore` process. Loaded as a pytest plugin."""

import os
import re
import shutil
import subprocess
import sys
import time

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

# Seconds. It is generous, as it only matters when a test fails.
PATIENCE = int(os.environ.get("PIGSCORE_TEST_PATIENCE", 60))
expect.set_options(timeout=PATIENCE * 1000)

_COUNT_UNANSWERED = """{
  const send = fetch;
  window.unanswered = 0;
  window.fetch = (url, options) => {
    if (!options?.method) return send(url, options);
    window.unanswered += 1;
    return send(url, options).finally(() => (window.unanswered -= 1));
  };
}"""


def wait_for(condition, what="the condition"):
    """Return the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def launch_chromium(playwright, *flags):
    """PIGSCORE_CHROMIUM, or the chromium on PATH, or else Playwright's own."""
    path = os.environ.get("PIGSCORE_CHROMIUM") or shutil.which("chromium")
    where = {"executable_path": path} if path else {"channel": "chromium"}
    return playwright.chromium.launch(args=["--disable-gpu", *flags], **where)


def serious_findings(page):
    """What axe-core calls serious or critical on the page as it stands."""
    from axe_playwright_python.sync_playwright import Axe

    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


class Served:
    """A `pigscore` command that serves a page."""

    def __init__(self, words, log):
        self._log = log
        port = [] if "--port" in words else ["--port", "0"]
        with log.open("wb") as output:
            command = [sys.executable, "-m", "scorer", *words, "--no-browser", *port]
            environment = os.environ | {"PYTHONUTF8": "1"}
            self.process = subprocess.Popen(command, stdout=output, stderr=output, env=environment)

    def wait_until_up(self):
        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"is at (http://[\d.]+:(\d+)/\?token=(\S+)) ", self.output)

        self.url, self.port, self.token = wait_for(address, "the server's address").groups()
        self.base = f"http://127.0.0.1:{self.port}/"
        headers = {"Authorization": f"Bearer {self.token}"}
        self.http = httpx.Client(base_url=self.base, headers=headers, timeout=PATIENCE, trust_env=False)

    def link(self, path):
        """The address of a page, such as `label/` or `#history`, with the token."""
        return str(httpx.URL(self.base + path).copy_add_param("token", self.token))

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(home, tmp_path):
    """`serve("play", "--source", "none")` gives a Served, with `.url` and an `.http` client."""
    started = []

    def start(*words):
        started.append(Served([str(word) for word in words], tmp_path / f"server-{len(started)}.log"))
        started[-1].wait_until_up()
        return started[-1]

    yield start
    for served in started:
        served.kill()
    for served in started:
        assert "Traceback" not in served.output, served.output


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    chromium = launch_chromium(playwright)
    yield chromium
    chromium.close()


@pytest.fixture
def open_page(browser):
    """`open_page(url, width=390)` gives a page in a fresh profile. A script error fails the test."""
    contexts, errors = [], []

    def open_one(url, width=1440, height=900, chromium=browser, **options):
        options = {"locale": "en-GB", "reduced_motion": "reduce", **options}
        contexts.append(chromium.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].add_init_script(_COUNT_UNANSWERED)
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        return page

    yield open_one
    for context in contexts:
        if context.browser.is_connected():
            context.close()
    assert not errors
