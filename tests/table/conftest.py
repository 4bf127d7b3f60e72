import pytest

from scorer.paths import SHIPPED_MODELS
from scorer.vision import Vision


@pytest.fixture(scope="session")
def vision():
    return Vision(SHIPPED_MODELS, threads=1)
