"""Every threshold of seats and passes, with its unit and its reason."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OriginSettings:
    """How the side that a throw came from is measured. An area is in squares of one pig length."""

    history_frames: int = 70  # back to the pick-up before a slow throw
    arm_areas: float = 1.5  # a few fingers; a pig at the border is smaller
    arm_width_lengths: float = 1.0  # of border that an arm must cover, summed over the frames
    straight_share: float = 0.95  # of its path; a hand that shakes the pigs says nothing by its way
    gap_cells: int = 5  # a hand of the table's colour shows only in pieces, this far apart
    usual_frames: int = 300  # several throws
    usual_lengths: float = 4  # of border; somebody who sits there sways within this
    usual_share: float = 0.75  # of those frames; a throwing arm covers one place for less
    release_lengths: float = 2.5  # from a hand to where its pigs first show by themselves
    swing_seconds: tuple[float, float] = 0.7, 0.4  # in which the arm shows before and after the pigs do
    fingers_lengths: float = 2  # the part of an arm by which its movement is followed
    pig_areas: tuple[float, float] = 0.08, 2.0  # from part of a blurred pig to both pigs together
    flight_lengths: float = 3.5  # a thrown pig moves less from one frame to the next
    flying_lengths: float = 0.6  # in one frame; a pig that only rocks moves less
    still_lengths: float = 0.12  # in one frame; what is left of it is noise
    least_travel_lengths: float = 3  # a shorter way is mostly the last bounce
    travel_degrees: float = 50  # pigs bounce aside by less
    same_arm_degrees: float = 30  # one arm spans less, seen from the pigs
    arm_height_lengths: float = 3  # above the table, as it throws
    seat_lengths: float = 20  # from the middle of the picture to a player: half a metre
    lowest_view: float = 0.25  # the sine of an elevation; flatter rays meet the table too far off to tell


@dataclass(frozen=True)
class Passes:
    """When a throw comes from another seat. A wrong bank is worse than a missed one."""

    same_seat_degrees: float = 35  # a player's two hands are about this far apart
    other_seat_degrees: float = 52  # beyond the other hand and the noise
    new_seat_degrees: float = 70  # between a turn and its player's seat, if people have changed places
    known_seat_degrees: float = 45  # is enough for a throw that comes from the next player's known seat...
    nearer_share: float = 0.6  # ...if it is off that seat by less than this share of the way
    no_arm_degrees: tuple[float, float] = 70, 120  # to ask and to bank, where only the pigs' way was seen


ORIGIN = OriginSettings()
PASSES = Passes()
