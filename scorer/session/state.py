"""What every page shows, and the stream that keeps the pages in step."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any

from scorer.session.faults import explained

# A page that hears nothing for a few of these knows that it has lost its connection.
HEARTBEAT_SECONDS = 1.0
_RECONNECT_MS = 1000


class StateBroadcaster:
    """Any thread may post. A reader gets the whole state each time, so it may skip some."""

    def __init__(self) -> None:
        self.state: dict[str, Any] = {"notice": None}
        self._visited = threading.Event()
        self._lock = threading.Lock()
        self._readers: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._notices = 0

    def post(self, **parts: Any) -> None:
        with self._lock:
            self.state = self.state | parts
            for changed, loop in self._readers.items():
                with suppress(RuntimeError):  # its loop has closed
                    loop.call_soon_threadsafe(changed.set)

    def warn(self, kind: str, cause: object) -> None:
        """Show an exception on the pages, where no request is waiting to be refused."""
        error = explained(cause)
        self._notices += 1
        self.post(notice={"id": self._notices, "kind": kind, "cause": str(error), **error.to_dict()})

    def when_visited(self, act: Callable[[], None], patience: float) -> None:
        """Act once a page has opened, or after `patience` seconds without one."""

        def wait() -> None:
            self._visited.wait(patience)
            act()

        threading.Thread(target=wait, daemon=True).start()

    async def stream(self, stopping: Callable[[], bool]) -> AsyncIterator[str]:
        """Server-sent events."""
        changed = asyncio.Event()
        changed.set()
        with self._lock:
            self._readers[changed] = asyncio.get_running_loop()
        self._visited.set()
        try:
            yield f"retry: {_RECONNECT_MS}\n\n"
            while not stopping():
                try:
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "event: alive\ndata:\n\n"
                else:
                    changed.clear()
                    yield f"data: {json.dumps(self.state)}\n\n"
        finally:
            with self._lock:
                del self._readers[changed]
