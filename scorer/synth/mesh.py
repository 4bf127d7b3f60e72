"""Triangle meshes, and scene objects: a mesh with a finish and a place."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import numpy as np

from scorer.pixels import Image
from scorer.synth.maths import Array
from scorer.vision.geometry import unit

# A mesh reaches out in these 26 directions about as far as in any other.
COMPASS = unit([way for way in product((-1, 0, 1), repeat=3) if any(way)])


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Array
    faces: Array
    normals: Array
    colours: Array  # on a pig, where each vertex lies in the paint volume
    openness: Array  # the share of the room's light that reaches each vertex
    coarser: tuple[tuple[float, Mesh], ...] = ()  # (edge length, mesh), coarsest first

    @classmethod
    def smooth(cls, vertices: Array, faces: Array, colours: Array) -> Mesh:
        colours = np.broadcast_to(colours, vertices.shape)
        return cls(vertices, faces, vertex_normals(vertices, faces), colours, np.ones(len(vertices)))

    @cached_property
    def extremes(self) -> Array:
        return np.asarray(self.vertices[(COMPASS @ self.vertices.T).argmax(1)])

    @property
    def slack(self) -> float:
        """How far the whole mesh may stand out from its coarsest version."""
        return self.coarser[0][0] / 2 if self.coarser else 0

    def at_most(self, edge: float) -> Mesh:
        """The cheapest version of this mesh with edges no longer than `edge`."""
        return next((mesh for length, mesh in self.coarser if length <= edge), self)

    def with_coarser(self, *clusterings: Clustering) -> Mesh:
        return replace(self, coarser=tuple((each.cell, each.apply(self)) for each in clusterings))


@dataclass(frozen=True)
class Clustering:
    """A simplification that keeps one vertex in each cell of a grid."""

    cell: float
    kept: Array
    stand_in: Array  # for each vertex of the whole mesh, its index among the kept
    faces: Array

    @classmethod
    def of(cls, mesh: Mesh, cell: float) -> Clustering:
        cells = np.unique(np.floor(mesh.vertices / cell), axis=0, return_inverse=True)[1].ravel()
        offsets = mesh.vertices - (_sums(cells, mesh.vertices) / np.bincount(cells)[:, None])[cells]
        outwards = (offsets * unit(_sums(cells, mesh.normals))[cells]).sum(1)
        # Central vertices make even triangles; outer ones keep the ears and feet from shrinking.
        order = np.lexsort((np.linalg.norm(offsets, axis=1) - 2 * outwards, cells))
        kept = order[np.unique(cells[order], return_index=True)[1]]
        faces = cells[mesh.faces]
        return cls(cell, kept, cells, faces[(faces != np.roll(faces, 1, axis=1)).all(1)])

    def apply(self, mesh: Mesh) -> Mesh:
        kept = self.kept
        return Mesh(
            mesh.vertices[kept], self.faces, mesh.normals[kept], mesh.colours[kept], mesh.openness[kept]
        )


def _sums(groups: Array, vectors: Array) -> Array:
    return np.stack([np.bincount(groups, column) for column in vectors.T], axis=1)


def vertex_normals(vertices: Array, faces: Array) -> Array:
    first, second, third = vertices[faces.T]
    areas = np.cross(second - first, third - first)
    return unit(_sums(faces.ravel(), np.repeat(areas, 3, axis=0)))


@dataclass(frozen=True, eq=False)
class Finish:
    """How a surface takes the light."""

    colour: Array = field(default_factory=lambda: np.ones(3))
    gloss: float = 0.1
    shine: float = 20
    label: Image | None = None  # printed on top, across the whole mesh


@dataclass(frozen=True, eq=False)
class Skin(Finish):
    """A hand's finish."""

    gloss: float = 0.05
    shine: float = 12


@dataclass(frozen=True, eq=False)
class Paint(Finish):
    """A pig's finish. `colour` is its skin."""

    hoof_colour: Array = field(default_factory=lambda: np.array([0.08, 0.03, 0.5]))
    hoof_strength: float = 0.9
    hoof_wear: float = 0.35
    dot: tuple[float, float, float] = (-0.035, 0.149, 0.042)  # x, z, radius
    dot_strength: float = 1
    mottle: float = 0.7
    creases: float = 0.35
    pattern: float = 1  # seeds the creases and the scuffs

    @cached_property
    def folds(self) -> tuple[Array, Array]:
        """Six planes that cut creases into the skin, and for each a wave along which it fades in and out."""
        waves = np.sin(self.pattern * np.arange(1, 7)[:, None] * [12.9, 7.3, 3.7])
        x, y, z = waves.T
        planes = np.c_[unit(waves * [1.6, 1, 1]), -0.3 * np.sin(x * 90)] / (0.014 + 0.008 * z[:, None])
        return planes, np.c_[z, x, y, 8 * y] * 1.1


@dataclass(frozen=True, eq=False)
class SceneObject:
    mesh: Mesh
    finish: Finish
    rotation: Array
    position: Array
    smear: Array | None = None  # how far it moves while the shutter is open

    def place(self, points: Array) -> Array:
        return np.asarray((self.rotation @ points.T + self.position[:, None]).T)

    def moved(self, step: Array) -> SceneObject:
        return replace(self, position=self.position + step)

    @cached_property
    def outline(self) -> Array:
        """Enough of its points, on the table's axes, to bound it closely."""
        return self.place(self.mesh.at_most(np.inf).vertices)
