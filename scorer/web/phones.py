"""The HTTPS server for phones, which can be switched on and off while the game runs."""

import json
import socket
import threading
import time
from contextlib import suppress
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from scorer.files import write_atomically
from scorer.paths import data_home
from scorer.web.access import Access
from scorer.web.addresses import own_addresses
from scorer.web.certificate import ensure_certificate
from scorer.web.guard import TELEVISION_PATH
from scorer.web.listening import SHUTDOWN_SECONDS, listen, new_server, port_of
from scorer.web.tokens import load_token

_EVERY_ADDRESS = "0.0.0.0"
_SETTINGS_VERSION = 1
_POLL_SECONDS = 0.02


class Link(NamedTuple):
    address: str
    play: str
    watch: str

    @property
    def camera(self) -> str:
        """The players' link, on which the page makes its device the camera."""
        return f"{self.play}&camera=1"


class PhoneServer:
    """It keeps its token, its certificate and the page's switch in `lan/` in the data folder."""

    def __init__(self, access: Access, has_main_port: bool) -> None:
        """With `--lan`, phones have the port that is otherwise the host's."""
        self.port = 0  # the last one used
        self._access, self._has_main_port = access, has_main_port
        self._folder = data_home() / "lan"
        self._lock = threading.RLock()
        self._listener: socket.socket | None = None
        self._server: uvicorn.Server | None = None
        self._app: ASGIApp | None = None

    @property
    def on(self) -> bool:
        return self._listener is not None

    def links(self) -> list[Link]:
        """One for each address, the likeliest first. Loopback is offered only where there is no other."""
        access = self._access
        addresses = [ip for ip in access.addresses if not ip.startswith("127.")] or access.addresses
        sites = {ip: f"https://{ip}:{self.port}" for ip in addresses}
        return [
            Link(
                ip,
                f"{site}/?token={access.phone_token}",
                f"{site}{TELEVISION_PATH}?token={access.watch_token}",
            )
            for ip, site in sites.items()
        ]

    def bind(self, port: int | None, preferred: int) -> None:
        """Take the port. Phones are answered from when `serve` has been called."""
        with self._lock:
            self._listener = listen(_EVERY_ADDRESS, port, preferred)
            try:
                self._use_token(renew=False)
                self.follow_addresses()
                self._start_server()
            except BaseException:
                self.close()
                raise
            self.port = port_of(self._listener)

    def serve(self, app: ASGIApp) -> None:
        """Answer phones with this app, whenever they are switched on."""
        with self._lock:
            self._app = app
            self._start_server()

    def restore(self, local_port: int) -> None:
        """Set the switch as the page last left it."""
        on, port = self._saved()
        if on:
            self.bind(None, port or local_port + 1)

    def switch(self, on: bool, local_port: int) -> None:
        """The page's switch. The port is remembered too, because it is part of the phones' link."""
        with self._lock:
            _, port = self._saved()
            if on and not self.on:
                self.bind(None, self.port or port or local_port + 1)
            if not on:
                self.close()
            if not self._has_main_port:
                port = self.port or port
            settings = {"version": _SETTINGS_VERSION, "on": on, "port": port}
            write_atomically(self._folder / "phones.json", json.dumps(settings).encode())

    def new_code(self) -> None:
        """Lock out everyone who has an earlier link."""
        with self._lock:
            self._use_token(renew=True)

    def follow_addresses(self) -> None:
        """Look for the addresses again, since the computer may have joined another network."""
        with self._lock:
            if not self.on:
                return
            addresses, certificate = own_addresses(), self._folder / "certificate.pem"
            ensure_certificate(certificate, addresses)
            if self._server and self._server.config.ssl:
                self._server.config.ssl.load_cert_chain(certificate)
            self._access.addresses = addresses

    def close(self) -> None:
        """Return once the port is free. Connections that are still open are refused from now on."""
        with self._lock:
            listener, server = self._listener, self._server
            self._listener, self._server, self._access.addresses = None, None, ()
            if listener is None:
                return
            if server:
                server.should_exit = True  # it closes the listener itself, on its own thread
                deadline = time.monotonic() + SHUTDOWN_SECONDS
                while listener.fileno() >= 0 and time.monotonic() < deadline:
                    time.sleep(_POLL_SECONDS)
            listener.close()

    def _use_token(self, renew: bool) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._access.phone_token = load_token(self._folder / "token", renew)

    def _start_server(self) -> None:
        if self._app and self._listener:
            self._server = new_server(self._app, self._folder / "certificate.pem")
            threading.Thread(
                target=self._server.run, args=([self._listener],), name="phones", daemon=True
            ).start()

    def _saved(self) -> tuple[bool, int]:
        """The switch and the port. A file that cannot be understood leaves phones off."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            settings = json.loads((self._folder / "phones.json").read_bytes())
            if settings["version"] == _SETTINGS_VERSION:
                return settings["on"] is True, int(settings["port"])
        return False, 0
