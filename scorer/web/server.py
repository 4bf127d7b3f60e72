"""Serving an app: the port, the guard and the browser. `play`, `demo` and `label` share it."""

import argparse
import gc
import mimetypes
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from scorer.errors import InputError
from scorer.web.guard import LOCAL_HOSTS, MAX_BODY_BYTES, Guard
from scorer.web.lan import Lan
from scorer.web.refusals import add_refusals

STATIC = Path(__file__).parent / "static"
DEFAULT_PORT = 8642
_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_LAST_PORT = 65535
_SHUTDOWN_SECONDS = 3


def add_server_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="P", help=f"default {DEFAULT_PORT}; 0 takes any free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")


def new_app() -> FastAPI:
    """An app with /static, in which every refusal is JSON with a code."""
    app = FastAPI(openapi_url=None)
    # Windows' registry may call scripts plain text, and browsers then refuse them as modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))
    add_refusals(app)
    return app


def _listen(host: str, port: int | None, preferred: int = DEFAULT_PORT) -> socket.socket:
    """On `port` or, where the user named none, on `preferred` or any that is free."""
    if port is None:
        with suppress(InputError):
            return _listen(host, preferred)
    if not 0 <= (port or 0) <= _LAST_PORT:
        raise InputError(f"port {port} is not between 0 and {_LAST_PORT}")
    try:
        listener = socket.create_server((host, port or 0))
    except OSError as error:
        raise InputError(f"cannot use port {port}: {error.strerror}; choose another with --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Site:
    """Bound when it is made, so that a taken port is refused before anything else has begun.

    With `lan`, the port serves HTTPS to the network, and this computer's own browser gets plain HTTP on
    a second, local port, which spares it the certificate warning. Both need the token.
    """

    def __init__(self, port: int | None, lan: Lan | None = None) -> None:
        self._lan = lan
        self._servers: list[uvicorn.Server] = []
        self.phone_urls: list[str] = []
        if lan is None:
            self._local = _listen(_LOOPBACK, port)
            self.url = f"http://{_LOOPBACK}:{self._local.getsockname()[1]}/"
            return
        self._public = _listen(_EVERY_ADDRESS, port)
        public_port = self._public.getsockname()[1]
        self._local = _listen(_LOOPBACK, None, preferred=public_port + 1)
        self.url = f"http://{_LOOPBACK}:{self._local.getsockname()[1]}/?token={lan.token}"
        self.phone_urls = [f"https://{ip}:{public_port}/?token={lan.token}" for ip in lan.addresses]

    @property
    def stopping(self) -> bool:
        """Endless responses watch this."""
        return any(server.should_exit for server in self._servers)

    def serve(self, app: FastAPI, open_browser: bool, max_body_bytes: int = MAX_BODY_BYTES) -> None:
        """Until Ctrl-C, or a request to terminate. Call it on the main thread."""
        lan = self._lan
        hosts = [*LOCAL_HOSTS, *(lan.addresses if lan else ())]
        guarded = Guard(app, hosts, lan.token if lan else None, max_body_bytes)
        public = None
        if lan:
            run = self._server(guarded, lan.certificate).run
            public = threading.Thread(target=run, args=([self._public],), daemon=True)
            public.start()
        gc.freeze()  # or every full collection would walk the libraries, and hold up a move for 0.1 s
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            print(f"Pig Scorer is at {self.url} (Ctrl-C stops it)", flush=True)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
            self._server(guarded).run([self._local])
        for server in self._servers:
            server.should_exit = True
        if public:
            public.join(_SHUTDOWN_SECONDS)

    def close(self) -> None:
        self._local.close()
        if self._lan:
            self._public.close()

    def _server(self, app: Guard, certificate: Path | None = None) -> uvicorn.Server:
        config = uvicorn.Config(
            app,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            ssl_certfile=certificate,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        self._servers.append(uvicorn.Server(config))
        return self._servers[-1]
