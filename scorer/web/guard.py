"""The checks that every request passes first: its Host, its Origin, its sender's role and its size."""

import re
import threading
from contextlib import ExitStack
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorer.web.access import Access, Credential, Role, is_local
from scorer.web.messages import locked_out_page
from scorer.web.refusals import RefusalError, is_page

MAX_BODY_BYTES = 4 * 2**20
MAX_PHOTO_BYTES = 50 * 2**20
MAX_ZIP_BYTES = 4 * 2**30
TELEVISION_PATH = "/tv"
MAX_EVENT_STREAMS = 64  # a browser opens one, however many tabs it has
_EVENTS_PATH = "/api/events"
# The routes with no limit here write their upload to disk as it comes, and have limits of their own.
_BODY_LIMITS = {"/label/api/uploads": MAX_PHOTO_BYTES, "/label/api/imports": MAX_ZIP_BYTES, "/api/film": None}
_LOCAL_HOSTS = ("localhost", "127.0.0.1", "[::1]")
# A list of what is allowed, so that a new route is closed to watchers until it is named here.
_WATCHABLE = re.compile(rf"/|{TELEVISION_PATH}|/static/.+|/api/(state|events|game|matches/\d+/pictures/\d+)")
_NO_HOST_TOKEN = (
    "open the link that Pig Scorer printed, or send `Authorization: Bearer TOKEN` with the token "
    "that `pigscore token` prints"
)
_NO_PHONE_TOKEN = "scan the QR code that Pig Scorer shows to get in"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def need_host(request: Request) -> None:
    """A dependency for the routes that only this computer may use."""
    if request.state.role is not Role.HOST:
        message = "only the computer that runs Pig Scorer can do that"
        raise RefusalError(HTTPStatus.FORBIDDEN, message, "host_only")


class Guard:
    """ASGI middleware. It leaves the sender's role in `request.state.role`."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access
        # Watchers have their own share, so that guests cannot lock the players out.
        self._streams = {role: threading.Semaphore(MAX_EVENT_STREAMS) for role in Role}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        added = Response()  # collects the headers to add
        del added.headers["content-length"]
        added.headers.update(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in added.headers.items():
                    headers.setdefault(name, value)
            await send(message)

        answer: ASGIApp
        with ExitStack() as stack:
            try:
                self._check_sender(request)
                credential = self._check_token(request)
                request.state.role = credential.role
                _check_size(request)
                if scope["path"] == _EVENTS_PATH:
                    self._count_stream(credential.role, stack)
            except RefusalError as refusal:
                answer = _refusal_response(request, refusal)
            else:
                if is_page(request):  # each visit renews the cookie
                    credential.keep_in_browser(request, added)
                answer = _redirection(request, credential.role) or self._app
            await answer(scope, receive, send_with_headers)

    def _count_stream(self, role: Role, until: ExitStack) -> None:
        if not self._streams[role].acquire(blocking=False):
            message = f"at most {MAX_EVENT_STREAMS} event streams may be open at once"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message, "too_many_streams")
        until.callback(self._streams[role].release)

    def _check_sender(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdigit() else host) not in (*_LOCAL_HOSTS, *self._access.addresses):
            raise RefusalError(HTTPStatus.FORBIDDEN, "foreign Host header", "foreign_host")
        origin = request.headers.get("origin")
        if origin is not None and origin.lower() != f"{request.scope['scheme']}://{host}":
            raise RefusalError(HTTPStatus.FORBIDDEN, "foreign Origin header", "foreign_origin")

    def _check_token(self, request: Request) -> Credential:
        credential = self._access.credential_of(request)
        if credential is None:
            message = _NO_HOST_TOKEN if is_local(request) else _NO_PHONE_TOKEN
            raise RefusalError(HTTPStatus.UNAUTHORIZED, message, "no_token")
        watching = request.method == "GET" and _WATCHABLE.fullmatch(request.scope["path"])
        if credential.role is Role.WATCHER and not watching:
            raise RefusalError(HTTPStatus.FORBIDDEN, "this link is for watching only", "watch_only")
        return credential


def _check_size(request: Request) -> None:
    if "transfer-encoding" in request.headers:
        raise RefusalError(HTTPStatus.LENGTH_REQUIRED, "an upload must state its Content-Length", "no_length")
    limit = _BODY_LIMITS.get(request.scope["path"], MAX_BODY_BYTES)
    if limit and int(request.headers.get("content-length", 0)) > limit:
        megabytes = limit // 2**20
        message = f"an upload may hold at most {megabytes} MB"
        raise RefusalError(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message, "upload_too_large", megabytes=megabytes
        )


def _refusal_response(request: Request, refusal: RefusalError) -> Response:
    """Someone who follows an old link gets a page, and a program gets JSON."""
    if refusal.status == HTTPStatus.UNAUTHORIZED and "/api/" not in request.scope["path"]:
        return HTMLResponse(locked_out_page(is_local(request)), refusal.status)
    return refusal.response()


def _redirection(request: Request, role: Role) -> Response | None:
    """Send watchers to the television view, and take the token out of the address bar and the history."""
    if role is Role.WATCHER:
        # That token stays in the address, so that a television can keep it as a bookmark.
        at_home = request.scope["path"] == "/"
        return RedirectResponse(TELEVISION_PATH, HTTPStatus.SEE_OTHER) if at_home else None
    if is_page(request) and "token" in request.query_params:
        return RedirectResponse(request.url.remove_query_params("token"), HTTPStatus.SEE_OTHER)
    return None
