"""Starting with no terminal: no command, a second start, and a fault. And the traces that playing leaves."""

import io
import os
import shlex
import subprocess
import sys
import threading
from contextlib import closing

import httpx
import pytest

from scorer.store.matches import Store
from scorer.web.running import RunningGame
from tests.browser import PATIENCE, wait_for


@pytest.fixture
def browsed(monkeypatch):
    """The pages that a command in this process shows in the browser."""
    pages = []

    def browse(url):
        pages.append(httpx.get(url, trust_env=False).text)
        return True

    monkeypatch.setattr("webbrowser.open", browse)
    return pages


@pytest.mark.slow
def test_no_command_plays_a_second_start_shows_that_page_and_quit_ends_it(pigscore, browsed, tmp_path):
    with closing(Store()) as store:
        store.remember("camera", {"source": "99", "zone": None, "mirrored": False})  # so no webcam is opened
    opened = tmp_path / "opened.txt"
    note_url = f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"
    environment = os.environ | {"BROWSER": f"{shlex.join([sys.executable, '-c', note_url])} %s"}
    with subprocess.Popen(
        [sys.executable, "-m", "scorer"], env=environment, stdin=subprocess.DEVNULL
    ) as first:
        try:
            url = wait_for(lambda: opened.exists() and opened.read_text(), "the browser")
            for words in ([], ["play"]):
                second = pigscore(*words)
                assert (second.status, second.out) == (0, f"Pig Scorer is already running at {url}\n")
            assert pigscore("--no-browser").status == 0
            assert ["<title>Pig Scorer" in page for page in browsed] == [True, True]
            httpx.post(f"{url}api/quit", trust_env=False).raise_for_status()
            assert first.wait(PATIENCE) == 0
        finally:
            first.kill()
    with closing(RunningGame()) as running:
        assert running.find() is None


def test_a_second_start_waits_for_the_first_and_a_crash_leaves_nothing_in_the_way(home):
    with closing(RunningGame()) as first, closing(RunningGame()) as second:
        (home / "running" / "url").write_text("left by a crash")
        assert first.find() is None
        threading.Timer(0.1, first.announce, ["first"]).start()
        assert second.find() == "first"
        second.announce("second")
        assert second.find() == "first"


@pytest.mark.slow
def test_a_fault_with_no_terminal_is_shown_in_the_browser(pigscore, browsed, home, monkeypatch):
    home.mkdir()
    (home / "matches.sqlite3").write_text("<b>not a database</b>" * 100)
    assert pigscore("play").refused("matches.sqlite3") and not browsed
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    assert pigscore().status == 2
    assert all(text in browsed[0] for text in ("could not start", "konnte nicht starten", "matches.sqlite3"))

    monkeypatch.setattr("scorer.cli.play.Store", lambda: int("<b>"))
    assert pigscore().status == 1
    assert "ValueError" in browsed[1] and "&lt;b&gt;" in browsed[1]


@pytest.mark.slow
def test_a_fault_in_the_apps_own_console_waits_for_enter(pigscore, browsed, home, monkeypatch):
    class Console(io.StringIO):
        def isatty(self):
            return True

    home.write_text("a file, where the data folder should be")
    monkeypatch.setattr("scorer.cli.main.IS_APP", True)
    monkeypatch.setattr("sys.stdin", Console("\n"))
    result = pigscore()
    assert result.refused(home.name) and "Press Enter" in result.out
    assert (sys.stdin.read(), browsed) == ("", [])
