"""Routes for tuning, and for choosing the models."""

from typing import Annotated

from fastapi import APIRouter, Body

from scorer.dataset.labelling.models import ModelsInUse
from scorer.dataset.labelling.tuning import TuningProcess


def tuning_routes(process: TuningProcess, models: ModelsInUse) -> APIRouter:
    router = APIRouter(prefix="/api/tuning")
    router.post("/cancel")(process.cancel)
    router.post("/reload")(models.reload)

    @router.post("/start")
    def start(in_full: Annotated[bool, Body(embed=True)] = False) -> None:
        process.start(in_full=in_full)

    @router.post("/use")
    def use(tuning: Annotated[str | None, Body(embed=True)] = None) -> None:
        """With no tuning, use the shipped models."""
        process.refuse_while_running()
        models.use(tuning)
        process.latest = {"event": "idle"}

    return router
