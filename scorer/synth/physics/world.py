"""Two pigs on a table, in MuJoCo."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from scorer.game.poses import Pose, Relation
from scorer.synth.maths import UP, Array, turn
from scorer.synth.pig import model
from scorer.vision.geometry import PIG_MM, unit

GRAVITY = 9810 / PIG_MM
STEP = 0.00125
RATE = 100  # samples a second in a motion
STILL, STILL_FOR = 0.006, 20  # how little a pig at rest moves, in so many samples
UNSEEN = 0.018  # about a pixel, at the snout
LONGEST = 4.0
STUD, STUD_SPACING = 0.01, 0.03
FALSE_FACE, FAR_FACE = 11, 28  # degrees from the nearest pose
SLOW_SPIN, TIPPING = 5, 0.06 * GRAVITY
CORNERS = 48  # of each convex piece


@dataclass(frozen=True)
class Material:
    friction: float = 0.7
    stiffness: float = 250  # the natural frequency of a contact, in radians a second
    damping: float = 0.22  # of a contact: 1 has no bounce
    calming: float = 0.25  # what damping gains each second, or MuJoCo would keep a pig trembling
    drag: float = 1.2  # the share of its spin that a pig loses each second to the rubber
    centre_shift: tuple[float, float, float] = (
        0.003,
        0,
        -0.015,
    )  # of the mass, from that of the fitted shape


VINYL = Material()


@dataclass(frozen=True)
class Motion:
    """Both pigs, `RATE` times a second from their release until they have lain still a while."""

    positions: Array  # sample × pig × 3
    rotations: Array  # sample × pig × 3 × 3, from the pig's axes to the table's
    relation: Relation
    settled: bool

    @property
    def times(self) -> Array:
        return np.arange(len(self.positions)) / RATE

    @cached_property
    def rest_times(self) -> Array:
        """For each pig, from when it stays so near to where it ends that no camera could tell."""
        moved = np.linalg.norm(self.positions - self.positions[-1], axis=2)
        turned = np.linalg.norm(self.rotations - self.rotations[-1], axis=2).max(2)
        astir = moved + turned / 2 > UNSEEN
        return np.asarray((astir * self.times[:, None]).max(0) + 1 / RATE)

    @property
    def rest_time(self) -> float:
        return float(self.rest_times.max())

    @property
    def poses(self) -> tuple[Pose, Pose]:
        first, second = (model().pose_of(rotation)[0] for rotation in self.rotations[-1])
        return first, second

    def laid(self, facing: float, middle: Array) -> Motion:
        """The same throw, turned and moved so that the pigs end either side of `middle`."""
        spin = turn(UP, facing)
        positions = self.positions @ spin.T
        step = (middle - positions[-1].mean(0)) * [1, 1, 0]
        return replace(self, positions=positions + step, rotations=spin @ self.rotations)

    @property
    def lean(self) -> float:
        """How many degrees the worse pig ends from any of the six poses."""
        return max(model().pose_of(rotation)[1] for rotation in self.rotations[-1])


def _pieces() -> list[Array]:
    """Trunk, head, tail, ears and legs. MuJoCo takes the convex hull of each."""
    points = model().mesh.vertices
    x, y, z = points.T
    ears = (x > 0.17) & (abs(y) > 0.15) & (z > 0.08)
    legs = ((z < -0.12) & (abs(y) > 0.05)) | ((z < -0.03) & (x < -0.3))
    tail = (x < -0.3) & (z > 0.1) & ((z > 0.25) | (x < -0.4))
    trunk = ~(ears | legs | tail)
    parts = [trunk & (x < 0.24), trunk & (x > 0.2), tail]
    for side in (y > 0, y < 0):
        parts += [ears & side, legs & side & (x > -0.03), legs & side & (x < -0.03)]
    return [_outermost(points[part], _directions(CORNERS)) for part in parts]


def _directions(count: int) -> Array:
    return unit(np.random.default_rng(0).normal(size=(count, 3)))


def _outermost(points: Array, ways: Array) -> Array:
    return np.asarray(points[np.unique((ways @ points.T).argmax(1))])


def _studs() -> Array:
    """The points with which the pig meets the table."""
    rests = np.array(list(model().up_at_rest.values()))
    # The corners of the six poses come first, so that thinning keeps them.
    points: list[Array] = []
    for ways in ((0.04 * _directions(12) - rests[:, None]).reshape(-1, 3), _directions(1200)):
        for point in _outermost(model().mesh.vertices, ways):
            if all(math.dist(point, other) > STUD_SPACING for other in points):
                points.append(point)
    return np.array(points)


def _numbers(values: Array) -> str:
    return " ".join(f"{value:.5f}" for value in np.ravel(values))


def _description(material: Material) -> str:
    """The pigs meet the table with studs, which rest more quietly than meshes, and each other with pieces."""
    pieces, centre = _pieces(), model().centre_of_mass + material.centre_shift
    meshes = "".join(f'<mesh name="{k}" vertex="{_numbers(piece)}"/>' for k, piece in enumerate(pieces))
    geoms = [f'<geom type="mesh" mesh="{k}" contype="2" conaffinity="2"/>' for k in range(len(pieces))]
    geoms += [f'<geom size="{STUD}" pos="{_numbers(stud)}" conaffinity="0"/>' for stud in _studs()]
    mass = f'<inertial pos="{_numbers(centre)}" mass="1" diaginertia="0.022 0.056 0.055"/>'
    pig = f"<body><freejoint/>{mass}{''.join(geoms)}</body>"
    return f"""<mujoco>
        <option timestep="{STEP}" gravity="0 0 {-GRAVITY}" iterations="20" tolerance="1e-6"/>
        <default><geom friction="{material.friction}" solimp="0.95 0.95 0.001"/></default>
        <asset>{meshes}</asset>
        <worldbody><geom type="plane" size="0 0 1" pos="0 0 {-STUD}"/>{pig}{pig}</worldbody>
    </mujoco>"""


class World:
    def __init__(self, material: Material = VINYL) -> None:
        self._material = material
        self._model = mujoco.MjModel.from_xml_string(_description(material))
        self._model.dof_damping.reshape(2, 6)[:, 3:] = material.drag * self._model.body_inertia[1]
        self._data = mujoco.MjData(self._model)

    def release(self, rotations: Array, positions: Array, velocities: Array, spins: Array) -> Motion:
        """Let go of both pigs. Spins are about each pig's own axes."""
        data, material = self._data, self._material
        mujoco.mj_resetData(self._model, data)
        data.qpos = np.c_[positions, Rotation.from_matrix(rotations).as_quat(scalar_first=True)].ravel()
        data.qvel = np.c_[velocities, spins].ravel()
        states, rest = [data.qpos.copy()], 0
        while len(states) - rest <= STILL_FOR and len(states) < LONGEST * RATE:
            damping = min(1, material.damping + material.calming * data.time)
            self._model.geom_solref[:] = 1 / (material.stiffness * damping), damping
            mujoco.mj_step(self._model, data, round(1 / (RATE * STEP)))
            states.append(data.qpos.copy())
            if self._tip() or abs(states[-1] - states[rest]).max() > STILL:
                rest = len(states) - 1
        rows = np.reshape(states, (-1, 7))
        return Motion(
            rows[:, :3].reshape(-1, 2, 3),
            Rotation.from_quat(rows[:, 3:], scalar_first=True).as_matrix().reshape(-1, 2, 3, 3),
            self._relation(),
            settled=len(states) - rest > STILL_FOR,
        )

    def _tip(self) -> bool:
        """Round off the faces that the fitted shape has and the toy lacks: tip a pig that lingers on one."""
        data = self._data
        data.xfrc_applied[:] = 0
        for body, spin in zip((1, 2), data.qvel.reshape(2, 6)[:, 3:], strict=True):
            if spin @ spin > SLOW_SPIN**2:
                continue
            rotation = data.xmat[body].reshape(3, 3)
            pose, lean = model().pose_of(rotation)
            if lean > FALSE_FACE and self._relation() is Relation.APART:
                if lean > FAR_FACE:
                    pose = Pose.SIDE_BLANK if rotation[2, 1] > 0 else Pose.SIDE_DOT
                x, y, _ = rotation @ model().up_at_rest[pose]
                data.xfrc_applied[body, 3:] = TIPPING * unit([y, -x, 0])
        return bool(data.xfrc_applied.any())

    def _relation(self) -> Relation:
        table, first, second = range(3)
        contacts = {
            tuple(sorted(bodies)) for bodies in self._model.geom_bodyid[self._data.contact.geom].tolist()
        }
        if (first, second) not in contacts:
            return Relation.APART
        return Relation.TOUCHING if {(table, first), (table, second)} <= contacts else Relation.STACKED
