"""What the pages are told of the camera."""

from pydantic import BaseModel, ConfigDict

from scorer.referee.calls import Status
from scorer.tracking.quality import PictureFault


class Trouble(BaseModel):
    """An `InputError`, as a refusal shows it."""

    error: str
    code: str
    details: dict[str, str | int | float]


class CameraState(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    status: Status
    source: str  # `none`, `browser`, `given` or a webcam's number
    name: str | None  # of the webcam
    chosen: bool  # False until somebody has said which camera it is to be
    given: str | None  # what may be shown of the file or stream of `--source`
    feeder: str | None  # the page that sends frames
    hidden: bool  # that page is out of sight, so its browser has stopped it
    trouble: Trouble | None  # why there is no picture
    picture_fault: PictureFault | None
    zone: tuple[float, float, float, float] | None
    mirrored: bool
    mirror_found: bool  # the referee has turned the picture by itself
    paused: bool
    recording: str | None
