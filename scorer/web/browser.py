"""Opening the page in this computer's browser, without showing its token to other accounts."""

import html
import subprocess
from contextlib import suppress
from pathlib import Path

from scorer.files import write_atomically
from scorer.paths import data_home
from scorer.web.launching import launch_browser

_FORWARD = (
    '<!doctype html><meta charset="utf-8"><title>Pig Scorer</title>'
    '<meta http-equiv="refresh" content="0;url={url}"><a href="{url}">Pig Scorer</a>'
)
_COMMAND_SECONDS = 3


def open_page(url: str) -> None:
    """Anyone can read a process's arguments, so the browser is given a private file that leads to `url`."""
    forward = (_snap_folder() or data_home()) / "pig-scorer.html"
    try:
        write_atomically(forward, _FORWARD.format(url=html.escape(url)).encode(), private=True)
    except OSError:  # as on a full disk. The browser may still have its cookie.
        launch_browser(url.partition("?")[0])
    else:
        launch_browser(forward.resolve().as_uri())


def _snap_folder() -> Path | None:
    """The folder of a default browser that is a snap, as on Ubuntu. It may not read the data folder."""
    snaps = Path.home() / "snap"
    if snaps.is_dir():
        with suppress(OSError, subprocess.SubprocessError):
            command = ["xdg-settings", "get", "default-web-browser"]  # such as firefox_firefox.desktop
            entry = subprocess.check_output(command, text=True, timeout=_COMMAND_SECONDS)
            if (folder := snaps / entry.partition("_")[0] / "common").is_dir():
                return folder
    return None
