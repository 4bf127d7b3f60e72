"""The pig: the fitted model, and editions that differ from it in shape and paint."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np
from scipy.spatial import ConvexHull, cKDTree

from scorer.game.poses import Pose
from scorer.paths import SHIPPED_DATASETS
from scorer.synth.maths import UP, Array, Rng, chance, levelling, linear, log_uniform, pick, smoothstep, turn
from scorer.synth.mesh import Clustering, Mesh, Paint, SceneObject, vertex_normals
from scorer.vision.geometry import unit

FOLDER = SHIPPED_DATASETS / "pig"
SKINS = [
    (212, 142, 110),
    (237, 192, 153),
    (217, 167, 132),
    (217, 153, 136),
    (225, 185, 177),
    (200, 125, 140),
    (165, 148, 158),
    (240, 170, 180),
    (235, 220, 190),
]
EAR_ROOT, EAR_WAY = np.array([0.25, 0.12, 0.13]), unit([0.45, 0.7, 0.55])  # of the left ear
SNOUT_ROOT = 0.36
SOLES, BELLY = -0.3, -0.17  # heights
MOST_LIFT, MOST_THINNING = 0.11, 0.013
SAME_REST = math.cos(math.radians(9))


@dataclass(frozen=True)
class Model:
    mesh: Mesh
    paint: Array  # z × y × x × (hoof paint, black paint, mottle, unused)
    up_at_rest: dict[Pose, Array]
    centre_of_mass: Array
    clusterings: tuple[Clustering, ...]

    def pose_of(self, rotation: Array) -> tuple[Pose, float]:
        """The pose nearest to this attitude, and how many degrees away it is."""
        x, y, z = rotation[2].tolist()
        cosine, pose = max((x * up[0] + y * up[1] + z * up[2], pose) for pose, up in self.up_at_rest.items())
        return pose, math.degrees(math.acos(min(1, cosine)))


@cache
def model() -> Model:
    facts = json.loads((FOLDER / "pig.json").read_text(encoding="utf-8"))
    with np.load(FOLDER / "pig.npz") as arrays:
        vertices = arrays["vertices"].astype(float)
        mesh = Mesh.smooth(vertices, arrays["faces"].astype(np.int32), vertices)
        return Model(
            replace(mesh, openness=arrays["openness"] / 255),
            arrays["paint"],
            {pose: unit(facts["up_at_rest"][pose]) for pose in Pose},
            np.array(facts["centre_of_mass"]),
            tuple(Clustering.of(mesh, cell) for cell in (0.055, 0.03)),
        )


def stable_faces(points: Array, centre_of_mass: Array) -> Array:
    """The table's normal for each face of the points' convex hull on which they balance."""
    hull = ConvexHull(points)
    ups, corners = -hull.equations[:, :3], points[hull.simplices] - centre_of_mass
    sides = (np.cross(corners, np.roll(corners, 1, axis=1)) * ups[:, None]).sum(2)
    return np.asarray(ups[(sides > 0).all(1) | (sides < 0).all(1)])


class Shape:
    """One mould. Gaps and resting attitudes are worked out on the very mesh that is drawn."""

    def __init__(self, vertices: Array) -> None:
        fitted = model().mesh
        whole = replace(fitted, vertices=vertices, normals=vertex_normals(vertices, fitted.faces))
        self.mesh = whole.with_coarser(*model().clusterings)

    @cached_property
    def up_at_rest(self) -> dict[Pose, Array]:
        """For each pose, the table's normal when the pig lies on the nearest face that it balances on."""
        stable = stable_faces(self.mesh.at_most(0.03).vertices, model().centre_of_mass)
        found = {}
        for pose, usual in model().up_at_rest.items():
            nearest = stable[(stable @ usual).argmax()]
            found[pose] = nearest if nearest @ usual > SAME_REST else usual
        return found

    @cached_property
    def _trees(self) -> tuple[cKDTree, cKDTree]:
        meshes = self.mesh.at_most(np.inf), self.mesh
        rough, fine = (cKDTree(mesh.vertices, balanced_tree=False) for mesh in meshes)
        return rough, fine

    def gap(self, first: SceneObject, second: SceneObject) -> float:
        """The shortest way between two pigs of this shape; negative where one dents the other."""
        rough, fine = self._trees
        clustering = model().clusterings[0]
        distances = rough.query((second.outline - first.position) @ first.rotation)[0]
        close = (distances < distances.min() + 0.6 * clustering.cell)[clustering.stand_in]
        points = (second.place(self.mesh.vertices[close]) - first.position) @ first.rotation
        distances, nearest = fine.query(points)
        # Close up, the distance to a vertex overstates the distance to the surface round it.
        above = ((points - self.mesh.vertices[nearest]) * self.mesh.normals[nearest]).sum(1)
        return float(np.where(distances < clustering.cell, above, distances).min())


