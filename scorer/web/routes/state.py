"""The state that every page shows: once, or as a stream."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from scorer.session.state import StateBroadcaster
from scorer.web.access import Role
from scorer.web.server import Site


def state_routes(site: Site, broadcaster: StateBroadcaster) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/state")
    async def state() -> Response:
        return JSONResponse(broadcaster.state)

    @router.get("/events")
    async def events(request: Request) -> Response:
        async def while_admitted() -> AsyncIterator[str]:
            async with aclosing(broadcaster.stream(lambda: site.stopping)) as stream:
                async for event in stream:
                    if request.state.role is not Role.HOST and site.access.role_of(request) is None:
                        return  # the host has made a new code, or switched phones off
                    yield event

        return StreamingResponse(while_admitted(), media_type="text/event-stream")

    return router
