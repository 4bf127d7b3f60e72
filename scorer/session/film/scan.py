"""The referee's one pass over a film."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.recording.log import pigs_of
from scorer.referee.calls import Call
from scorer.session.faults import explained
from scorer.session.film.job import CancelledError
from scorer.session.film.saved import FilmFolder, Scan, SeenThrow
from scorer.session.pipeline import Step
from scorer.session.replay import final_calls, play_back
from scorer.session.views.pictures import close_up
from scorer.tracking.quality import PictureFault
from scorer.vision import Vision

MOST_HOURS = 6
POOR_SHARE = 0.25  # of the frames, from which the page names a fault of the picture
logger = logging.getLogger(__name__)


def check_length(seconds: float | None) -> None:
    if seconds and seconds > MOST_HOURS * 3600:
        raise InputError(f"a video may last {MOST_HOURS} hours at most", "film_too_long", hours=MOST_HOURS)


def under_name(error: InputError, path: object, name: str) -> InputError:
    """Return the error about our copy of a video as one about the user's file."""
    error.args = (str(error).replace(str(path), name),)
    if "name" in error.details:
        error.details["name"] = name
    return error


class Scanner:
    """Each throw's picture goes to disk at once, so memory does not grow with the film."""

    def __init__(self, folder: FilmFolder, name: str) -> None:
        self._folder, self._name = folder, name
        self.found = 0  # throws so far
        self._throws: list[SeenThrow] = []
        self._cards: list[float] = []
        self._faults: Counter[PictureFault | None] = Counter()
        self._mirrored, self._seconds = False, 0.0

    def run(self, vision: Callable[[], Vision], report: Callable[[float], None]) -> Scan:
        """Whatever ends it early, the throws so far are kept with the cause."""
        trouble, damaged_at = None, []
        try:
            with closing(Video(self._folder.video, warns=False)) as video:
                damaged_at = video.damaged_at
                with closing(play_back(video, vision())) as steps:
                    for call in final_calls(self._noted(steps, report)):
                        self._keep(call)
        except CancelledError:
            raise
        except Exception as error:
            if not isinstance(error, InputError | OSError):
                logger.exception("pigscore: the scan of a video failed")
            trouble = under_name(explained(error), self._folder.video, self._name).to_dict()
        often = (
            fault for fault, count in self._faults.most_common() if count > POOR_SHARE * self._faults.total()
        )
        return Scan(
            throws=tuple(self._throws),
            cards=tuple(self._cards),
            mirrored=self._mirrored,
            picture_fault=next(filter(None, often), None),
            damaged_at=tuple(damaged_at),
            trouble=trouble,
            seconds=self._seconds,
        )

    def _noted(self, steps: Iterable[Step], report: Callable[[float], None]) -> Iterator[Step]:
        for step in steps:
            self._seconds = step.time
            self._mirrored |= bool(step.mirrored)
            self._faults[step.picture_fault] += 1
            self.found += bool(step.call and not step.call.revises)
            if step.card:
                self._cards.append(step.time)
            yield step
            check_length(step.time)
            report(step.time)

    def _keep(self, call: Call) -> None:
        self._folder.picture(len(self._throws) + 1).write_bytes(close_up(call.picture, call.boxes))
        facts = {name: getattr(call, name) for name in ("time", "thrown", "doubt", "origin", "camera_moves")}
        self._throws.append(SeenThrow(**facts, **pigs_of(call.throw)))
