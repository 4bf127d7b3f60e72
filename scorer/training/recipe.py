"""A recipe: what to start from, what to learn from, and for how long. docs/training.md describes the file."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from scorer.dataset.files import read_yaml
from scorer.dataset.folder import first_fault
from scorer.errors import InputError
from scorer.synth.scenes import Kind, SceneSpec
from scorer.vision.inputs import STRIDE

VERSION = 1
Count = Annotated[int, Field(ge=0)]
Side = Annotated[int, Field(ge=96, le=4096)]
Pixels = Annotated[float, Field(ge=8, le=2000)]
Degrees = Annotated[float, Field(ge=5, le=90)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Rendering(Section):
    kind: Kind = Kind.MIX
    count: Annotated[int, Field(gt=0, le=10_000_000)]
    seed: Count
    size: tuple[Side, Side] | None = None
    pig_px: tuple[Pixels, Pixels] | None = None
    elevation: tuple[Degrees, Degrees] | None = None
    per_camera: PositiveInt | None = None
    faults: bool = True

    @field_validator("pig_px", "elevation")
    @classmethod
    def _least_first(cls, ends: tuple[float, float] | None) -> tuple[float, float] | None:
        if ends and ends[0] > ends[1]:
            raise ValueError("give the least first, then the most")
        return ends

    @property
    def spec(self) -> SceneSpec:
        return SceneSpec(**self.model_dump(exclude={"count"}))


class Source(Section):
    render: Rendering | None = None
    folder: Path | None = None  # a dataset, or photos with a labels.csv
    pig_free: Path | None = None  # any photos that show no pigs
    weight: PositiveFloat = 1
    optional: bool = False  # train without it if its folder is absent

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if [self.render, self.folder, self.pig_free].count(None) != 2:
            raise ValueError("give exactly one of render, folder and pig_free")
        return self


class Schedule(Section):
    steps: Count = 0
    batch: Annotated[int, Field(ge=2, le=4096)] = 16
    rate: PositiveFloat = 3e-4
    frozen: Count = 0  # the first layers, which are left as they are
    keep_norms: bool = False  # leave the batch norms' statistics alone, as small batches would blur them
    blend: Annotated[float, Field(gt=0, le=1)] = 1  # share of the change from the start that is exported
    hard: Annotated[float, Field(ge=0, lt=1)] = 0  # share of the draws that is kept for hard renderings


class DetectorSchedule(Schedule):
    side: Annotated[int, Field(ge=4 * STRIDE, le=2048, multiple_of=STRIDE)] = 256


class Recipe(Section):
    version: int = VERSION
    start: Path | None = None  # a folder of models; by default the shipped ones
    seed: Count = 0
    data: Annotated[list[Source], Field(min_length=1)]
    detector: DetectorSchedule = DetectorSchedule()
    reader: Schedule = Schedule()
    contact: Schedule = Schedule()  # with no steps, the starting models' classifier is kept
    calibration: list[Rendering] = []


def read_recipe(path: Path) -> Recipe:
    """Folders in a recipe are relative to the recipe itself."""
    content = read_yaml(path)
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise InputError(f"{path} was written for a newer Pig Scorer: please upgrade")
    try:
        recipe = Recipe.model_validate(content)
    except ValidationError as error:
        raise InputError(f"{path}: {first_fault(error)}") from None
    trained_on = {source.render.seed for source in recipe.data if source.render}
    if trained_on & {rendering.seed for rendering in recipe.calibration}:
        raise InputError(f"{path}: calibration needs seeds that are not trained on")

    def beside(folder: Path | None) -> Path | None:
        return None if folder is None else (path.parent / folder.expanduser()).resolve()

    data = [
        source.model_copy(update={"folder": beside(source.folder), "pig_free": beside(source.pig_free)})
        for source in recipe.data
    ]
    return recipe.model_copy(update={"start": beside(recipe.start), "data": data})
