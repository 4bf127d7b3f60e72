"""Two pigs on a table, in MuJoCo."""

from __future__ import annotations

from dataclasses import dataclass

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from scorer.game.poses import Pose, Relation
from scorer.synth.maths import PIG_MM, Array, unit
from scorer.synth.pig import model

GRAVITY = 9810 / PIG_MM
STEP = 0.001
RATE = 100  # samples a second in a motion
STILL_SPEED, STILL_SPIN, STILL_FOR = 0.08, 0.25, 0.15  # pig lengths and radians a second; seconds
LONGEST = 4.0
TOUCH = 0.004  # 0.1 mm
CORNERS = 48  # of each convex piece


@dataclass(frozen=True)
class Material:
    friction: float = 0.7
    damping: float = 0.25  # of a contact: 1 has no bounce
    drag: float = 1.5  # the share of its spin that a pig loses each second to the rubber
    centre_shift: tuple[float, float, float] = (0, 0, 0)  # of the mass, from that of the fitted shape


VINYL = Material()


@dataclass(frozen=True)
class Motion:
    """Both pigs, `RATE` times a second from their release until they have lain still a while."""

    positions: Array  # sample × pig × 3
    rotations: Array  # sample × pig × 3 × 3, from the pig's axes to the table's
    rest_time: float
    relation: Relation
    settled: bool

    @property
    def times(self) -> Array:
        return np.arange(len(self.positions)) / RATE

    @property
    def poses(self) -> tuple[Pose, Pose]:
        first, second = (model().pose_of(rotation)[0] for rotation in self.rotations[-1])
        return first, second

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
    # The corners that the pig rests on are kept exactly.
    rests = [-up for up in model().up_at_rest.values()]
    ways = np.r_[rests, unit(np.random.default_rng(0).normal(size=(CORNERS, 3)))]
    return [points[part][np.unique((points[part] @ ways.T).argmax(0))] for part in parts]


def _numbers(values: Array) -> str:
    return " ".join(f"{value:.5f}" for value in np.ravel(values))


def _description(material: Material) -> str:
    pieces = _pieces()
    meshes = "".join(f'<mesh name="{k}" vertex="{_numbers(piece)}"/>' for k, piece in enumerate(pieces))
    geoms = "".join(f'<geom type="mesh" mesh="{k}"/>' for k in range(len(pieces)))
    centre = _numbers(model().centre_of_mass + material.centre_shift)
    pig = (
        f'<body><freejoint/><inertial pos="{centre}" mass="1" diaginertia="0.022 0.056 0.055"/>{geoms}</body>'
    )
    return f"""<mujoco>
        <option timestep="{STEP}" gravity="0 0 {-GRAVITY}" iterations="20" tolerance="1e-6"/>
        <default>
            <geom friction="{material.friction}" solref="{2 * STEP / material.damping} {material.damping}"/>
        </default>
        <asset>{meshes}</asset>
        <worldbody><geom type="plane" size="0 0 1" margin="0"/>{pig}{pig}</worldbody>
    </mujoco>"""


class World:
    def __init__(self, material: Material = VINYL) -> None:
        self._model = mujoco.MjModel.from_xml_string(_description(material))
        self._model.dof_damping.reshape(2, 6)[:, 3:] = material.drag * self._model.body_inertia[1]
        self._data = mujoco.MjData(self._model)

    def release(self, rotations: Array, positions: Array, velocities: Array, spins: Array) -> Motion:
        """Let go of both pigs. Spins are about each pig's own axes."""
        data = self._data
        mujoco.mj_resetData(self._model, data)
        data.qpos = np.c_[positions, Rotation.from_matrix(rotations).as_quat(scalar_first=True)].ravel()
        data.qvel = np.c_[velocities, spins].ravel()
        limits = np.tile(np.repeat([STILL_SPEED, STILL_SPIN], 3), 2)
        states, still = [data.qpos.copy()], 0
        while still < STILL_FOR * RATE and len(states) < LONGEST * RATE:
            mujoco.mj_step(self._model, data, round(1 / (RATE * STEP)))
            states.append(data.qpos.copy())
            still = still + 1 if (abs(data.qvel) < limits).all() else 0
        rows = np.reshape(states, (-1, 7))
        return Motion(
            rows[:, :3].reshape(-1, 2, 3),
            Rotation.from_quat(rows[:, 3:], scalar_first=True).as_matrix().reshape(-1, 2, 3, 3),
            (len(states) - 1 - still) / RATE,
            self._relation(),
            settled=still >= STILL_FOR * RATE,
        )

    def _relation(self) -> Relation:
        table, first, second = range(3)
        contacts = {
            tuple(sorted(bodies)) for bodies in self._model.geom_bodyid[self._data.contact.geom].tolist()
        }
        if (first, second) not in contacts:
            return Relation.APART
        return Relation.TOUCHING if {(table, first), (table, second)} <= contacts else Relation.STACKED
