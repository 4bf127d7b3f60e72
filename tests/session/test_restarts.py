"""What goes on after a restart, a fault, or a change made by another program."""

import shutil

import pytest

from scorer.errors import InputError
from scorer.game import Match, Rules
from scorer.session import display
from scorer.session.demo import VIDEO
from scorer.store.database import StoreError
from scorer.store.matches import FILE_NAME, Store
from tests.session.evenings import FIVE, PIG_OUT, SIXTY, TWENTY

SHORT = {"target": 20, "ending": "first"}
FIRST_WINS = f"{TWENTY} bank"


@pytest.mark.parametrize(("crash", "match_id"), [(True, 1), (False, 2)])
def test_the_same_command_goes_on_with_a_videos_match_only_after_a_crash(evening, crash, match_id):
    evening.restart(str(VIDEO))
    evening.play(FIVE)
    evening.restart(str(VIDEO), crash=crash)
    assert evening.match["id"] == match_id


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_the_same_command_goes_on_with_a_videos_series_after_a_crash(evening, next_has_begun):
    evening.restart(str(VIDEO), players=("Ann", "Bo"))
    evening.start(rules=SHORT, best_of=3)
    evening.play(FIRST_WINS)
    if next_has_begun:
        evening.do("again")
        evening.play(FIVE)
    before = evening.match
    evening.restart(str(VIDEO), crash=True, players=("Ann", "Bo"))
    assert evening.match == before


@pytest.mark.parametrize("setup", [{}, {"resume": True}, {"players": ("Ann", "Bo")}], ids=str)
@pytest.mark.parametrize("next_has_begun", [False, True])
def test_a_series_goes_on_after_a_restart_between_its_matches(evening, setup, next_has_begun):
    evening.start(rules=SHORT, best_of=3)
    evening.play(FIRST_WINS)
    if next_has_begun:
        evening.do("again")
    before = evening.match
    evening.restart(**setup)
    assert (evening.match, before["series"]["wins"]) == (before, {"Ann": 1, "Bo": 0})


def test_next_match_from_an_old_match_of_a_series_is_its_decider(evening):
    evening.start(rules=SHORT, best_of=3)
    evening.play(FIRST_WINS)
    evening.do("again")
    evening.play(FIRST_WINS)
    assert not evening.match["series"]["decider"]
    for _ in range(2):
        evening.do("resume", match=1)
        evening.do("again")
        series = evening.match["series"]
        assert (evening.match["id"], evening.match["player"], series["number"], series["decider"]) == (
            3,
            "Ann",
            3,
            True,
        )


def test_a_match_with_no_moves_is_not_offered_hides_nothing_and_blocks_no_merge(evening):
    evening.start(["Anne", "Bo"])
    evening.play(FIVE)
    evening.start(["Anne", "Ann"])
    with pytest.raises(InputError, match="played each other"):
        evening.scorekeeper.rename("Anne", "Ann")
    evening.restart(resume=True)
    assert evening.match["id"] == 1
    evening.scorekeeper.rename("Anne", "Ann")
    assert evening.match["player"] == "Ann"


def test_the_game_follows_a_rename_and_a_deletion_from_the_command_line(evening, pigscore):
    evening.start(["Anne", "Bo"])
    evening.play(f"{FIVE} bank {PIG_OUT}")
    assert pigscore("history", "--rename", "Anne", "Ann").status == 0
    evening.throw(SIXTY)
    evening.do("bank")
    evening.restart(resume=True)
    assert (evening.match["players"][0]["name"], evening.standing[0]) == ("Ann", [65, 0])
    assert pigscore("history", "--delete", 1).status == 0
    evening.throw(FIVE)
    assert (evening.match, evening.state["notice"]) == (None, None)


@pytest.mark.parametrize("lose", ["delete", "move", "delete the file"])
def test_moves_are_saved_after_the_data_folder_has_gone(evening, home, lose):
    evening.start()
    evening.throw(TWENTY)
    match lose:
        case "delete":
            shutil.rmtree(home)
        case "move":
            home.rename(home.with_name("elsewhere"))
        case _:
            (home / FILE_NAME).unlink()
    evening.play(f"{FIVE} bank")
    evening.restart(resume=True)
    assert (evening.standing, bool(evening.store.picture(1, 1))) == (([25, 0], "Bo", 0), True)


def test_moves_are_refused_once_another_file_has_taken_the_stores_place(evening, home):
    evening.start()
    home.rename(home.with_name("elsewhere"))
    Store().close()
    with pytest.raises(StoreError, match="replaced"):
        evening.play(FIVE)
    evening.throw(FIVE)
    assert (evening.match["entries"], evening.state["notice"]["code"]) == ([], "store_replaced")


@pytest.mark.parametrize("part", ["match_view", "news_view", "passing_view", "tonight_view", "a listener"])
def test_a_fault_while_the_state_is_built_leaves_the_commands_working(evening, monkeypatch, part):
    def fail(first, *others):
        return 1 / 0 if first else built(first, *others)

    evening.start()
    with monkeypatch.context() as patch:
        if built := getattr(display, part, None):
            patch.setattr(display, part, fail)
        else:
            patch.setattr(evening.scorekeeper, "listeners", [fail])
        evening.play(f"{TWENTY} {FIVE}")
        assert evening.state["notice"]["kind"] == "not_shown"
    evening.do("bank")
    assert evening.standing == ([25, 0], "Bo", 0)


def test_a_huge_target_is_refused_and_a_saved_one_still_plays(evening):
    rules = Rules(target=10**400, head_starts={"Ann": 10**399})
    with pytest.raises(InputError, match="at most 1000000"):
        evening.start(rules=rules.to_dict())
    evening.store.append(
        evening.store.create(match := Match.start(["Ann", "Bo"], rules)), match.play(FIVE), 0
    )
    evening.restart(resume=True)
    evening.do("bank")
    assert (evening.standing[0], evening.state["rules"]["target"]) == ([10**399 + 5, 0], 100)
    assert evening.state["notice"] is None
