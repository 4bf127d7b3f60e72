"""Two lamps and the light of the room."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from scorer.synth.maths import UP, Array, Rng, any_angle, chance, heading, log_uniform
from scorer.vision.geometry import unit

WARMTH = np.array([-1.3, 0, 1])  # how each channel follows the colour temperature


@dataclass(frozen=True, eq=False)
class Lamp:
    direction: Array  # towards the lamp
    power: Array
    softness: float  # its angular radius: 0.02 is the sun, 0.6 a window

    @property
    def slope(self) -> Array:
        """How far the lamp throws the shadow of a point, for each unit of its height."""
        return np.asarray(-self.direction[:2] / self.direction[2])

    @property
    def on_table(self) -> Array:
        return np.asarray(self.power * self.direction[2])


@dataclass(frozen=True, eq=False)
class Lighting:
    lamps: tuple[Lamp, Lamp]
    ambient: Array
    glow: float  # the share of lamplight that vinyl and skin carry into their own shade

    @property
    def on_table(self) -> Array:
        return np.asarray(self.ambient + sum(lamp.on_table for lamp in self.lamps))

    def exposed(self, level: float) -> Lighting:
        """The same light, scaled so that a white table reaches `level`."""
        gain = level / self.on_table.max()
        first, second = (replace(lamp, power=lamp.power * gain) for lamp in self.lamps)
        return Lighting((first, second), self.ambient * gain, self.glow)

    @classmethod
    def daylight(cls) -> Lighting:
        window = Lamp(unit([-0.6, -0.35, 1]), np.array([0.62, 0.68, 0.72]), 0.22)
        ceiling = Lamp(unit([0.7, -0.4, 1.2]), np.full(3, 0.12), 0.5)
        return cls((window, ceiling), np.array([0.52, 0.5, 0.48]), 0.12).exposed(1)

    @classmethod
    def sample(cls, rng: Rng) -> Lighting:
        bulbs = rng.uniform(0.15, 0.5) if chance(rng, 0.25) else rng.normal(0, 0.06)

        def lamp(strength: float) -> Lamp:
            direction = unit(UP + heading(any_angle(rng)) * rng.uniform(0.1, 1.45) ** 2)
            tint = np.exp((bulbs + rng.normal(0, 0.14)) * WARMTH)
            return Lamp(direction, strength * tint, log_uniform(rng, 0.02, 0.6))

        lamps = lamp(rng.uniform(0.1, 1.5)), lamp(rng.uniform(0, 0.7) * chance(rng, 0.6))
        room = rng.uniform(0.15, 0.9) * np.exp(bulbs * WARMTH)
        return cls(lamps, room, rng.uniform(0, 0.25)).exposed(rng.uniform(0.7, 1.45))
