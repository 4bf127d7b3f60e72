"""Who sent a request: the host at this computer, a player with a phone, or someone who may only watch."""

import base64
import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

_PHONE_COOKIE = "pigscore_token"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_DERIVED_LENGTH = 12  # 60 bits, and short enough to type with a television's remote control


class Role(Enum):
    HOST = "host"
    PLAYER = "player"
    WATCHER = "watcher"


class Credential(NamedTuple):
    role: Role
    token: str
    cookie: str  # the name under which a browser keeps it

    def keep_in_browser(self, request: Request, response: Response) -> None:
        response.set_cookie(
            self.cookie, self.token, _COOKIE_SECONDS, secure=not is_local(request), httponly=True
        )


def is_local(request: Request) -> bool:
    """Plain HTTP is served on loopback only."""
    return bool(request.scope["scheme"] == "http")


def _derived(token: str, purpose: bytes) -> str:
    """A one-way function of the token, so it changes with the token and tells nothing about it."""
    digest = hmac.digest(token.encode(), purpose, "sha256")
    return base64.b32encode(digest).decode().lower()[:_DERIVED_LENGTH]


@dataclass
class Access:
    """The rules as they stand now. Every request needs a token: other accounts can reach loopback too."""

    host_token: str
    phone_token: str | None = None
    addresses: Sequence[str] = ()  # where phones may connect; none while they are switched off

    @property
    def watch_token(self) -> str | None:
        return _derived(self.phone_token, b"watch") if self.phone_token else None

    def credential_of(self, request: Request) -> Credential | None:
        """The strongest that the request shows, in its address, its header or a cookie."""
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        offers = [request.query_params.get("token", ""), bearer.strip() if scheme.lower() == "bearer" else ""]
        for valid in self._valid(is_local(request)):
            shown = (*offers, request.cookies.get(valid.cookie, ""))
            if any(hmac.compare_digest(offer.encode(), valid.token.encode()) for offer in shown):
                return valid
        return None

    def role_of(self, request: Request) -> Role | None:
        credential = self.credential_of(request)
        return credential.role if credential else None

    def _valid(self, local: bool) -> list[Credential]:
        # A cookie goes to every port of its host, so each data folder needs a name of its own.
        cookie = f"pigscore_{_derived(self.host_token, b'cookie')}"
        host = Credential(Role.HOST if local else Role.PLAYER, self.host_token, cookie)
        if not (self.addresses and self.phone_token and self.watch_token):
            return [host] if local else []
        return [
            host,
            Credential(Role.PLAYER, self.phone_token, _PHONE_COOKIE),
            Credential(Role.WATCHER, self.watch_token, _PHONE_COOKIE),
        ]
