"""The labelling page and its status. Its routes are its own, and no promise to other programs."""

from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from scorer.dataset.folder import own_dataset
from scorer.dataset.labelling.camera import GameCamera, OwnCamera, PhotoCamera
from scorer.dataset.labelling.editing import NoSuchPictureError, StaleLabelError
from scorer.dataset.labelling.exchange import BackgroundImport
from scorer.dataset.labelling.models import ModelsInUse
from scorer.dataset.labelling.queue import LabelQueue
from scorer.dataset.labelling.tuning import TuningProcess, tuning_obstacle
from scorer.dataset.stats import lacking, summary, tuning_shortfall
from scorer.session.live_game import LiveGame
from scorer.web.guard import MAX_PHOTO_BYTES, MAX_ZIP_BYTES
from scorer.web.labelling.camera import camera_routes, mirror_routes
from scorer.web.labelling.exchange import exchange_routes
from scorer.web.labelling.pictures import picture_routes
from scorer.web.labelling.tuning import tuning_routes
from scorer.web.refusals import refuse_with

STATIC = Path(__file__).parent / "static"


@dataclass(frozen=True)
class Labelling:
    queue: LabelQueue
    models: ModelsInUse
    tuning: TuningProcess
    importing: BackgroundImport
    camera: PhotoCamera | None

    def close(self) -> None:
        self.tuning.cancel()
        self.importing.cancel()
        self.queue.close()
        if self.camera:
            self.camera.release()

    def status(self) -> dict[str, Any]:
        totals = self.queue.index.totals()
        pictures, poses = tuning_shortfall(totals)
        obstacle = tuning_obstacle()
        return {
            "totals": summary(totals),
            "lacking": lacking(totals),
            "busy": self.queue.busy,
            "duplicates": self.queue.duplicates,
            "notices": [notice.to_dict() for notice in list(self.queue.notices)],
            "camera": self.camera is not None,
            "zone": self.camera and self.camera.zone,
            "in_game": isinstance(self.camera, GameCamera),
            "most_upload_bytes": MAX_PHOTO_BYTES,
            "most_zip_bytes": MAX_ZIP_BYTES,
            "has_confident": bool(self.queue.confident(1)),
            "import": self.importing.latest,
            "models": self.models.describe(),
            "tuning": {
                **self.tuning.latest,
                "needs": {"pictures": pictures, "poses": poses} if pictures or poses else None,
                "obstacle": obstacle and obstacle.to_dict(),
            },
        }


def add_labelling(
    app: FastAPI,
    models: Path | None = None,
    *,
    game: LiveGame | None = None,
    camera: OwnCamera | None = None,
    dataset: Path | None = None,
) -> Labelling:
    """Serve the page at /label/ of an app from `new_app`. It borrows the camera and the models of `game`."""
    in_use = ModelsInUse(models, game.controller.table if game else None)
    queue = LabelQueue(dataset or own_dataset(), in_use)
    tuning = TuningProcess(queue.root, in_use.reload)
    labelling = Labelling(
        queue, in_use, tuning, BackgroundImport(queue.root), GameCamera(game) if game else camera
    )
    router = APIRouter(prefix="/label")

    @router.get("")
    def without_slash() -> Response:
        return RedirectResponse("/label/")

    @router.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @router.get("/api/status")
    def status() -> dict[str, Any]:
        queue.start_worker()
        return labelling.status()

    router.include_router(picture_routes(queue))
    router.include_router(exchange_routes(queue, labelling.importing))
    router.include_router(tuning_routes(tuning, in_use))
    if labelling.camera:
        router.include_router(camera_routes(labelling.camera, queue))
    if camera:
        router.include_router(mirror_routes(camera, in_use))
    app.include_router(router)
    app.mount("/label/static", StaticFiles(directory=STATIC))
    refuse_with(app, StaleLabelError, HTTPStatus.CONFLICT)
    refuse_with(app, NoSuchPictureError, HTTPStatus.NOT_FOUND)
    return labelling
