"""A camera referee for Pass the Pigs. docs/python.md describes `read`, `watch` and `replay`."""

from typing import TYPE_CHECKING

from scorer.errors import InputError

if TYPE_CHECKING:
    from scorer.api import Difference, Replay, Result, read, replay, watch
else:

    def __getattr__(name: str) -> object:
        # The API loads OpenCV and the networks' runtime, which `scorer.game` and `pigscore score` do without.
        if name not in __all__:
            raise AttributeError(f"module 'scorer' has no attribute {name!r}")
        from scorer import api

        return getattr(api, name)


__all__ = ["Difference", "InputError", "Replay", "Result", "read", "replay", "watch"]
