"""The game's app: the page and every route."""

from http import HTTPStatus

import segno
from fastapi import FastAPI, Response
from fastapi.responses import FileResponse

from scorer.session.camera import CameraController, NotTheCameraError
from scorer.session.scorekeeper import Scorekeeper, StaleCommandError
from scorer.session.state import StateBroadcaster
from scorer.store.database import StoreError
from scorer.store.matches import NoSuchMatchError
from scorer.web.refusals import refuse_with
from scorer.web.routes.camera import camera_routes
from scorer.web.routes.history import history_routes
from scorer.web.routes.match import match_routes
from scorer.web.routes.reports import report_routes
from scorer.web.server import STATIC, Site, new_app

_STATUSES = {
    StaleCommandError: HTTPStatus.CONFLICT,
    NotTheCameraError: HTTPStatus.CONFLICT,
    NoSuchMatchError: HTTPStatus.NOT_FOUND,
    StoreError: HTTPStatus.INSUFFICIENT_STORAGE,
}
_QR_SCALE = 6


def game_app(
    site: Site, scorekeeper: Scorekeeper, controller: CameraController, broadcaster: StateBroadcaster
) -> FastAPI:
    app = new_app()
    for error, status in _STATUSES.items():
        refuse_with(app, error, status)
    app.include_router(match_routes(scorekeeper, broadcaster, lambda: site.stopping))
    app.include_router(camera_routes(controller, scorekeeper))
    app.include_router(history_routes(scorekeeper))
    app.include_router(report_routes(scorekeeper, controller))

    @app.get("/")
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/api/phones")
    def phones() -> list[dict[str, str]]:
        """One link for each of this computer's addresses; none without --lan."""
        codes = {url: segno.make(url).svg_data_uri(scale=_QR_SCALE, light="white") for url in site.phone_urls}
        return [{"url": url, "qr": code} for url, code in codes.items()]

    return app
