"""Routes for listing, showing, editing and uploading pictures."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from scorer.dataset.labelling.editing import version_of
from scorer.dataset.labelling.incoming import from_upload
from scorer.dataset.labelling.queue import LabelQueue
from scorer.dataset.labelling.thumbnails import thumbnail
from scorer.dataset.labels import Picture, Pig, State
from scorer.dataset.metadata import read_without_metadata
from scorer.game.poses import Relation

PAGE_SIZE = 12
MOST_PIGS = 50
LONGEST_ID = 64
LONGEST_FILE_NAME = 255


class Edit(BaseModel):
    state: State
    pigs: Annotated[list[Pig], Field(max_length=MOST_PIGS)]
    relation: Relation | None = None
    version: str | None = None
    tab: Annotated[str, Field(max_length=LONGEST_ID)] = ""


class Grid(BaseModel):
    """A person's answer to a grid of confident proposals."""

    right: Annotated[dict[str, str], Field(max_length=PAGE_SIZE)]  # each name with the version that was shown
    doubted: Annotated[list[str], Field(max_length=PAGE_SIZE)] = []
    tab: Annotated[str, Field(max_length=LONGEST_ID)] = ""


def picture_view(picture: Picture) -> dict[str, Any]:
    label = picture.label or picture.proposal
    return {
        "name": picture.name,
        "version": version_of(picture),
        "width": picture.width,
        "height": picture.height,
        "state": picture.state,
        "pigs": [{"box": pig.box, "pose": pig.pose} for pig in label.pigs] if label else [],
        "relation": label.relation if label else None,
        "by": label.by if label else None,
        "sureness": picture.sureness,
        "hint": picture.hint,
        "twin": picture.twin,
        "dispute": picture.dispute,
        "origin": picture.origin,
    }


def picture_routes(queue: LabelQueue) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/pictures")
    def listing(state: State, start: Annotated[int, Query(ge=0, lt=2**31)] = 0) -> dict[str, Any]:
        pictures = [picture_view(picture) for picture in queue.index.page(state, start, PAGE_SIZE)]
        return {"pictures": pictures, "total": queue.index.totals()[state], "size": PAGE_SIZE}

    @router.get("/pictures/{name}")
    def one(name: str) -> dict[str, Any]:
        return picture_view(queue.propose(queue.get(name)))

    @router.put("/pictures/{name}")
    def edit(name: str, to: Edit) -> dict[str, Any]:
        name = queue.get(name).name
        return picture_view(queue.editor.edit(name, to.state, to.pigs, to.relation, to.version, to.tab))

    @router.get("/pictures/{name}/seen")
    def seen(name: str) -> dict[str, Any]:
        return picture_view(queue.seen_in(queue.get(name)))

    @router.get("/confident")
    def confident() -> list[dict[str, Any]]:
        return [picture_view(picture) for picture in queue.confident(PAGE_SIZE)]

    @router.post("/confident")
    def confirm_grid(grid: Grid) -> dict[str, int]:
        # Only names that the index knows are used as file names.
        known = {name for name in [*grid.right, *grid.doubted] if queue.index.named(name)}
        for name in known.intersection(grid.doubted):
            queue.doubt(name)
        versions = {name: version for name, version in grid.right.items() if name in known}
        return {"confirmed": queue.editor.confirm_all(versions, grid.tab)}

    @router.post("/undo")
    def undo(tab: Annotated[str, Body(embed=True)] = "") -> dict[str, Any]:
        return picture_view(queue.editor.undo(tab))

    @router.get("/pictures/{name}/image")
    def image(name: str) -> Response:
        # It is read whole, because confirming a picture moves its file.
        picture = queue.get(name)
        data = read_without_metadata(queue.index.dataset.image_path(picture))
        return Response(data, media_type="image/png" if picture.suffix == ".png" else "image/jpeg")

    @router.get("/pictures/{name}/thumbnail")
    def small_image(name: str, pig: int | None = None) -> Response:
        picture = queue.get(name)
        data = thumbnail(queue.index.dataset.image_path(picture), picture, pig)
        return Response(data, media_type="image/jpeg")

    @router.post("/uploads")
    async def upload(
        request: Request, name: Annotated[str, Query(max_length=LONGEST_FILE_NAME)] = "photo"
    ) -> dict[str, Any]:
        """The body is one photo. `was` is the pile that held it already, if one did."""
        picture, is_new = await run_in_threadpool(queue.add, from_upload(name, await request.body()))
        if picture.state is State.DISCARDED:
            await run_in_threadpool(queue.bring_back, picture.name)
        return {"name": picture.name, "was": None if is_new else picture.state}

    return router
