"""The labelling page's routes. They are its own, and no promise to other programs."""

import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field

from scorer.dataset.arrivals import Arrival
from scorer.dataset.folder import encode, own_dataset
from scorer.dataset.intake import Photo
from scorer.dataset.labels import Hint, Picture, Pig, State
from scorer.dataset.stats import lacking, summary, tuning_needs
from scorer.errors import InputError
from scorer.game.poses import Pose, Relation
from scorer.pixels import Image
from scorer.vision.inputs import resize
from scorer.vision.tuned import adopted, roll_back
from scorer.web.labelling.desk import Desk
from scorer.web.labelling.tuner import Tuner
from scorer.web.labelling.views import thumbnail, view_of

STATIC = Path(__file__).parent / "static"
PAGE_SIZE = 12
MOST_PIGS = 50
PREVIEW_SIDE = 960

Camera = Callable[[], Image | None]  # the newest whole frame, mirrored back if need be


class Edit(BaseModel):
    state: State
    pigs: Annotated[list[Pig], Field(max_length=MOST_PIGS)]
    relation: Relation | None = None


class Shot(BaseModel):
    pose: Pose | None = None
    relation: Relation | None = None


@dataclass(frozen=True)
class Labelling:
    desk: Desk
    tuner: Tuner

    def close(self) -> None:
        self.tuner.cancel()
        self.desk.close()


def _disk_faults_named() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename or 'the dataset'}: {error.strerror}") from None
    except sqlite3.OperationalError as error:
        raise InputError(f"the dataset's index: {error}") from None


def add_labelling(
    app: FastAPI,
    camera: Camera | None = None,
    models: Path | None = None,
    on_new_models: Callable[[], None] = lambda: None,
    dataset: Path | None = None,
) -> Labelling:
    """Serve the page at /label/ of an app from `new_app`."""
    desk = Desk(dataset or own_dataset(), models)

    def models_changed() -> None:
        desk.forget_models()
        on_new_models()

    tuner = Tuner(desk.root, models_changed)
    router = APIRouter(prefix="/label", dependencies=[Depends(_disk_faults_named)])

    @router.get("")
    def without_slash() -> Response:
        return RedirectResponse("/label/")

    @router.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @router.get("/api/status")
    def status() -> dict[str, Any]:
        desk.work()
        totals = desk.catalogue.totals()
        return {
            "totals": summary(totals),
            "lacking": lacking(totals),
            "busy": desk.busy,
            "duplicates": desk.duplicates,
            "notices": list(desk.notices),
            "camera": camera is not None,
            "in_game": dataset is None,
            "tuning": {**tuner.latest, "needs": tuning_needs(totals), "tunings_adopted": len(adopted())},
        }

    _add_pictures(router, desk)
    if camera:
        _add_camera(router, desk, camera)
    _add_tuning(router, tuner, models_changed)
    app.include_router(router)
    app.mount("/label/static", StaticFiles(directory=STATIC))
    return Labelling(desk, tuner)


def _add_pictures(router: APIRouter, desk: Desk) -> None:
    def named(name: str) -> Picture:
        if picture := desk.catalogue.named(name):
            return picture
        raise HTTPException(HTTPStatus.NOT_FOUND, f"no picture '{name}'")

    @router.get("/api/pictures")
    def listing(state: State, start: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> dict[str, Any]:
        pictures = desk.catalogue.page(state, start, PAGE_SIZE)
        total = desk.catalogue.totals()[state]
        return {"pictures": [view_of(picture) for picture in pictures], "total": total, "size": PAGE_SIZE}

    @router.get("/api/pictures/{name}")
    def one(name: str) -> dict[str, Any]:
        return view_of(desk.read(named(name)))

    @router.put("/api/pictures/{name}")
    def edit(name: str, change: Edit) -> dict[str, Any]:
        return view_of(desk.edit(named(name).name, change.state, change.pigs, change.relation))

    @router.post("/api/undo")
    def undo() -> dict[str, Any]:
        return view_of(desk.undo())

    @router.get("/api/pictures/{name}/image")
    def image(name: str) -> Response:
        # Read whole, as confirming a picture moves its file.
        picture = named(name)
        data = desk.catalogue.dataset.image_path(picture).read_bytes()
        return Response(data, media_type="image/png" if picture.suffix == ".png" else "image/jpeg")

    @router.get("/api/pictures/{name}/thumbnail")
    def small_image(name: str) -> Response:
        picture = named(name)
        return Response(
            thumbnail(desk.catalogue.dataset.image_path(picture), picture), media_type="image/jpeg"
        )


def _add_camera(router: APIRouter, desk: Desk, camera: Camera) -> None:
    def frame() -> Image:
        if (image := camera()) is None:
            raise InputError("the camera gives no picture")
        return image

    @router.get("/api/camera")
    def preview() -> Response:
        image = frame()
        small = resize(image, min(1, PREVIEW_SIDE / max(image.shape[:2])))
        return Response(encode(small), media_type="image/jpeg")

    @router.post("/api/camera")
    def capture(shot: Shot) -> dict[str, Any]:
        # The pigs are placed anew for each, so each is a clip of its own, as a photo is.
        name = f"camera-{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:4]}"
        hint = Hint((shot.pose,) if shot.pose else (), shot.relation)
        return view_of(desk.take(Arrival(name, name, "camera", partial(Photo.from_image, frame()), hint)))


def _add_tuning(router: APIRouter, tuner: Tuner, models_changed: Callable[[], None]) -> None:
    router.post("/api/tuning/start")(tuner.start)
    router.post("/api/tuning/cancel")(tuner.cancel)

    @router.post("/api/tuning/roll-back")
    def go_back() -> None:
        if tuner.running:
            raise InputError("cancel the tuning first")
        roll_back()
        tuner.latest = {"event": "idle"}
        models_changed()
