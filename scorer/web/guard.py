"""What every request passes first: its Host, its Origin, its size and, on the LAN, the token."""

import secrets
from collections.abc import Collection
from http import HTTPStatus
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorer.web.refusals import RefusalError

LOCAL_HOSTS = ("localhost", "127.0.0.1", "[::1]")
MAX_BODY_BYTES = 4 * 2**20
_COOKIE = "pigscore_token"
_COOKIE_SECONDS = 7 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        hosts: Collection[str] = LOCAL_HOSTS,
        token: str | None = None,
        max_body_bytes: int = MAX_BODY_BYTES,
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._token = token
        self._max_body_bytes = max_body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request = Request(scope)
        answer = self._check_sender(request) or self._check_token(request) or self._check_size(request)
        await (answer or self._app)(scope, receive, send_with_headers)

    def _check_sender(self, request: Request) -> Response | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in self._hosts:
            return RefusalError(HTTPStatus.FORBIDDEN, "foreign Host header", "foreign_host").response()
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() != f"{request.scope['scheme']}://{host}":
            return RefusalError(HTTPStatus.FORBIDDEN, "foreign Origin header", "foreign_origin").response()
        return None

    def _check_token(self, request: Request) -> Response | None:
        if self._token is None:
            return None
        in_link = request.query_params.get("token", "")
        in_header = request.headers.get("authorization", "").removeprefix("Bearer ")
        offers = (in_link, in_header, request.cookies.get(_COOKIE, ""))
        if not any(secrets.compare_digest(quote(offer), self._token) for offer in offers):
            return RefusalError(
                HTTPStatus.UNAUTHORIZED, "scan the QR code that Pig Scorer shows to get in", "no_token"
            ).response()
        if not (in_link and request.scope["path"] == "/"):
            return None
        # The token moves into a cookie, and so out of the address bar and the browser's history.
        redirect = RedirectResponse("/", HTTPStatus.SEE_OTHER)
        secure = request.scope["scheme"] == "https"
        redirect.set_cookie(_COOKIE, self._token, _COOKIE_SECONDS, secure=secure, httponly=True)
        return redirect

    def _check_size(self, request: Request) -> Response | None:
        if "transfer-encoding" in request.headers:
            return RefusalError(
                HTTPStatus.LENGTH_REQUIRED, "an upload must state its Content-Length", "no_length"
            ).response()
        if int(request.headers.get("content-length", 0)) > self._max_body_bytes:
            limit = self._max_body_bytes // 2**20
            return RefusalError(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"an upload may hold at most {limit} MB",
                "upload_too_large",
                megabytes=limit,
            ).response()
        return None
