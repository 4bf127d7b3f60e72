"""The match that is being played."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from fastapi.responses import JSONResponse
from pydantic import BeforeValidator, Field

from scorer.session.commands import AnyCommand, MatchCommand
from scorer.session.demo import DemoSwitch
from scorer.session.views.lobby import game_view
from scorer.session.views.match import Preview, preview


def _with_stand_ins(fields: Any) -> Any:
    """A preview changes nothing, so it needs no id and no revision."""
    return {"id": "preview", "revision": ""} | fields if isinstance(fields, dict) else fields


Previewed = Annotated[MatchCommand, Field(discriminator="action"), BeforeValidator(_with_stand_ins)]


def match_routes(games: DemoSwitch) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/game")
    async def game() -> Response:
        return JSONResponse(game_view())

    @router.post("/commands")
    def command(command: Annotated[AnyCommand, Body(discriminator="action")]) -> Response:
        games.obey(command)
        return JSONResponse(games.broadcaster.state)

    @router.post("/preview")
    def outcome(command: Annotated[Previewed, Body()]) -> Preview:
        return preview(*games.shown.scorekeeper.preview(command))

    @router.put("/passing", status_code=HTTPStatus.NO_CONTENT)
    def switch_passing(on: Annotated[bool, Body(embed=True)]) -> None:
        games.shown.scorekeeper.switch_passing(on)

    @router.delete("/passing/question", status_code=HTTPStatus.NO_CONTENT)
    def decline_pass() -> None:
        games.shown.scorekeeper.decline_passes(every=False)

    @router.delete("/passing/questions", status_code=HTTPStatus.NO_CONTENT)
    def decline_passes() -> None:
        games.shown.scorekeeper.decline_passes(every=True)

    @router.delete("/offers/{offer_id}", status_code=HTTPStatus.NO_CONTENT)
    def decline_offer(offer_id: int) -> None:
        games.shown.scorekeeper.decline_offer(offer_id)

    return router
