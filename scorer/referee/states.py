"""The states of a throw, and every transition between them. docs/tracking.md draws the same table."""

from enum import StrEnum


class State(StrEnum):
    STARTING = "Starting"  # no frame has been seen
    AWAITING_THROW = "AwaitingThrow"  # the pigs are in somebody's hand
    LANDING = "Landing"  # new pigs are in view, and have not lain still for long enough
    AWAITING_PICK_UP = "AwaitingPickUp"  # the pigs on the table are accounted for
    VIEW_CHANGED = "ViewChanged"  # the camera has moved, so the pigs in view may be old or new


class Event(StrEnum):
    FIRST_FRAME = "first frame"
    PICKED_UP = "picked up"  # the table has shown wherever an accounted pig lay
    NEW_PIGS = "new pigs"
    OLD_PIGS = "old pigs noticed"  # they lay there when the background was taken, perhaps out of focus
    NO_THROW = "no throw after all"
    ACCOUNTED_FOR = "accounted for"  # scored, asked about, or recognised as pigs that lay there before
    CAMERA_MOVED = "camera moved"
    NO_PIGS = "no pigs in view"


# An event that is not listed for a state leaves that state as it is.
TRANSITIONS: dict[tuple[State, Event], State] = {
    (State.STARTING, Event.FIRST_FRAME): State.AWAITING_PICK_UP,
    (State.STARTING, Event.ACCOUNTED_FOR): State.AWAITING_PICK_UP,
    (State.AWAITING_PICK_UP, Event.PICKED_UP): State.AWAITING_THROW,
    (State.AWAITING_PICK_UP, Event.CAMERA_MOVED): State.VIEW_CHANGED,
    (State.AWAITING_THROW, Event.NEW_PIGS): State.LANDING,
    (State.AWAITING_THROW, Event.ACCOUNTED_FOR): State.AWAITING_PICK_UP,
    (State.AWAITING_THROW, Event.OLD_PIGS): State.AWAITING_PICK_UP,
    (State.AWAITING_THROW, Event.CAMERA_MOVED): State.VIEW_CHANGED,
    (State.LANDING, Event.ACCOUNTED_FOR): State.AWAITING_PICK_UP,
    (State.LANDING, Event.OLD_PIGS): State.AWAITING_PICK_UP,
    (State.LANDING, Event.NO_THROW): State.AWAITING_THROW,
    (State.LANDING, Event.CAMERA_MOVED): State.VIEW_CHANGED,
    (State.VIEW_CHANGED, Event.ACCOUNTED_FOR): State.AWAITING_PICK_UP,
    (State.VIEW_CHANGED, Event.NO_PIGS): State.AWAITING_PICK_UP,
}
