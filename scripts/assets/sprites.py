"""Draw the page's six pose pictures, and the sprites from which tests compose their frames."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from scorer.game.poses import Pose, Relation
from scorer.pixels import Image
from scorer.synth.maths import UP, Array, any_rotation, linear
from scorer.synth.mesh import SceneObject
from scorer.synth.physics import layouts
from scorer.synth.pig import Edition
from scorer.synth.render.camera import Camera
from scorer.synth.render.hand import Hand
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.renderer import Stage, render
from scorer.synth.render.surfaces import Surface, wood

ROOT = Path(__file__).parents[2]
POSES, SPRITES = ROOT / "scorer/web/static/poses", ROOT / "tests/sprites"
PORTRAIT_PX = 256
# The way that the pig faces and the camera's elevation, in degrees.
BEST_VIEWS = {
    Pose.SIDE_BLANK: (185, 72),
    Pose.SIDE_DOT: (-5, 72),
    Pose.RAZORBACK: (205, 20),
    Pose.TROTTER: (-28, 14),
    Pose.SNOUTER: (-5, 9),
    Pose.JOWLER: (-58, 10),
}
FAINTEST = 3  # of 255: any less shadow is cropped away


def cut_out(camera: Camera, things: Sequence[SceneObject]) -> Image:
    """Things and their shadows on a clear ground. What differs between black and white is see-through."""
    width, height = camera.size
    grounds = (np.full((height, width, 3), level, np.uint8) for level in (0, 255))
    stages = (Stage(camera, Lighting.daylight(), ground, np.full(3, 0.45)) for ground in grounds)
    black, white = (render(stage, things).astype(float) for stage in stages)
    alpha = 255 - (white - black).mean(2, keepdims=True)
    alpha[alpha < FAINTEST] = 0
    return np.dstack([black * 255 / np.maximum(alpha, 1), alpha]).round().clip(0, 255).astype(np.uint8)


def trimmed(sprite: Image) -> Image:
    """Cropped evenly on all sides, so that the camera's aim stays at the centre."""
    centre = np.array(sprite.shape[:2]) // 2
    down, across = abs(np.argwhere(sprite[..., 3]) - centre).max(0)
    return sprite[centre[0] - down : centre[0] + down, centre[1] - across : centre[1] + across]


def aimed(camera: Camera, things: Sequence[SceneObject]) -> Camera:
    points = np.concatenate([thing.outline for thing in things]) @ camera.rotation.T
    return replace(camera, eye=camera.eye + (points.min(0) + points.max(0)) / 2 @ camera.rotation)


def save(path: Path, picture: Image) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    options = [cv2.IMWRITE_PNG_COMPRESSION, 9] if path.suffix == ".png" else [cv2.IMWRITE_JPEG_QUALITY, 85]
    path.write_bytes(cv2.imencode(path.suffix, picture, options)[1].tobytes())


def draw_portraits() -> None:
    classic = Edition.classic()
    paint = replace(classic.paints[0], colour=linear((255, 186, 170)), creases=0.1, mottle=0.45, gloss=0.1)
    edition, side = replace(classic, paints=(paint, paint)), 3 * PORTRAIT_PX
    for pose, (facing, elevation) in BEST_VIEWS.items():
        pig = edition.resting(0, pose, math.radians(facing))
        camera = aimed(Camera.facing_origin((side, side), 6 * side, 0.8 * side, elevation), [pig])
        portrait = cut_out(camera, [pig]).astype(float)
        # The shadow fades out before it meets the edge.
        inwards = np.minimum(np.minimum(np.arange(side), np.arange(side)[::-1]) / (0.08 * side), 1)
        portrait[..., 3] *= np.where(portrait[..., :3].any(2), 1, np.outer(inwards, inwards))
        portrait[..., :3] *= portrait[..., 3:] / 255
        small: Array = cv2.resize(portrait, (PORTRAIT_PX, PORTRAIT_PX), interpolation=cv2.INTER_AREA)
        small[..., :3] *= 255 / np.maximum(small[..., 3:], 1)
        save(POSES / f"{pose}.png", small.round().clip(0, 255).astype(np.uint8))


def draw_sprites() -> None:
    rng, edition = np.random.default_rng(2), Edition.classic()
    sprites: dict[str, Sequence[SceneObject]] = {
        f"{pose}-{k}": [edition.resting(0, pose, math.radians(facing))]
        for pose in Pose
        for k, facing in enumerate((-20, 125, 215))
    }
    sprites |= {f"tumbling-{k}": [edition.on_table(0, any_rotation(rng)).moved(UP / 4)] for k in range(6)}
    sprites["touching"] = layouts.side_by_side(rng, edition, {Pose.SIDE_DOT: 1}, 0).pigs
    sprites["gap-3mm"] = layouts.side_by_side(rng, edition, {Pose.SIDE_DOT: 1}, 3).pigs
    sprites["stacked"] = layouts.piled(rng, edition, Relation.STACKED).pigs
    camera = Camera.facing_origin((400, 400), 1800, 80, 55)
    for name, things in sprites.items():
        save(SPRITES / f"{name}.png", trimmed(cut_out(aimed(camera, things), things)))

    for name, curl, roll in (("hand", 0.15, 0), ("palm", 0.12, math.pi)):
        hand = Hand(size=0.85, spread=0.1).at(UP * 1.1, math.pi / 2, curl, roll)
        above = replace(camera, size=(640, 1200), eye=camera.eye + hand.position)
        save(SPRITES / f"{name}.png", cut_out(above, [hand])[200:])
    save(SPRITES / "table.jpg", Surface(wood, 6, 0.022, 0.1).seen_by(replace(camera, size=(1280, 720))))


if __name__ == "__main__":
    draw_portraits()
    draw_sprites()
