"""Nothing that was saved is lost: newer formats, renaming, damage and exports."""

import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from scorer.errors import InputError
from scorer.game import Match, Rules, event_from_dict
from scorer.store.database import StoreError
from scorer.store.evening import tonight
from scorer.store.matches import FILE_NAME, Store
from scorer.store.players import rename_player

FIVE, TWENTY = "trotter+side_dot", "trotter+trotter"


@pytest.fixture
def store():
    with closing(Store()) as opened:
        yield opened


def save(store, match):
    match_id = store.create(match)
    store.append(match_id, match, 0)
    return match_id


def pragma(store, name):
    with store.reading() as sql:
        return sql.execute(f"PRAGMA {name}").fetchone()[0]


def test_a_file_of_version_1_is_left_alone_until_it_is_written_and_keeps_its_matches(version_1, store):
    before = store.listing()
    assert (pragma(store, "user_version"), pragma(store, "fullfsync")) == (1, 1)
    save(store, Match.start("AB").play(FIVE))
    assert pragma(store, "user_version") == 3
    assert store.listing()[1:] == before


def test_an_export_of_version_1_rebuilds_its_matches_and_has_only_gained_keys(version_1, pigscore, tmp_path):
    pigscore("history", "--export", tmp_path / "all.json")
    paths = Path(__file__).with_name("export-1.json"), tmp_path / "all.json"
    then, now = (json.loads(path.read_bytes()) for path in paths)
    assert (then["version"], now["version"]) == (1, 3)
    for old, new in zip(then["matches"], now["matches"], strict=True):
        match = Match.start(
            old["players"], Rules.from_dict(old["rules"]), map(event_from_dict, old["events"])
        )
        assert match.totals == {each["name"]: each["total"] for each in old["standings"]}
        assert (old["events"], old["rules"]) == (new["events"], new["rules"])
        assert all(a.items() <= b.items() for a, b in zip(old["entries"], new["entries"], strict=True))


def test_version_2_opens_whole_and_exports(home, pigscore, tmp_path):
    home.mkdir()
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("version-2.sql").read_text(encoding="utf-8"))
    pigscore("history", "--export", tmp_path / "all.json")
    for path in (tmp_path / "all.json", Path(__file__).with_name("export-2.json")):
        export = json.loads(path.read_bytes())
        (saved,) = export["matches"]
        events = map(event_from_dict, saved["events"])
        match = Match.start(saved["players"], Rules.from_dict(saved["rules"]), events)
        assert match.totals == {"Ann": 25, "Bo": 35, "Cy": 20}
    assert ",call,Bo,,,apart,trotter,10,35," in pigscore("history", "--csv").out
    with closing(Store()) as store:
        assert sum(player["throws"] for player in store.statistics()["players"]) == 4


def test_an_empty_match_does_not_hide_the_unfinished_one(store):
    played = save(store, Match.start("AB").play(FIVE))
    store.create(Match.start("CD"))
    assert store.unfinished()["id"] == played


def test_renaming_and_merging_keep_every_total(store, pigscore):
    rules = Rules(head_starts={"Anna": 10})
    first = save(store, Match.start(["Anna", "Bo"], rules).play(f"{FIVE} {TWENTY}").bank_after(1).bank())
    save(store, Match.start(["Cy", "Ann"]).play(FIVE))
    assert pigscore("history", "--rename", "anna", "Ann").status == 0
    assert store.load(first).totals == {"Ann": 15, "Bo": 20}
    assert {each["name"]: each["matches"] for each in store.statistics()["players"]} == {
        "Ann": 2,
        "Bo": 1,
        "Cy": 1,
    }
    for old, new, cause in [("Bo", "ann", "played each other"), ("Di", "Ed", "nobody"), ("Bo", " ", "empty")]:
        with pytest.raises(InputError, match=cause):
            rename_player(store, old, new, merge=True)


def test_an_export_replaces_a_file_only_by_force_and_is_never_half_written(
    store, pigscore, tmp_path, monkeypatch
):
    save(store, Match.start("AB").play(FIVE))
    path = tmp_path / "out" / "all.csv"
    path.parent.mkdir()
    assert "replaced" not in pigscore("history", "--export", path).out
    path.write_text("my own notes")
    assert pigscore("history", "--export", path).refused(path, "--force")
    assert path.read_text() == "my own notes"
    assert "replaced" in pigscore("history", "--export", path, "--force").out
    before = path.read_bytes()
    save(store, Match.start("CD").play(FIVE))

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert pigscore("history", "--export", path, "--force").refused(path, "No space left")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [before]


