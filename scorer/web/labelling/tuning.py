"""Routes for tuning, and for choosing the models."""

from typing import Annotated

from fastapi import APIRouter, Body

from scorer.dataset.labelling.models import ModelsInUse
from scorer.dataset.labelling.tuning import TuningProcess


def tuning_routes(process: TuningProcess, models: ModelsInUse) -> APIRouter:
    router = APIRouter(prefix="/api/tuning")
    router.post("/start")(process.start)
    router.post("/cancel")(process.cancel)
    router.post("/reload")(models.reload)

    @router.post("/roll-back")
    def roll_back(tuning: Annotated[str | None, Body(embed=True)] = None) -> None:
        process.refuse_while_running()
        models.roll_back(tuning)
        process.latest = {"event": "idle"}

    return router
