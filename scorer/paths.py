"""Where the shipped files and the user's data live."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel and the app carry models/ and datasets/ inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

SHIPPED_MODELS = _BUNDLE / "models"
SHIPPED_DATASETS = _BUNDLE / "datasets"

# The stand-alone app has no Python to run, and leaves out the packages for training.
IS_APP: bool = getattr(sys, "frozen", False)
HOW_TO_GET_TRAINING = (
    "The app cannot train. Install Python 3.11 or later, download Pig Scorer's source, and run "
    "`python scripts/bootstrap.py tune` in its folder. The app then plays with the tuned models."
    if IS_APP
    else 'Run `pip install ".[train]"` in the Pig Scorer folder.'
)


def data_home() -> Path:
    """The folder for matches, labels and tuned models. It may not exist yet; if it does, it is private."""
    home = Path(os.environ.get("PIGSCORE_HOME") or platformdirs.user_data_dir("pigscore", appauthor=False))
    with suppress(OSError):
        mode, others = home.stat().st_mode, stat.S_IRWXG | stat.S_IRWXO
        # The sticky bit marks a folder that everyone needs, such as /tmp.
        if stat.S_ISDIR(mode) and mode & others and not mode & stat.S_ISVTX:
            home.chmod(stat.S_IMODE(mode) & ~others)
    return home


def make_data_home() -> Path:
    """The data folder, for whoever is about to write in it."""
    home = data_home()
    home.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
    return home
