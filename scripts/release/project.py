"""What the release scripts share with scripts/bootstrap.py, which must stay one file that runs alone."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from bootstrap import CONSTRAINTS, NEWEST_PYTHON, OLDEST_PYTHON, ROOT, dotted, need_system_packages

__all__ = [
    "CONSTRAINTS",
    "NEWEST_PYTHON",
    "OLDEST_MACOS",
    "OLDEST_PYTHON",
    "ROOT",
    "dotted",
    "need_system_packages",
]

OLDEST_MACOS = "15.0"  # that all pinned wheels run on, and only on Apple silicon
