"""What each role may do on every route. The app is called in this process, with phones switched on."""

import mimetypes
import re
import ssl
from contextlib import ExitStack, closing
from http import HTTPStatus
from urllib.parse import urlsplit

import pytest
from fastapi.testclient import TestClient

from scorer.session.demo import DemoSwitch
from scorer.session.live_game import LiveGame, Setup
from scorer.store.matches import Store
from scorer.web.app import game_app, pages_app
from scorer.web.guard import MAX_BODY_BYTES, Guard
from scorer.web.labelling import add_labelling
from scorer.web.messages import STATIC
from scorer.web.server import MEDIA_TYPES, Site, new_app

WATCHABLE = {"/", "/tv", "/api/state", "/api/events", "/api/game", "/api/matches/1/pictures/1"}


class Table:
    def __init__(self, stack, vision):
        self.site = site = stack.enter_context(closing(Site(0)))
        store = stack.enter_context(closing(Store()))
        game = stack.enter_context(closing(LiveGame(store, vision, Setup("none", ("Ann", "Bo")))))
        self.games = stack.enter_context(closing(DemoSwitch(game)))
        app = pages_app(site, self.games)
        stack.enter_context(closing(add_labelling(app)))
        self._apps = app, game_app(game.scorekeeper, game.controller)
        self._guarded = Guard(app, site.access)
        self.host = self.client("http", site.access.host_token)
        self.host.put("/api/phones", json={"on": True}).raise_for_status()

    def client(self, scheme, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return TestClient(self._guarded, f"{scheme}://127.0.0.1", headers=headers, follow_redirects=False)

    def routes(self):
        for app in self._apps:
            for path, methods in app.openapi()["paths"].items():
                yield from ((method.upper(), re.sub(r"{.*?}", "1", path)) for method in methods)


@pytest.fixture
def table(vision):
    with ExitStack() as stack:
        yield Table(stack, vision)


@pytest.mark.slow
def test_the_watch_only_token_changes_nothing_and_never_sees_the_full_one(table):
    access, before = table.site.access, table.games.broadcaster.state
    token, routes = access.phone_token, list(table.routes())
    assert {("POST", "/api/commands"), ("POST", "/api/quit"), ("GET", "/label/")} <= set(routes)
    with_cookie = table.client("https")
    assert with_cookie.get(f"/tv?token={access.watch_token}").status_code == 200
    for watcher in (with_cookie, *(table.client(scheme, access.watch_token) for scheme in ("https", "http"))):
        for method, path in routes:
            if path == "/api/events":  # it never ends, and holds what /api/state does
                continue
            answer = watcher.request(method, path)
            refused = answer.status_code == 403 and answer.json()["code"] == "watch_only"
            assert refused != (method == "GET" and path in WATCHABLE), (method, path)
            assert token not in f"{answer.headers.raw}{answer.text}"
        assert watcher.get("/").headers["Location"] == "/tv"
    assert (table.games.broadcaster.state, access.phone_token) == (before, token)


@pytest.mark.slow
def test_a_stranger_gets_a_page_or_json_on_every_route(table):
    for stranger in (table.client("https"), table.client("https", "old")):
        for method, path in [*table.routes(), ("GET", "/?token=%C3%A4"), ("GET", "/static/base.css")]:
            answer = stranger.request(method, path)
            assert answer.status_code == 401
            if "/api/" in path:
                assert answer.json()["code"] == "no_token"
            else:
                assert "Scan the code again" in answer.text and "Scanne den Code" in answer.text


@pytest.mark.slow
def test_another_account_on_this_computer_is_a_stranger_too(table):
    for stranger in (table.client("http"), table.client("http", "old")):
        for method, path in table.routes():
            answer = stranger.request(method, path)
            assert (answer.status_code, "pigscore token" in answer.text) == (401, True), path
            assert answer.headers["Content-Type"].startswith("text/html") != ("/api/" in path)
    assert table.client("http", table.site.access.phone_token).post("/api/quit").status_code == 403


@pytest.mark.parametrize("page", ["/", "/tv", "/label/"])
def test_the_link_leaves_a_cookie_and_no_token_in_the_address(table, page):
    browser = table.client("http")
    answer = browser.get(f"{page}?lang=de&token={table.site.access.host_token}")
    assert answer.headers["Location"] == f"http://127.0.0.1{page}?lang=de"
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert [browser.get(path).status_code for path in (page, "/api/state")] == [200, 200]


def test_a_wrong_address_shows_a_page_and_a_wrong_route_gives_json(table):
    for path in ("/histroy", "/label/nothing"):
        answer = table.host.get(path)
        assert (answer.status_code, "no such page" in answer.text) == (404, True)
    assert table.host.get("/api/nothing").json()["code"] == "not_found"


def test_only_the_host_quits_switches_phones_and_makes_a_new_code(table):
    token = table.site.access.phone_token
    phone = table.client("https", token)
    answers = [
        phone.post("/api/quit"),
        phone.post("/api/phones/code"),
        phone.put("/api/phones", json={"on": False}),
    ]
    assert [(answer.status_code, answer.json()["code"]) for answer in answers] == [(403, "host_only")] * 3
    assert phone.get("/api/state").json()["stopped"] is False

    watcher = table.client("https", table.site.access.watch_token)
    table.host.post("/api/phones/code").raise_for_status()
    assert [client.get("/api/state").status_code for client in (phone, watcher)] == [401, 401]
    phone = table.client("https", table.site.access.phone_token)
    assert phone.get("/api/state").status_code == 200
    table.host.put("/api/phones", json={"on": False}).raise_for_status()
    assert phone.get("/api/state").status_code == 401


def test_only_a_photo_for_labelling_may_be_large(table):
    host, large = table.host, bytes(MAX_BODY_BYTES + 1)
    assert host.post("/api/commands", content=large).json()["details"] == {"megabytes": 4}
    assert host.post("/label/api/uploads", content=large).status_code != HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def test_the_links_and_the_certificate_follow_the_computer_to_another_network(table, home, monkeypatch):
    def links(*addresses):
        monkeypatch.setattr("scorer.web.phones.own_addresses", lambda: [*addresses, "127.0.0.1"])
        return [link["address"] for link in table.host.get("/api/phones").json()]

    certificate = home / "lan" / "certificate.pem"
    assert links("10.0.0.17", "192.168.56.1") == ["10.0.0.17", "192.168.56.1"]
    made = certificate.read_bytes()
    ssl.create_default_context(ssl.Purpose.CLIENT_AUTH).load_cert_chain(certificate)
    assert (links("10.0.0.17"), links()) == (["10.0.0.17"], ["127.0.0.1"])
    assert certificate.read_bytes() == made, "phones would warn again, though the certificate still fits"
    links("10.0.0.18")
    assert certificate.read_bytes() != made


@pytest.mark.parametrize("saved", ["", "[]", '{"on": true}', '{"version": 2, "on": true, "port": 0}'])
def test_a_switch_that_cannot_be_read_leaves_phones_off(home, saved):
    (home / "lan").mkdir(parents=True)
    (home / "lan" / "phones.json").write_text(saved)
    with closing(Site(0)) as site:
        site.phones.restore(site.port)
        assert not site.phones.on
        (home / "lan" / "phones.json").write_text('{"version": 1, "on": true, "port": 0}')
        site.phones.restore(site.port)
        assert site.phones.on


def test_the_camera_code_leads_a_phone_to_the_page_that_makes_it_the_camera(table):
    link = urlsplit(table.host.get("/api/phones").json()[0]["camera"]["url"])
    phone = table.client("https")
    landing = urlsplit(phone.get(f"{link.path}?{link.query}").headers["Location"])
    assert (landing.path, landing.query) == ("/", "camera=1")
    phone.put("/api/camera", json={"source": "browser", "device": "tab"}).raise_for_status()
    camera = table.host.get("/api/state").json()["camera"]
    assert (camera["source"], camera["feeder"], camera["chosen"]) == ("browser", "tab", True)


def test_every_static_file_has_its_type_whatever_the_system_says():
    files = {path.suffix: path for path in STATIC.rglob("*") if path.is_file()}
    files.pop(".ts", None)  # types for the checker, which no browser asks for
    for suffix in files:
        mimetypes.add_type("application/x-wrong", suffix)
    client = TestClient(new_app())
    for suffix, path in files.items():
        answer = client.get(f"/static/{path.relative_to(STATIC).as_posix()}")
        assert answer.headers["Content-Type"].partition(";")[0] == MEDIA_TYPES[suffix]
