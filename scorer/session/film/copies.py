"""The videos that are made of a film: a few seconds to look at, and the whole with its scores."""

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from scorer.capture.copying import copy_video
from scorer.recording.overlay import Overlay
from scorer.recording.scoreboard import Words, boards
from scorer.session.film.job import Job
from scorer.session.film.review import Review
from scorer.session.film.saved import FilmFolder

CLIP_BEFORE, CLIP_AFTER = 4.0, 2.0  # seconds
CLIP_SIDE = 960
MOST_CLIPS = 50


class Copies:
    def __init__(self, folder: FilmFolder) -> None:
        self._folder = folder
        self._clipping = threading.Lock()  # a 4K decoder takes a lot of memory
        self.scored = folder.path / "scored.mp4"
        self.job: Job | None = None

    def clip(self, time: float) -> Path:
        """Return the seconds round this time. Few browsers play all that phones film, so it is a copy."""
        path = self._folder.path / f"clip-{time:.1f}.mp4"
        with self._clipping:
            if not path.exists():
                clips = sorted(self._folder.path.glob("clip-*"), key=lambda clip: clip.stat().st_mtime)
                for old in clips[:-MOST_CLIPS]:
                    old.unlink()
                span = max(time - CLIP_BEFORE, 0), time + CLIP_AFTER
                for _ in copy_video(self._folder.video, path, longest_side=CLIP_SIDE, span=span):
                    pass
        return path

    def start_scored(self, review: Review, words: Words, seconds: float) -> None:
        def work(report: Callable[[float], None]) -> None:
            overlay = Overlay(boards(review.sheets[0].match.unplayed(), review.log, words, seconds))
            with closing(copy_video(self._folder.video, self.scored, overlay.draw)) as copying:
                for time in copying:
                    report(time)

        self.drop_scored()
        self.job = Job(work)

    def drop_scored(self) -> None:
        self.stop()
        self.scored.unlink(missing_ok=True)

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        with self._clipping:
            self.job = None
