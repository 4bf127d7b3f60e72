"""Binding a port, and the uvicorn server for it."""

import asyncio
import socket
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from scorer.errors import InputError

DEFAULT_PORT = 8642
SHUTDOWN_SECONDS = 3
_GOODBYE_SECONDS = 1.5  # for the last state to reach the pages
_LAST_PORT = 65535


def listen(host: str, port: int | None, preferred: int = DEFAULT_PORT) -> socket.socket:
    """Listen on `port` or, where the user named none, on `preferred` or any that is free."""
    if port is None:
        with suppress(InputError):
            return listen(host, preferred)
        port = 0
    if not 0 <= port <= _LAST_PORT:
        raise InputError(f"port {port} is not between 0 and {_LAST_PORT}", "port_unusable", port=port)
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        message = f"cannot use port {port}: {error.strerror}; choose another with --port"
        raise InputError(message, "port_unusable", port=port) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on stalled clients. Uvicorn would cancel their requests, with a traceback each."""
        asyncio.get_running_loop().call_later(_GOODBYE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def new_server(app: ASGIApp, certificate: Path | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        ssl_certfile=certificate,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    config.load()
    return _Server(config)
