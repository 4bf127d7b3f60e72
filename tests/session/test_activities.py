"""One activity at a time."""

from dataclasses import replace

import pytest

from scorer.game import IllegalMoveError
from scorer.game.notation import parse_throw
from scorer.referee.calls import Doubt
from scorer.session import scorekeeper
from scorer.session.activity import Purpose
from scorer.session.live_game import Setup
from scorer.session.scorekeeper import StaleCommandError
from tests.browser import wait_for
from tests.session.evenings import FIVE, PIG_OUT, SIXTY, TWENTY
from tests.stage import Stage
from tests.videos import write_video


def test_a_practice_throw_is_shown_and_not_scored(evening):
    evening.start()
    evening.scorekeeper.begin(Purpose.CHECK)
    call = evening.throw(TWENTY, Doubt.POSE)
    assert (evening.state["activity"], evening.state["practice"]["points"]) == ("check", 20)
    evening.scorekeeper.hear_reread(
        (replace(call, throw=parse_throw(FIVE), doubt=None),), evening.scorekeeper.activity
    )
    evening.scorekeeper.wait()
    assert (evening.state["practice"]["points"], evening.state["practice"]["question"]) == (5, None)
    evening.games.leave()
    assert (evening.state["activity"], evening.state["practice"], evening.match["entries"]) == (
        "match",
        None,
        [],
    )


def test_a_check_whose_page_has_gone_ends_and_renewing_does_not_begin_it_again(evening, monkeypatch):
    monkeypatch.setattr(scorekeeper, "CHECK_LEASE_SECONDS", 0.05)
    evening.scorekeeper.begin(Purpose.CHECK)
    wait_for(lambda: evening.state["activity"] == "match")
    evening.scorekeeper.renew_check()
    assert evening.state["activity"] == "match"


@pytest.mark.parametrize(
    ("action", "fields"),
    [("resume", {"match": 1}), ("start", {"players": ["Cy"]}), ("again", {}), ("count", {})],
)
def test_a_call_in_flight_never_reaches_the_next_match(evening, action, fields):
    evening.start()
    evening.start()
    earlier = evening.scorekeeper.activity
    evening.do(action, **fields)
    evening.throw(TWENTY, activity=earlier)
    assert evening.match["entries"] == []


@pytest.mark.slow
def test_each_match_and_count_takes_a_video_from_its_own_place(evening, tmp_path):
    def points():
        wait_for(lambda: evening.state["camera"]["status"] == "video_ended")
        evening.scorekeeper.wait()
        return [entry["points"] for entry in evening.match["entries"]]

    video = write_video(tmp_path / "game.mp4", Stage().wait(0.5).throw(FIVE, rest=1.5).timed_images())
    evening.restart(str(video))
    evening.game.watch()
    assert points() == [5]
    evening.do("count")
    assert points() == [5]
    evening.do("resume", match=1)
    assert points() == [5]


def test_a_call_in_flight_still_reaches_its_match_under_a_review(evening):
    evening.start(["Cy", "Di"])
    evening.play(FIVE)
    evening.start()
    running = evening.scorekeeper.activity
    evening.do("review", match=1)
    evening.throw(TWENTY, activity=running)
    evening.throw(SIXTY)
    evening.do("correct", move=1, throw="snouter+side_dot")
    assert (evening.state["activity"], evening.standing) == ("review", ([0, 0], "Cy", 10))
    evening.games.leave()
    assert (evening.standing, evening.store.unfinished()["id"]) == (([0, 0], "Ann", 20), 2)


@pytest.mark.parametrize(("action", "fields"), [("start", {"players": ["Cy"]}), ("close", {}), ("count", {})])
def test_a_new_game_leaves_the_demo_and_is_saved(evening, action, fields):
    evening.games.open_demo(Setup())
    evening.do(action, **fields)
    assert evening.state["activity"] != "demo"
    assert evening.store.ids() == ([] if action == "close" else [1])


def test_a_command_for_the_demo_does_not_fit_the_real_match(evening):
    evening.start()
    evening.games.open_demo(Setup())
    seen = evening.state["revision"]
    evening.games.leave()
    with pytest.raises(StaleCommandError):
        evening.do("throw", throw=FIVE, revision=seen)


def test_a_count_takes_every_throw_and_is_corrected_as_a_match_is(evening, pigscore):
    evening.do("count")
    for throw in (SIXTY, SIXTY, PIG_OUT, "piggyback", "oinker", FIVE):
        evening.throw(throw, Doubt.OINKER if throw == "oinker" else None)
    evening.do("correct", move=5, throw=PIG_OUT)
    evening.do("correct", move=1, throw=None)
    evening.do("insert", move=2, throw=PIG_OUT)
    count = evening.match["count"]
    pig_outs = next(each for each in count["rolls"] if each["id"] == "pig_out")
    assert (evening.state["activity"], count["throws"], evening.match["finished"]) == ("count", 6, False)
    assert [round(pig_outs[key], 3) for key in ("share", "low", "high")] == [0.5, 0.188, 0.812]
    for action, fields in [
        ("bank", {}),
        ("again", {}),
        ("join", {"player": "A"}),
        ("bank_after", {"move": 2}),
    ]:
        with pytest.raises(IllegalMoveError, match="no players"):
            evening.do(action, **fields)
    (stats,) = pigscore("history", 1, "--stats", "--json").lines
    assert (stats["throws"], stats["rolls"]["pig_out"], stats["poses"]["jowler"]) == (6, 3, 2)
    assert "pig_out 3 50.0% 18.8% to 81.2% 21.02%" in " ".join(pigscore("history", 1, "--stats").out.split())
    assert "A count of throws: 6" in pigscore("history").out
    evening.do("close")
    assert (evening.state["lobby"]["unfinished"], evening.state["tonight"]) == (None, [])
