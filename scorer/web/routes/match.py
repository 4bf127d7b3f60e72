"""The match that is being played."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse, StreamingResponse

from scorer.web.bulletin import Bulletin
from scorer.web.commands import AnyCommand
from scorer.web.keeper import Scorekeeper
from scorer.web.views import game_view


def match_routes(keeper: Scorekeeper, bulletin: Bulletin, stopping: Callable[[], bool]) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/game")
    async def game() -> Response:
        return JSONResponse(game_view())

    @router.get("/state")
    async def state() -> Response:
        return JSONResponse(bulletin.state)

    @router.get("/events")
    async def events() -> Response:
        return StreamingResponse(bulletin.stream(stopping), media_type="text/event-stream")

    @router.post("/commands")
    def command(command: Annotated[AnyCommand, Body(discriminator="action")]) -> Response:
        keeper.obey(command)
        return JSONResponse(bulletin.state)

    return router
