"""The state that every page shows, and the stream that keeps the pages in step."""

import asyncio
import itertools
import json
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from scorer.session.faults import explained
from scorer.session.views.state import State

# A page that hears nothing for a few of these knows that it has lost its connection.
HEARTBEAT_SECONDS = 1.0
_RECONNECT_MS = 1000
_notice_ids = itertools.count(1)
_PARTS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(kind) for name, kind in State.__annotations__.items()
}


class StateBroadcaster:
    """Any thread may post. A reader gets the whole state each time, so it may skip some."""

    def __init__(self) -> None:
        self.state: dict[str, Any] = {"notice": None}  # the JSON of a `State`
        self._visited = threading.Event()
        self._lock = threading.Lock()
        self._readers: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._relay: StateBroadcaster | None = None

    def post(self, **parts: object) -> None:
        """Set fields of the `State`."""
        checked = {name: _PARTS[name].validate_python(part) for name, part in parts.items()}
        self._send({name: _PARTS[name].dump_python(part, mode="json") for name, part in checked.items()})

    def _send(self, parts: dict[str, Any]) -> None:
        with self._lock:
            self.state = self.state | parts
            if self._relay:
                self._relay._send(parts)
            for changed, loop in self._readers.items():
                with suppress(RuntimeError):  # its loop has closed
                    loop.call_soon_threadsafe(changed.set)

    def relay_to(self, other: "StateBroadcaster | None") -> None:
        """Post this state on `other` too, now and after every change."""
        with self._lock:
            self._relay = other
            if other:
                other._send(self.state)

    def warn(self, kind: str, cause: object) -> None:
        """Show an exception on the pages, where no request is waiting to be refused."""
        error = explained(cause)
        self.post(notice={"id": next(_notice_ids), "kind": kind, "cause": str(error), **error.to_dict()})

    def when_visited(self, act: Callable[[], None], patience: float) -> None:
        """Act once a page has opened, or after `patience` seconds without one."""

        def wait() -> None:
            self._visited.wait(patience)
            act()

        threading.Thread(target=wait, daemon=True).start()

    async def stream(self, stopping: Callable[[], bool]) -> AsyncGenerator[str, None]:
        """The state as server-sent events, until `stopping`."""
        changed = asyncio.Event()
        changed.set()
        with self._lock:
            self._readers[changed] = asyncio.get_running_loop()
        self._visited.set()
        try:
            yield f"retry: {_RECONNECT_MS}\n\n"
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
                is_last = stopping()  # asked first, so that a state posted before the stop is still sent
                is_news = changed.is_set() or is_last
                changed.clear()
                yield f"data: {json.dumps(self.state)}\n\n" if is_news else "event: alive\ndata:\n\n"
                if is_last:
                    return
        finally:
            with self._lock:
                del self._readers[changed]
