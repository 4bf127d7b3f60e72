"""The browser that the Linux app starts. A script stands in for it."""

import sys
import webbrowser

import pytest

from scorer.web.launching import launch_browser


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the variable")
@pytest.mark.parametrize("users_own", ["", "/opt/lib"])
def test_the_browser_does_not_inherit_the_apps_libraries(tmp_path, monkeypatch, users_own):
    seen = tmp_path / "seen"
    browser = webbrowser.GenericBrowser(["sh", "-c", 'printf "$LD_LIBRARY_PATH" > "$0"', str(seen)])
    monkeypatch.setattr(webbrowser, "open", browser.open)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/app/lib64:/app/_internal:{users_own}")
    for _ in range(2):
        assert launch_browser("about:blank") and seen.read_text() == users_own
