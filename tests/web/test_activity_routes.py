"""The routes for activities, counts and open questions, as a program uses them."""

import csv
from contextlib import closing

from scorer.session.views.state import State
from scorer.store.matches import Store
from tests.web.players import FIVE, TWENTY, command, play, state


def test_from_the_demo_to_a_count_a_check_and_a_merge(serve, home):
    server = serve("demo")
    http = server.http
    assert (state(server)["activity"], list(home.glob("matches.*"))) == ("demo", [])
    with closing(Store()) as store:
        store.remember("camera", {"source": "none"})
    assert command(server, action="count").json()["activity"] == "count"
    play(server, f"{FIVE} {TWENTY} oinker")
    table = list(csv.DictReader(http.get("/api/matches/1/frequencies.csv").text.splitlines()))
    trotters = next(row for row in table if (row["kind"], row["id"]) == ("pose", "trotter"))
    assert (trotters["count"], trotters["share"], len(table)) == ("3", "0.75", 6 + 13)
    assert http.get("/api/matches/1").json()["count"]["throws"] == 3
    assert http.get("/api/matches/1/export.csv").text.count("\n") == 4

    http.post("/api/check").raise_for_status()
    assert state(server)["activity"] == "check"
    http.delete("/api/activity").raise_for_status()
    http.put("/api/check").raise_for_status()
    assert state(server)["activity"] == "count"

    for name in ("Anne", "Ann"):
        command(server, action="start", players=[name]).raise_for_status()
        play(server, FIVE)
    rename = {"player": "Anne", "to": "ANN"}
    assert http.post("/api/players/rename", json=rename).json()["code"] == "merge_needed"
    http.post("/api/players/rename", json=rename | {"merge": True}).raise_for_status()
    assert state(server)["match"]["player"] == "ANN"
    assert State.model_validate(state(server)).notice is None
