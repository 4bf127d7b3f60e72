"""The app's entry point."""

import os
import sys

from scorer.cli.main import main

# PyInstaller points this at the app's libraries. A browser that inherited it would load those, which may be
# older than it needs. The app itself is not affected, as the loader read the variable at the start.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
