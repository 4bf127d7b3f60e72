"""Scoring a video: its routes on a real server, and its page in a real browser."""

import base64
import socket
from datetime import UTC, datetime
from pathlib import Path

import av
import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser import serious_findings, wait_for
from tests.stage import Stage
from tests.videos import cut_off, write_video

SEATS = Path(__file__).parents[1] / "clips" / "seats.mp4"  # Ann 1 and 5, Bo 5, Cy 5, and Ann 1
FILMED = datetime(2024, 12, 24, 18, 30, tzinfo=UTC)


@pytest.fixture(scope="module")
def oinker(tmp_path_factory):
    """Five points, and pigs that touch."""
    stage = Stage().wait(0.3).throw("trotter+side_dot").pick_up()
    stage.throw("side_blank+side_blank", [(400, 200), (412, 222)], rest=1.5)
    path = tmp_path_factory.mktemp("film") / "Zoë <b>.mov"
    return write_video(path, stage.timed_images(), "libx265", tags={"creation_time": FILMED.isoformat()})


def upload(server, path, name=None):
    return server.http.put("/api/film", params={"name": name or path.name}, content=path.read_bytes())


def film_of(server):
    return server.http.get("/api/film").json()["film"]


def change(server, method, path, **fields):
    body = {"revision": film_of(server)["revision"], **fields}
    return server.http.request(method, f"/api/film/{path}", json=body)


def history(server):
    matches = server.http.get("/api/matches").json()["matches"]
    return [{each["name"]: each["total"] for each in match["standings"]} for match in matches]


def drop(page, path):
    carry = """([name, content]) => {
      const carried = new DataTransfer();
      carried.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt())], name));
      return carried;
    }"""
    carried = page.evaluate_handle(carry, [path.name, base64.b64encode(path.read_bytes()).decode()])
    page.dispatch_event(".drop", "drop", {"dataTransfer": carried})


def phone_link(server):
    """The link of the QR code, on loopback."""
    server.http.put("/api/phones", json={"on": True}).raise_for_status()
    return str(httpx.URL(server.http.get("/api/phones").json()[0]["url"]).copy_with(host="127.0.0.1"))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_filmed_game_is_scored_reviewed_and_kept_as_a_test(serve, open_page, pigscore, tmp_path, home):
    server = serve("play", "--source", "none", "--players", "Di,Ed")
    page = open_page(server.link("film/"))
    assert not serious_findings(page)
    drop(page, SEATS)
    for name in ("Di", "Ed"):  # of the last match
        page.get_by_role("button", name=f"Remove {name}").click()
    for name in ("Bo", "Ann", "Cy"):
        page.get_by_label("Name", exact=True).fill(name)
        page.keyboard.press("Enter")
    assert not serious_findings(page)
    page.get_by_role("button", name="These are the players").click()

    expect(page.locator("#asking h2")).to_contain_text("Did Bo bank 1?")
    page.get_by_role("button", name="Change players or rules").click()
    page.get_by_role("button", name="Move Ann up").click()
    page.get_by_role("button", name="These are the players").click()
    expect(page.locator("#asking h2")).to_contain_text("Did Ann bank 1?")
    assert (history(server), serious_findings(page)) == ([], [])
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#results")).to_contain_text("The result is in History.")
    assert history(server) == [{"Ann": 7, "Bo": 5, "Cy": 5}]

    with page.expect_download() as saved:
        page.get_by_role("link", name="Save the log").click()
    assert saved.value.suggested_filename == "seats.jsonl"
    saved.value.save_as(log := tmp_path / "reviewed.jsonl")
    (video := tmp_path / "reviewed.mp4").write_bytes(SEATS.read_bytes())
    assert pigscore("replay", video, "--expect", log).out.splitlines()[-2:] == [
        "Ann 7, Bo 5, Cy 5. Bo to throw, with 0 at stake.",
        "5 of 5 throws agree",
    ]

    expect(page.locator(".tile.throw time")).to_have_count(5)
    page.locator(".tile.throw").nth(1).click()
    page.wait_for_function("() => document.querySelector('dialog video').currentTime > 0")
    assert page.evaluate("document.querySelector('dialog video').duration") == pytest.approx(6, abs=0.3)
    expect(page.locator("[data-key=uncount]")).to_contain_text("Ann 2 · Bo 5 · Cy 5")
    assert not serious_findings(page)
    page.locator("dialog .choice", has_text="Double Snouter").click()
    expect(page.locator("#totals li").first).to_have_text("Ann 42")
    assert history(server) == [{"Ann": 42, "Bo": 5, "Cy": 5}]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#totals li").first).to_have_text("Ann 7")

    page.get_by_role("button", name="Finish").click()
    page.locator("[data-key=keep]").click()
    expect(page.get_by_role("button", name="Choose a video")).to_be_visible()
    assert (history(server), (home / "film").exists()) == ([{"Ann": 7, "Bo": 5, "Cy": 5}], False)
    assert server.http.get("/api/state").json()["match"]["entry_count"] == 0


