import numpy as np
import pytest

from scorer.game import Relation
from scorer.recording.log import LoggedThrow, Trouble
from scorer.synth.games.film import film
from scorer.synth.games.game import Plan, play_through, truth
from scorer.synth.games.script import CARD
from scorer.synth.games.troubles import TROUBLES
from scorer.synth.pig import model
from scorer.synth.render.renderer import visible_share

pytestmark = pytest.mark.slow

PLAN = Plan(5, 21, tuple(TROUBLES), size=(320, 180))


@pytest.fixture(scope="module")
def game():
    return play_through(PLAN)


def times_of(game, kind):
    return [line.time for line in game.log if isinstance(line, Trouble) and line.kind == kind]


def pigs_at(game, time):
    return [game.script.pig_at(which, time) for which in (0, 1)]


def seen_at(game, time):
    pigs, hand = pigs_at(game, time), game.script.hand_at(time)
    return [visible_share(game.room.stage.camera, pig, [hand] if hand else []) for pig in pigs]


def test_the_log_has_every_throw_and_trouble_in_order(game):
    start, *lines = truth(PLAN, game)
    assert start.zone is not None
    assert [line.time for line in lines] == sorted(line.time for line in lines)
    assert sum(isinstance(line, LoggedThrow) for line in lines) == 21
    assert {line.kind for line in lines if isinstance(line, Trouble)} == set(TROUBLES)


def test_the_log_says_what_lies_in_view(game):
    topple = times_of(game, "late_topple")[0]
    for line in game.log:
        if isinstance(line, LoggedThrow) and line.relation is Relation.APART:
            toppled = 0 < topple - line.time < 3
            pigs = pigs_at(game, line.time + (4.4 if toppled else 0.01))
            assert tuple(model().pose_of(pig.rotation)[0] for pig in pigs) == line.poses
            assert seen_at(game, line.time + 0.2) == pytest.approx([1, 1 if line.counted else 0])


def test_a_passing_hand_hides_both_pigs_for_two_seconds_and_moves_neither(game):
    (start,) = times_of(game, "hand_over")
    assert seen_at(game, start + 0.5) == seen_at(game, start + 2.5) == [0, 0]
    assert pigs_at(game, start) == pigs_at(game, start + 4)


def test_the_troubles_keep_their_measures(game):
    assert np.diff(times_of(game, "quick")) == pytest.approx([2.5, 2.5], abs=0.6)
    assert max(seen_at(game, times_of(game, "snatch")[0] + 0.55)) < 0.7
    narrow = pigs_at(game, times_of(game, "narrow_gap")[0] + 0.1)
    assert game.room.edition.shape.gap(*narrow) * 25 == pytest.approx(3, abs=0.1)
    before = pigs_at(game, times_of(game, "late_topple")[0] - 0.1)[0]
    assert model().pose_of(before.rotation)[0] == "trotter"


def test_the_camera_starts_black_and_repeats_a_frame_only_while_frozen():
    game = play_through(Plan(1, 1, ("black_start", "frozen"), size=(160, 128)))
    frames = np.array(list(film(game.room, game.script, np.random.default_rng(0))))
    first = round(times_of(game, "frozen")[0] * 30)
    assert not frames[:36].any()
    assert frames[36].any()
    assert (frames[first + 1 : first + 118] == frames[first + 1]).all()
    assert (frames[first + 125] != frames[first + 126]).any()


def test_a_card_is_brought_and_pushed_twice_and_is_no_throw():
    game = play_through(Plan(2, 1, ("card_moved",), size=(320, 180)))
    pushes = times_of(game, "card_moved")
    places = [game.script.pig_at(CARD, time).position for time in (*pushes, game.script.now)]
    assert len(pushes) == 2
    assert all(0.3 < step < 1.6 for step in np.linalg.norm(np.diff(places, axis=0), axis=1))
    assert sum(isinstance(line, LoggedThrow) for line in game.log) == 1
