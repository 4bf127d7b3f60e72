"""Routes for importing and exporting a zip."""

from contextlib import ExitStack
from pathlib import PureWindowsPath
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from scorer.dataset.drafts import temporary_folder
from scorer.dataset.ingest import safe_name
from scorer.dataset.labelling.exchange import BackgroundImport, export_zip
from scorer.dataset.labelling.queue import LabelQueue
from scorer.dataset.parsing.names import ClassMap
from scorer.web.labelling.pictures import LONGEST_FILE_NAME


class _Download(FileResponse):
    """Its temporary folder goes when it has been sent, also if the browser hangs up."""

    cleanup: ExitStack

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self.cleanup:
            await super().__call__(scope, receive, send)


def exchange_routes(queue: LabelQueue, importing: BackgroundImport) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.post("/imports")
    async def start_import(
        request: Request,
        name: Annotated[str, Query(max_length=LONGEST_FILE_NAME)] = "labels.zip",
        maps: Annotated[list[str] | None, Query(alias="map")] = None,
    ) -> None:
        """The body is a zip, which goes to disk as it comes. Each `map` is as for --map."""
        classes = ClassMap(maps or ())
        with ExitStack() as upload:
            archive = (
                upload.enter_context(temporary_folder()) / f"{safe_name(PureWindowsPath(name).stem)}.zip"
            )
            with archive.open("wb") as file:
                async for chunk in request.stream():
                    await run_in_threadpool(file.write, chunk)
            importing.start(archive, classes, upload)

    router.delete("/imports")(importing.cancel)

    @router.get("/export")
    def export(format: Literal["yolo", "coco"]) -> Response:
        with ExitStack() as stack:
            archive = export_zip(queue.index.dataset, format, stack.enter_context(temporary_folder()))
            download = _Download(archive, filename=archive.name)
            download.cleanup = stack.pop_all()
            return download

    return router
