"""Saved matches."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Path, Query, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_jsonable_python

from scorer.game.frequencies import Frequencies
from scorer.session.commands import Word
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.views.match import count_view, entry_views, race_view
from scorer.store.export import export_file, frequencies_csv
from scorer.store.matches import LARGEST_ID, MAX_PICTURE_BYTES, MAX_PICTURES
from scorer.web.refusals import RefusalError

MATCHES_A_PAGE = 30
ENTRIES_A_PAGE = 200
Id = Annotated[int, Path(ge=0, le=LARGEST_ID)]
Number = Annotated[int, Query(ge=0, le=LARGEST_ID)]
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json"}


def _download(content: bytes, name: str, form: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
    return Response(content, media_type=_MEDIA_TYPES[form], headers=headers)


def history_routes(scorekeeper: Scorekeeper) -> APIRouter:
    router = APIRouter(prefix="/api")
    store = scorekeeper.store

    @router.get("/matches")
    def matches(before: Number = LARGEST_ID) -> Response:
        found = store.listing(before, MATCHES_A_PAGE + 1)
        return JSONResponse({"matches": found[:MATCHES_A_PAGE], "more": len(found) > MATCHES_A_PAGE})

    @router.get("/matches/{match_id}")
    def one_match(match_id: Id, skip: Number = 0) -> Response:
        match = store.load(match_id)
        entries = entry_views(store, match_id, match, match.entries[skip : skip + ENTRIES_A_PAGE])
        details = {"entries": entries, "entry_count": len(match.entries), "race": race_view(match)}
        return JSONResponse(
            to_jsonable_python(store.describe(match_id) | details | {"count": count_view(match)})
        )

    @router.get("/matches/{match_id}/export.{form}")
    def export_match(match_id: Id, form: Literal["csv", "json"]) -> Response:
        return _download(export_file(store, [match_id], form), f"pig-scorer-{match_id}", form)

    @router.get("/matches/{match_id}/frequencies.csv")
    def frequencies(match_id: Id) -> Response:
        content = frequencies_csv(Frequencies.of(store.load(match_id).entries))
        return _download(content, f"pig-scorer-{match_id}-frequencies", "csv")

    @router.delete("/matches/{match_id}", status_code=HTTPStatus.NO_CONTENT)
    def delete(match_id: Id) -> None:
        scorekeeper.delete(match_id)

    @router.get("/matches/{match_id}/pictures/{move}")
    def picture(match_id: Id, move: Id) -> Response:
        if (jpeg := store.picture(match_id, move)) is None:
            raise RefusalError(HTTPStatus.NOT_FOUND, "that throw has no picture", "not_found")
        return Response(jpeg, media_type="image/jpeg")

    @router.post("/players/rename", status_code=HTTPStatus.NO_CONTENT)
    def rename(
        player: Annotated[Word, Body()], to: Annotated[Word, Body()], merge: Annotated[bool, Body()] = False
    ) -> None:
        scorekeeper.rename(player, to, merge)

    @router.get("/statistics")
    def statistics() -> Response:
        cap = {"count": MAX_PICTURES, "megabytes": MAX_PICTURES * MAX_PICTURE_BYTES // 10**6}
        return JSONResponse(store.statistics() | {"picture_cap": cap})

    @router.get("/export.{form}")
    def export(form: Literal["csv", "json"]) -> Response:
        content = export_file(store, [match["id"] for match in reversed(store.listing())], form)
        return _download(content, "pig-scorer", form)

    return router
