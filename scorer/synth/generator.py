"""Labelled pictures. Each depends only on its spec and its index."""

from dataclasses import dataclass

import numpy as np

from scorer.dataset.labels import Author, Label, Pig
from scorer.game.poses import Pose, Relation
from scorer.pixels import Box, Image
from scorer.synth import cutouts
from scorer.synth.environment import Environment
from scorer.synth.maths import Array
from scorer.synth.render.renderer import render, visible_share
from scorer.synth.scenes import SceneSpec, sample_environment, sample_scene
from scorer.vision.geometry import PIG_MM

LEAST_VISIBLE = 0.15  # a pig of which less shows gets no label


@dataclass(frozen=True)
class TruePig:
    box: Box  # of the whole pig, even where it is hidden or outside the picture
    pose: Pose | None  # None if it is held, pasted from a photo, or part of a pile
    rotation: Array  # from its axes to the camera's
    position_mm: Array  # on the camera's axes
    visible: float

    @property
    def label(self) -> Pig:
        first, second, third = map(tuple, self.rotation.tolist())
        return Pig(self.box, self.pose, (first, second, third))


@dataclass(frozen=True)
class Picture:
    image: Image
    pigs: tuple[TruePig, ...]
    relation: Relation | None  # None unless two pigs show, at rest on the table
    gap_mm: float | None
    normal: Array
    focal: float
    clip: str
    seed: int

    @property
    def label(self) -> Label:
        pigs = tuple(pig.label for pig in self.pigs)
        x, y, z = self.normal.tolist()
        return Label(pigs, self.relation, Author.RENDERER, (x, y, z), self.focal, self.gap_mm, self.seed)


class SceneGenerator:
    def __init__(self, spec: SceneSpec, environment: Environment | None = None) -> None:
        """An `environment` is used for every picture, in place of those that the spec would sample."""
        self.spec, self._environment = spec, environment
        self._kept: dict[int, Environment] = {}

    def picture(self, index: int) -> Picture:
        spec, clip = self.spec, self.spec.clip_of(index)
        if clip not in self._kept:
            self._kept = {clip: self._environment or sample_environment(spec, clip)}
        environment, rng = self._kept[clip], spec.rng(2, index)
        camera, scene = environment.stage.camera, sample_scene(spec, environment, rng)
        image = render(environment.stage, scene.things)

        def in_mm(point: Array) -> Array:
            return np.asarray(camera.rotation @ (point - camera.eye) * PIG_MM)

        pigs = [
            TruePig(
                camera.box(pig.place(pig.mesh.vertices)),
                pose,
                camera.rotation @ pig.rotation,
                in_mm(pig.position),
                visible_share(camera, pig, scene.things),
            )
            for pig, pose in zip(scene.layout.pigs, scene.layout.poses, strict=True)
        ]
        if scene.cutout_spot is not None:
            box, rotation = cutouts.paste(image, camera, scene.cutout_spot, rng)
            framed = box.shared_area(camera.frame) / box.area
            pigs.append(TruePig(box, None, rotation, in_mm(scene.cutout_spot), framed))
        seen = tuple(pig for pig in pigs if pig.visible >= LEAST_VISIBLE)
        pair = len(seen) == 2
        return Picture(
            environment.webcam.shoot(image, rng),
            seen,
            scene.layout.relation if pair else None,
            scene.layout.gap_mm if pair else None,
            camera.normal,
            camera.focal,
            f"{spec.kind}-{spec.seed}-{clip}",
            spec.seed,
        )
