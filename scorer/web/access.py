"""Who sent a request: the host at this computer, a player with the token, or someone who may only watch."""

import base64
import hmac
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from scorer.files import write_atomically

_COOKIE = "pigscore_token"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TOKEN_BYTES = 16
_WATCH_TOKEN_LENGTH = 12  # 60 bits, and short enough to type with a television's remote control


class Role(Enum):
    HOST = "host"
    PLAYER = "player"
    WATCHER = "watcher"


def load_token(path: Path, renew: bool) -> str:
    """The token in this file. A new one is made if asked for, or if there is none."""
    if renew or not (path.is_file() and path.stat().st_size):
        write_atomically(path, secrets.token_urlsafe(_TOKEN_BYTES).encode())
    return path.read_text(encoding="ascii", errors="ignore").strip()


def _is_among(token: str | None, offers: Sequence[str]) -> bool:
    return bool(token) and any(hmac.compare_digest(offer.encode(), str(token).encode()) for offer in offers)


@dataclass
class Access:
    """The rules as they stand now. Plain HTTP is served on loopback only, so it is always the host's."""

    host_needs_token: bool = False
    token: str | None = None
    addresses: Sequence[str] = ()  # where phones may connect; none while they are switched off

    @property
    def watch_token(self) -> str | None:
        """A one-way function of the token, so it changes with the token and tells nothing about it."""
        if not self.token:
            return None
        digest = hmac.digest(self.token.encode(), b"watch", "sha256")
        return base64.b32encode(digest).decode().lower()[:_WATCH_TOKEN_LENGTH]

    def needs_token(self, request: Request) -> bool:
        return self.host_needs_token or request.scope["scheme"] != "http"

    def role_of(self, request: Request) -> Role | None:
        local = request.scope["scheme"] == "http"
        if not (local or self.addresses):
            return None
        offers = [
            request.query_params.get("token", ""),
            request.headers.get("authorization", "").removeprefix("Bearer "),
        ]
        if self.needs_token(request):
            offers.append(request.cookies.get(_COOKIE, ""))
        if _is_among(self.token, offers):
            return Role.HOST if local else Role.PLAYER
        if _is_among(self.watch_token, offers):
            return Role.WATCHER
        return None if self.needs_token(request) else Role.HOST

    def set_cookie(self, response: Response, request: Request, role: Role) -> None:
        token = self.watch_token if role is Role.WATCHER else self.token
        if token and self.needs_token(request):
            secure = request.scope["scheme"] == "https"
            response.set_cookie(_COOKIE, token, _COOKIE_SECONDS, secure=secure, httponly=True)
