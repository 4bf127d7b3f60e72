"""How the server says no: a status, and `{"error", "code", "details"}`."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from scorer.errors import InputError
from scorer.session.faults import explained
from scorer.web.messages import not_found_page


class RefusalError(InputError):
    """An `InputError` that is answered with another status than 400."""

    def __init__(self, status: int, message: str, code: str, **details: str | float) -> None:
        super().__init__(message, code, **details)
        self.status = status

    def response(self) -> Response:
        return JSONResponse(self.to_dict(), self.status)


def is_page(request: Request) -> bool:
    """Whether a person is likely to see the answer, and not a program or a page's script."""
    path = request.scope["path"]
    return request.method == "GET" and "/api/" not in path and "/static/" not in path


def refuse_with(app: FastAPI, kind: type[Exception], status: int) -> None:
    """Answer every exception of this kind with this status."""

    async def refuse(request: Request, error: Exception) -> Response:
        return JSONResponse(explained(error).to_dict(), status)

    app.add_exception_handler(kind, refuse)


def add_refusals(app: FastAPI) -> None:
    refuse_with(app, InputError, HTTPStatus.BAD_REQUEST)
    refuse_with(app, ClientDisconnect, HTTPStatus.BAD_REQUEST)  # nobody hears it, but it is no fault of ours
    refuse_with(app, OSError, HTTPStatus.INSUFFICIENT_STORAGE)
    refuse_with(app, Exception, HTTPStatus.INTERNAL_SERVER_ERROR)

    @app.exception_handler(RefusalError)
    async def refused(request: Request, error: RefusalError) -> Response:
        return error.response()

    @app.exception_handler(HTTPException)
    async def refused_by_router(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.NOT_FOUND:
            if is_page(request):
                return HTMLResponse(not_found_page(), error.status_code)
            return RefusalError(error.status_code, error.detail, "not_found").response()
        return RefusalError(error.status_code, error.detail, "malformed", cause=error.detail).response()

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        cause = f"{field}: {first['msg']}"
        return RefusalError(HTTPStatus.UNPROCESSABLE_ENTITY, cause, "malformed", cause=field).response()