@lru_cache(maxsize=48)
def shape(seed: int | None = None, ears: float = 0, carved: float = 0) -> Shape:
    """The fitted shape, or a variation of it. `ears` of 0.4 makes them that much bigger.

    Outlines in photos miss hollows, so the fitted pig is stubbier than the toy. `carved`, from 0 to 1,
    raises its belly and thins its legs and ears.
    """
    fitted = model().mesh
    if seed is None:
        return Shape(fitted.vertices)
    rng = np.random.default_rng(seed)
    points = fitted.vertices + fitted.normals * rng.uniform(-0.011, 0.008)
    height = fitted.vertices[:, 2]
    thinning = fitted.normals * carved * MOST_THINNING
    points -= thinning * [1, 1, 0] * smoothstep(BELLY + 0.12, BELLY, height)[:, None]
    points[:, 2] += carved * MOST_LIFT * smoothstep(SOLES, BELLY, height) * smoothstep(0.25, BELLY, height)
    for side in (np.array([1, 1, 1]), np.array([1, -1, 1])):
        offsets = fitted.vertices - EAR_ROOT * side
        along = offsets @ (EAR_WAY * side)
        aside = np.linalg.norm(offsets - along[:, None] * EAR_WAY * side, axis=1)
        share = smoothstep(0.02, 0.14, along) * smoothstep(0.2, 0.12, aside)
        points += share[:, None] * (offsets * ears - thinning * 0.7 + rng.normal(0, 0.012, 3))
    points[:, 0] += smoothstep(SNOUT_ROOT, 0.5, points[:, 0]) * rng.uniform(-0.015, 0.03)
    waves = np.sin(np.roll(points, -1, axis=1) * 5 + rng.uniform(0, math.tau, 3))
    return Shape((points + rng.uniform(-0.018, 0.018, 3) * waves) * rng.uniform(0.97, 1.03, 3))


def sample_shape(seed: int, odd: bool) -> Shape:
    rng = np.random.default_rng([seed, 1])
    if odd and chance(rng, 0.7):
        return shape(seed, rng.uniform(0, 0.7), carved=rng.uniform(0.3, 1))
    return shape(seed, rng.uniform(0.2, 0.5) if chance(rng, 0.3) else rng.uniform(-0.1, 0.15))


def sample_skin(rng: Rng) -> Array:
    return linear(np.minimum(pick(rng, SKINS) * rng.uniform(0.94, 1.06, 3) * rng.uniform(0.8, 1.05), 255))


def sample_paint(rng: Rng, odd: bool) -> Paint:
    """`odd` allows any colour of skin, and a dot that has all but worn off."""
    x, z, radius = Paint.dot
    worn = rng.uniform(0.1 if odd else 0.55, 0.9)
    return Paint(
        colour=linear(rng.uniform(40, 255, 3)) if odd and chance(rng, 0.06) else sample_skin(rng),
        gloss=log_uniform(rng, 0.02, 0.5),
        shine=log_uniform(rng, 6, 80),
        hoof_colour=linear(rng.uniform((140, 25, 65), (240, 115, 165))),
        hoof_strength=rng.uniform(0, 0.6) if chance(rng, 0.25) else rng.uniform(0.7, 1),
        hoof_wear=rng.uniform(0.2, 0.8),
        dot=(x + rng.normal(0, 0.018), z + rng.normal(0, 0.018), radius * rng.uniform(0.75, 1.35)),
        dot_strength=worn if chance(rng, 0.12) else 1,
        mottle=rng.uniform(0, 1.3),
        creases=rng.uniform(0, 1.1) if chance(rng, 0.8) else 0,
        pattern=rng.uniform(0, 50),
    )


@dataclass(frozen=True)
class Edition:
    """A pair of pigs from one box."""

    shape: Shape
    paints: tuple[Paint, Paint]

    @classmethod
    def classic(cls) -> Edition:
        paint = Paint(colour=linear((236, 168, 148)), gloss=0.14, shine=25)
        return cls(shape(), (paint, paint))

    @classmethod
    def sample(cls, rng: Rng, mould: int, odd: bool = False) -> Edition:
        paint = sample_paint(rng, odd)
        fading = rng.uniform(0.6, 1.1, 3) if chance(rng, 0.06) else rng.uniform(0.92, 1.05)
        twin = replace(paint, colour=paint.colour * fading, hoof_wear=paint.hoof_wear + rng.normal(0, 0.05))
        return cls(sample_shape(mould, odd), (paint, twin))

    def pig(self, which: int, rotation: Array, position: Array) -> SceneObject:
        return SceneObject(self.shape.mesh, self.paints[which], rotation, position)

    def on_table(self, which: int, rotation: Array) -> SceneObject:
        return self.pig(which, rotation, -UP * (self.shape.mesh.vertices @ rotation[2]).min())

    def resting(self, which: int, pose: Pose, facing: float) -> SceneObject:
        return self.on_table(which, turn(UP, facing) @ levelling(self.shape.up_at_rest[pose]))
