"""Starting with no terminal: no command, a second start, and a fault. And the traces that playing leaves."""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import psutil
import pytest

from scorer.store.matches import Store
from scorer.web.running import RunningGame
from tests.browser import PATIENCE, wait_for
from tests.web.players import TWENTY, play, state

# Python imports this first. It notes every file that is opened for writing, and stops any use of the network.
SPY = """
import json, os, sys
log = open(os.environ["SPY_LOG"], "a", buffering=1, encoding="utf-8")

def spy(event, args):
    if event == "open" and not isinstance(args[0], int) and args[2] & (os.O_WRONLY | os.O_RDWR):
        print(json.dumps(["write", os.path.abspath(os.fsdecode(args[0]))]), file=log)
    if event in ("os.mkdir", "sqlite3.connect") and args[0] != ":memory:":
        print(json.dumps(["write", os.path.abspath(os.fsdecode(args[0]))]), file=log)
    reaches_out = event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname")
    if reaches_out and "127.0.0.1" not in repr(args):
        print(json.dumps(["connect", repr(args)]), file=log)
        raise OSError("the test allows no network")

sys.addaudithook(spy)
"""


def forwarded(file_url):
    """The address that a private file sends the browser to."""
    path = Path(url2pathname(urlsplit(file_url).path))
    assert sys.platform == "win32" or not path.stat().st_mode & 0o077
    return re.search(r'url=(.+?)"', path.read_text())[1]


@pytest.fixture
def browsed(monkeypatch):
    """The pages that a command in this process shows in the browser."""
    pages = []

    def browse(url):
        url = forwarded(url) if url.startswith("file:") else url
        pages.append(httpx.get(url, trust_env=False, follow_redirects=True).text)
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
            argument = wait_for(lambda: opened.exists() and opened.read_text(), "the browser")
            url, token = forwarded(argument), pigscore("token").out.strip()
            assert url.endswith(f"/?token={token}") and token not in argument
            for words in ([], ["play"]):
                second = pigscore(*words)
                assert (second.status, second.out) == (0, f"Pig Scorer is already running at {url}\n")
            assert pigscore("--no-browser").status == 0
            assert ["<title>Pig Scorer" in page for page in browsed] == [True, True]
            httpx.post(url.replace("/?", "/api/quit?"), trust_env=False).raise_for_status()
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


def test_playing_writes_only_in_the_data_folder_and_tries_no_connection(serve, home, tmp_path, monkeypatch):
    elsewhere, log = tmp_path / "elsewhere", tmp_path / "spy.jsonl"
    elsewhere.mkdir()
    (tmp_path / "sitecustomize.py").write_text(SPY)
    # The spy cannot see into native libraries, so the folders where those would write are checked as well.
    folders = (
        "HOME USERPROFILE APPDATA LOCALAPPDATA TMPDIR TEMP TMP XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME"
    )
    for name in folders.split():
        monkeypatch.setenv(name, str(elsewhere))
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(Path(__file__).parents[2])]))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("SPY_LOG", str(log))
    monkeypatch.chdir(elsewhere)

    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    play(server, f"{TWENTY} bank")
    server.http.put("/api/phones", json={"on": True}).raise_for_status()
    server.http.put("/api/demo").raise_for_status()
    server.http.patch("/api/camera", json={"recording": True}).raise_for_status()
    wait_for(lambda: state(server)["match"]["entries"], "the demo's first throw")
    peers = {each.raddr.ip for each in psutil.Process(server.process.pid).net_connections() if each.raddr}
    server.http.delete("/api/demo").raise_for_status()
    for path in ("/api/phones", "/api/export.csv", "/api/statistics", "/label/api/status"):
        server.http.get(path).raise_for_status()
    server.http.post("/api/quit").raise_for_status()
    assert server.process.wait(PATIENCE) == 0

    seen = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    assert ["write", str(home / "matches.sqlite3")] in seen
    inside = [[kind, what] for kind, what in seen if what == os.devnull or Path(what).is_relative_to(home)]
    assert [each for each in seen if each not in inside] == []
    assert (list(elsewhere.iterdir()), peers) == ([], {"127.0.0.1"})
