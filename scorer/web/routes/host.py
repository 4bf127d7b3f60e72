"""What would otherwise need the terminal: letting phones in, the demo, and quitting."""

from http import HTTPStatus
from typing import Any

import segno
from fastapi import APIRouter, Depends
from pydantic import BaseModel

from scorer.session.demo import DemoSwitch
from scorer.web.guard import need_host
from scorer.web.server import Site

_QR_SCALE = 6


class Switch(BaseModel):
    on: bool


def _with_code(url: str) -> dict[str, str]:
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=_QR_SCALE, light="white")}


def host_routes(site: Site, games: DemoSwitch) -> APIRouter:
    router = APIRouter(prefix="/api")
    host_only = [Depends(need_host)]
    games.broadcaster.post(lan=site.phones.on, stopped=False)

    @router.get("/phones")
    def phones() -> list[dict[str, Any]]:
        """The links for each of this computer's addresses; none while phones are switched off."""
        site.phones.follow_addresses()
        return [
            {
                "address": link.address,
                **_with_code(link.play),
                "watch": _with_code(link.watch),
                "camera": _with_code(link.camera),
            }
            for link in site.phones.links()
        ]

    @router.put("/phones", dependencies=host_only, status_code=HTTPStatus.NO_CONTENT)
    def switch_phones(switch: Switch) -> None:
        try:
            site.phones.switch(switch.on, site.port)
        finally:  # the switch may have worked without being saved
            games.broadcaster.post(lan=site.phones.on)

    @router.post("/phones/code", dependencies=host_only, status_code=HTTPStatus.NO_CONTENT)
    def new_code() -> None:
        site.phones.new_code()
        games.broadcaster.post()  # wakes the streams, so that those of the old code end now

    router.put("/demo", status_code=HTTPStatus.NO_CONTENT)(games.start_demo)
    router.delete("/demo", status_code=HTTPStatus.NO_CONTENT)(games.leave_demo)

    @router.post("/quit", dependencies=host_only, status_code=HTTPStatus.NO_CONTENT)
    def stop() -> None:
        games.broadcaster.post(stopped=True)
        site.stop()
        games.broadcaster.post()  # wakes the streams, so that they end now

    return router
