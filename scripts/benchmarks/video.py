"""Score a video on the page, once and in a loop, and compare its CPU time and memory with those of `replay`.

python scripts/benchmarks/video.py tests/clips/seats.mp4 [--times 10]
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import psutil
from serving import replay_usage, serving, usage
from speed import looped

from scorer.capture.video import Video

POLL_SECONDS = 0.5  # as often as the page asks


def row(video: Path, home: Path) -> str:
    with serving(home, "play", "--source", "none") as (server, client), video.open("rb") as content:

        def film() -> Any:
            return client.get("/api/film").json()["film"]

        process = psutil.Process(server.pid)
        client.put("/api/film", params={"name": video.name}, content=content).raise_for_status()
        scanned, scan_peak = usage(process, lambda: film()["scan"], POLL_SECONDS)
        table = {"revision": film()["revision"], "table": {"players": ["A", "B"], "rules": {"target": 10**6}}}
        client.put("/api/film/table", json=table).raise_for_status()
        client.post("/api/film/scored", json={"rolls": {}, "banks": "", "wins": ""}).raise_for_status()
        copied, copy_peak = usage(
            process, lambda: not film()["copying"] or film()["copying"]["trouble"], POLL_SECONDS
        )
        seen = film()
    if not seen["has_copy"] or seen["scan"]["trouble"]:
        raise SystemExit(f"{video}: {seen['scan']['trouble'] or seen['copying']}")
    replay = replay_usage(video)[0]
    return (
        f"| {seen['seconds']:.0f} s, {seen['throws']} throws "
        f"| {scanned / replay:.2f} | {scan_peak / 1e6:.0f} MB "
        f"| {(copied - scanned) / replay:.2f} | {copy_peak / 1e6:.0f} MB |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("--times", type=int, default=10, help="how much longer the second film is")
    args = parser.parse_args()
    with closing(Video(args.video)) as video:
        seconds = video.seconds or 0
    print("| Film | Scan: CPU time | Memory | Copy with scores: CPU time | Memory |\n|---|---|---|---|---|")
    for times in (1, args.times):
        with tempfile.TemporaryDirectory() as folder:
            film = looped(args.video, (times - 0.5) * seconds, Path(folder, "film.mp4"))
            print(row(film, Path(folder, "home")), flush=True)


if __name__ == "__main__":
    main()
