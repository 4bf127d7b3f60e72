"""Leaving the activity that is going on, and the camera check."""

from http import HTTPStatus

from fastapi import APIRouter

from scorer.session.activity import Purpose
from scorer.session.demo import DemoSwitch


def activity_routes(games: DemoSwitch) -> APIRouter:
    router = APIRouter(prefix="/api")
    router.delete("/activity", status_code=HTTPStatus.NO_CONTENT)(games.leave)

    @router.post("/check", status_code=HTTPStatus.NO_CONTENT)
    def begin_check() -> None:
        games.shown.scorekeeper.begin(Purpose.CHECK)

    @router.put("/check", status_code=HTTPStatus.NO_CONTENT)
    def renew_check() -> None:
        games.shown.scorekeeper.renew_check()

    @router.delete("/check", status_code=HTTPStatus.NO_CONTENT)
    def end_check() -> None:
        scorekeeper = games.shown.scorekeeper
        if check := scorekeeper.find(Purpose.CHECK):
            scorekeeper.end(check)

    return router
