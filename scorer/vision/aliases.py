"""Keeping the released name of a dataclass field working after the field has been renamed."""

from collections.abc import Callable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type[Any])


def aliases(**new_names: str) -> Callable[[Class], Class]:
    """Accept each old name as an attribute, as a constructor keyword and in `dataclasses.replace`."""

    def decorate(cls: Class) -> Class:
        construct = cls.__init__

        @wraps(construct)
        def __init__(self: object, *args: Any, **keywords: Any) -> None:
            # `replace` passes every field under its new name as well, so the old name must win.
            renamed = {new: keywords.pop(old) for old, new in new_names.items() if old in keywords}
            construct(self, *args, **keywords | renamed)

        cls.__init__ = __init__
        for old, new in new_names.items():
            setattr(cls, old, property(attrgetter(new), doc=f"An earlier name of `{new}`."))
        return cls

    return decorate
