"""Which scenes to render, and what lies on the table in each."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from scorer.game.poses import POSE_FREQUENCY, TOUCH_FREQUENCY, Pose
from scorer.synth.environment import Environment, sample_camera, scatter_props, set_stage
from scorer.synth.maths import UP, Array, Rng, any_angle, any_rotation, chance, heading, log_uniform, pick
from scorer.synth.mesh import SceneObject
from scorer.synth.physics import layouts
from scorer.synth.physics.layouts import Layout
from scorer.synth.pig import Edition
from scorer.synth.render.camera import Camera
from scorer.synth.render.hand import Hand
from scorer.synth.render.lighting import Lighting
from scorer.synth.render.props import card, clearance
from scorer.synth.render.renderer import visible_share
from scorer.synth.render.surfaces import ANY, HOMELY, Surface
from scorer.synth.render.webcam import Webcam

NO_PIGS = Layout((), ())
EVEN = dict.fromkeys(Pose, 1.0)
THROWS_PER_CAMERA = 50
FINEST_GAP_MM = 1.0
NEAR_GAP_MM = 3.0, 10.0
OVERLAP_GAP_MM = FINEST_GAP_MM, 60.0
OVERLAP_TRIES = 50
STACKED_SHARE = 0.3  # of contacts
# Tables and moulds are slow to make, so neighbouring scenes draw on one small, slowly changing pool.
POOL, SCENES_PER_NEW = 24, 8
MOSTLY_SEEN = 0.6
PRINT_SCALES = 0.3, 1.6  # the length of a printed pig, in those of a real one
LIFELIKE_SHARE, LONE_CARD_SHARE = 0.35, 0.2


class Kind(StrEnum):
    MIX = "mix"  # everything, with rare poses and contacts made common: for training
    THROWS = "throws"  # as they fall in a game
    NEAR = "near"  # pairs 3 to 10 mm apart
    CONTACT = "contact"  # pairs that touch, and stacks
    EMPTY = "empty"  # hands, clutter and pink things, and no pigs
    OVERLAP = "overlap"  # pairs that lie apart but overlap in the picture, as when one is behind the other
    PRINTS = "prints"  # a card with pigs printed on it, mostly beside a throw


@dataclass(frozen=True)
class SceneSpec:
    """Describes a family of scenes. A field that is None takes the kind's default."""

    kind: Kind = Kind.MIX
    seed: int = 0
    size: tuple[int, int] | None = None
    pig_px: tuple[float, float] | None = None  # least and most
    elevation: tuple[float, float] | None = None  # of the camera, in degrees
    edition: int | None = None  # a seed that fixes the pigs' shape and paint
    table: int | None = None  # a seed that fixes the table's surface
    per_camera: int | None = None  # scenes that share one camera, table, light and pair of pigs
    faults: bool = True  # the camera's: blur, noise, colour and compression

    @property
    def playable(self) -> bool:
        """Whether its views are those that a camera set up for a game has."""
        return self.kind not in (Kind.MIX, Kind.EMPTY)

    def clip_of(self, index: int) -> int:
        return index // (self.per_camera or (THROWS_PER_CAMERA if self.playable else 1))

    def rng(self, *stream: int) -> Rng:
        return np.random.default_rng([self.seed, list(Kind).index(self.kind), *stream])


@dataclass(frozen=True)
class Scene:
    layout: Layout
    others: list[SceneObject]
    cutout_spot: Array | None = None

    @property
    def things(self) -> list[SceneObject]:
        return [*self.others, *self.layout.pigs]


