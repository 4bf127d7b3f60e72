"""Does the store keep its promises? `kills`, `speed` and `full-disk` each measure one."""

import argparse
import gc
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import numpy as np
from fastapi.testclient import TestClient
from serving import serving

from scorer.cli.demo import VIDEO
from scorer.game import Match, Rules
from scorer.game.notation import parse_throw
from scorer.game.rules import MAX_TARGET
from scorer.pixels import Box
from scorer.referee.calls import Call
from scorer.session.demo import DemoSwitch
from scorer.session.live_game import LiveGame, Setup
from scorer.session.restart import note_open
from scorer.session.scorekeeper import Scorekeeper
from scorer.store.matches import MAX_PICTURES, Store
from scorer.vision import Vision
from scorer.web.app import pages_app
from scorer.web.server import Site

ENDLESS = Rules(target=MAX_TARGET)
FIVE = "trotter+side_dot"
TURNS = (f"{FIVE} trotter+trotter snouter+side_dot bank", f"{FIVE} side_dot+side_blank", f"{FIVE} oinker")
PLAYERS = ("Ann", "Bo", "Cy", "Di")
LONGEST_LIFE = 1.5  # seconds from the video's first throw, so that a picture is at stake in every kill
SMALL_DISK_BYTES = 64 * 2**20
FULL_DISK_EVENTS = 200  # each with a picture, which is more than the reserve holds
TYPICAL_PICTURE_BYTES = 25_000


def send(client: Any, revision: str, **fields: Any) -> Any:
    return client.post("/api/commands", json={"id": uuid.uuid4().hex, "revision": revision, **fields})


def watch(client: httpx.Client, shown: list[dict[str, Any]]) -> None:
    with suppress(httpx.TransportError), client.stream("GET", "/api/events") as events:
        for line in events.iter_lines():
            with suppress(json.JSONDecodeError):  # a heartbeat, or a line that the kill cut off
                shown.append(json.loads(line.removeprefix("data:")))


def play_until_killed(client: httpx.Client, rng: random.Random, shown: list[dict[str, Any]]) -> None:
    """With no pause, so that most kills fall in the middle of a command."""
    moves = [{"action": "throw", "throw": FIVE}] * 3 + [{"action": name} for name in ("bank", "undo", "redo")]
    with suppress(httpx.TransportError):
        while True:
            answer = send(client, shown[-1]["revision"], **rng.choice(moves))
            shown.append((answer if answer.is_success else client.get("/api/state")).json())


def kill_soon(process: subprocess.Popen[str], shown: list[dict[str, Any]], seconds: float) -> None:
    def has_seen_a_throw(state: dict[str, Any]) -> bool:
        fresh = [entry for entry in state["match"]["entries"] if entry["id"] > events_in(shown[0])]
        return any(entry["picture"] for entry in fresh) or state["camera"]["status"] == "video_ended"

    while not has_seen_a_throw(shown[-1]):
        time.sleep(0.05)
    time.sleep(seconds)
    process.kill()


def events_in(state: dict[str, Any]) -> int:
    return int(state["revision"].partition(".")[2])


def is_kept(home: Path, state: dict[str, Any]) -> bool:
    """The store is sound, and its events give the very scores and pictures that were shown."""
    shown = state["match"]
    with closing(Store(home)) as store:
        with store.reading() as sql:
            sound = sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        saved, pictured = store.load(shown["id"]), store.pictured(shown["id"])
    then = Match.start(saved.players, saved.rules, saved.events[: events_in(state)])
    return (
        sound
        and len(saved.events) >= events_in(state)
        and (then.totals, then.turn_points)
        == ({player["name"]: player["total"] for player in shown["players"]}, shown["turn_points"])
        and all(entry["id"] in pictured for entry in shown["entries"] if entry["picture"])
    )


def kills(args: argparse.Namespace, home: Path) -> bool:
    rng = random.Random(args.seed)
    with closing(Store(home)) as store:
        note_open(store, store.create(Match.start(PLAYERS, ENDLESS)))
    faults = events = 0
    for _ in range(args.count):
        with serving(home, "play", "--resume", "--source", str(args.video)) as (process, client):
            shown = [client.get("/api/state").json()]
            watcher = threading.Thread(target=watch, args=(client, shown))
            watcher.start()
            life = rng.uniform(0, LONGEST_LIFE)
            threading.Thread(target=kill_soon, args=(process, shown, life), daemon=True).start()
            play_until_killed(client, random.Random(rng.random()), shown)
            watcher.join()
        latest = max(shown, key=events_in)
        faults += not is_kept(home, latest)
        events = events_in(latest)
    with closing(Store(home)) as store:
        pictures = len(store.pictured(1))
    print(f"{args.count} kills, {events} events shown, {pictures} from the video: {faults} kills lost any")
    return not faults


def long_match(events: int, rng: random.Random) -> Match:
    match = Match.start(PLAYERS, ENDLESS)
    while len(match.events) < events:
        match = match.play(rng.choice(TURNS))
    return match


def fill(store: Store, matches: int, events: int) -> int:
    """Ordinary matches, then a long one, with as many pictures as are kept. Returns the long one's id."""
    rng = random.Random(1)
    with store.reading() as sql:
        sql.execute("PRAGMA synchronous = OFF")
    for length in [min(100, events)] * (matches - 1) + [events]:
        match = long_match(length, rng)
        match_id = store.create(match)
        store.append(match_id, match, saved=0)
    picture = bytes(TYPICAL_PICTURE_BYTES)
    rows = [(match_id, move + 1, picture) for move in range(min(events, MAX_PICTURES))]
    with store.transaction() as sql:
        sql.executemany("INSERT INTO pictures VALUES (NULL, ?, ?, ?)", rows)
    return match_id


