"""The match that is being played."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse, StreamingResponse

from scorer.session.commands import AnyCommand
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.session.views import game_view


def match_routes(
    scorekeeper: Scorekeeper, broadcaster: StateBroadcaster, stopping: Callable[[], bool]
) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/game")
    async def game() -> Response:
        return JSONResponse(game_view())

    @router.get("/state")
    async def state() -> Response:
        return JSONResponse(broadcaster.state)

    @router.get("/events")
    async def events() -> Response:
        return StreamingResponse(broadcaster.stream(stopping), media_type="text/event-stream")

    @router.post("/commands")
    def command(command: Annotated[AnyCommand, Body(discriminator="action")]) -> Response:
        scorekeeper.obey(command)
        return JSONResponse(broadcaster.state)

    return router
