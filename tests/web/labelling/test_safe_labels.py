"""No wrong label gets in, and no right one is lost, through a slip on the labelling page."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorer.dataset.folder import Dataset, own_dataset
from scorer.dataset.labelling.throws import MatchPictures
from scorer.dataset.labels import Hint
from scorer.game import Match
from scorer.game.notation import parse_throw
from scorer.store.matches import Store
from tests.browser import serious_findings
from tests.dataset.making import owner_dataset, table
from tests.web.labelling.owners import jpeg, on_screen, open_when_read, press, settled, shown_boxes
from tests.web.players import FIVE, cut_off

PHONE = {"width": 390, "height": 664, "has_touch": True, "is_mobile": True}


def swipe(page, start, end):
    """A finger's drag between two points of the screen."""
    device = page.context.new_cdp_session(page)
    for step in range(6):
        x, y = (a + (b - a) * step / 5 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(200)  # or the page would scroll on, and the next tap would only stop it
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settled(page)


def test_an_open_page_follows_corrections_and_undo_in_the_game(serve, open_page):
    with closing(Store()) as store:
        throws = MatchPictures(store, store.create(Match.start("AB")))

    def correct(move, throw):
        throws.queue(move, Hint.of(parse_throw(throw)))

    for move in (1, 2):
        throws.keep_frame(move, table(FIVE, move)[0])
    correct(1, "jowler+side_dot")
    _, page = open_when_read(serve, open_page)
    dataset, first = Dataset.open(own_dataset()), page.locator("#pigs span").first
    correct(1, "snouter+side_dot")
    expect(first).to_have_text("Snouter")
    expect(page.locator("#trouble")).to_contain_text("changed in the game")
    throws.withdraw(1)
    expect(page.locator("#nothing")).to_be_visible()
    expect(page.locator("#trouble")).to_contain_text("taken back")

    # Enter may come before the page has heard of the change.
    correct(2, "jowler+side_dot")
    expect(first).to_have_text("Leaning Jowler")
    page.route("**/api/status", lambda route: None)
    correct(2, "snouter+side_dot")
    press(page, "Enter")
    expect(first).to_have_text("Snouter")
    press(page, "ArrowRight")
    throws.withdraw(2)
    press(page, "Enter")
    expect(first).to_have_text("Which pose?")
    assert not list(dataset)


def test_a_slip_leaves_a_label_whole_and_a_discarded_photo_comes_back(serve, open_page):
    dataset = owner_dataset(own_dataset(), 1)
    _, page = open_when_read(serve, open_page)
    page.click("[data-pile=labelled]")
    expect(page.locator("#label")).to_have_attribute("data-picture", "t00")
    settled(page)
    press(page, "s")
    before = dataset.get("t00").label
    press(page, "b")
    expect(page.locator("#saving")).to_contain_text("Back under “To label”")
    press(page, "Delete")
    assert dataset.get("t00").label == before and before.relation == "stacked"
    press(page, "n", "b", "Delete")
    assert dataset.get("t00").label.pigs == ()

    page.click("[data-pile=waiting]")
    page.set_input_files("#photos", [jpeg("a.jpg", 5)])
    expect(page.locator("#label")).to_have_attribute("data-picture", "a")
    settled(page)
    press(page, "x")
    page.set_input_files(
        "#photos", [jpeg("a.jpg", 5), {"name": "iPad.txt", "mimeType": "a/b", "buffer": b""}]
    )
    expect(page.locator("#saving")).to_have_text("1 discarded photo brought back ✓")
    expect(page.locator("#trouble")).to_contain_text("iPad.txt")
    assert dataset.get("a").state == "waiting"


def test_on_a_phone_a_swipe_scrolls_and_confirm_is_always_in_view(serve, open_page):
    dataset = Dataset.create(own_dataset())
    dataset.add("a", table(FIVE)[0], None, clip="a")
    dataset.add("b", table(FIVE)[0], None, clip="a")  # a twin, so it comes second
    _, page = open_when_read(serve, open_page, **PHONE)
    before, boxes = dataset.get("a"), shown_boxes(page)
    for part in ("#accept", "#pigs"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for x, y in [(400, 400), before.proposal.pigs[0].box.centre]:
        page.evaluate("scrollTo(0, 0)")
        x, y = on_screen(page, x, y)
        swipe(page, (x, y), (x + 30, y - 90))
        assert page.evaluate("scrollY") > 0 and dataset.get("a") == before
    expect(page.locator("#accept")).to_be_in_viewport(ratio=1)

    page.tap("[data-do=drag]")
    swipe(page, on_screen(page, 300, 250), on_screen(page, 400, 350))
    assert shown_boxes(page) == [boxes[0], pytest.approx([300, 250, 400, 350], abs=3), boxes[1]]
    assert cut_off(page) == []
    page.tap("[data-do=discard]")
    expect(page.locator("#label")).to_have_attribute("data-picture", "b")
    expect(page.locator("#stage")).to_be_in_viewport(ratio=0.99)


def test_a_grid_confirms_all_but_the_unticked_and_one_undo_takes_it_back(serve, open_page):
    dataset = Dataset.create(own_dataset())
    for number, poses in enumerate([FIVE, FIVE, FIVE, "razorback"]):
        dataset.add(f"p{number}", table(poses, number)[0], None, clip="a")
    _, page = open_when_read(serve, open_page, **PHONE)
    page.tap("#open-grid")
    expect(page.locator("#tiles label")).to_have_count(3)
    page.tap("#tiles [title=p1]")
    expect(page.locator("#confirm-grid")).to_have_text("Confirm 2 pictures")
    assert cut_off(page) == [] and not serious_findings(page)
    page.tap("#confirm-grid")
    expect(page.locator("#label")).to_have_attribute("data-picture", "p1")
    assert {p.name: [pig.pose for pig in p.label.pigs] for p in dataset} == dict.fromkeys(
        ["p0", "p2"], FIVE.split("+")
    )
    settled(page)
    press(page, "z")
    assert not list(dataset)
