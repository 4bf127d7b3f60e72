"""What is saved beside a match's events: the seats, and the questions that change no score until answered."""

from typing import NamedTuple

from pydantic import BaseModel, ConfigDict


class SuspectedPass(NamedTuple):
    after: int  # the id of the last throw before the pigs were passed on
    move: int  # and of the throw that came from another seat


class Notes(BaseModel):
    model_config = ConfigDict(frozen=True)

    passes: tuple[SuspectedPass, ...] = ()
    origins: dict[int, tuple[float, bool, tuple[float, ...]]] = {}  # by move, the fields of an `Origin`
    seats_unclear: bool = False
    declined_offers: tuple[int, ...] = ()  # the ids of the corrections that raised them
