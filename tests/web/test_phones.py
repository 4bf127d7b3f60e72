"""Phones, televisions and the host's buttons, in a real browser. Every link is opened on loopback."""

import re
import ssl

import httpx
from playwright.sync_api import expect

from tests.browser import PATIENCE, serious_findings
from tests.web.players import FIVE, PIG_OUT, SIXTY, TWENTY, command, control, expect_score, play, tap

PHONE = {"width": 360, "height": 740, "ignore_https_errors": True}
# The names of the elements that stick out of the window, or cut off their own text.
CUT_OFF = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const scrolls = element.closest("dialog");
    const outside = left < 0 || right > innerWidth || (!scrolls && (top < 0 || bottom > innerHeight));
    return outside || element.scrollWidth > element.clientWidth + 1;
}).map((element) => element.outerHTML.slice(0, 80))"""


def shown_link(page):
    return re.sub(r"//[\d.]+", "//127.0.0.1", page.locator("dialog code").inner_text())


def test_phones_are_a_switch_that_outlasts_a_restart_until_the_host_makes_a_new_code(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Ann,Bo")
    laptop = open_page(server.url, 360, 740, locale="de-DE")
    tap(laptop, "menu", "menu-phone")
    expect(control(laptop, "allow-phones")).not_to_be_checked()
    tap(laptop, "allow-phones")
    link = shown_link(laptop)
    assert serious_findings(laptop) == laptop.evaluate(CUT_OFF, "dialog *") == []

    phone = open_page(link, **PHONE)
    assert "token" not in phone.url
    play(server, TWENTY)
    tap(phone, "bank")
    expect_score(laptop, [20, 0])
    tap(phone, "menu")
    expect(control(phone, "menu-phone")).to_be_visible()
    expect(control(phone, "quit")).to_have_count(0)
    tap(phone, "close")

    tap(laptop, "close", "menu", "quit", "really-quit")
    expect(laptop.locator("#offline")).to_contain_text("Pig Scorer ist beendet")
    expect(phone.locator("#offline")).to_contain_text("Pig Scorer has stopped")
    assert server.process.wait(PATIENCE) == 0
    server = serve("play", "--source", "none", "--resume", "--port", server.port)
    play(server, FIVE)
    expect_score(phone, [20, 0], 5)

    expect(laptop.locator("#offline")).to_be_hidden()
    tap(laptop, "menu", "menu-phone", "allow-phones")
    expect(phone.locator("#offline")).to_be_visible()
    tap(laptop, "allow-phones")
    expect(phone.locator("#offline")).to_be_hidden()
    assert shown_link(laptop) == link

    tap(laptop, "new-code", "really-new-code")
    expect(phone.locator("#offline")).to_contain_text("Scan the QR code again")
    expect(laptop.locator("dialog code")).not_to_contain_text(link.partition("=")[2])
    phone.goto(link)
    expect(phone.get_by_role("heading")).to_have_text(["Scan the code again", "Scanne den Code noch einmal"])
    assert serious_findings(phone) == phone.evaluate(CUT_OFF, "main *") == []
    phone.goto(shown_link(laptop))
    expect_score(phone, [20, 0], 5)


def test_a_television_follows_the_evening_and_the_demo(serve, open_page):
    server = serve("play", "--source", "none")
    laptop = open_page(server.url)
    tap(laptop, "menu", "television", "allow-phones")
    link = shown_link(laptop)
    television = open_page(link, 1280, 720, ignore_https_errors=True)
    tablet = open_page(f"{link}&lang=de", **PHONE)
    expect(television.locator("h1")).to_have_text("Waiting for the next match")

    tap(laptop, "close", "menu", "demo")
    expect(television.locator("#status")).to_contain_text("a simulated video")
    expect(television.locator("img.photo")).to_have_js_property("complete", True)
    assert television.locator("img.photo").evaluate("(picture) => picture.naturalWidth") > 0
    tap(laptop, "leave-demo")
    expect(television.locator("h1")).to_have_text("Waiting for the next match")
    assert server.http.get("/api/matches").json()["matches"] == []

    players = ["Ann", "Maximiliane-Friederike von Hohenzollern", "Cy", "Di", "Ed", "Flo"]
    command(server, action="start", players=players).raise_for_status()
    play(server, f"{SIXTY} {FIVE}")
    expect(television.locator("#goal")).to_have_text("Ann needs 35")
    expect(tablet.locator("#goal")).to_contain_text("Ann braucht")
    play(server, f"{SIXTY} bank {SIXTY} {SIXTY}")
    expect(television.locator("#goal")).to_contain_text("6 more to lead")
    expect(television.locator(".total")).to_have_text(["125", "0", "0", "0", "0", "0"])
    expect(tablet.locator("#stake")).to_have_text("120")
    for screen in (television, tablet):
        assert serious_findings(screen) == screen.evaluate(CUT_OFF, "main :is(h1, p, li, .total)") == []
        expect(screen.locator("a, button, input, select")).to_have_count(0)
    play(server, f"{PIG_OUT} " * 5)
    expect(television.locator("h1")).to_have_text("Ann wins!")


def test_with_lan_both_ports_need_the_token_and_only_resume_keeps_it(serve, open_page, home):
    server = serve("play", "--source", "none", "--players", "A,B", "--lan", "--resume")
    assert "starts afresh" in server.output
    port, token = re.search(r"https://[\d.]+:(\d+)/\?token=(\S+)", server.output).groups()
    address = f"https://127.0.0.1:{port}"
    certificate = (home / "lan" / "certificate.pem").read_bytes()
    trust = ssl.create_default_context(cafile=home / "lan" / "certificate.pem")
    with httpx.Client(base_url=address, verify=trust, timeout=PATIENCE, trust_env=False) as stranger:
        pages = ["/", "/static/base.css", "/label/", "/?token=wrong", "/?token=%C3%A4"]
        routes = ["state", "events", "camera/view", "phones", "export.csv", "matches/1/pictures/1"]
        del server.http.headers["Authorization"]
        for client in (stranger, server.http):
            assert {client.get(path).status_code for path in pages + [f"/api/{r}" for r in routes]} == {401}
            assert {client.post(f"/api/{r}").status_code for r in ("commands", "camera/frames")} == {401}
        known = {"Authorization": f"Bearer {token}"}
        assert stranger.get("/api/state", headers=known).status_code == 200
        assert stranger.get("/api/state", headers=known | {"Host": "pigs.example"}).status_code == 403

    laptop = open_page(server.url)
    tap(laptop, "phones")
    expect(laptop.get_by_alt_text("QR code")).to_be_visible()
    expect(laptop.locator("dialog")).to_contain_text(f":{port}/?token={token}")
    expect(laptop.locator("dialog")).to_contain_text("not private")
    tap(laptop, "new-code", "really-new-code")
    expect(laptop.locator("dialog")).not_to_contain_text(token)

    phone = open_page(shown_link(laptop), **PHONE)
    server.http.headers["Authorization"] = f"Bearer {shown_link(laptop).partition('=')[2]}"
    play(server, TWENTY)
    tap(phone, "bank")
    expect_score(laptop, [20, 0])

    server.kill()
    expect(phone.locator("#offline")).to_be_visible()
    resumed = serve("play", "--source", "none", "--lan", "--port", port, "--resume")
    expect(phone.locator("#offline")).to_be_hidden()
    resumed.kill()
    serve("play", "--source", "none", "--lan", "--port", port)
    expect(phone.locator("#offline")).to_contain_text("Scan the QR code again")
    assert (home / "lan" / "certificate.pem").read_bytes() == certificate
