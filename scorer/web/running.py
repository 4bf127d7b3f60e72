"""Finding a game that is already being served from this data folder."""

import time
from contextlib import suppress

from filelock import FileLock, Timeout

from scorer.files import write_atomically
from scorer.paths import make_data_home

_START_SECONDS = 30  # how long another start may take to bind its port
_POLL_SECONDS = 0.1


class RunningGame:
    """The first start holds a lock, which a crash releases too, and writes its address beside it."""

    def __init__(self) -> None:
        folder = make_data_home() / "running"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(folder / "lock", thread_local=False)
        self._url_file = folder / "url"

    def find(self) -> str | None:
        """The address of another start's page, or None where there is no other."""
        deadline = time.monotonic() + _START_SECONDS
        while not self._claim() and time.monotonic() < deadline:
            with suppress(FileNotFoundError):
                return self._url_file.read_text(encoding="ascii")
            time.sleep(_POLL_SECONDS)
        return None

    def announce(self, url: str) -> None:
        """Let later starts find this page, unless another holds that place."""
        if self._claim():
            with suppress(OSError):  # a full disk must not keep the players from deleting matches on the page
                write_atomically(self._url_file, url.encode(), private=True)

    def close(self) -> None:
        if self._lock.is_locked:
            self._url_file.unlink(missing_ok=True)
            self._lock.release()

    def _claim(self) -> bool:
        if not self._lock.is_locked:
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
                self._url_file.unlink(missing_ok=True)  # left by a crash
        return self._lock.is_locked
