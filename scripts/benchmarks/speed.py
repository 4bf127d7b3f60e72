"""Measure replay's speed, a waiting table, memory, start-up and the delay to the page. Use an idle machine.

python scripts/benchmarks/speed.py GAME.mp4 [--loop THROW.mov] [--only speed,profile]
"""

import argparse
import cProfile
import json
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import av
import cv2
import httpx
import numpy as np
from serving import replay_usage, serving

from scorer.capture.frames import Frame
from scorer.capture.video import Video
from scorer.evaluation.expectation import Heard, pair_up
from scorer.paths import SHIPPED_MODELS
from scorer.recording.log import log_beside, read_log
from scorer.seats.origin import MotionHistory
from scorer.session.pipeline import Pipeline
from scorer.session.replay import play_back
from scorer.tracking.background import BackgroundModel
from scorer.tracking.levels import downscale
from scorer.tracking.places import Places
from scorer.tracking.tracker import Tracker
from scorer.vision import Vision
from scorer.vision.networks.detector import Detector

PREDICTED_FRAMES = 100
WAITING_SECONDS = 60


def looped(source: Path, seconds: float, out: Path) -> Path:
    """The same packets over and over."""
    with av.open(str(out), "w") as target:
        stream, offset, done = None, 0, 0.0
        while done < seconds:
            with av.open(str(source)) as container:
                original = container.streams.video[0]
                stream = stream or target.add_stream_from_template(original)
                for packet in container.demux(original):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts, packet.dts, packet.stream = (
                            packet.pts + offset,
                            packet.dts + offset,
                            stream,
                        )
                        target.mux(packet)
                offset += original.duration or 0
                done = float(offset * (original.time_base or 0))
    return out


def speed(path: Path, name: str) -> None:
    from scorer.training.networks import load_networks  # turns off ultralytics' use of the network

    from ultralytics import YOLO  # isort: skip

    yolo = YOLO("yolo11n.yaml", task="detect")
    yolo.model = load_networks(SHIPPED_MODELS).detector
    images = [frame.image for frame in islice(Video(path).frames(), PREDICTED_FRAMES)]
    yolo.predict(images[0], verbose=False)
    started = time.perf_counter()
    for image in images:
        yolo.predict(image, verbose=False)
    predict = (time.perf_counter() - started) / len(images)

    with av.open(str(path)) as container:
        frames = container.streams.video[0].frames
    vision, video, started = Vision(SHIPPED_MODELS), Video(path), time.perf_counter()
    calls = sum(step.call is not None for step in play_back(video, vision))
    replay = time.perf_counter() - started
    print(
        f"{name}, {video.seconds:.0f} s, {calls} calls: {(video.seconds or 0) / replay:.1f} times real time, "
        f"{predict * frames / replay:.1f} times predict ({predict * 1000:.0f} ms a frame)"
    )


def waiting(game: Path) -> None:
    """On a stretch with pigs at rest, played to and fro, so that its noise goes on."""
    rest = read_log(log_beside(game)).throws[0].time
    frames = Video(game).frames(lambda at: rest + 0.1 <= at <= rest + 0.5)
    images = [frame.image for frame in islice(frames, 6)]
    loop, samples = Pipeline(Vision(SHIPPED_MODELS)), WAITING_SECONDS * 10
    loop.step(Frame(0, images[0]))
    started = time.process_time()
    for number in range(1, samples):
        loop.step(Frame(number / 10, images[number % len(images)]))
    share = (time.process_time() - started) / WAITING_SECONDS
    print(f"A waiting table: {share:.1%} of one core beyond decoding")


