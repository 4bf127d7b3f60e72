"""The camera: choosing it, checking it, feeding it and watching it."""

import json
import threading
import time
from collections import deque
from dataclasses import asdict
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from scorer.capture.cameras import list_cameras
from scorer.errors import InputError
from scorer.pixels import NormalizedBox
from scorer.session.camera.controller import CameraController
from scorer.session.commands import Command
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.views.pictures import live_picture
from scorer.tracking.card import card_png
from scorer.web.refusals import RefusalError

MAX_FRAMES_A_SECOND = 30
_SMALLEST_ZONE = 0.1  # of the picture's width and height
Fraction = Annotated[float, Field(ge=0, le=1)]
Name = Annotated[str, Field(max_length=64)]


class Choice(BaseModel):
    source: Annotated[str, Field(pattern=r"^(none|browser|given|[0-9]{1,2})$")]
    device: Name | None = None
    camera: Name | None = None


class Visibility(BaseModel):
    device: Name
    hidden: bool


class Read(Command):
    again: bool = False  # score the pigs even if they have been scored already


class Settings(BaseModel):
    zone: tuple[Fraction, Fraction, Fraction, Fraction] | None = None
    mirrored: bool | None = None  # None lets the referee find out
    paused: bool = False
    recording: bool = False


class RateLimit:
    def __init__(self, a_second: int) -> None:
        self._times: deque[float] = deque(maxlen=a_second)

    def allows(self, now: float) -> bool:
        if len(self._times) == self._times.maxlen and now - self._times[0] < 1:
            return False
        self._times.append(now)
        return True


def _zone(corners: tuple[float, float, float, float]) -> NormalizedBox:
    zone = NormalizedBox(*corners)
    if round(min(zone.x2 - zone.x1, zone.y2 - zone.y1), 3) < _SMALLEST_ZONE:
        message = f"the throwing zone must span at least {_SMALLEST_ZONE:.0%} of the picture each way"
        raise InputError(message, "zone_too_small", percent=round(100 * _SMALLEST_ZONE))
    return zone


def camera_routes(controller: CameraController, scorekeeper: Scorekeeper) -> APIRouter:
    router = APIRouter(prefix="/api")
    frame_rate = RateLimit(MAX_FRAMES_A_SECOND)
    reading = threading.Lock()

    @router.get("/cameras")
    def cameras() -> list[dict[str, Any]]:
        return [asdict(camera) for camera in list_cameras()]

    @router.put("/camera", status_code=HTTPStatus.NO_CONTENT)
    def choose(choice: Choice) -> None:
        controller.choose(choice.source, choice.device, choice.camera)

    @router.patch("/camera", status_code=HTTPStatus.NO_CONTENT)
    def adjust(settings: Settings) -> None:
        given = settings.model_dump(exclude_unset=True, exclude={"recording"})
        if settings.zone:
            given["zone"] = _zone(settings.zone)
        if given:
            controller.adjust(**given)
        if "recording" in settings.model_fields_set:
            controller.record(settings.recording)

    @router.post("/camera/frames", status_code=HTTPStatus.NO_CONTENT)
    async def frame(device: str, request: Request) -> None:
        if not frame_rate.allows(time.monotonic()):
            message = f"at most {MAX_FRAMES_A_SECOND} frames a second"
            raise RefusalError(HTTPStatus.TOO_MANY_REQUESTS, message, "too_many_frames")
        await run_in_threadpool(controller.push, device, await request.body())

    @router.put("/camera/hidden", status_code=HTTPStatus.NO_CONTENT)
    def hidden(visibility: Visibility) -> None:
        controller.note_hidden(visibility.device, visibility.hidden)

    @router.get("/camera/view")
    def view() -> Response:
        """The pigs travel in a header, so that their boxes belong to this very picture."""
        if (seen := controller.table.view()) is None:
            return Response(status_code=HTTPStatus.NO_CONTENT)
        height, width = seen.image.shape[:2]
        sizes = (width, height, width, height)
        pigs = [
            {"pose": pig.pose, "box": [float(edge) / size for edge, size in zip(pig.box, sizes, strict=True)]}
            for pig in seen.pigs
        ]
        headers = {"X-Pigs": json.dumps(pigs), "Cache-Control": "no-store"}
        return Response(live_picture(seen.image), media_type="image/jpeg", headers=headers)

    @router.get("/camera/check")
    def check() -> dict[str, Any]:
        return asdict(controller.table.check())

    @router.post("/camera/read", status_code=HTTPStatus.NO_CONTENT)
    def read(command: Read) -> None:
        with reading:  # so that the second of two taps finds the match moved on
            scorekeeper.wait()
            scorekeeper.need_revision(command.revision)
            controller.table.read_now(command.again)
            scorekeeper.wait()

    @router.get("/card.png")
    def card() -> Response:
        return Response(card_png(), media_type="image/png")

    return router
