"""A live game with no server."""

from contextlib import closing

import pytest

from scorer.game import Rules
from scorer.session.commands import Plain
from scorer.session.demo import DemoSwitch
from scorer.session.live_game import LiveGame, Setup
from scorer.store.matches import Store
from tests.browser import wait_for
from tests.stage import Stage
from tests.videos import write_video


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened


@pytest.mark.slow
def test_a_whole_match_goes_from_frames_to_the_store(store, vision, tmp_path):
    video = tmp_path / "game.mp4"
    write_video(video, Stage().wait(0.5).throw("trotter+side_dot", rest=1.5).timed_images())
    rules = Rules.from_dict({"target": 5, "ending": "first"})
    with closing(LiveGame(store, vision, Setup(str(video), ("Ann", "Bo"), lambda _: rules))) as game:
        game.watch()
        wait_for(lambda: game.broadcaster.state["match"]["turn_points"], "the throw")
        game.scorekeeper.obey(Plain(id="1", revision=game.scorekeeper.revision, action="bank"))
        assert game.broadcaster.state["match"]["winner"] == "Ann"
    assert store.load(game.scorekeeper.match_id).totals == {"Ann": 5, "Bo": 0}


@pytest.mark.slow
@pytest.mark.parametrize("paused", [False, True])
def test_the_demo_pauses_the_players_game_and_gives_it_back_as_it_was(store, vision, paused):
    with (
        closing(LiveGame(store, vision, Setup("none", ("Cy", "Di")))) as own,
        closing(DemoSwitch(own)) as games,
    ):
        own.controller.adjust(paused=paused)
        before, saved = games.broadcaster.state, store.listing()
        for _ in range(2):
            games.start_demo()
        own.broadcaster.post(revision="not for the pages")
        shown = games.broadcaster.state
        assert (shown["activity"], shown["match"]["player"]) == ("demo", "Ann")
        assert not own.scorekeeper.activity.takes_calls
        own.broadcaster.post(revision=before["revision"])
        for _ in range(2):
            games.leave_demo()
        assert (games.broadcaster.state, store.listing()) == (before, saved)
