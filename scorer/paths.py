"""Where the shipped files and the user's data live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries models/ and datasets/ inside the package; a checkout has them beside it.
_BUNDLE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

SHIPPED_MODELS = _BUNDLE / "models"
SHIPPED_DATASETS = _BUNDLE / "datasets"


def data_home() -> Path:
    """The folder for matches, labels and tuned models. It may not exist yet."""
    return Path(os.environ.get("PIGSCORE_HOME") or platformdirs.user_data_dir("pigscore", appauthor=False))
