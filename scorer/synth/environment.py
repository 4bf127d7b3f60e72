"""A place to play: the table, its light, the camera, the pigs and what lies about."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import GAMMA, Array, Rng, any_angle, chance, heading, log_uniform
from scorer.synth.mesh import SceneObject
from scorer.synth.pig import Edition
from scorer.synth.render.camera import Camera
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.props import clearance, collide, sample_prop
from scorer.synth.render.renderer import Stage
from scorer.synth.render.surfaces import Surface
from scorer.synth.render.webcam import Webcam

NEAREST_PIG = 3.5  # no lens focuses closer
HORIZON_MARGIN = 0.8  # the table fills the picture


@dataclass(frozen=True)
class Environment:
    stage: Stage
    edition: Edition
    webcam: Webcam


def sample_camera(rng: Rng, size: tuple[int, int], pig_px: float, elevation: float, askew: bool) -> Camera:
    """`askew` allows a picture that is on its side or upside down."""
    roll = any_angle(rng) if askew and (elevation > 66 or chance(rng, 0.2)) else rng.normal(0, 0.06)
    reach = (size[1] * abs(math.cos(roll)) + size[0] * abs(math.sin(roll))) / 2
    focal = max(
        # A small picture stands for a piece cut from a larger one, so its lens is as long.
        max(*size, log_uniform(rng, 500, 1280)) * log_uniform(rng, 0.7, 1.5),
        NEAREST_PIG * pig_px,
        reach / math.tan(math.radians(elevation * HORIZON_MARGIN)),
    )
    return Camera.facing_origin(size, focal, pig_px, elevation, roll)


def set_stage(
    rng: Rng, camera: Camera, lighting: Lighting, table: Surface, mat: Surface | None = None
) -> Stage:
    """Light a table unevenly, as lamps and lenses do. A mat covers it on one side of a line."""
    background = table.seen_by(camera)
    bounce = (background[::8, ::8].mean((0, 1)) / 255) ** GAMMA
    if mat:
        cv2.copyTo(mat.seen_by(camera), _one_side(rng, camera.size), background)
    falloff = np.exp(rng.normal(0, rng.uniform(0.01, 0.09), (3, 4, 1)))
    light = cv2.resize(falloff * lighting.on_table ** (1 / GAMMA), (24, 16), interpolation=cv2.INTER_CUBIC)
    half = 128  # leaves room for light brighter than white
    gains = cv2.resize(cv2.convertScaleAbs(light, alpha=half), camera.size)
    return Stage(camera, lighting, cv2.multiply(background, gains, scale=1 / half), bounce)


def _one_side(rng: Rng, size: tuple[int, int]) -> Image:
    angle, far = any_angle(rng), 2 * max(size)
    across, along = heading(angle)[:2], heading(angle + math.pi / 2)[:2]
    start = np.array(size) * (0.5 + across * rng.uniform(0, 0.45))
    corners = start + far * np.array([along, -along, across - along, across + along])
    return cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), corners.astype(np.int32), (255,))


def scatter_props(
    rng: Rng, camera: Camera, count: int, keep_clear: Sequence[Array], by: float
) -> list[SceneObject]:
    props: list[SceneObject] = []
    for _ in range(count):
        prop = sample_prop(rng)
        for _ in range(4):
            placed = prop.moved(camera.table_point(*rng.uniform(0, 1, 2)))
            crowded = any(clearance(placed, spot) < by for spot in keep_clear)
            if not crowded and not any(collide(placed, other) for other in props):
                props.append(placed)
                break
    return props