def sample_environment(spec: SceneSpec, clip: int) -> Environment:
    rng = spec.rng(0, clip)

    def from_pool() -> int:
        return int(spec.rng(1, clip // SCENES_PER_NEW + int(rng.integers(POOL))).integers(2**31))

    size = spec.size or ((1280, 720) if spec.playable else (640, 480))
    usual_px = (44, min(110, size[1] / 4)) if spec.playable else (24, min(400, min(size) * 0.85))
    pig_px = log_uniform(rng, *(spec.pig_px or sorted(usual_px)))
    usual_elevation = (40, 89.9) if spec.playable else (32, 89.9) if chance(rng, 0.8) else (12, 40)
    elevation = rng.uniform(*(spec.elevation or usual_elevation))
    camera = sample_camera(rng, size, pig_px, elevation, askew=not spec.playable)

    mat = None
    if spec.table is None:
        table = Surface.sample(rng, from_pool(), HOMELY if spec.playable else ANY, pig_px)
        mat = (
            Surface.sample(rng, from_pool(), ANY, pig_px) if chance(rng, 0.25) and not spec.playable else None
        )
    else:
        table = Surface.sample(np.random.default_rng(spec.table), spec.table, HOMELY, pig_px=70)
    if spec.edition is None:
        edition = Edition.sample(rng, from_pool(), odd=not spec.playable)
    else:
        edition = Edition.sample(np.random.default_rng(spec.edition), spec.edition)
    stage = set_stage(rng, camera, Lighting.sample(rng), table, mat)
    return Environment(stage, edition, Webcam.sample(rng, pig_px, dim=0.12) if spec.faults else Webcam())


def sample_scene(spec: SceneSpec, environment: Environment, rng: Rng) -> Scene:
    camera = environment.stage.camera
    if spec.kind is Kind.EMPTY:
        return _without_pigs(rng, camera)
    if spec.kind is Kind.MIX:
        return _mixed(rng, camera, environment.edition)
    least_px = spec.pig_px[0] if spec.pig_px else 40
    layout = _placed(rng, camera, _game_layout(rng, spec.kind, environment), least_px)
    spots = [pig.position for pig in layout.pigs]
    if spec.kind is Kind.PRINTS:
        return Scene(NO_PIGS if chance(rng, LONE_CARD_SHARE) else layout, [_card_beside(rng, camera, spots)])
    return Scene(
        layout, _not_hiding(camera, layout, scatter_props(rng, camera, int(rng.integers(3)), spots, 2))
    )


def _card_beside(rng: Rng, camera: Camera, spots: list[Array]) -> SceneObject:
    """Lay a card with its middle in view and clear of the pigs or, failing that, further out."""
    columns, rows = pick(rng, [(1, 1), (2, 1), (2, 2), (3, 2)], [1, 3, 2, 1])
    flat = card(rng, columns, rows, log_uniform(rng, *PRINT_SCALES), chance(rng, LIFELIKE_SHARE))
    for reach in np.linspace(0.3, 1.5, 60):
        placed = flat.moved(camera.table_point(*(0.5 + rng.uniform(-reach, reach, 2))))
        if all(clearance(placed, spot) > 0.6 for spot in spots):
            break
    return placed


def _span(camera: Camera) -> float:
    """How many pigs fit across the picture's shorter side."""
    return min(camera.size) / camera.pig_px(np.zeros(3))


def _contact(rng: Rng, edition: Edition, weights: dict[Pose, float]) -> Layout:
    if chance(rng, STACKED_SHARE):
        return layouts.stacked(rng, edition)
    return layouts.touching(rng, edition, weights)


def _overlapping(rng: Rng, camera: Camera, edition: Edition) -> Layout:
    for _ in range(OVERLAP_TRIES):
        layout = layouts.side_by_side(rng, edition, POSE_FREQUENCY, log_uniform(rng, *OVERLAP_GAP_MM))
        first, second = (camera.box(pig.outline) for pig in layout.pigs)
        if first.shared_area(second):
            break
    return layout


def _game_layout(rng: Rng, kind: Kind, environment: Environment) -> Layout:
    edition = environment.edition
    if kind is Kind.CONTACT:
        return _contact(rng, edition, POSE_FREQUENCY)
    if kind is Kind.NEAR:
        return layouts.side_by_side(rng, edition, POSE_FREQUENCY, rng.uniform(*NEAR_GAP_MM))
    if kind is Kind.OVERLAP:
        return _overlapping(rng, environment.stage.camera, edition)
    if chance(rng, TOUCH_FREQUENCY):
        return layouts.touching(rng, edition, POSE_FREQUENCY)
    # Two pigs that scatter on their own: small gaps are rare.
    widest_mm = 15 * max(_span(environment.stage.camera) - 2, 1)
    return layouts.side_by_side(rng, edition, POSE_FREQUENCY, FINEST_GAP_MM + widest_mm * rng.beta(1.6, 2.2))


def _placed(rng: Rng, camera: Camera, layout: Layout, least_px: float = 0) -> Layout:
    """Move the layout to a random spot wholly in view or, failing that, to the middle."""
    for reach in np.linspace(0.45, 0, 16):
        moved = layout.moved(camera.table_point(*(0.5 + rng.uniform(-reach, reach, 2))))
        box = camera.box(np.concatenate([pig.outline for pig in moved.pigs]))
        framed = min(box.x1, box.y1, camera.size[0] - box.x2, camera.size[1] - box.y2) > 3
        if framed and all(camera.pig_px(pig.position) >= least_px for pig in moved.pigs):
            break
    return moved


def _not_hiding(
    camera: Camera, layout: Layout, things: list[SceneObject], least: float = 0.99
) -> list[SceneObject]:
    def hides(thing: SceneObject, pig: SceneObject) -> bool:
        return visible_share(camera, pig, [thing]) < least * visible_share(camera, pig, [])

    return [thing for thing in things if not any(hides(thing, pig) for pig in layout.pigs)]


def _mixed(rng: Rng, camera: Camera, edition: Edition) -> Scene:
    span = _span(camera)
    what = pick(rng, ["none", "held", "cutout", "one", "apart", "contact"], [9, 5, 7, 14, 45, 20])
    if what == "none":
        return _without_pigs(rng, camera)
    if what == "held":
        return _held(rng, camera, edition)
    if what == "cutout":
        reach = max(0.5 - 0.9 / span, 0) * 0.7
        spot = camera.table_point(*(0.5 + rng.uniform(-reach, reach, 2)))
        return Scene(NO_PIGS, scatter_props(rng, camera, int(rng.integers(3)), [spot], 1.5), spot)
    if what == "one" or span < 1.7:
        layout = layouts.alone(rng, edition, EVEN)
    elif what == "contact":
        layout = _contact(rng, edition, EVEN)
    else:
        widest_mm = max(18 * (span - 1.6), 4)
        layout = layouts.side_by_side(rng, edition, EVEN, log_uniform(rng, FINEST_GAP_MM, widest_mm))
    if chance(rng, 0.05):  # the edge of the picture may cut these
        layout = layout.moved(camera.table_point(*rng.uniform(0.02, 0.98, 2)))
    else:
        layout = _placed(rng, camera, layout)
    spots = [pig.position for pig in layout.pigs]
    others = scatter_props(rng, camera, int(rng.integers(1, 5)) * chance(rng, 0.5), spots, 0.7)
    if chance(rng, 0.18):
        others.append(_reaching(rng, spots[0], short_by=rng.uniform(0.3, 3)))
    return Scene(layout, _not_hiding(camera, layout, others, MOSTLY_SEEN))


def _reaching(rng: Rng, target: Array, short_by: float) -> SceneObject:
    """A hand whose fingers stop short of a spot, clear of the table."""
    hand = replace(Hand.sample(rng), pointing=chance(rng, 0.15))
    facing, roll = any_angle(rng), pick(rng, [0, math.pi], [4, 1]) + rng.normal(0, 0.3)
    posed = hand.at(np.zeros(3), facing, rng.beta(1.2, 2), roll)
    ahead = (posed.outline @ heading(facing)).max()
    lift = log_uniform(rng, 0.05, 1.5) - posed.outline[:, 2].min()
    aside = heading(facing + math.pi / 2) * rng.normal(0, 1)
    return posed.moved(target * [1, 1, 0] - heading(facing) * (ahead + short_by) + aside + UP * lift)


def _without_pigs(rng: Rng, camera: Camera) -> Scene:
    others = scatter_props(rng, camera, int(rng.integers(1, 7)), [], 0)
    if chance(rng, 0.55):
        others.append(_reaching(rng, camera.table_point(*rng.uniform(0.3, 0.7, 2)), rng.uniform(-4, 0)))
    return Scene(NO_PIGS, others)


def _held(rng: Rng, camera: Camera, edition: Edition) -> Scene:
    hand = Hand.sample(rng)
    palm = hand.at(UP * rng.uniform(0.8, 1.4), any_angle(rng), rng.uniform(0.05, 0.45), math.pi)
    across = heading(any_angle(rng)) * rng.uniform(0.45, 0.7)
    spots = [across, -across][: pick(rng, [1, 2], [1, 3])]
    pigs = tuple(
        edition.on_table(which, any_rotation(rng)).moved(palm.position + spot + UP * 0.4 * hand.size)
        for which, spot in enumerate(spots)
    )
    # Keep the palm in the middle of the view, though it is above the table.
    step = camera.eye * [1, 1, 0] * palm.position[2] / camera.eye[2]
    return Scene(Layout(pigs, (None,) * len(pigs)).moved(step), [palm.moved(step)])
