from pathlib import Path

import pytest

from scorer.errors import InputError
from scorer.evaluation.expectation import Heard, pair_up
from scorer.game.notation import parse_throw
from scorer.recording.log import LoggedThrow, Setting, Start, pigs_of, read_log, write_log

VERSION_1 = Path(__file__).parent / "fixtures" / "log-v1.jsonl"
VERSION_3 = VERSION_1.with_name("log-v3.jsonl")


def mirror_settings(log):
    return [line.mirrored for line in (log.start, *log.lines) if isinstance(line, Start | Setting)]


def test_a_log_of_version_1_opens_whole():
    log = read_log(VERSION_1)
    assert (log.players, log.rules.target, log.start.mirrored) == (("Ann", "Zoë"), 50, True)
    assert log.start.match().turn_points == 20
    assert [(throw.time, throw.throw.roll) for throw in log.throws] == [(0.3, "snouter"), (9.0, "oinker")]
    assert [move.time for move in log.moves if move.event == "bank"] == [2.5]
    assert log.frame_times == [0, 0.1, 0.2, 0.3]
    assert len(log.lines) == 13


def test_a_log_of_version_2_opens_whole():
    log = read_log(VERSION_1.with_name("log-v2.jsonl"))
    assert (log.start.version, log.rules.hog_call, log.rules.head_starts) == (2, True, {"Bo": 30})
    assert [move.event for move in log.moves] == ["call", "throw", "bank", "throw", "reassign"]
    assert log.lines[-2].cause == "end"


def test_a_log_of_version_3_opens_whole():
    log = read_log(VERSION_3)
    assert (log.start.version, log.players, len(log.throws)) == (3, ("Ann", "Bo"), 2)
    assert mirror_settings(log) == [None, False, True]


def test_only_a_new_log_can_say_that_the_picture_is_not_mirrored(tmp_path):
    old = VERSION_3.read_text(encoding="utf-8").replace('"version":3', '"version":2')
    (tmp_path / "old.jsonl").write_text(old, encoding="utf-8")
    assert mirror_settings(read_log(tmp_path / "old.jsonl")) == [None, None, True]
    write_log(tmp_path / "new.jsonl", [Start(mirrored=False)])
    assert read_log(tmp_path / "new.jsonl").start.mirrored is False


@pytest.mark.parametrize("path", [VERSION_1, VERSION_3])
def test_a_log_survives_being_written_again(tmp_path, path):
    log = read_log(path)
    write_log(tmp_path / "again.jsonl", [log.start, *log.lines])
    assert read_log(tmp_path / "again.jsonl") == log


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n" + text.replace("\n", "  \n\n"),
        lambda text: text.replace('"snouter"', '"Snouter "'),
        lambda text: text.rstrip(),
        lambda text: text + '{"event":"frames","times":[9.1,9.',
    ],
)
def test_a_log_as_editors_and_crashes_leave_it_reads_the_same(tmp_path, change):
    (tmp_path / "log.jsonl").write_bytes(change(VERSION_1.read_text(encoding="utf-8")).encode())
    assert read_log(tmp_path / "log.jsonl") == read_log(VERSION_1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version":1', '"version":4', "line 1: version 4 .* newer"),
        ('"Zoë"]', '"ann"]', "line 1: duplicate player"),
        ('"time":2.5', '"time":"soon"', "line 5: time"),
        ('"event":"bank"', '"event":"bonk"', "line 5: .*bonk"),
        ('"relation":"touching"', '"relation":"apart"', "needs two poses"),
        ('"event":"start"', '"event":"frames","times":[]', "not a game's log"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, old, new, cause):
    (tmp_path / "log.jsonl").write_bytes(VERSION_1.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(InputError, match=cause):
        read_log(tmp_path / "log.jsonl")


def test_a_throw_entered_by_hand_is_matched_by_its_place_and_a_question_is_no_throw():
    sider, trotter = parse_throw("side_dot+side_dot"), parse_throw("trotter+side_dot")
    truths = [
        LoggedThrow(time=1, **pigs_of(sider)),
        LoggedThrow(time=30, typed=True, **pigs_of(trotter)),
        LoggedThrow(time=40, **pigs_of(sider)),
    ]
    calls = [Heard(1.5, sider, True, True), Heard(9, trotter, True, True), Heard(40.5, sider, False, False)]
    assert [pair.fault for pair in pair_up(truths, calls)] == [None, None, "missed"]
