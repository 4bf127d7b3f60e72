"""Routes for "Take photos"."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel

from scorer.dataset.labelling.camera import OwnCamera, PhotoCamera
from scorer.dataset.labelling.incoming import from_camera
from scorer.dataset.labelling.models import ModelsInUse
from scorer.dataset.labelling.queue import LabelQueue
from scorer.dataset.labels import Hint
from scorer.game.poses import Pose, Relation
from scorer.session.views.pictures import live_picture
from scorer.web.labelling.pictures import picture_view


class Subject(BaseModel):
    """What the page asked the user to set up."""

    pose: Pose | None = None
    relation: Relation | None = None


def camera_routes(camera: PhotoCamera, queue: LabelQueue) -> APIRouter:
    router = APIRouter(prefix="/api/camera")

    @router.get("")
    def preview() -> Response:
        return Response(live_picture(camera.next_frame()), media_type="image/jpeg")

    @router.post("")
    def take_photo(subject: Subject) -> dict[str, Any]:
        hint = Hint((subject.pose,) if subject.pose else (), subject.relation)
        picture, _ = queue.add(from_camera(camera.next_frame(), hint))
        return picture_view(queue.propose(picture))

    @router.get("/hold")
    def held() -> bool:
        return camera.held

    router.put("/hold")(camera.hold)
    router.delete("/hold")(camera.release)
    return router


def mirror_routes(camera: OwnCamera, models: ModelsInUse) -> APIRouter:
    router = APIRouter(prefix="/api/mirror")

    @router.get("")
    def mirror() -> dict[str, bool]:
        return {"mirrored": camera.mirrored}

    @router.put("")
    def set_mirror(mirrored: Annotated[bool | None, Body(embed=True)] = None) -> dict[str, bool]:
        """With no value, find it out from the picture."""
        if mirrored is None:
            camera.find_mirror(models.vision())
        else:
            camera.set_mirrored(mirrored)
        return mirror()

    return router