def test_on_a_german_phone_a_doubt_comes_first_and_the_video_is_saved_with_scores(serve, open_page, oinker):
    server = serve("play", "--source", "none")
    page = open_page(phone_link(server), 390, 664, locale="de-DE", has_touch=True, ignore_https_errors=True)
    page.get_by_text("Video auswerten").first.tap()
    expect(page.locator(".drop")).to_be_visible()
    broken = {"name": "notizen.mp4", "mimeType": "video/mp4", "buffer": b"oink"}
    page.locator("input[type=file]").set_input_files(broken)
    expect(page.locator("#file .warning")).to_contain_text("Das Video notizen.mp4")
    page.locator("input[type=file]").set_input_files(oinker)
    page.get_by_label("Name", exact=True).fill("<i>Zoë</i>")
    page.get_by_role("button", name="Das sind alle").tap()
    expect(page.locator("#asking .photo")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-key=answer-other]")).to_be_in_viewport(ratio=1)
    assert fits(page)
    page.locator("[data-key=answer-none]").tap()
    expect(page.locator("#asking h2")).to_contain_text("Hat <i>Zoë</i> 5 gesichert?")
    page.get_by_role("button", name="Ja", exact=True).press("Enter")
    expect(page.locator("#asking")).to_be_hidden()
    (match,) = server.http.get("/api/matches").json()["matches"]
    assert datetime.fromisoformat(match["started"]) == FILMED
    entries = server.http.get(f"/api/matches/{match['id']}").json()["entries"]
    assert server.http.get(entries[0]["picture"]).headers["content-type"] == "image/jpeg"

    with page.expect_download() as saved:
        page.get_by_role("button", name="Video mit Spielstand speichern").press("Enter")
    assert saved.value.suggested_filename.startswith("Zoë ")
    with av.open(str(saved.value.path())) as copy, av.open(str(oinker)) as source:
        drawn, plain = (
            [frame.to_ndarray(format="bgr24") for frame in each.decode()] for each in (copy, source)
        )
    assert len(drawn) == len(plain)
    assert np.abs(drawn[-1][-60:].astype(int) - plain[-1][-60:]).max() > 100
    page.get_by_role("link", name="Das Ergebnis steht in der Chronik.").tap()
    expect(page.get_by_role("rowheader")).to_have_text("<i>Zoë</i>")


def test_a_review_outlasts_a_crash_and_refuses_what_is_stale_or_wrong(serve, oinker, home):
    server = serve("play", "--source", "none")
    upload(server, oinker).raise_for_status()
    assert upload(server, oinker).json()["code"] == "film_open"
    assert change(server, "PUT", "table", table={"players": ["Ann", "ann"]}).json()["code"] == "name_taken"
    change(server, "PUT", "table", table={"players": ["Ann", "Bo"]}).raise_for_status()
    server.kill()  # most likely in the middle of the scan

    server = serve("play", "--source", "none")
    stale = wait_for(lambda: film_of(server)["review"] and film_of(server))["revision"]
    for wrong, code in [
        ({"action": "correct", "row": 9, "throw": None}, "no_such_move"),
        ({"action": "correct", "row": 1, "throw": "flying"}, "unknown_move"),
        ({"action": "reassign", "row": 1, "player": "Cy"}, "not_in_game"),
    ]:
        assert change(server, "POST", "mends", mend=wrong).json()["code"] == code
    change(server, "POST", "mends", mend={"action": "correct", "row": 2, "throw": None}).raise_for_status()
    bank = {"action": "bank", "row": 1, "yes": True}
    assert change(server, "POST", "mends", mend=bank, revision=stale).status_code == 409
    before = change(server, "POST", "mends", mend=bank).json()
    server.kill()

    server = serve("play", "--source", "none")
    assert (server.http.get("/api/film").json(), history(server)) == (before, [{"Ann": 5, "Bo": 0}])
    change(server, "POST", "close", keep=False).raise_for_status()
    assert (history(server), (home / "film").exists()) == ([], False)


def test_a_review_that_is_finished_with_an_open_question_has_a_winner(serve, oinker):
    server = serve("play", "--source", "none")
    upload(server, oinker).raise_for_status()
    change(server, "PUT", "table", table={"players": ["Ann", "Bo"], "rules": {"target": 5}})
    wait_for(lambda: film_of(server)["review"])
    for row in (1, 2):
        change(server, "POST", "mends", mend={"action": "bank", "row": row, "yes": True})
    assert [question["kind"] for question in film_of(server)["review"]["questions"]] == ["throw"]
    change(server, "POST", "close", keep=True).raise_for_status()
    assert [match["winner"] for match in server.http.get("/api/matches").json()["matches"]] == ["Ann"]


def test_uploads_that_are_too_large_given_up_or_cut_off(serve, home, tmp_path):
    server = serve("play", "--source", "none")
    assert server.http.post("/api/film/room", json={"size": 10**12}).json()["code"] == "film_too_large"
    still = np.zeros((48, 80, 3), np.uint8)
    long = write_video(tmp_path / "long.mkv", [(0, still), (7 * 3600, still)])
    assert upload(server, long).json()["code"] == "film_too_long"

    with socket.create_connection(("127.0.0.1", int(server.port))) as sender:
        head = f"Host: 127.0.0.1\r\nAuthorization: Bearer {server.token}\r\nContent-Length: 99999"
        sender.sendall(f"PUT /api/film?name=a.mp4 HTTP/1.1\r\n{head}\r\n\r\nthe first bytes".encode())
        wait_for(lambda: list(home.glob(".upload-*")), "the upload to begin")
    wait_for(lambda: not list(home.glob(".upload-*")), "the upload to be deleted")

    upload(server, SEATS).raise_for_status()
    assert change(server, "POST", "close", keep=False).json()["film"] is None  # Cancel
    assert not (home / "film").exists()

    stage = Stage().wait(0.3).throw("trotter+side_dot", rest=3)
    torn = cut_off(write_video(tmp_path / "torn.avi", stage.timed_images(), "mjpeg"), 0.7)
    upload(server, torn, name="../../torn.avi").raise_for_status()
    film = wait_for(lambda: film_of(server)["scan"] and film_of(server))
    assert (film["throws"], film["scan"]["trouble"]["error"][:31]) == (1, "torn.avi: the video ended early")
