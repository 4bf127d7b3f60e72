"""The referee's calls on their way into the match, the store and the labelling queue."""

from contextlib import closing

import cv2
import numpy as np
import pytest

from scorer.dataset.catalogue import Catalogue
from scorer.dataset.collector import ThrowCollector
from scorer.dataset.folder import Dataset, own_dataset
from scorer.game import Match
from scorer.game.notation import parse_throw
from scorer.pixels import Box
from scorer.referee.calls import Call, Doubt
from scorer.session.commands import Correct, Plain
from scorer.session.pictures import CLOSE_UP_WH, close_up
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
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
        self.scorekeeper.hear_call(Call(1.0, move and parse_throw(move), doubt, NOISE, BOXES, **more))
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
    table.scorekeeper.hear_bank()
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


def test_only_questions_and_corrections_are_queued_for_labelling(table):
    with closing(ThrowCollector(table.broadcaster)) as collector:
        table.scorekeeper.listeners.append(collector.follow)
        table.call(FIVE)
        table.call(FIVE)
        table.call(FIVE, Doubt.POSE)
        table.obey(Correct, action="correct", move=2, throw=TWENTY)
    dataset = Dataset.open(own_dataset())
    corrected, asked = (Catalogue(dataset).named(name) for name in sorted(dataset.names()))
    assert (corrected.hint.poses, corrected.width) == (("trotter", "trotter"), 800)
    assert asked.hint is None


@pytest.mark.parametrize("frame", [NOISE, NOISE[:, :200], NOISE[:40, :40]])
@pytest.mark.parametrize("boxes", [(), BOXES[:1], BOXES, (Box(-5, -5, 20, 20), Box(770, 420, 810, 460))])
def test_close_ups_have_one_size_and_stay_under_the_cap(frame, boxes):
    jpeg = close_up(frame, boxes)
    assert len(jpeg) <= MAX_PICTURE_BYTES
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape[1::-1] == CLOSE_UP_WH
