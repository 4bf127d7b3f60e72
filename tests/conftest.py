import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from scorer.cli.main import main
from scorer.paths import SHIPPED_MODELS
from scorer.vision import Vision

pytest_plugins = ["tests.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REAL = Path(__file__).parents[2] / "shared" / "real"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever starts a server or a browser, or reads real pictures, is slow."""
    for item in items:
        if {"serve", "playwright", "real"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data folder."""
    monkeypatch.setenv("PIGSCORE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def real():
    if not REAL.is_dir():
        pytest.skip("the real photos in ../shared/real are not part of the repository")
    return REAL


@pytest.fixture(scope="session")
def vision():
    return Vision(SHIPPED_MODELS, threads=1)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, *causes):
        """Exit status 2, with one line that names every cause."""
        return self.status == 2 and self.err.count("\n") == 1 and all(str(c) in self.err for c in causes)


@pytest.fixture
def pigscore(capfd):
    """Run a command in this process."""

    def run(*words):
        capfd.readouterr()
        status = main([str(word) for word in words])
        return Result(status, *capfd.readouterr())

    return run
