"""A whole evening on the page: the first run, scoring by hand, what is at stake, series, calls and names."""

from playwright.sync_api import expect

from tests.browser import serious_findings
from tests.web.players import FIVE, PIG_OUT, SIXTY, TWENTY, command, control, expect_score, play, state, tap


def test_a_family_plays_a_series_by_hand_from_the_first_run_on(serve, open_page):
    server = serve("play", "--source", "none")
    page = open_page(server.url)
    tap(page, "help")
    expect(page.locator(".rolls li")).to_have_count(13)
    expect(page.locator(".rolls li").filter(has_text="Double Leaning Jowler")).to_contain_text("60 points")
    expect(page.locator(".rolls li").filter(has_text="Makin’ Bacon")).to_contain_text("Lose all points")
    assert serious_findings(page) == []
    tap(page, "close", "name")
    page.keyboard.type("Ann\nBo\n")
    tap(page, "family", "other-rules", "head-starts")
    control(page, "head-start-Bo").fill("10")
    control(page, "target").fill("50")
    assert serious_findings(page) == []
    tap(page, "start")

    goal, moments, said = page.locator("#goal"), page.locator("#moments p"), page.locator("#said")
    expect_score(page, [0, 10], 0)
    expect(goal).to_be_hidden()  # until the target is near
    control(page, "pad-trotter").dblclick()
    expect(moments).to_have_text(["Double Trotter!"])
    assert page.evaluate("document.getAnimations().length") == 0  # this browser asks for reduced motion
    tap(page, "pad-snouter", "undo", "pad-side_dot", "pad-razorback")
    expect(said).to_have_text("Razorback, 5. That makes 25. Ann needs 25.")
    page.keyboard.type("56")
    expect(goal).to_have_text("Bank to reach 50")
    assert serious_findings(page) == []
    page.keyboard.press("Space")
    expect(moments).to_have_text(["Ann takes the lead!", "Last round!"])
    expect(said).to_contain_text("Last round! Bo’s turn. Bo needs 41 more to lead.")
    page.keyboard.type("55427")  # faster than the server answers
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins!")
    assert [entry["roll"] for entry in state(server)["match"]["entries"][-3:]] == [
        *("double_snouter", "trotter", "oinker")
    ]
    expect_score(page, [50, 10])  # the Family rules let Bo keep the head start
    expect(page.locator("#best-throw")).to_contain_text("Double Snouter +40")
    expect(page.locator("#awards b")).to_have_text(["Ann: Bravest turn", "Bo: Rarest roll"])
    expect(page.locator("#tonight")).to_contain_text("Ann1")
    assert serious_findings(page) == []

    tap(page, "best-of-3")
    expect(page.locator("#scores .who b")).to_have_text(["Bo", "Ann"])
    expect(page.locator("#scores h2")).to_contain_text("Match 2, best of 3")
    tap(page, "pad-oinker")
    expect(moments).to_have_text(["Oinker!"])
    tap(page, "help")
    expect(page.locator(".rolls li").filter(has_text="Makin’ Bacon")).to_contain_text(
        "Lose the turn’s points"
    )
    tap(page, "close")
    play(server, SIXTY)
    expect(goal).to_have_text("Bank to win")
    tap(page, "bank")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ann wins the best of 3!")

    server.kill()
    server = serve("play", "--source", "none")
    page = open_page(server.url)
    expect(page.locator(".seats b")).to_have_text(["Bo", "Ann"])
    expect(control(page, "family")).to_have_attribute("aria-pressed", "true")
    expect(control(page, "head-start-Bo")).to_have_value("10")
    expect(control(page, "target")).to_have_value("50")
    expect(control(page, "other-rules")).to_contain_text("Play to 50 · Best of 3 · Head starts")

    for key in ("start", "rematch"):  # whoever starts wins
        tap(page, key)
        play(server, f"{SIXTY} bank {PIG_OUT}")
    tap(page, "rematch")
    expect(page.locator("#stage .round b")).to_have_text("The decider")


def test_a_hog_call_from_one_screen_until_the_pigs_are_thrown_on_another(serve, open_page):
    server = serve("play", "--source", "none")
    screen, phone = open_page(server.url), open_page(server.url, 360, 640, locale="de-DE")
    tap(screen, "name")
    screen.keyboard.type("Ann\nBo\nCy\n")
    tap(screen, "other-rules", "hog-call-rule", "start")
    expect_score(screen, [0, 0, 0])
    expect(control(screen, "hog-call")).to_be_hidden()
    play(server, f"{TWENTY} bank {TWENTY} bank")

    tap(phone, "hog-call")
    expect(control(phone, "call-trotter")).to_be_disabled()
    tap(phone, "caller-Bo")
    assert serious_findings(phone) == []
    tap(phone, "call-trotter")
    expect(screen.locator("#call")).to_have_text("Bo calls Trotter")
    expect(phone.locator("#said")).to_have_text("Bo tippt auf Haxe.")
    play(server, FIVE)
    expect(screen.locator("#said")).to_contain_text("Bo called it, and wins 10!")
    expect_score(screen, [20, 30, 0], 5)
    tap(screen, "move-5", "remove")
    expect_score(phone, [20, 20, 0], 5)

    tap(phone, "hog-call")
    play(server, FIVE)
    expect(phone.locator("dialog .warning")).to_contain_text("Zu spät")
    expect(phone.locator("dialog .choice:enabled")).to_have_count(0)


def test_the_history_follows_the_game_renames_merges_and_warns_before_deleting(serve, open_page):
    server = serve("play", "--source", "none", "--players", "Anna,Bo", "--target", 20)
    page = open_page(server.link("#history"))
    expect(page.get_by_text("No matches yet")).to_be_visible()
    play(server, f"{TWENTY} bank {PIG_OUT}")
    expect(control(page, "match-1")).to_contain_text("Anna wins!")
    command(server, action="start", players=["Ann", "Bo"])
    play(server, FIVE)

    tap(page, "rename-Bo")
    control(page, "name").fill("Bodo")
    tap(page, "rename", "rename-Anna")
    assert serious_findings(page) == []
    control(page, "name").fill("ANN")  # only the server knows that this is Ann
    tap(page, "rename")
    expect(page.get_by_role("dialog")).to_contain_text("Are Anna and Ann the same person?")
    tap(page, "really-merge")
    expect(page.locator("tbody th")).to_have_text(["Ann", "Bodo"])
    expect(control(page, "match-1")).to_contain_text("Ann wins!")
    tap(page, "rename-Bodo", "merge-Ann", "really-merge")
    expect(page.locator("#toast")).to_contain_text("Bodo")  # they have played each other

    tap(page, "close", "match-1", "delete")
    expect(page.locator("dialog .warning")).to_have_count(0)
    tap(page, "close", "match-2")
    expect(page.locator("dialog .tile")).to_have_count(1)
    play(server, FIVE)
    expect(page.locator("dialog .tile")).to_have_count(2)
    tap(page, "delete")
    expect(page.locator("dialog .warning")).to_contain_text("the match in play")
    tap(page, "really-delete")
    expect(control(page, "match-2")).to_have_count(0)
    expect(page.locator("#history")).to_be_focused()
