"""What the camera's calls are for. One activity goes on at a time, and leaving returns to the one before."""

from dataclasses import dataclass
from enum import StrEnum

from scorer.referee.calls import Call
from scorer.session.open_match import OpenMatch


class Purpose(StrEnum):
    MATCH = "match"  # setting one up too
    COUNT = "count"
    DEMO = "demo"
    CHECK = "check"  # the camera check, with its practice throw
    PHOTOS = "photos"  # to label
    REVIEW = "review"  # of a saved match or a scored film


@dataclass(eq=False)
class Activity:
    """Each call carries the activity that it was made for. Two matches are two activities."""

    purpose: Purpose
    open_match: OpenMatch | None = None
    practice: Call | None = None  # the last call of a camera check
    practice_calls: int = 0

    @property
    def takes_calls(self) -> bool:
        """Whether the referee need look. The demo has a camera of its own."""
        if self.purpose is Purpose.DEMO:
            return self.open_match is not None
        return self.purpose not in (Purpose.PHOTOS, Purpose.REVIEW)


class Activities:
    """A match, and what has been laid over it. Each purpose is there once at most."""

    def __init__(self, base: Activity) -> None:
        self._stack: tuple[Activity, ...] = (base,)  # replaced whole, as other threads read it

    def __contains__(self, activity: Activity) -> bool:
        return activity in self._stack

    @property
    def base(self) -> Activity:
        return self._stack[0]

    @property
    def current(self) -> Activity:
        return self._stack[-1]

    @property
    def with_matches(self) -> list[Activity]:
        return [activity for activity in self._stack if activity.open_match]

    @property
    def shown(self) -> Activity:
        """The activity whose match is on the screens."""
        return next(reversed(self.with_matches), self.base)

    def find(self, purpose: Purpose) -> Activity | None:
        return next((activity for activity in self._stack[1:] if activity.purpose is purpose), None)

    def begin(self, activity: Activity) -> None:
        earlier = self.find(activity.purpose)
        self._stack = (*(each for each in self._stack if each is not earlier), activity)

    def end(self, activity: Activity) -> None:
        self._stack = (self.base, *(each for each in self._stack[1:] if each is not activity))

    def replace(self, activity: Activity) -> None:
        """Put another activity in the place of the base, and keep what lies over it."""
        self._stack = (activity, *self._stack[1:])

    def reset(self, activity: Activity) -> None:
        self._stack = (activity,)