def profile(game: Path) -> None:
    """Where a replay's CPU time goes. Decoding has threads of its own, and the networks get none."""
    stages: dict[str, list[Callable[..., object]]] = {
        "the detector": [Detector.detect],
        "reading the pigs": [Vision.read_at, Vision.read_mirrored],
        "the background model": [downscale, BackgroundModel.subtract, BackgroundModel.learn],
        "following the pigs": [Tracker.follow, Tracker.add, Tracker.replace, Places.look],
        "seats": [MotionHistory.note, MotionHistory.origin_of],
    }
    cv2.setNumThreads(1)
    vision, started = Vision(SHIPPED_MODELS, threads=1), (time.process_time(), time.thread_time())
    with cProfile.Profile(time.thread_time) as profiler:
        for _ in play_back(Video(game), vision):
            pass
    total, own = time.process_time() - started[0], time.thread_time() - started[1]
    cost = {entry.code: entry.totaltime for entry in profiler.getstats()}
    seconds = {name: sum(cost.get(each.__code__, 0) for each in stage) for name, stage in stages.items()}
    seconds |= {"decoding": total - own, "the rest": own - sum(seconds.values())}
    print("CPU time:", ", ".join(f"{name} {each / total:.0%}" for name, each in seconds.items()))


def memory(game: Path, scratch: Path) -> None:
    for minutes in (3, 30):
        _, peak = replay_usage(looped(game, minutes * 60, scratch / f"{minutes}.mp4"))
        print(f"Memory, replaying {minutes} minutes: at most {peak / 1e6:.0f} MB")


@contextmanager
def playing(scratch: Path) -> Iterator[httpx.Client]:
    words = "play", "--source", "none", "--players", "A", "--piggyback", "round"
    with serving(scratch, *words) as (_, client):
        client.put("/api/camera", json={"source": "browser", "device": "bench"}).raise_for_status()
        yield client


def send(client: httpx.Client, jpeg: bytes) -> None:
    client.post("/api/camera/frames", params={"device": "bench"}, content=jpeg).raise_for_status()


def jpegs(game: Path) -> list[tuple[float, bytes]]:
    return [(frame.time, cv2.imencode(".jpg", frame.image)[1].tobytes()) for frame in Video(game).frames()]


def start(game: Path, scratch: Path) -> None:
    rest = read_log(log_beside(game)).throws[0].time
    picture = cv2.imencode(".jpg", next(Video(game).frames(lambda at: at > rest + 0.2)).image)[1].tobytes()
    started = time.perf_counter()
    with playing(scratch) as client:
        send(client, picture)
        while '"pose": "' not in client.get("/api/camera/view").headers.get("X-Pigs", ""):
            time.sleep(0.1)
            send(client, picture)  # pigs are read once they have lain still for some frames
        print(f"From starting `play` to the first reading: {time.perf_counter() - started:.1f} s")


def delay(game: Path, scratch: Path) -> None:
    """The game is sent as a browser's camera, in real time, and scores are heard as the page hears them."""
    frames, heard = jpegs(game), dict[int, float]()
    with playing(scratch) as client, client.stream("GET", "/api/events") as events:

        def listen() -> None:
            for line in events.iter_lines():
                entry = (
                    json.loads(line[5:]).get("news", {}).get("entry") if line.startswith("data: ") else None
                )
                if entry:
                    heard.setdefault(entry["id"], time.perf_counter())
                if sent.is_set():
                    return

        sent, listener = threading.Event(), threading.Thread(target=listen)
        listener.start()
        started = time.perf_counter()
        for at, jpeg in frames:
            time.sleep(max(started + at - time.perf_counter(), 0))
            send(client, jpeg)
        sent.set()
        listener.join()
    calls = [Heard(at - started, None, True, True) for at in heard.values()]
    pairs = pair_up(read_log(log_beside(game)).throws, calls)
    delays = [pair.call.time - pair.truth.time for pair in pairs if pair.call and pair.truth]
    median, late = np.percentile(delays, [50, 95])
    print(
        f"From rest to the page's event, {len(delays)} throws: median {median:.2f} s, 95% within {late:.2f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a simulated game of 720p, with its log beside it")
    parser.add_argument("--loop", type=Path, help="a video of one throw, to replay in a loop")
    parser.add_argument("--only", default="waiting,start,delay,memory,speed,profile")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, wanted = Path(folder), args.only.split(",")
        if "waiting" in wanted:
            waiting(args.game)
        for measure in (start, delay, memory):
            if measure.__name__ in wanted:
                measure(args.game, scratch)
        if "profile" in wanted:
            profile(args.game)
        if "speed" in wanted:
            speed(args.game, args.game.name)
            if args.loop:
                speed(looped(args.loop, 55, scratch / "looped.mp4"), f"{args.loop.name} looped")


if __name__ == "__main__":
    main()
