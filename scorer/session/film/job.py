"""Work on a film that takes minutes."""

import logging
import threading
from collections.abc import Callable
from time import monotonic

from scorer.errors import InputError
from scorer.session.faults import explained

logger = logging.getLogger(__name__)


class CancelledError(Exception):
    pass


class Job:
    """Runs `work(report)` on a thread. `report(seconds)` says how far into the film it is, and cancels it."""

    def __init__(self, work: Callable[[Callable[[float], None]], None]) -> None:
        self.reached = 0.0
        self.trouble: InputError | None = None
        self._began, self._cancelled = monotonic(), False
        self._thread = threading.Thread(target=self._run, args=(work,), name="film", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def seconds_left(self, length: float | None) -> float | None:
        """None until there is a pace to go by."""
        spent = monotonic() - self._began
        return max(length - self.reached, 0) * spent / self.reached if length and self.reached > 1 else None

    def cancel(self) -> None:
        """It returns when the work has stopped."""
        self._cancelled = True
        self._thread.join()

    def _report(self, seconds: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.reached = seconds

    def _run(self, work: Callable[[Callable[[float], None]], None]) -> None:
        try:
            work(self._report)
        except CancelledError:
            pass
        except Exception as error:
            if not isinstance(error, InputError | OSError):
                logger.exception("pigscore: work on a video failed")
            self.trouble = explained(error)
