"""The page that scores a video. Its routes are its own, and no promise to other programs."""

import asyncio
import os
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path, PureWindowsPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, FastAPI, Header, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, RedirectResponse
from starlette.requests import ClientDisconnect

from scorer.errors import InputError
from scorer.game import Roll
from scorer.recording.scoreboard import Words
from scorer.session.commands import Word
from scorer.session.film.films import Films
from scorer.session.film.saved import Mend, Table
from scorer.session.film.scan import MOST_HOURS
from scorer.session.film.view import FilmOutcome, FilmPage, outcome_view
from scorer.session.scorekeeper import Scorekeeper, StaleCommandError
from scorer.vision import Vision
from scorer.web.messages import STATIC
from scorer.web.refusals import RefusalError, refuse_with
from scorer.web.routes.history import Id

STALLED_SECONDS = 120  # without a byte, after which an upload is given up
LATEST_MILLISECOND = 2**42  # in the year 2109
Field = Annotated[Word, Body(embed=True)]
MendField = Annotated[Mend, Body(embed=True)]


def add_film_page(app: FastAPI, scorekeeper: Scorekeeper, models: Path | None = None) -> Films:
    """Serve the page at /film/. Its matches go into the history of `scorekeeper`."""
    films = Films(scorekeeper, partial(Vision, models))
    app.get("/film")(lambda: RedirectResponse("/film/"))
    app.get("/film/")(lambda: FileResponse(STATIC / "film" / "index.html"))
    for router in (_upload_routes(films), _review_routes(films), _file_routes(films)):
        app.include_router(router, prefix="/api")
    refuse_with(app, StaleCommandError, HTTPStatus.CONFLICT)
    return films


def _upload_routes(films: Films) -> APIRouter:
    router = APIRouter(prefix="/film")

    @router.post("/room", status_code=HTTPStatus.NO_CONTENT)
    def check_room(size: Annotated[int, Body(embed=True, ge=0, le=2**53)]) -> None:
        """Browsers hide a refusal that comes in the middle of an upload, so the page asks first."""
        with films.receiving(size):
            pass

    @router.put("")
    async def upload(
        request: Request,
        content_length: Annotated[int, Header(le=2**53)],
        name: Annotated[str, Query(min_length=1, max_length=255)],
        modified: Annotated[int, Query(ge=0, le=LATEST_MILLISECOND)] = 0,
    ) -> FilmPage:
        with films.receiving(content_length) as path:
            await _receive(request, path)
            if modified:  # it dates a film that has no tag
                os.utime(path, (modified / 1000,) * 2)
            await run_in_threadpool(films.begin, path, PureWindowsPath(name).name)
        return await run_in_threadpool(films.page)

    return router


async def _receive(request: Request, path: Path) -> None:
    with path.open("wb") as file, suppress(ClientDisconnect, TimeoutError):
        chunks = request.stream()
        while chunk := await asyncio.wait_for(anext(chunks, b""), STALLED_SECONDS):
            await run_in_threadpool(file.write, chunk)
        await run_in_threadpool(file.flush)
        return await run_in_threadpool(os.fsync, file.fileno())
    raise InputError("the upload broke off", "film_upload_failed")


def _review_routes(films: Films) -> APIRouter:
    """Each change names the revision that its sender saw, and is answered with the page's new state."""
    router = APIRouter(prefix="/film")
    router.get("")(films.page)

    @router.put("/table")
    def seat(revision: Field, table: Annotated[Table, Body(embed=True)]) -> FilmPage:
        films.seat(revision, table)
        return films.page()

    @router.post("/mends")
    def mend(revision: Field, mend: MendField) -> FilmPage:
        films.mend(revision, mend)
        return films.page()

    @router.post("/preview")
    def preview(mend: MendField) -> list[FilmOutcome]:
        return [outcome_view(sheet.match) for sheet in films.preview(mend).sheets]

    @router.post("/undo")
    def undo(revision: Field) -> FilmPage:
        films.undo(revision)
        return films.page()

    @router.post("/redo")
    def redo(revision: Field) -> FilmPage:
        films.redo(revision)
        return films.page()

    @router.post("/close")
    def put_away(revision: Field, keep: Annotated[bool, Body(embed=True)]) -> FilmPage:
        films.put_away(revision, keep)
        return films.page()

    return router


def _file_routes(films: Films) -> APIRouter:
    router = APIRouter(prefix="/film")

    @router.get("/pictures/{row}")
    def picture(row: Id) -> Response:
        return _file(films.folder.picture(row), "image/jpeg")

    @router.get("/clip.mp4")
    def clip(at: Annotated[float, Query(ge=0, le=MOST_HOURS * 3600 + 60)]) -> Response:
        return _file(films.clip(at), "video/mp4")

    @router.get("/log.jsonl")
    def log() -> Response:
        return Response(
            films.log(), headers=_saved_as(f"{films.stem()}.jsonl"), media_type="application/jsonl"
        )

    @router.post("/scored")
    def start_copy(rolls: Annotated[dict[Roll, Word], Body()], banks: Field, wins: Field) -> FilmPage:
        """The page brings the words of its language."""
        films.start_copy(Words({**Words().rolls, **rolls}, banks, wins))
        return films.page()

    @router.delete("/scored")
    def cancel_copy() -> FilmPage:
        films.cancel_copy()
        return films.page()

    @router.get("/scored.mp4")
    def scored() -> Response:
        return _file(films.copies.scored, "video/mp4", _saved_as(f"{films.stem()}-scores.mp4"))

    return router


def _file(path: Path, media_type: str, headers: dict[str, str] | None = None) -> Response:
    if not path.is_file():
        raise RefusalError(HTTPStatus.NOT_FOUND, "the video has nothing there", "not_found")
    return FileResponse(path, headers=headers, media_type=media_type)


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}"}
