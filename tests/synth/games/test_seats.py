import numpy as np
import pytest

from scorer.errors import InputError
from scorer.recording.log import LoggedThrow, Trouble
from scorer.synth.games.game import Plan, play_through, truth
from scorer.synth.games.seat_troubles import SEAT_TROUBLES
from scorer.synth.games.seats import sample_seats

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("count", "degrees"), [(2, 70), (3, 70), (4, 70), (5, 61), (6, 51)])
def test_neighbours_keep_their_distance(count, degrees):
    for seed in range(20):
        facing = np.degrees([seat.facing for seat in sample_seats(np.random.default_rng(seed), count)])
        assert ((facing - np.roll(facing, -1)) % 360).min() >= degrees


def test_a_seated_game_logs_its_players_and_troubles():
    plan = Plan(3, 5, tuple(SEAT_TROUBLES), size=(320, 180), players=4)
    start, *lines = truth(plan, play_through(plan))
    assert len(start.players) == 4
    assert sum(isinstance(line, LoggedThrow) for line in lines) == 5
    assert {line.kind for line in lines if isinstance(line, Trouble)} == set(SEAT_TROUBLES)


def test_a_trouble_that_needs_seats_says_so():
    with pytest.raises(InputError, match="drink needs seats"):
        Plan(troubles=("drink",))
