"""The match that is being played."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse
from pydantic import BeforeValidator, Field

from scorer.session.commands import AnyCommand, MatchCommand
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.session.views.lobby import game_view
from scorer.session.views.match import preview


def _with_stand_ins(fields: Any) -> Any:
    """A preview changes nothing, so it needs no id and no revision."""
    return {"id": "preview", "revision": ""} | fields if isinstance(fields, dict) else fields


Previewed = Annotated[MatchCommand, Field(discriminator="action"), BeforeValidator(_with_stand_ins)]


def match_routes(scorekeeper: Scorekeeper, broadcaster: StateBroadcaster) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/game")
    async def game() -> Response:
        return JSONResponse(game_view())

    @router.post("/commands")
    def command(command: Annotated[AnyCommand, Body(discriminator="action")]) -> Response:
        scorekeeper.obey(command)
        return JSONResponse(broadcaster.state)

    @router.post("/preview")
    def outcome(command: Annotated[Previewed, Body()]) -> Response:
        match = scorekeeper.current()
        return JSONResponse(preview(match, command.apply(match)))

    @router.put("/passing", status_code=HTTPStatus.NO_CONTENT)
    def switch_passing(on: Annotated[bool, Body(embed=True)]) -> None:
        scorekeeper.switch_passing(on)

    router.delete("/passing/question", status_code=HTTPStatus.NO_CONTENT)(scorekeeper.decline_pass)

    return router