@pytest.mark.parametrize(
    "damage", [lambda data: b"\xff" * 100 + data[100:], lambda data: data[: len(data) // 3]]
)
def test_a_damaged_store_is_kept_and_the_advice_works(version_1, home, pigscore, damage):
    path = home / FILE_NAME
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert pigscore("history").refused(path, "damaged", "Rename it")
    assert path.read_bytes() == damaged
    path.rename(path.with_suffix(".damaged"))
    assert "No matches yet" in pigscore("history").out


def test_a_read_only_store_says_what_to_change(store):
    pragma_on = "PRAGMA query_only = ON"  # SQLite then fails as it does on a file that it may not write
    with store.transaction() as sql:
        sql.execute(pragma_on)
    with pytest.raises(StoreError, match="writable, or set PIGSCORE_HOME"):
        store.create(Match.start("AB"))


def test_version_3_opens_whole_and_exports(home, pigscore, tmp_path):
    home.mkdir()
    with closing(sqlite3.connect(home / FILE_NAME)) as connection:
        connection.executescript(Path(__file__).with_name("version-3.sql").read_text(encoding="utf-8"))
    pigscore("history", "--export", tmp_path / "all.json")
    for path in (tmp_path / "all.json", Path(__file__).with_name("export-3.json")):
        match, count = (
            Match.start(
                saved["players"], Rules.from_dict(saved["rules"]), map(event_from_dict, saved["events"])
            )
            for saved in json.loads(path.read_bytes())["matches"]
        )
        assert (match.totals, match.last_round) == ({"Ann": 40, "Bo": 5, "Cy": 5}, False)
        assert (match.undo().turn_points, [entry.points for entry in count.entries]) == (35, [5, 0, 20])
    with closing(Store()) as store:
        assert store.notes(1).passes == ((9, 10),)
        assert store.notes(1).origins[10] == (170.5, False, (20.0,))


def test_a_name_in_an_undone_join_is_taken(store, pigscore):
    saved = save(store, Match.start(["Ann", "Bo"]).join("Cy").undo())
    assert pigscore("history", "--rename", "Bo", "Cy").refused("played each other")
    assert pigscore("history", "--rename", "Cy", "Di").status == 0
    assert list(store.load(saved).redo().totals) == ["Ann", "Bo", "Di"]


def test_two_players_become_one_only_when_that_is_meant(store, pigscore):
    for name in ("Straus", "Strauß"):
        save(store, Match.start([name]).play(FIVE))
    with pytest.raises(InputError) as refusal:
        rename_player(store, "Straus", "Strauss", merge=False)
    assert (refusal.value.code, refusal.value.details) == (
        "merge_needed",
        {"player": "Straus", "to": "Strauß"},
    )
    assert pigscore("history", "--rename", "Straus", "Strauss").refused("rename Straus to Strauß")
    assert store.recent_names() == ["Strauß", "Straus"]
    assert pigscore("history", "--rename", "Straus", "Strauß").status == 0
    assert store.recent_names() == ["Strauß"]


def test_the_match_played_last_is_found_after_the_clock_is_set_back(store, monkeypatch):
    first = save(store, Match.start("AB").play(FIVE))
    monkeypatch.setattr("time.time", lambda: 1e9)
    second = save(store, Match.start("CD").play(FIVE))
    assert store.unfinished()["id"] == second
    store.note_played(first)
    assert store.unfinished()["id"] == first


def test_a_match_from_a_film_is_in_the_history_and_not_in_the_evening(store):
    for moves in (FIVE, "piggyback"):
        store.add(Match.start("AB").play(moves), datetime(2020, 5, 17), [(1, b"jpeg")])
    assert [match["started"][:10] for match in store.listing()] == ["2020-05-17"] * 2
    assert (store.unfinished(), tonight(store), store.picture(2, 1)) == (None, [], b"jpeg")


def test_deleting_on_a_full_disk_uses_the_reserve(store, home, monkeypatch):
    """`scripts/benchmarks/store.py full-disk` does the same on a disk that is really full."""
    saved, reserve, free_space = (
        save(store, Match.start("AB").play(FIVE)),
        home / "matches.reserve",
        store.free_space,
    )

    def full_until_the_reserve_goes():
        if reserve.stat().st_size:
            raise StoreError("the disk is full", "disk_full")
        free_space()

    store.append(saved, store.load(saved), 1, [(1, b"jpeg")])
    monkeypatch.setattr(store, "free_space", full_until_the_reserve_goes)
    store.delete(saved)
    assert store.ids() == []
    store.create(Match.start("AB"))
    assert reserve.stat().st_size


def test_direction_marks_in_a_saved_name_do_not_reach_the_terminal(store, pigscore):
    save(store, Match.rebuild(["\u202eAnn"], Rules(), ()).play(FIVE))
    assert pigscore("history").out.endswith("  Ann 0: unfinished\n")


@pytest.mark.parametrize("body", ['{"event":"thr', '{"event":"throw","id":1,"player":"A","throw":5}'])
def test_a_damaged_move_is_named_as_damage(store, pigscore, body):
    save(store, Match.start("AB").play(FIVE))
    with store.transaction() as sql:
        sql.execute("UPDATE events SET body = ?", (body,))
    assert pigscore("history", "--csv").refused(FILE_NAME, "damaged")
