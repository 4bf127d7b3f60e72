import sqlite3
from contextlib import closing

import pytest

from scorer.game import Match
from scorer.store import matches
from scorer.store.database import StoreError
from scorer.store.matches import FILE_NAME, NoSuchMatchError, Store


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened


def save(store, moves, players="AB"):
    match = Match.start(players)
    match_id = store.create(match)
    store.append(match_id, match.play(moves), saved=0)
    return match_id


def test_version_1_opens_whole(version_1, store):
    first, second = store.load(1), store.load(2)
    assert (first.totals, first.out, first.winner) == ({"Zoë": 35, "Bo": 16, "Cy": 0}, ["Cy"], "Zoë")
    assert (first.rules.target, first.rules.oinker, len(first.events)) == (30, "turn", 16)
    assert (second.turn_points, second.questions[0].question) == (40, "pose")
    assert store.picture(1, 1) == b"\xff\xd8picture"
    assert store.unfinished()["id"] == 2
    assert store.setting("camera")["mirrored"]
    assert store.recent_names() == ["Bo", "Zoë", "Cy"]


def test_a_newer_version_and_a_foreign_file_are_refused_and_left_alone(home, pigscore):
    home.mkdir()
    path = home / FILE_NAME
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 4")
    for content, cause in ((path.read_bytes(), "newer"), (b"Dear diary, " * 99, "not a database")):
        path.write_bytes(content)
        assert pigscore("history").refused(path, cause)
        assert path.read_bytes() == content


def test_the_match_to_resume_is_the_unfinished_one_played_last(store):
    assert store.unfinished() is None
    store.create(Match.start("AB"))
    assert store.unfinished() is None
    older = save(store, "trotter+trotter")
    finished = save(store, "piggyback")
    assert store.unfinished()["id"] == older
    assert [match["id"] for match in store.listing()] == [finished, older]


def test_a_second_writer_cannot_overwrite_events(store):
    match_id = save(store, "trotter+trotter")
    with closing(Store()) as other, pytest.raises(StoreError, match="another pigscore"):
        other.append(match_id, Match.start("AB").play("oinker oinker"), saved=0)
    assert store.load(match_id) == Match.start("AB").play("trotter+trotter")


def test_the_oldest_pictures_go_and_their_scores_stay(store, monkeypatch):
    monkeypatch.setattr(matches, "MAX_PICTURES", 3)
    match = Match.start("A")
    match_id = store.create(match)
    for move in range(1, 6):
        match = match.play("trotter+trotter")
        store.append(match_id, match, move - 1, [(move, b"jpeg")])
    assert sorted(store.pictured(match_id)) == [3, 4, 5]
    assert store.load(match_id).turn_points == 100


def test_deleting_takes_the_pictures_too(version_1, store):
    store.delete(1)
    assert store.picture(1, 1) is None
    with pytest.raises(NoSuchMatchError):
        store.load(1)
    assert store.load(2).turn_points == 40


def test_statistics_follow_a_player_across_matches(store):
    save(store, "trotter+trotter snouter+side_dot bank side_dot+side_blank oinker piggyback", ["ann", "Bo"])
    save(store, "trotter+side_dot bank jowler+jowler undo", ["Ann", "Cy"])
    figures = store.statistics()
    assert figures["players"][0] == {
        **{"name": "Ann", "matches": 2, "wins": 1, "throws": 4, "turns": 3},
        **{"banked": 35, "best_turn": 30, "pig_outs": 0, "oinkers": 1},
    }
    assert [pose["count"] for pose in figures["poses"]] == [1, 3, 0, 3, 1, 0]
