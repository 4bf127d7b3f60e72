"""Starting this computer's browser. It imports only the standard library, as `messages.py` needs it."""

import os
import sys
import webbrowser


def launch_browser(url: str) -> bool:
    """Return whether a browser was started."""
    if sys.platform == "linux" and getattr(sys, "frozen", False):
        # PyInstaller points this at the app's libraries, which may be older than a browser needs, and
        # importing OpenCV adds to it. The app is not affected, as the loader read it at the start.
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
            os.environ["LD_LIBRARY_PATH"] = original
    return webbrowser.open(url)
