"""A script as a camera sees it. Whatever lies still is drawn once, and kept."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.games.room import Room
from scorer.synth.games.script import CARD, Script, View
from scorer.synth.maths import Array, Rng, smoothstep
from scorer.synth.mesh import SceneObject
from scorer.synth.render.renderer import render

FRAME_RATE = 30
SHADOW_WIDTH, SHADOW_DEPTH = 0.22, 0.45


def frame_count(script: Script, rate: int = FRAME_RATE) -> int:
    return round(script.now * rate)


def film(room: Room, script: Script, rng: Rng, rate: int = FRAME_RATE) -> Iterator[Image]:
    empty = stage = room.furnished()
    pig_px = stage.camera.pig_px(np.zeros(3))
    drawn_still: list[SceneObject] = []
    clean = frame = stage.background
    kept: View | None = None  # the view in which `clean` shows the still things and nothing else
    for number in range(frame_count(script, rate)):
        time = number / rate
        view = script.view_at(time)
        if view.frozen:
            yield frame
            continue
        hands = (each.hand_at(time) for each in (script, *script.bystanders))
        things = [thing for thing in (*hands, *(script.pig_at(k, time) for k in (0, 1, CARD))) if thing]
        still, moving = [t for t in things if t.smear is None], [t for t in things if t.smear is not None]
        if still != drawn_still:
            stage, drawn_still, kept = replace(empty, background=render(empty, still)), still, None
        if moving or view != kept:
            clean = room.webcam.develop(_disturbed(render(stage, moving), view, pig_px))
            kept = None if moving else view
        frame = room.webcam.grainy(clean, rng) if view.brightness else clean
        yield frame


def _disturbed(picture: Image, view: View, pig_px: float) -> Image:
    height, width = picture.shape[:2]
    if view.shadow is not None:
        inside = smoothstep(SHADOW_WIDTH, SHADOW_WIDTH / 2, abs(np.linspace(0, 1, width) - view.shadow))
        row = np.repeat(255 * (1 - SHADOW_DEPTH * inside), 3).astype(np.uint8).reshape(1, width, 3)
        picture = cv2.multiply(picture, cv2.repeat(row, height, 1), scale=1 / 255)
    if view.brightness != 1:
        picture = cv2.convertScaleAbs(picture, alpha=view.brightness)
    if any(view.shift):
        across, down, angle = view.shift
        motion: Array = cv2.getRotationMatrix2D((width / 2, height / 2), angle, 1)
        motion[:, 2] += across * pig_px, down * pig_px
        picture = cv2.warpAffine(picture, motion, (width, height), borderMode=cv2.BORDER_REFLECT)
    if view.defocus:
        disc = (2 * round(view.defocus * pig_px) + 1,) * 2
        picture = cv2.blur(cv2.blur(picture, disc), disc)
    if view.scale != 1:
        picture = cv2.resize(picture, (2 * round(width * view.scale / 2), 2 * round(height * view.scale / 2)))
    return picture
