"""The referee's calls on their way into the match, the store and the labelling queue."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from scorer.dataset.folder import Dataset, own_dataset
from scorer.dataset.labelling.collector import ThrowCollector
from scorer.dataset.labelling.throws import forget_match
from scorer.game import IllegalMoveError, Match, Rules
from scorer.game.notation import parse_throw
from scorer.pixels import Box
from scorer.referee.calls import Call, Doubt
from scorer.session.commands import CallRoll, Correct, Plain
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.session.views.pictures import CLOSE_UP_WH, close_up
from scorer.store.matches import MAX_PICTURE_BYTES, Store
from tests.web.players import FIVE, TWENTY

NOISE = np.random.default_rng(1).integers(0, 256, (450, 800, 3), np.uint8)
BOXES = (Box(100, 100, 150, 140), Box(200, 120, 250, 160))


class Table:
    def __init__(self):
        self.broadcaster, self.store = StateBroadcaster(), Store()
        self.scorekeeper = Scorekeeper(self.store, self.broadcaster)
        self.scorekeeper.start(Match.start("AB"))

    def call(self, move, doubt=None, **more):
        self.scorekeeper.hear_call(
            Call(1.0, move and parse_throw(move), doubt, NOISE, BOXES, **more), self.scorekeeper.activity
        )
        self.scorekeeper.wait()
        return self.broadcaster.state["match"]

    def obey(self, kind, **fields):
        self.scorekeeper.obey(
            kind(id=self.scorekeeper.revision, revision=self.scorekeeper.revision, **fields)
        )

    def close(self):
        self.scorekeeper.close()
        self.store.close()


@pytest.fixture
def table():
    with closing(Table()) as opened:
        yield opened


def test_a_topple_turns_the_throw_into_a_question(table):
    picture = table.call(TWENTY)["latest_throw"]["picture"]
    shown = table.call(FIVE, Doubt.TOPPLED, revises=True)
    (asked,) = shown["questions"]
    assert (shown["entry_count"], shown["turn_points"], asked["earlier"]["points"]) == (1, 5, 20)
    assert asked["picture"] != picture


@pytest.mark.parametrize(
    ("kind", "fields", "points"),
    [
        (Correct, {"action": "correct", "move": 1, "throw": "snouter+snouter"}, 40),
        (Plain, {"action": "undo"}, 0),
    ],
)
def test_a_topple_does_not_overrule_the_players(table, kind, fields, points):
    table.call(TWENTY)
    table.obey(kind, **fields)
    shown = table.call(FIVE, Doubt.TOPPLED, revises=True)
    assert (shown["turn_points"], shown["questions"]) == (points, [])


def test_a_missed_throw_is_a_question_that_scores_nothing(table):
    shown = table.call(None, Doubt.MISSED, thrown=False)
    assert (shown["can_bank"], shown["questions"][0]["question"]) == (False, "missed")


def test_the_card_with_nothing_to_bank_is_no_fault(table):
    table.scorekeeper.hear_bank(table.scorekeeper.activity)
    assert table.call(FIVE)["player"] == "A"
    assert table.broadcaster.state["notice"] is None


def test_on_a_full_disk_a_throw_is_neither_saved_nor_shown_and_the_page_is_told(table):
    table.call(FIVE)
    with table.store.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")  # SQLite then fails as it does with no space left
    assert table.call(TWENTY)["turn_points"] == table.store.load(1).turn_points == 5
    assert "the disk is full" in table.broadcaster.state["notice"]["cause"]
    with table.store.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1000000")
    assert table.call(TWENTY)["turn_points"] == table.store.load(1).turn_points == 25


def queued():
    """What the players said of each queued throw, by its move."""
    pictures = Dataset.open(own_dataset()).pictures()
    return {int(picture.name.rpartition("-")[2]): picture.hint and picture.hint.poses for picture in pictures}


def collecting(table):
    return closing(ThrowCollector(table.scorekeeper, table.broadcaster))


def test_only_questions_and_corrections_are_queued_for_labelling_and_undo_takes_them_back(table):
    with collecting(table):
        table.call(FIVE)
        table.call(FIVE)
        table.call(FIVE, Doubt.POSE)
        table.obey(Correct, action="correct", move=2, throw=TWENTY)
    assert queued() == {2: ("trotter", "trotter"), 3: None}
    assert {picture.width for picture in Dataset.open(own_dataset()).pictures()} == {800}
    with collecting(table):
        table.obey(Correct, action="correct", move=3, throw=TWENTY)
        table.obey(Plain, action="undo")
        table.obey(Plain, action="undo")
    assert queued() == {3: None}


def test_a_throw_that_is_corrected_after_a_restart_is_queued_until_its_match_is_deleted(table, pigscore):
    with collecting(table):
        table.call(FIVE)
    with closing(Table()) as later, collecting(later):
        later.scorekeeper.resume(1)
        later.obey(Correct, action="correct", move=1, throw=TWENTY)
    assert queued() == {1: ("trotter", "trotter")}
    assert pigscore("history", "--delete", 1).status == 0
    assert queued() == {}


def test_deleting_the_match_in_play_empties_its_part_of_the_queue(table):
    table.scorekeeper.before_deleting.append(forget_match)
    with collecting(table):
        table.call(FIVE, Doubt.POSE)
    table.scorekeeper.delete(1)
    assert (queued(), table.broadcaster.state["match"]) == ({}, None)


def test_no_call_is_taken_while_the_pigs_roll(table):
    table.scorekeeper.start(Match.start("AB", Rules(hog_call=True, head_starts={"B": 20})))
    table.scorekeeper.pigs_are_rolling = lambda: True
    with pytest.raises(IllegalMoveError, match="too late"):
        table.obey(CallRoll, action="call", player="B", roll="sider")


@pytest.mark.parametrize("frame", [NOISE, NOISE[:, :200], NOISE[:40, :40]])
@pytest.mark.parametrize("boxes", [(), BOXES[:1], BOXES, (Box(-5, -5, 20, 20), Box(770, 420, 810, 460))])
def test_close_ups_have_one_size_and_stay_under_the_cap(frame, boxes):
    jpeg = close_up(frame, boxes)
    assert len(jpeg) <= MAX_PICTURE_BYTES
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape[1::-1] == CLOSE_UP_WH
