"""How opening and paging the labelling page's dataset grows from 1,000 pictures to 10,000.

Both are timed in turns in one run, in CPU time, through the page's own routes. Exits with 1 if the larger
takes half as long again.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from fastapi.testclient import TestClient

from scorer.dataset.folder import Dataset, encode
from scorer.dataset.index import DatasetIndex
from scorer.dataset.labels import Author, Label, Picture, Pig
from scorer.game.poses import Pose
from scorer.pixels import Box
from scorer.web.labelling import add_labelling
from scorer.web.labelling.pictures import PAGE_SIZE
from scorer.web.server import new_app

COUNTS = 1_000, 10_000
ROUNDS = 15
MOST_RATIO = 1.5


def build(root: Path, count: int) -> None:
    """Every tenth picture is labelled; the rest wait with a proposal."""
    index, rng = DatasetIndex(Dataset.create(root)), np.random.default_rng(0)
    data = encode(np.zeros((120, 160, 3), np.uint8))
    for number in range(count):
        x, y = rng.uniform(0, 80, 2).tolist()
        guess = Label((Pig(Box(x, y, x + 30, y + 30), Pose.TROTTER),), None, Author.MODEL)
        picture = Picture(f"p{number}", ".jpg", 160, 120, f"c{number}", proposal=guess, sureness=rng.random())
        index.save(picture if number % 10 else replace(picture, label=guess), data)


def visit(root: Path) -> dict[str, float]:
    """Seconds for each thing that a person does, with a server that has just started."""
    app = new_app()
    add_labelling(app, dataset=root)
    with TestClient(app) as http:

        def page(start: int) -> str:
            listing = http.get("/label/api/pictures", params={"state": "waiting", "start": start}).json()
            for picture in listing["pictures"]:
                http.get(f"/label/api/pictures/{picture['name']}/thumbnail").raise_for_status()
            return str(listing["pictures"][0]["name"])

        started = time.process_time()
        waiting = http.get("/label/api/status").json()["totals"]["waiting"]
        name = page(0)
        opened = time.process_time()
        page(waiting - PAGE_SIZE)
        paged = time.process_time()
        http.put(f"/label/api/pictures/{name}", json={"state": "labelled", "pigs": []}).raise_for_status()
        return {"open": opened - started, "last page": paged - opened, "save": time.process_time() - paged}


def main() -> int:
    seconds: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder:
        for count in COUNTS:
            build(Path(folder, str(count)), count)
        for _ in range(ROUNDS):
            for count in COUNTS:
                for action, spent in visit(Path(folder, str(count))).items():
                    seconds[action][count].append(spent)
    ratios = []
    for action, by_count in seconds.items():
        small, large = (statistics.median(by_count[count]) for count in COUNTS)
        ratios.append(large / small)
        print(f"{action}: {1000 * small:.0f} ms, then {1000 * large:.0f} ms: {ratios[-1]:.2f} times as long")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
