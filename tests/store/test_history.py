import csv
import json
from contextlib import closing

import pytest

from scorer.game import Match, Rules, event_from_dict
from scorer.store.matches import Store


def test_listing(version_1, pigscore):
    first, second = pigscore("history").out.splitlines()
    assert first.endswith("Zoë 35, Bo 16, Cy 0: Zoë won")
    assert second.endswith("Bo 0: unfinished")
    assert [match["winner"] for match in pigscore("history", "--json").lines] == ["Zoë", None]


def test_no_matches_yet(pigscore):
    assert "No matches yet" in pigscore("history").out
    assert pigscore("history", "--json").lines == []


def test_the_json_export_can_rebuild_a_match(version_1, pigscore, tmp_path):
    assert pigscore("history", 1, "--export", tmp_path / "all.JSON").status == 0
    (saved,) = json.loads((tmp_path / "all.JSON").read_bytes())["matches"]
    match = Match.start(
        saved["players"], Rules.from_dict(saved["rules"]), map(event_from_dict, saved["events"])
    )
    assert match.winner == "Zoë"
    assert len(saved["entries"]) == len(match.entries)


def test_names_stay_text_in_the_csv(pigscore, tmp_path):
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", '<b>Zoë</b>, "Z"']
    with closing(Store()) as store:
        match = Match.start(names)
        store.append(store.create(match), match.play("side_dot+side_blank " * 4 + "snouter+trotter"), saved=0)
    pigscore("history", "--export", tmp_path / "all.csv")
    text = (tmp_path / "all.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.DictReader(text.splitlines()))
    assert [row["player"] for row in rows] == ["'=1+1", "'+A1", "'-2", "'@SUM(A1)", names[-1]]
    assert [rows[-1][column] for column in ("pose_1", "roll", "points")] == ["snouter", "mixed", "15"]
    assert pigscore("history", "--csv").out.splitlines() == text.splitlines()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--delete", "needs the ids"),
        ("1 7 --delete", "no saved match 7"),
        (str(10**30), "no saved match"),
        ("--export all.xlsx", "all.xlsx"),
        ("--export nowhere/all.csv", "all.csv"),
    ],
)
def test_bad_input_loses_nothing(version_1, pigscore, words, cause):
    assert pigscore("history", *words.split()).refused(cause)
    assert len(pigscore("history", "--json").lines) == 2


def test_deleting(version_1, pigscore):
    pigscore("history", 1, "--delete")
    assert [match["id"] for match in pigscore("history", "--json").lines] == [2]
