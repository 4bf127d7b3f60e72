"""Where the players of a simulated game sit."""

import math
from dataclasses import dataclass

import numpy as np

from scorer.synth.maths import Array, Rng, any_angle, chance, heading
from scorer.synth.render.hand import Hand

DISTANCE = 18, 24  # from the middle of the picture to a player, in pig lengths: about half a metre
ELBOW = 6  # from a player's middle, in pig lengths
LEAST_APART = math.radians(70)
CROWDED_SHARE = 0.85  # of an even spacing, which five or six players keep at least
LEFT_HANDED = 0.12


@dataclass(frozen=True, eq=False)
class Seat:
    hand: Hand
    facing: float  # towards the middle
    distance: float
    side: int  # of the arm that throws: 1 is the right

    def facing_to(self, spot: Array) -> float:
        """The way that the forearm points when it reaches for a spot, measured from the middle."""
        elbow = -heading(self.facing) * self.distance + heading(self.facing - math.pi / 2) * self.side * ELBOW
        x, y, _ = spot - elbow
        return math.atan2(y, x)


def sample_seats(rng: Rng, count: int) -> tuple[Seat, ...]:
    """Seats round the table, in order of play."""
    least = LEAST_APART if count <= 4 else CROWDED_SHARE * math.tau / count
    gaps = least + rng.dirichlet(np.ones(count)) * (math.tau - count * least)
    return tuple(
        Seat(Hand.sample(rng), facing, rng.uniform(*DISTANCE), -1 if chance(rng, LEFT_HANDED) else 1)
        for facing in any_angle(rng) - np.cumsum(gaps)
    )
