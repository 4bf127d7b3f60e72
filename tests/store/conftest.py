import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorer.store.matches import FILE_NAME


@pytest.fixture
def version_1(home):
    """Two matches as the first release saved them, with every kind of event. Never rewrite the file."""
    home.mkdir()
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("version-1.sql").read_text(encoding="utf-8"))
