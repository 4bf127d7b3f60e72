"""Where the players of a simulated game sit."""

import math
from dataclasses import dataclass, replace

import numpy as np

from scorer.synth.maths import Array, Rng, any_angle, chance, heading
from scorer.synth.render.hand import Hand

DISTANCE = 18, 24  # from the middle of the picture to a player, in pig lengths: about half a metre
BETWEEN_ELBOWS = 12  # pig lengths
LEAST_APART = math.radians(70)
CROWDED_SHARE = 0.85  # of an even spacing, which five or six players keep at least
LEFT_HANDED = 0.12


@dataclass(frozen=True, eq=False)
class Seat:
    hand: Hand
    facing: float  # from the elbow of the usual throwing arm, towards the middle
    distance: float
    other_elbow: float  # how far to the left that one lies

    def with_other_hand(self) -> "Seat":
        return replace(self, facing=self.facing - math.atan2(self.other_elbow, self.distance))

    def facing_to(self, spot: Array) -> float:
        """The way that the forearm points when it reaches for a spot, measured from the middle."""
        x, y, _ = spot + heading(self.facing) * self.distance
        return math.atan2(y, x)


def sample_seats(rng: Rng, count: int) -> tuple[Seat, ...]:
    """Seats round the table, in order of play."""
    least = LEAST_APART if count <= 4 else CROWDED_SHARE * math.tau / count
    gaps = least + rng.dirichlet(np.ones(count)) * (math.tau - count * least)
    return tuple(
        Seat(
            Hand.sample(rng),
            facing,
            rng.uniform(*DISTANCE),
            BETWEEN_ELBOWS * (-1 if chance(rng, LEFT_HANDED) else 1),
        )
        for facing in any_angle(rng) - np.cumsum(gaps)
    )
