"""Photographed pigs, pasted into rendered scenes so that the networks meet real skin and creases."""

import math
from functools import cache

import cv2
import numpy as np
import PIL.Image

from scorer.paths import SHIPPED_DATASETS
from scorer.pixels import Box, Image
from scorer.synth.maths import GAMMA, UP, Array, Rng, any_angle, levelling, turn
from scorer.synth.pig import sample_skin
from scorer.synth.render.camera import Camera
from scorer.vision.geometry import unit

FOLDER = SHIPPED_DATASETS / "cutouts"
TILE = 128
PIG_SHARE = 0.62  # of a tile's side


@cache
def _tiles() -> tuple[Array, Array, Array]:
    pictures = np.asarray(PIL.Image.open(FOLDER / "pictures.jpg"))[..., ::-1].reshape(-1, TILE, TILE, 3)
    masks = np.asarray(PIL.Image.open(FOLDER / "masks.png").convert("L")).reshape(-1, TILE, TILE)
    return pictures, masks, np.load(FOLDER / "rotations.npy")


def _painted(which: int, paint: Rng, rng: Rng) -> tuple[Array, Array]:
    """Give one photographed pig a colour and a shadow. Returns premultiplied BGRA, and the pig's mask."""
    pictures, masks, _ = _tiles()
    skin, mask = pictures[which].astype("f4"), masks[which].astype("f4") / 255
    wanted = 255 * sample_skin(paint) ** (1 / GAMMA) * paint.uniform(0.6, 0.95)
    skin *= (wanted / skin[mask > 0.5].mean(0)) ** math.sqrt(paint.random())
    shadow = cv2.blur(np.roll(mask, rng.integers(-7, 8, 2), (0, 1)), (9, 9)) * rng.uniform(0.1, 0.5)
    return np.dstack([skin * mask[..., None], 1 - (1 - mask) * (1 - shadow)]), mask


def cutout_layer(rng: Rng, paint: Rng) -> tuple[Array, Array]:
    """Any photographed pig as `_painted` gives it, half of the time turned. `paint` settles its colour."""
    tile, mask = _painted(int(rng.integers(len(_tiles()[0]))), paint, rng)
    turning = cv2.getRotationMatrix2D((TILE / 2, TILE / 2), rng.uniform(0, 360) * (rng.random() < 0.5), 1)
    tile, mask = (np.asarray(cv2.warpAffine(plane, turning, (TILE, TILE))) for plane in (tile, mask))
    return tile, mask


def paste(picture: Image, camera: Camera, spot: Array, rng: Rng) -> tuple[Box, Array]:
    """Paste a pig over a spot of the table. Returns its box, and its rotation to the camera's axes."""
    *_, rotations = _tiles()
    which, spin = int(rng.integers(len(rotations))), turn(UP, any_angle(rng))
    tile, mask = _painted(which, rng, rng)

    zoom, centre = camera.pig_px(spot) / (TILE * PIG_SHARE), camera.project(spot)
    if zoom < 1:
        tile = cv2.GaussianBlur(tile, (0, 0), 0.4 / zoom)
    linear = spin[:2, :2] * zoom
    left, top = np.maximum(centre - TILE * zoom * 0.7, 0).astype(int)
    side = int(TILE * zoom * 1.4)
    patch = picture[top : top + side, left : left + side]
    placing = np.c_[linear, centre - (left, top) - 0.5 - linear @ np.full(2, (TILE - 1) / 2)]
    layer = cv2.warpAffine(tile, placing, patch.shape[1::-1])
    patch[:] = np.clip(patch * (1 - layer[..., 3:]) + layer[..., :3], 0, 255)

    points = (np.argwhere(mask > 0.5)[:, ::-1] - (TILE - 1) / 2) @ linear.T + centre
    # Each was photographed head on, so it is turned to face along its ray.
    along_ray = levelling(unit(camera.rotation @ (spot - camera.eye))).T
    return Box(*points.min(0).tolist(), *points.max(0).tolist()), along_ray @ spin @ rotations[which]
