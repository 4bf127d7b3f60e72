"""How one pig can lie, and how two can lie together."""

from enum import StrEnum


class Pose(StrEnum):
    SIDE_BLANK = "side_blank"
    SIDE_DOT = "side_dot"
    RAZORBACK = "razorback"
    TROTTER = "trotter"
    SNOUTER = "snouter"
    JOWLER = "jowler"


class Relation(StrEnum):
    APART = "apart"
    TOUCHING = "touching"
    STACKED = "stacked"


# J. C. Kern, "Pig Data and Bayesian Inference on Multinomial Probabilities", Journal of Statistics
# Education 14(3), 2006: 6,000 throws, of which 23 touched.
KERN_COUNTS = {
    Pose.SIDE_BLANK: 4180,
    Pose.SIDE_DOT: 3607,
    Pose.RAZORBACK: 2674,
    Pose.TROTTER: 1057,
    Pose.SNOUTER: 363,
    Pose.JOWLER: 73,
}
POSE_FREQUENCY = {pose: count / sum(KERN_COUNTS.values()) for pose, count in KERN_COUNTS.items()}
TOUCH_FREQUENCY = 23 / 6000
