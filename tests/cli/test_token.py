"""The local port's token, and the privacy of the folder that holds it."""

import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from scorer.web.browser import open_page as open_in_browser
from scorer.web.tokens import host_token

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an account's folders private")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_first_starts_at_the_same_moment_agree_on_one_token(pigscore):
    with ThreadPoolExecutor(8) as starts:
        (token,) = set(starts.map(lambda _: host_token(), range(8)))
    assert len(token) >= 20 and pigscore("token").out == f"{token}\n"


@posix
@pytest.mark.parametrize(("before", "after"), [(None, 0o700), (0o755, 0o700), (0o1777, 0o1777)])
def test_the_data_folder_is_private_unless_it_is_everyones(pigscore, home, before, after):
    if before:
        home.mkdir()
        home.chmod(before)
    assert pigscore("token").status == 0
    assert (mode(home), mode(home / "token")) == (after, 0o600)


@posix
def test_a_browser_that_is_a_snap_gets_a_file_that_it_may_read(tmp_path, monkeypatch):
    (common := tmp_path / "snap" / "firefox" / "common").mkdir(parents=True)
    opened = []
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("subprocess.check_output", lambda *_, **__: "firefox_firefox.desktop\n")
    monkeypatch.setattr("webbrowser.open", opened.append)
    open_in_browser("http://127.0.0.1:1/?token=secret")
    (forward,) = common.iterdir()
    assert (opened, mode(forward)) == ([forward.as_uri()], 0o600)


def test_without_room_for_that_file_the_browser_is_given_no_token(home, monkeypatch):
    home.write_text("a file, so that nothing can be written in the folder")
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    open_in_browser("http://127.0.0.1:1/?token=secret")
    assert opened == ["http://127.0.0.1:1/"]


def test_a_browser_gets_in_by_the_file_or_the_form_and_then_by_its_bookmark(
    pigscore, serve, open_page, monkeypatch
):
    token = pigscore("token").out.strip()
    server = serve("label")
    assert server.token == token
    assert httpx.get(f"{server.base}label/api/status", trust_env=False).status_code == 401

    pages = []
    monkeypatch.setattr("webbrowser.open", lambda url: pages.append(open_page(url)))
    open_in_browser(server.url)
    pages.append(stranger := open_page(f"{server.base}label/"))
    expect(stranger.locator("main")).to_contain_text("pigscore token")
    stranger.get_by_label("Token").fill(token)
    stranger.keyboard.press("Enter")
    for page in pages:
        page.wait_for_url(f"{server.base}label/")
        assert page.goto(server.base).status == 200
