"""Still pictures of pigs, composed from the rendered sprites."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scorer.paths import SHIPPED_MODELS
from scorer.vision import Vision

SPRITES = Path(__file__).parents[1] / "sprites"
SPRITE_PIG = 80  # pixels


@cache
def shipped():
    return Vision(SHIPPED_MODELS, threads=1)


def table(*sprites, size=(480, 320), pig=SPRITE_PIG):
    """Each sprite is a name and the place of its middle."""
    image = cv2.resize(cv2.imread(str(SPRITES / "table.jpg")), size, interpolation=cv2.INTER_AREA)
    for name, place in sprites:
        sprite = cv2.imread(str(SPRITES / f"{name}.png"), cv2.IMREAD_UNCHANGED)
        sprite = cv2.resize(
            sprite, None, fx=pig / SPRITE_PIG, fy=pig / SPRITE_PIG, interpolation=cv2.INTER_AREA
        )
        corner = np.round(np.array(place) - np.array(sprite.shape[1::-1]) / 2)
        layer = cv2.warpAffine(sprite, np.column_stack([np.eye(2), corner]), size)
        alpha = layer[..., 3:] / 255
        image = (layer[..., :3] * alpha + image * (1 - alpha)).round().astype(np.uint8)
    return image


def pair(first="trotter-0", second="side_dot-1", size=(480, 320), pig=SPRITE_PIG):
    x, y = size[0] / 2, size[1] / 2
    return table((first, (x - pig, y - pig / 4)), (second, (x + pig, y + pig / 4)), size=size, pig=pig)


def save(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())
    return path


def poses(reading):
    """From left to right."""
    return [pig.pose for pig in sorted(reading.pigs, key=lambda pig: pig.box.x1)]
