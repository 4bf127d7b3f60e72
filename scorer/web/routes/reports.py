"""Reports of misread throws."""

from http import HTTPStatus

from fastapi import APIRouter, Response

from scorer.dataset.labelling.throws import kept_frame
from scorer.game import Kind
from scorer.recording.report import make_report
from scorer.session.camera.controller import CameraController
from scorer.session.scorekeeper import Scorekeeper
from scorer.web.refusals import RefusalError
from scorer.web.routes.history import Id


def report_routes(scorekeeper: Scorekeeper, controller: CameraController) -> APIRouter:
    router = APIRouter(prefix="/api")
    store, table = scorekeeper.store, controller.table

    @router.get("/matches/{match_id}/reports/{move}.zip")
    def report(match_id: Id, move: Id) -> Response:
        match, picture = (
            store.load(match_id),
            kept_frame(store, match_id, move) or store.picture(match_id, move),
        )
        if not any(entry.id == move and entry.kind is Kind.THROW for entry in match.entries):
            raise RefusalError(HTTPStatus.NOT_FOUND, "the match has no such throw", "no_such_throw")
        recording = table.recording if match_id == scorekeeper.match_id else None
        content = make_report(match, move, picture, recording, table.vision.models).to_zip()
        headers = {"Content-Disposition": f'attachment; filename="pig-misread-{match_id}-{move}.zip"'}
        return Response(content, media_type="application/zip", headers=headers)

    return router
