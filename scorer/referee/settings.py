"""Every threshold of the referee, with its unit and its reason. A length is a pig's, in the picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PickUp:
    """What it takes to believe that pigs were picked up."""

    away_seconds: float = 0.3  # nobody picks pigs up and throws them in less
    long_away_seconds: float = 1.2  # after a bump of the camera, the pigs are found again sooner
    jolt_lengths: float = 1.5  # a bumped table moves a pig by less
    same_distance_lengths: float = 0.4  # two pairs of boxes on the same pigs differ by less...
    perspective_share: float = 0.2  # ...and a bumped camera changes their distance by less than this share
    turned_degrees: float = 45  # two readings of a pig that has not moved differ by less
    trusted: float = 0.5  # with less, a reading says nothing about where a pig points
    stopped_seconds: float = 0.15  # of lying still, for the guess to be that a snatched throw counted


PICK_UP = PickUp()
