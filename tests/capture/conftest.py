import pytest

from scorer.capture import feed


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(feed, "SILENT_SECONDS", 0.4)
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.05)
