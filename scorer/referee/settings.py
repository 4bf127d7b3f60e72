"""Every threshold of the referee's state machine, with its unit and its reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """For how long pigs must lie still before the referee acts."""

    rest_seconds: float = 0.45  # to be scored; a rolling pig pauses for less
    long_rocking_seconds: float = 1.2  # pigs that have rocked for longer than this rock slowly...
    slow_rest_seconds: float = 0.65  # ...and pause for longer at each turn, so they must rest for this long
    snatched_rest_seconds: float = 0.15  # for the guess to be that a snatched throw counted
    ignore_third_seconds: float = 1.2  # after this, a third object that keeps moving is not waited for
    one_pig_seconds: float = 1.5  # to ask about a single pig; the other has come to rest by then
    blurred_seconds: float = 2.0  # to be read although blurred; autofocus takes less
    in_hand_seconds: float = (
        5.0  # to be asked about although they seem to lie on a hand, which may be a cloth
    )


@dataclass(frozen=True)
class PickUp:
    """What it takes to believe that pigs were picked up. A pig length is the longer side of a pig's box."""

    same_place_lengths: float = 0.4  # a box moves by less when its pig rocks or is detected again
    jolt_lengths: float = 1.5  # a bumped table moves a pig by less
    perspective_share: float = 0.2  # of the distance between two pigs; a bumped camera changes it by less
    turned_degrees: float = 45  # two readings of a pig that has not moved differ by less
    bare_contrast_share: float = 0.4  # of a pig's contrast; less is left when the table shows again
    same_light_levels: float = 0.25  # log brightness; beyond it, something plain may be covering the lens
    bare_seconds: float = 0.3  # proves a pick-up where no hand was seen; the tracker loses pigs for less
    bare_moving_camera_seconds: float = 1.5  # the same where the pigs may only have been a blur
    bump_seconds: float = 0.95  # after a bump that was not noticed, the pigs are found again sooner
    settling_seconds: float = 0.25  # between two pigs coming to rest; a bumped camera stops both at once
    snatched_trust: float = 0.05  # in one of the pigs, to guess that they counted; a cloth's print gets less
    snatched_bare_seconds: float = 0.4  # before asking about pigs that were taken unscored


TIMING = Timing()
PICK_UP = PickUp()