def actions(client: TestClient, scorekeeper: Scorekeeper, match_id: int) -> dict[str, Callable[[], object]]:
    def command(action: str, **fields: Any) -> Callable[[], object]:
        return lambda: send(client, scorekeeper.revision, action=action, **fields).raise_for_status()

    def get(path: str) -> Callable[[], object]:
        return lambda: client.get(path).raise_for_status()

    def camera_throw() -> None:
        boxes = (Box(100, 100, 150, 150), Box(200, 100, 250, 150))
        scorekeeper.hear_call(Call(0, parse_throw(FIVE), None, frame, boxes), scorekeeper.activity)
        scorekeeper.wait()

    frame = np.full((720, 1280, 3), 128, np.uint8)
    return {
        "resume": command("resume", match=match_id),
        "throw from the camera": camera_throw,
        "throw by hand": command("throw", throw=FIVE),
        "bank": command("bank"),
        "correct the first throw": command("correct", move=1, throw="snouter+snouter"),
        "insert a throw": command("insert", move=1, throw=FIVE),
        "had banked at the first throw": command("bank_after", move=1),
        "undo": command("undo"),
        "redo": command("redo"),
        "undo again": command("undo"),
        "open a page": get("/api/state"),
        "back to setting up": command("close"),
        "new match": command("start", players=PLAYERS),
        "list the matches": get("/api/matches"),
        "open the long match": get(f"/api/matches/{match_id}"),
        "statistics": get("/api/statistics"),
        "delete a match": lambda: client.delete(f"/api/matches/{scorekeeper.match_id}").raise_for_status(),
    }


def time_actions(home: Path, matches: int, events: int, repeats: int) -> dict[str, list[tuple[float, float]]]:
    """Milliseconds on the clock and of the processor, from the request to its answer."""
    with closing(Store(home)) as store:
        match_id = fill(store, matches, events)
    times: dict[str, list[tuple[float, float]]] = {}
    with ExitStack() as stack:
        store, site = stack.enter_context(closing(Store(home))), stack.enter_context(closing(Site(0)))
        game = stack.enter_context(closing(LiveGame(store, Vision(), Setup("none"))))
        client = stack.enter_context(TestClient(pages_app(site, DemoSwitch(game))))
        gc.freeze()  # as the server does
        for name, act in list(actions(client, game.scorekeeper, match_id).items()) * repeats:
            clock, processor = time.perf_counter(), time.process_time()
            act()
            spent = 1000 * (time.perf_counter() - clock), 1000 * (time.process_time() - processor)
            times.setdefault(name, []).append(spent)
    return times


def speed(args: argparse.Namespace, home: Path) -> bool:
    timed = partial(time_actions, repeats=args.repeats)
    small, large = timed(home / "small", 1, 10), timed(home / "large", args.matches, args.events)
    print(f"{args.matches} matches, one of {args.events} events; ms over {args.repeats} runs")
    print(f"{'':30} {'CPU median':>10} {'CPU worst':>10} {'clock median':>13} {'× a new store':>14}")
    for name, times in large.items():
        clock, processor = zip(*times, strict=True)
        ratio = statistics.median(processor) / statistics.median(spent for _, spent in small[name])
        figures = f"{statistics.median(processor):10.0f} {max(processor):10.0f}"
        print(f"{name:30} {figures} {statistics.median(clock):13.0f} {ratio:14.1f}")
    return True


def fill_disk(filler: Path) -> None:
    with suppress(OSError), filler.open("ab", buffering=0) as file:
        while file.write(bytes(2**20)):
            pass


def full_disk(args: argparse.Namespace, home: Path) -> bool:
    if shutil.disk_usage(home).total > SMALL_DISK_BYTES:
        raise SystemExit(
            "this fills the disk, so --folder must be on one of at most 64 MB, such as a 20 MB tmpfs"
        )
    with closing(Store(home)) as store:
        for _ in range(2):
            fill(store, 1, FULL_DISK_EVENTS)
    filler, kept = home / "filler", True
    for match_id, when in ((1, "in play"), (2, "before the start")):
        if match_id == 2:
            fill_disk(filler)
        with serving(home, "play", "--source", "none") as (_, client):

            def command(**fields: Any) -> Any:
                return send(client, client.get("/api/state").json()["revision"], **fields)

            command(action="resume", match=2).raise_for_status()
            fill_disk(filler)
            while (refusal := command(action="throw", throw=FIVE)).is_success:
                pass
            print(f"The disk fills {when}: {refusal.status_code} {refusal.json()['error']}")
            client.delete(f"/api/matches/{match_id}").raise_for_status()
            command(action="start", players=PLAYERS).raise_for_status()
            shown = command(action="throw", throw=FIVE).raise_for_status().json()
        kept &= is_kept(home, shown)
    print(f"Deleting a match makes room, and play goes on; all that was shown is kept: {kept}")
    return kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    measures = {"kills": kills, "speed": speed, "full-disk": full_disk}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--folder", type=Path, help="where the throwaway store goes")
    parser.add_argument("--count", type=int, default=50, help="of kills")
    parser.add_argument("--video", type=Path, default=VIDEO, help="the source during the kills")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--events", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=11)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=args.folder) as home:
        os.environ["PIGSCORE_HOME"] = home
        return 0 if measures[args.measure](args, Path(home)) else 1


if __name__ == "__main__":
    sys.exit(main())
