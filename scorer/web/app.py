"""The game's app: the pages and every route."""

from functools import lru_cache
from http import HTTPStatus

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from scorer.session.camera.controller import CameraController, NotTheCameraError
from scorer.session.demo import DemoSwitch
from scorer.session.live_game import LiveGame
from scorer.session.scorekeeper import Scorekeeper, StaleCommandError
from scorer.store.database import StoreError
from scorer.store.matches import NoSuchMatchError
from scorer.web.guard import TELEVISION_PATH
from scorer.web.messages import STATIC
from scorer.web.refusals import add_refusals, refuse_with
from scorer.web.routes.activity import activity_routes
from scorer.web.routes.camera import camera_routes
from scorer.web.routes.history import history_routes
from scorer.web.routes.host import host_routes
from scorer.web.routes.match import match_routes
from scorer.web.routes.reports import report_routes
from scorer.web.routes.state import state_routes
from scorer.web.server import Site, new_app

_STATUSES = {
    StaleCommandError: HTTPStatus.CONFLICT,
    NotTheCameraError: HTTPStatus.CONFLICT,
    NoSuchMatchError: HTTPStatus.NOT_FOUND,
    StoreError: HTTPStatus.INSUFFICIENT_STORAGE,
}


def _add_statuses(app: FastAPI) -> None:
    for error, status in _STATUSES.items():
        refuse_with(app, error, status)


def game_app(scorekeeper: Scorekeeper, controller: CameraController) -> FastAPI:
    """The routes that belong to one game: its camera and its history."""
    app = FastAPI(openapi_url=None)
    add_refusals(app)
    _add_statuses(app)
    app.include_router(camera_routes(controller, scorekeeper))
    app.include_router(history_routes(scorekeeper))
    app.include_router(report_routes(scorekeeper, controller))
    return app


def pages_app(site: Site, games: DemoSwitch) -> FastAPI:
    """The pages and their state. Any other request goes to the game that they show."""
    app = new_app()
    _add_statuses(app)
    app.include_router(state_routes(site, games.broadcaster))
    app.include_router(host_routes(site, games))
    app.include_router(match_routes(games))
    app.include_router(activity_routes(games))

    @lru_cache(maxsize=2)  # the players' own game and the demo
    def app_of(game: LiveGame) -> FastAPI:
        return game_app(game.scorekeeper, game.controller)

    async def ask_shown_game(scope: Scope, receive: Receive, send: Send) -> None:
        await app_of(games.shown)(scope, receive, send)

    app.router.default = ask_shown_game

    @app.get("/")
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get(TELEVISION_PATH)
    async def television() -> Response:
        return FileResponse(STATIC / "tv.html")

    return app
