"""Flat pictures of pigs, as on the game's scoring card and box. None of this needs OpenGL."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
import PIL.Image

from scorer.paths import SHIPPED_DATASETS
from scorer.pixels import Box, Image
from scorer.synth.maths import Array, Rng, chance, log_uniform, pick
from scorer.synth.render.surfaces import dye, pink, word

FOLDER = SHIPPED_DATASETS / "drawings"
TILE = 128
CELL = 160  # pixels of a card for each pig and its caption
CLIP_ART_SHARE = 0.25  # of drawings

Artwork = Callable[[Rng, int], Image]  # gives a square BGRA picture, in the style that the seed settles


@cache
def _strip(name: str) -> Array:
    return np.asarray(PIL.Image.open(FOLDER / f"{name}.webp"))[..., [2, 1, 0, 3]].reshape(-1, TILE, TILE, 4)


def _any_tile(name: str, rng: Rng) -> Image:
    return np.array(_strip(name)[rng.integers(len(_strip(name)))], np.uint8)


def _illustrated(portrait: Image, style: Rng) -> Image:
    """Redraw a picture of the pig in a few flat tones, with an inked outline."""
    inside = (portrait[..., 3] > 127).astype(np.uint8)
    grey = cv2.cvtColor(portrait, cv2.COLOR_BGRA2GRAY)
    grey[inside == 0] = np.median(grey[inside > 0])
    grey = cv2.medianBlur(grey, 5)
    tones, contrast = pick(style, [2, 3, 5, 30]), style.uniform(0, 0.9)
    shade = np.round(tones * grey.astype(float) / np.percentile(grey[inside > 0], 80)) / tones
    fill = pink(style) * (1 + contrast * (shade[..., None] - 1))
    ink = pick(style, [np.full(3, 20.0), pink(style) * style.uniform(0.3, 0.6)])
    drawing = np.dstack([fill.clip(0, 255), 255 * inside]).astype(np.uint8)
    edge = style.uniform(50, 200)
    drawing[(cv2.Canny(grey, edge / 2, edge) > 0) | (grey < 60), :3] = ink
    outlines, _ = cv2.findContours(inside, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    return cv2.drawContours(
        drawing, outlines, -1, [*ink.tolist(), 255], int(style.integers(1, 4)), cv2.LINE_AA
    )


def lifelike_pig(rng: Rng, style: int) -> Image:
    """A print that is like a photo of the toy, so that a crop hardly shows that it is flat."""
    return _any_tile("portraits", rng)


def drawn_pig(rng: Rng, style: int) -> Image:
    """Clip art, or an illustration of the toy. Pigs of one `style` look as if one artist drew them."""
    artist = np.random.default_rng(style)
    if chance(artist, CLIP_ART_SHARE):
        drawing = _any_tile("clip-art", rng)
    else:
        drawing = _illustrated(_any_tile("portraits", rng), artist)
    return cv2.flip(drawing, 1) if chance(rng, 0.5) else drawing


def card_face(rng: Rng, columns: int, rows: int, artwork: Artwork = drawn_pig) -> tuple[Image, list[Box]]:
    """A card with a grid of printed pigs and their captions, and the box of each pig."""
    paper = pick(rng, [rng.uniform(225, 250) * np.ones(3), dye(rng), 128 + dye(rng) / 2])
    face = np.full((rows * CELL, columns * CELL, 3), paper, np.uint8)
    style, side, boxes = int(rng.integers(2**31)), round(TILE * log_uniform(rng, 0.75, 1.05)), []
    ink, ruled, captioned = (dye(rng) * rng.random()).tolist(), chance(rng, 0.4), chance(rng, 0.8)
    for row, column in np.ndindex(rows, columns):
        left, top = column * CELL, row * CELL
        if ruled:
            cv2.rectangle(face, (left, top), (left + CELL, top + CELL), ink, 2)
        if captioned:
            cv2.putText(face, word(rng, 8), (left + 20, top + CELL - 12), 0, 0.7, ink, 2, cv2.LINE_AA)
        left, top = left + (CELL - side) // 2, top + (CELL - side) // 4
        pig = cv2.resize(artwork(rng, style), (side, side), interpolation=cv2.INTER_AREA)
        patch, alpha = face[top : top + side, left : left + side], pig[..., 3:] / 255
        patch[:] = pig[..., :3] * alpha + patch * (1 - alpha)
        x, y, width, height = cv2.boundingRect((pig[..., 3] > 127).astype(np.uint8))
        boxes.append(Box(x, y, x + width, y + height).shifted(left, top))
    return face, boxes
