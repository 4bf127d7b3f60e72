"""Report this misread: from a recorded game to a zip, and back through replay."""

import json
import shutil
import zipfile
from pathlib import Path

import cv2
import numpy as np
import pytest

from scorer.game import Match
from scorer.game.notation import parse_throw
from scorer.paths import SHIPPED_MODELS
from scorer.recording.crop import table_round_pigs
from scorer.recording.report import make_report, read_report
from tests.browser import wait_for
from tests.stage import Stage
from tests.videos import write_video
from tests.vision.pictures import pair
from tests.web.players import command, state

VERSION_1 = Path(__file__).parent / "fixtures" / "report-v1"


def events(result):
    return [(line["event"], line.get("roll") or line.get("kind")) for line in result.lines[:-1]]


def test_a_report_from_a_recorded_game_is_as_shown_has_no_names_and_replays(serve, pigscore, tmp_path):
    stage = Stage().wait(0.3).throw("trotter+side_dot").pick_up().throw("razorback+side_blank", rest=1.5)
    video = write_video(tmp_path / "table.mp4", stage.timed_images())
    flags = "--players", "Annika,Borislav", "--record", tmp_path / "Annika.mp4"
    server = serve("play", "--source", video, *flags)
    wait_for(lambda: state(server)["camera"]["status"] == "video_ended")
    match = state(server)["match"]
    move = match["entries"][1]["id"]
    command(server, action="correct", move=move, throw="snouter+side_blank").raise_for_status()

    report, path = f"/api/matches/{match['id']}/reports/{move}", tmp_path / "report.zip"
    for options, clip in (({}, False), ({"whole": True}, False), ({"clip": True}, True)):
        shown = server.http.get(report, params=options).json()
        path.write_bytes(server.http.get(f"{report}.zip", params=options).content)
        with zipfile.ZipFile(path) as archive:
            saved = {name: archive.read(name) for name in archive.namelist()}
        assert json.loads(saved.pop("report.json")) == shown["facts"]
        picture = saved.pop("picture.jpg")
        assert picture == server.http.get(shown["picture"]).content
        share = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR).size / stage.image(0).size
        assert share == 1 if "whole" in options else share < 0.4
        if clip:
            assert saved.pop("clip.mp4") == server.http.get(shown["clip"]).content and saved.pop("clip.jsonl")
        else:
            assert events(pigscore("replay", path, "--json")) == [("throw", "razorback")]
        assert not saved
    assert b"Annika" not in path.read_bytes() and b"Borislav" not in path.read_bytes()  # it is not deflated
    facts = read_report(path).facts
    assert (facts.reading.throw.roll, facts.correction.throw.roll) == ("razorback", "snouter")
    assert {"pigscore", "detector", "reader"} <= facts.versions.keys()
    result = pigscore("replay", path, "--expect", path, "--json")
    assert (result.status, events(result)) == (1, [("throw", "razorback"), ("difference", "misread")])
    assert server.http.get(f"/api/matches/{match['id']}/reports/99.zip").status_code == 404


@pytest.mark.slow
def test_a_report_with_only_a_picture_replays_zipped_unpacked_or_zipped_again(pigscore, tmp_path):
    match = Match.start("AB").throw(parse_throw("snouter+side_dot"), time=3, question="pose")
    match = match.correct(1, parse_throw("trotter+side_dot"))
    picture = cv2.imencode(".jpg", pair("trotter-0", "side_dot-1"))[1].tobytes()
    path = tmp_path / "report.zip"
    path.write_bytes(make_report(match, 1, picture, None, SHIPPED_MODELS).to_zip())
    shutil.unpack_archive(path, tmp_path / "unpacked")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path, "unpacked")
    for report in (path, tmp_path / "unpacked", again):
        result = pigscore("replay", report, "--expect", report, "--json")
        assert (result.status, events(result)) == (0, [("throw", "trotter")])


def test_a_picture_with_no_pigs_has_no_part_that_is_known_to_be_table(vision):
    assert table_round_pigs(cv2.imencode(".jpg", Stage().wait(1).image(0))[1].tobytes(), vision) is None


def test_a_report_of_version_1_opens_and_a_newer_or_damaged_one_is_refused(pigscore, tmp_path):
    facts = read_report(VERSION_1).facts
    assert (facts.reading.throw.roll, facts.reading.doubt) == ("snouter", "pose")
    assert not facts.correction.counted
    assert pigscore("replay", VERSION_1).refused("neither a clip nor a picture")
    newer = json.loads((VERSION_1 / "report.json").read_bytes()) | {"version": 2}
    for content, cause in {json.dumps(newer): "newer Pig Scorer", "{": "damaged"}.items():
        (tmp_path / "report.json").write_text(content)
        assert pigscore("replay", tmp_path).refused(cause)
