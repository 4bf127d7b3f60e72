"""Serving an app to this computer's browser and to phones. `play`, `demo` and `label` share it."""

import argparse
import gc
import mimetypes
import signal
import sys
import threading
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Self

import segno
import uvicorn
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from scorer.web.access import Access
from scorer.web.browser import open_page
from scorer.web.guard import Guard
from scorer.web.listening import DEFAULT_PORT, listen, new_server, port_of
from scorer.web.macos import serve_beside_main_loop
from scorer.web.messages import STATIC
from scorer.web.phones import PhoneServer
from scorer.web.refusals import add_refusals
from scorer.web.tokens import host_token, new_token

_LOOPBACK = "127.0.0.1"
# Python takes these from the registry on Windows, where other programs may have set wrong ones. Browsers then
# refuse the scripts and style sheets.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def add_server_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="P", help=f"default {DEFAULT_PORT}; 0 takes any free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open the page")
    parser.add_argument("--lan", action="store_true", help="let phones on this network join, over HTTPS")


def new_app() -> FastAPI:
    """An app with /static, in which every refusal is JSON with a code."""
    app = FastAPI(openapi_url=None)
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    add_refusals(app)
    return app


class Site:
    """The ports are bound when it is made, so that a taken one is refused before anything else has begun.

    This computer's browser always gets plain HTTP on loopback, which spares it the certificate warning.
    With `lan`, `port` is the phones', and the local port is the next one.
    """

    def __init__(self, port: int | None, lan: bool = False) -> None:
        try:
            self.access = Access(host_token())
        except OSError:  # a full disk must not keep the players from deleting matches on the page
            self.access = Access(new_token())
        self.phones = PhoneServer(self.access, has_main_port=lan)
        self._server: uvicorn.Server | None = None
        with ExitStack() as stack:
            stack.enter_context(closing(self.phones))
            if lan:
                self.phones.bind(port, DEFAULT_PORT)
            self._listener = listen(_LOOPBACK, None, self.phones.port + 1) if lan else listen(_LOOPBACK, port)
            stack.pop_all()
        self.port = port_of(self._listener)

    @classmethod
    def from_flags(cls, args: argparse.Namespace) -> Self:
        return cls(args.port, args.lan)

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}/?token={self.access.host_token}"

    @property
    def stopping(self) -> bool:
        """Endless responses watch this."""
        return self._server is not None and self._server.should_exit

    def serve(self, app: FastAPI, open_browser: bool) -> None:
        """Serve until Ctrl-C, a request to terminate, or `stop`. Call it on the main thread."""
        guarded = Guard(app, self.access)
        self._server = new_server(guarded)
        self.phones.serve(guarded)
        gc.freeze()  # or every full collection would walk the libraries, and hold up a move for 0.1 s
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with closing(self.phones), suppress(KeyboardInterrupt):
            self._invite_phones()
            print(f"Pig Scorer is at {self.url} (Ctrl-C stops it)", flush=True)
            if open_browser:
                threading.Thread(target=open_page, args=(self.url,), daemon=True).start()
            run = partial(self._server.run, [self._listener])
            if sys.platform == "darwin":
                serve_beside_main_loop(run, self.stop, partial(open_page, self.url))
            else:
                run()

    def stop(self) -> None:
        if self._server:
            self._server.should_exit = True

    def close(self) -> None:
        self.phones.close()
        self._listener.close()

    def _invite_phones(self) -> None:
        if links := self.phones.links():
            if sys.stdout.isatty():
                segno.make(links[0].play).terminal(compact=True)
            print(f"Phones on this network: {links[0].play}")
            print("They will warn that the certificate is unknown: this computer made it. Choose to go on.")
