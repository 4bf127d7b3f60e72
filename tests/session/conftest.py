from contextlib import closing

import pytest

from tests.session.evenings import Evening
from tests.session.tables import Game


@pytest.fixture
def start(vision):
    games = []
    yield lambda source: games.append(Game(vision, source)) or games[-1]
    for game in games:
        game.table.close()


@pytest.fixture
def evening(vision):
    with closing(Evening(vision)) as begun:
        yield begun
