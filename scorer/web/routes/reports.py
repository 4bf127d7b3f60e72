"""Reports of misread throws. The preview and the zip are made alike, so the page shows what is saved."""

from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import APIRouter, Response

from scorer.dataset.labelling.throws import kept_frame
from scorer.game import Kind, Match
from scorer.recording.crop import table_round_pigs
from scorer.recording.report import is_recorded, make_report
from scorer.session.camera.controller import CameraController
from scorer.session.scorekeeper import Scorekeeper
from scorer.web.refusals import RefusalError
from scorer.web.routes.history import Id


def _file(content: bytes | None, media_type: str) -> Response:
    if content is None:
        raise RefusalError(HTTPStatus.NOT_FOUND, "the report has no such file", "not_found")
    return Response(content, media_type=media_type)


def report_routes(scorekeeper: Scorekeeper, controller: CameraController) -> APIRouter:
    router = APIRouter(prefix="/api/matches/{match_id}/reports")
    store, table = scorekeeper.store, controller.table

    def match_with(match_id: int, move: int) -> Match:
        match = store.load(match_id)
        if not any(entry.id == move and entry.kind is Kind.THROW for entry in match.entries):
            raise RefusalError(HTTPStatus.NOT_FOUND, "the match has no such throw", "no_such_throw")
        return match

    def picture_of(match_id: int, move: int, whole: bool) -> bytes | None:
        picture = kept_frame(store, match_id, move) or store.picture(match_id, move)
        return table_round_pigs(picture, table.vision) if picture and not whole else picture

    def recording_of(match_id: int) -> Path | None:
        played = scorekeeper.played
        return table.recording if played and played.id == match_id else None

    @router.get("/{move}.zip")
    def archive(match_id: Id, move: Id, whole: bool = False, clip: bool = False) -> Response:
        match, picture = match_with(match_id, move), picture_of(match_id, move, whole)
        report = make_report(
            match, move, picture, recording_of(match_id) if clip else None, table.vision.models
        )
        headers = {"Content-Disposition": f'attachment; filename="pig-misread-{match_id}-{move}.zip"'}
        return Response(report.to_zip(), media_type="application/zip", headers=headers)

    @router.get("/{move}.jpg")
    def picture(match_id: Id, move: Id, whole: bool = False) -> Response:
        return _file(picture_of(match_id, move, whole), "image/jpeg")

    @router.get("/{move}.mp4")
    def clip(match_id: Id, move: Id) -> Response:
        report = make_report(
            match_with(match_id, move), move, None, recording_of(match_id), table.vision.models
        )
        return _file(report.clip, "video/mp4")

    @router.get("/{move}")
    def preview(match_id: Id, move: Id, whole: bool = False) -> dict[str, Any]:
        report = make_report(match_with(match_id, move), move, None, None, table.vision.models)
        path, recording = f"/api/matches/{match_id}/reports/{move}", recording_of(match_id)
        return {
            "has_picture": picture_of(match_id, move, whole=True)
            is not None,  # even if no pig is found in it
            "facts": report.facts.model_dump(mode="json"),
            "picture": f"{path}.jpg?whole={str(whole).lower()}"
            if picture_of(match_id, move, whole)
            else None,
            "clip": f"{path}.mp4" if recording and is_recorded(recording, move) else None,
        }

    return router
