"""Live play and the replay of its recording are one pipeline, so they make the same calls."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from scorer.capture.video import PacedVideo, Video
from scorer.errors import InputError
from scorer.game import Match, Rules
from scorer.pixels import NormalizedBox
from scorer.recording.log import log_beside, read_log
from scorer.referee.calls import Doubt, Status
from scorer.session.replay import play_back
from tests.browser import wait_for
from tests.session.tables import Handed
from tests.stage import Stage

pytestmark = pytest.mark.slow

STAGE = Stage().wait(0.3).throw("trotter+side_dot").pick_up().throw("razorback+side_blank")
ZONES = [None, NormalizedBox(0.2, 0.1, 0.9, 0.9), NormalizedBox(0, 0, 0.3, 1)]


@pytest.fixture(scope="module")
def frames():
    return list(STAGE.frames())


def said(calls):
    """The two poses are in no order, and compression can swap them."""
    return [
        (call.throw and sorted(call.throw.poses), call.doubt, call.thrown, call.revises) for call in calls
    ]


def replayed(vision, video):
    steps = play_back(Video(video), vision, read_log(log_beside(video)))
    return [step.call for step in steps if step.call]


class Troubles:
    """What may befall a live table between two frames."""

    def __init__(self, table, rng):
        self.table, self.rng, self.source, self.broken = table, rng, Handed(), False
        table.use(self.source)

    def hand(self, frames):
        if frames:
            self.source.hand([replace(frames[0], after_break=self.broken), *frames[1:]])
            self.broken = False

    def pause(self):
        self.table.paused = not self.table.paused

    def zone(self):
        self.table.zone = self.rng.choice(ZONES)

    def mirror(self):
        self.table.mirrored = not self.table.mirrored

    def blink(self):
        self.broken = True

    def lose(self):
        self.source.lost = self.broken = True
        wait_for(lambda: self.table.status is Status.CAMERA_LOST)
        self.source.lost = False

    def swap(self):
        self.source = Handed()
        self.table.use(self.source)

    def read(self):
        with suppress(InputError):
            self.table.read_now(again=True)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_befalls_a_recorded_game_its_replay_makes_the_same_calls(
    start, vision, frames, tmp_path, seed
):
    rng, game, video = random.Random(seed), start(None), tmp_path / "game.mp4"
    troubles = Troubles(game.table, rng)
    game.table.record(video, game.match)
    # Half of the troubles come while a throw waits to be scored, where the two could differ most.
    landings = [round(10 * rest) + rng.randint(2, 4) for rest in STAGE.rests]
    stops, done = sorted([*landings, *rng.sample(range(1, len(frames)), 2)]), 0
    for stop in stops:
        troubles.hand(frames[done:stop])
        done = stop
        getattr(troubles, rng.choice(["pause", "zone", "mirror", "blink", "lose", "swap", "read"]))()
    troubles.hand(frames[done:])
    game.table.close()
    again = replayed(vision, video)
    assert said(again) == said(game.calls)
    lags = {round(live.time - call.time, 3) for live, call in zip(game.calls, again, strict=True)}
    assert len(lags) <= 1


def test_a_pause_just_after_the_pigs_land_asks_about_the_throw(start, vision, frames, tmp_path):
    source, video = Handed(), tmp_path / "game.mp4"
    game = start(source)
    game.table.record(video, game.match)
    source.hand(frames[:11])
    game.table.paused = True
    source.hand(frames[11:14])
    game.table.paused = False
    source.hand(frames[14:18])
    game.table.close()
    assert [(call.throw.roll, call.doubt) for call in game.calls] == [("trotter", Doubt.MISSED)]
    assert said(replayed(vision, video)) == said(game.calls)

    # The recording as a live source, as the demo is, follows its log too.
    second = start(None)
    second.table.follow(read_log(log_beside(video)))
    second.table.use(PacedVideo(video))
    wait_for(lambda: second.table.status is Status.VIDEO_ENDED)
    assert said(second.calls) == said(game.calls)


def test_the_table_can_be_read_during_a_pause(start, vision, frames, tmp_path):
    source, video = Handed(), tmp_path / "game.mp4"
    game = start(source)
    game.table.record(video, game.match)
    source.hand(frames[:2])
    game.table.paused = True
    source.hand(frames[2:16])
    game.table.read_now()
    game.table.close()
    assert [call.throw.roll for call in game.calls] == ["trotter"]
    assert said(replayed(vision, video)) == said(game.calls)


def test_a_recording_knows_of_calls_removals_and_who_really_threw(start, frames, tmp_path, pigscore):
    source, video = Handed(), tmp_path / "game.mp4"
    game = start(source)
    game.match = Match.start(["Ann", "Bo", "Cy"], Rules(hog_call=True, head_starts={"Bo": 30}))
    game.table.record(video, game.match)
    game.change(game.match.call("Bo", "trotter"))
    source.hand(frames[:20])
    game.change(game.match.bank())
    game.change(game.match.remove(3))
    source.hand(frames[20:])
    game.change(game.match.reassign(5, "Cy"))
    game.table.close()
    assert (game.match.totals, game.match.player) == ({"Ann": 5, "Bo": 40, "Cy": 0}, "Cy")
    assert pigscore("replay", video, "--json").lines[-1] == game.match.summary()
