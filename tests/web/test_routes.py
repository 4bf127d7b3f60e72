"""The routes of a real server, and what they refuse. Every request goes to that server on localhost."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorer.session.views.pictures import encode_jpeg
from scorer.web.guard import MAX_BODY_BYTES
from scorer.web.routes.camera import MAX_FRAMES_A_SECOND, RateLimit
from tests.stage import Stage
from tests.web.players import FIVE, TWENTY, command, play, state


@pytest.fixture
def server(serve):
    return serve("play", "--source", "none", "--players", "A,B")


def test_a_command_acts_once(server):
    throw = {"id": "one", "revision": state(server)["revision"], "action": "throw", "throw": TWENTY}
    assert [server.http.post("/api/commands", json=throw).status_code for _ in range(2)] == [200, 200]
    seen = state(server)
    assert seen["match"]["turn_points"] == 20

    def bank(phone):
        return command(server, action="bank", id=f"phone {phone}", revision=seen["revision"]).status_code

    with ThreadPoolExecutor(4) as phones:
        assert sorted(phones.map(bank, range(4))) == [200, 409, 409, 409]
    assert [player["total"] for player in state(server)["match"]["players"]] == [20, 0]
    assert server.http.post("/api/camera/read", json=throw | {"id": "late"}).status_code == 409


def test_refusals_name_the_cause_and_change_nothing(server):
    play(server, FIVE)
    before, http = state(server), server.http
    bank = {"id": "x", "revision": before["revision"], "action": "bank"}
    refusals = [
        (403, "Host", http.get("/api/state", headers={"Host": "pigs.example"})),
        (403, "Host", http.get("/", headers={"Host": f"localhost.pigs.example:{server.port}"})),
        (403, "Origin", http.post("/api/commands", json=bank, headers={"Origin": "http://pigs.example"})),
        (403, "Origin", http.post("/api/commands", json=bank, headers={"Origin": "http://127.0.0.1:1"})),
        (403, "Origin", http.delete("/api/matches/1", headers={"Origin": "null"})),
        (413, "4 MB", http.post("/api/camera/frames?device=a", content=bytes(MAX_BODY_BYTES + 1))),
        (411, "Content-Length", http.post("/api/commands", content=iter([b"{}"]))),
        (422, "revision", http.post("/api/commands", json={"id": "x", "action": "bank"})),
        (422, "JSON", http.post("/api/commands", content="{", headers={"Content-Type": "application/json"})),
        (422, "dance", command(server, action="dance")),
        (400, "unknown move", command(server, action="throw", throw="pig")),
        (400, "no move 9", command(server, action="correct", move=9, throw=None)),
        (400, "40 characters", command(server, action="join", player="x" * 41)),
        (400, "duplicate", command(server, action="start", players=["Zoë", "ZOË"])),
        (422, "12", command(server, action="start", players=list("ABCDEFGHIJKLM"))),
        (400, "target", command(server, action="start", players=["A"], rules={"target": -1})),
        (404, "no saved match", command(server, action="resume", match=10**30)),
        (404, "no saved match", http.delete("/api/matches/9")),
        (404, "no picture", http.get("/api/matches/1/pictures/1")),
        (422, "source", http.put("/api/camera", json={"source": "game.mp4"})),
        (400, "--source", http.put("/api/camera", json={"source": "given"})),
        (400, "camera 99", http.put("/api/camera", json={"source": "99"})),
        (400, "zone", http.patch("/api/camera", json={"zone": [0.6, 0, 0.4, 1]})),
        (400, "no picture", http.get("/api/camera/check")),
    ]
    for status, cause, answer in refusals:
        assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text
    assert state(server) == before
    assert "default-src 'self'" in http.get("/").headers["Content-Security-Policy"]
    assert http.get("/label/").status_code == 200


def test_one_camera_feeds_at_a_time_and_not_too_fast(server):
    jpeg = encode_jpeg(Stage().wait(1).image(0), 80)

    def feed(device, content=jpeg):
        return server.http.post(f"/api/camera/frames?device={device}", content=content).status_code

    assert feed("a") == 409
    server.http.put("/api/camera", json={"source": "browser", "device": "a"})
    assert (feed("a"), feed("b"), feed("a", b"no picture")) == (204, 409, 400)
    server.http.put("/api/camera", json={"source": "browser", "device": "b"})
    assert (feed("a"), feed("b")) == (409, 204)
    assert any(feed("a", b"") == 429 for _ in range(2000))


def test_the_frame_limit_counts_one_second():
    limit = RateLimit(MAX_FRAMES_A_SECOND)
    assert sum(limit.allows(tick / 100) for tick in range(300)) == pytest.approx(
        3 * MAX_FRAMES_A_SECOND, abs=1
    )
