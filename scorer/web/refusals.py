"""How the server says no: a status, and `{"error", "code", "details"}`."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from scorer.errors import InputError
from scorer.session.faults import explained


class RefusalError(InputError):
    """An `InputError` that is answered with another status than 400."""

    def __init__(self, status: int, message: str, code: str, **details: str | float) -> None:
        super().__init__(message, code, **details)
        self.status = status

    def response(self) -> Response:
        return JSONResponse(self.to_dict(), self.status)


def refuse_with(app: FastAPI, kind: type[Exception], status: int) -> None:
    """Answer every exception of this kind with this status."""

    async def refuse(request: Request, error: Exception) -> Response:
        return JSONResponse(explained(error).to_dict(), status)

    app.add_exception_handler(kind, refuse)


def add_refusals(app: FastAPI) -> None:
    refuse_with(app, InputError, HTTPStatus.BAD_REQUEST)
    refuse_with(app, OSError, HTTPStatus.INSUFFICIENT_STORAGE)
    refuse_with(app, Exception, HTTPStatus.INTERNAL_SERVER_ERROR)

    @app.exception_handler(RefusalError)
    async def refused(request: Request, error: RefusalError) -> Response:
        return error.response()

    @app.exception_handler(HTTPException)
    async def refused_by_router(request: Request, error: HTTPException) -> Response:
        if error.status_code == HTTPStatus.NOT_FOUND:
            return RefusalError(error.status_code, error.detail, "not_found").response()
        return RefusalError(error.status_code, error.detail, "malformed", cause=error.detail).response()

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        cause = f"{field}: {first['msg']}"
        return RefusalError(HTTPStatus.UNPROCESSABLE_ENTITY, cause, "malformed", cause=field).response()
