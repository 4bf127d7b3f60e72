"""Draws things onto a picture of the table. Only the pixels round each thing are ever shaded."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import Array
from scorer.synth.mesh import Paint, SceneObject, Skin
from scorer.synth.pig import model
from scorer.synth.render.camera import NEAREST, Camera, Window
from scorer.synth.render.gl import device
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.shadows import Shadows

EDGE_PX = 3.4  # the longest edge of a triangle that passes for smooth
SHARED_SHADOWS = 2.5  # pigs this close to a thing share its shadow map, and so shade one another
HELD_ABOVE = 0.8
SAMPLES = 20_000  # a patch is supersampled until it has about this many
BLURRED_PX = 3  # motion blur beyond this hides any jagged edge
FARTHEST = 2000
SHADOW_UNIT, PAINT_UNIT, LABEL_UNIT = 1, 2, 3


@dataclass(frozen=True, eq=False)
class Stage:
    """What stays the same from one throw to the next."""

    camera: Camera
    lighting: Lighting
    background: Image  # the lit table, as this camera sees it
    bounce: Array  # the table's mean colour


def render(stage: Stage, things: Sequence[SceneObject]) -> Image:
    camera, picture = stage.camera, stage.background.copy()
    shadows: dict[SceneObject, Shadows] = {}
    for group in _groups(things):
        cast = Shadows(group, stage.lighting, camera.pig_px(group[0].position))
        cast.darken(picture, camera)
        shadows |= dict.fromkeys(group, cast)
    drawn: list[tuple[SceneObject, Window]] = []
    for thing in sorted(things, key=lambda thing: shadows[thing].highest):
        smear = _smear(camera, thing)
        margin = 3 + thing.mesh.slack * camera.pig_px(thing.position) + abs(smear).max() / 2
        window = camera.window(thing.outline, margin)
        if window is None:
            continue
        shade = np.ones(3)
        for cast in dict.fromkeys(shadows.values()):
            if cast.highest > shadows[thing].highest + 1 and isinstance(thing.finish, Paint):
                shade = shade * cast.shade_at(thing.position)
        rivals = [other for other, theirs in drawn if theirs.box.shared_area(window.box)]
        layer = _layer(stage, thing, window, rivals, shadows[thing], shade)
        _lay_over(picture[window.slices], _blurred(layer, smear))
        drawn.append((thing, window))
    return picture


def visible_share(camera: Camera, thing: SceneObject, things: Sequence[SceneObject]) -> float:
    """How much of a thing is inside the picture and not behind another."""
    box = camera.box(thing.outline)
    window = camera.window(thing.outline, 0)
    if window is None:
        return 0
    framed = box.shared_area(camera.frame) / box.area
    rivals = [other for other in things if other is not thing and camera.box(other.outline).shared_area(box)]
    if not rivals:
        return framed
    device().begin(48, 48)
    _draw_flat(camera, window, [thing], 1)
    whole = int(np.count_nonzero(device().read()))
    _draw_flat(camera, window, rivals, 0)
    return float(framed * np.count_nonzero(device().read()) / max(whole, 1))


def _groups(things: Sequence[SceneObject]) -> list[list[SceneObject]]:
    groups = [[thing] for thing in things if not isinstance(thing.finish, Paint)]
    hosts: list[list[SceneObject]] = []  # the pigs' own groups
    for pig in (thing for thing in things if isinstance(thing.finish, Paint)):
        # A pig on the table keeps a fine map of its own; one that moves or is held can share a hand's.
        choices = hosts + groups if pig.smear is not None or pig.outline[:, 2].min() > HELD_ABOVE else hosts
        near = (g for g in choices if math.dist(g[0].position, pig.position) < SHARED_SHADOWS)
        if host := next(near, None):
            host.append(pig)
        else:
            hosts.append([pig])
    return groups + hosts


def _lens(camera: Camera, window: Window) -> Array:
    """OpenGL's matrix from the table's axes to a window, in its column order."""
    across, down, depth = camera.matrix
    x = 2 * (across - window.left * depth) / window.width - depth
    y = 2 * (down - window.top * depth) / window.height - depth
    z = (depth * (FARTHEST + NEAREST) - [0, 0, 0, 2 * FARTHEST * NEAREST]) / (FARTHEST - NEAREST)
    return np.stack([x, y, z, depth], axis=1)


def _draw_flat(camera: Camera, window: Window, things: Sequence[SceneObject], value: float) -> None:
    device().set("flat", lens=_lens(camera, window), value=value)
    for thing in things:
        device().draw("flat", thing, EDGE_PX / camera.pig_px(thing.position))


def _layer(
    stage: Stage,
    thing: SceneObject,
    window: Window,
    rivals: Sequence[SceneObject],
    shadows: Shadows,
    shade: Array,
) -> Array:
    """The thing alone, with premultiplied alpha, less whatever its rivals hide."""
    camera, lighting, finish = stage.camera, stage.lighting, thing.finish
    fineness = min(3, max(1, round(math.sqrt(SAMPLES / window.box.area))))
    if abs(_smear(camera, thing)).max() > BLURRED_PX:
        fineness = 1
    device().begin(window.width * fineness, window.height * fineness)
    _draw_flat(camera, window, rivals, 0)
    program = _prepare_finish(thing)
    shadows.texture.use(SHADOW_UNIT)
    device().set(
        program,
        lens=_lens(camera, window),
        eye=camera.eye,
        ambient=lighting.ambient * shade,
        bounce=stage.bounce,
        directions=np.array([lamp.direction for lamp in lighting.lamps]),
        powers=np.array([lamp.power * shade for lamp in lighting.lamps]),
        glow=lighting.glow,
        colour=finish.colour,
        gloss=finish.gloss,
        shine=finish.shine,
        shadows=SHADOW_UNIT,
        area=shadows.area,
        bias=max(0.02, shadows.texel),
    )
    device().draw(program, thing, EDGE_PX / camera.pig_px(thing.position))
    layer = device().read()
    if fineness > 1:
        return cv2.resize(layer, (window.width, window.height), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(layer, (3, 3), 0.65)


def _prepare_finish(thing: SceneObject) -> str:
    """Load what is particular to this finish, and name the program that draws it."""
    finish = thing.finish
    if isinstance(finish, Paint):
        _paint_volume().use(PAINT_UNIT)
        device().set(
            "pig",
            paint=PAINT_UNIT,
            hoof_colour=finish.hoof_colour,
            hoof_strength=finish.hoof_strength,
            hoof_wear=finish.hoof_wear,
            spot=finish.dot,
            dot_strength=finish.dot_strength,
            mottle=finish.mottle,
            creases=finish.creases,
            pattern=finish.pattern,
            planes=finish.folds[0],
            fades=finish.folds[1],
        )
        return "pig"
    if finish.label is not None:
        device().texture(finish.label).use(LABEL_UNIT)
        device().set("labelled", label=LABEL_UNIT, reach=thing.mesh.extremes[:, :2].max(0))
        return "labelled"
    return "skin" if isinstance(finish, Skin) else "plain"


@cache
def _paint_volume() -> Any:
    paint = model().paint
    return device().gl.texture3d(paint.shape[2::-1], 4, paint.tobytes())


def _smear(camera: Camera, thing: SceneObject) -> Array:
    if thing.smear is None:
        return np.zeros(2)
    return np.asarray(camera.project(thing.position + thing.smear) - camera.project(thing.position))


def _blurred(layer: Array, smear: Array) -> Array:
    """Motion blur, as the mean of copies shifted along the way: each pass doubles their number."""
    step = smear / 2
    for _ in range(3):
        if abs(step).max() < 1.5:
            break
        x, y = np.round(step / 2).astype(int).tolist()
        height, width = layer.shape[:2]
        wide = cv2.copyMakeBorder(layer, abs(y), abs(y), abs(x), abs(x), cv2.BORDER_REPLICATE)
        ahead, behind = (wide[abs(y) + way * y :, abs(x) + way * x :][:height, :width] for way in (1, -1))
        layer = cv2.addWeighted(ahead, 0.5, behind, 0.5, 0)
        step = step / 2
    return layer


def _lay_over(patch: Array, layer: Array) -> None:
    clear = cv2.cvtColor(cv2.bitwise_not(cv2.extractChannel(layer, 3)), cv2.COLOR_GRAY2BGR)
    cv2.add(cv2.multiply(patch, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), patch)
