"""The place where a game is played, and where on its table the pigs may land."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from scorer.pixels import Box
from scorer.synth.environment import sample_camera, scatter_props, set_stage
from scorer.synth.maths import Array, Rng, heading, log_uniform
from scorer.synth.mesh import SceneObject
from scorer.synth.physics.world import Motion
from scorer.synth.pig import Edition, shape
from scorer.synth.render.hand import Hand
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.props import clearance
from scorer.synth.render.renderer import Stage, render
from scorer.synth.render.surfaces import HOMELY, Surface
from scorer.synth.render.webcam import Webcam

PIGS_ACROSS = 16, 25  # the picture's width: 51 to 80 px a pig at 720p
ELEVATION, LOW_ELEVATION = (40, 88), (20, 35)  # degrees
LANDING = Box(0.16, 0.22, 0.84, 0.86)  # as shares of the picture
PROPS_ABOVE = 0.3
FACINGS = 0.45, math.pi - 0.45  # of two players with no seats, from the near left and the near right
HAND_REACH = 7  # from the palm to the fingertips' shadow


@dataclass(frozen=True, eq=False)
class Room:
    stage: Stage
    edition: Edition
    webcam: Webcam
    hands: tuple[Hand, Hand]
    props: tuple[SceneObject, ...]

    @classmethod
    def sample(cls, rng: Rng, size: tuple[int, int], elevation: tuple[int, int] = ELEVATION) -> Room:
        pig_px = min(size[0], size[1] * 16 / 9) / log_uniform(rng, *PIGS_ACROSS)
        camera = sample_camera(rng, size, pig_px, rng.uniform(*elevation), askew=False)
        table = Surface.sample(rng, int(rng.integers(2**31)), HOMELY, pig_px)
        props = scatter_props(rng, camera, 16, [], 0)
        far_side = [prop for prop in props if camera.box(prop.outline).y2 < PROPS_ABOVE * size[1]]
        return cls(
            set_stage(rng, camera, Lighting.sample(rng), table),
            replace(Edition.sample(rng, 0), shape=shape()),  # the physics knows only the fitted shape
            Webcam(blur=rng.uniform(0.4, 0.65), noise=rng.uniform(1, 3)),
            (Hand.sample(rng), Hand.sample(rng)),
            tuple(far_side),
        )

    def furnished(self) -> Stage:
        return replace(self.stage, background=render(self.stage, self.props))

    def shares(self, points: Array) -> Array:
        return np.asarray(self.stage.camera.project(points) / self.stage.camera.size)

    def has_room_for(self, motion: Motion) -> bool:
        ends = self.shares(motion.positions[-1])
        if (ends < LANDING[:2]).any() or (ends > LANDING[2:]).any():
            return False
        low = [spot for spot in motion.positions[::5].reshape(-1, 3) if spot[2] < 1.2]
        return all(clearance(prop, spot) > 0.7 for prop in self.props for spot in low)

    @property
    def middle(self) -> Array:
        return self.stage.camera.table_point(0.5, 0.55)

    def spot(self, rng: Rng) -> Array:
        return self.stage.camera.table_point(rng.uniform(0.35, 0.65), rng.uniform(0.4, 0.7))

    def out_of_sight(self, point: Array, facing: float, by: float = HAND_REACH) -> Array:
        """Back from a point, towards a player who faces that way, until `by` beyond the picture's edge."""
        while (abs(self.shares(point) - 0.5) < 0.5).all():
            point = point - heading(facing) / 2
        return np.asarray(point - heading(facing) * by)
