import pytest

from tests.session.tables import Game


@pytest.fixture
def start(vision):
    games = []
    yield lambda source: games.append(Game(vision, source)) or games[-1]
    for game in games:
        game.table.close()
