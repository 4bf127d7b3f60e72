"""House rules, and who may sit at the table."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from scorer.errors import InputError

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 40


class Ending(StrEnum):
    ROUND = "round"  # finish the round
    FIRST = "first"  # the first to bank the target wins at once


class OinkerRule(StrEnum):
    TOTAL = "total"  # lose the total
    TURN = "turn"  # lose the turn's points only


class PiggybackRule(StrEnum):
    GAME = "game"  # out of the game
    ROUND = "round"  # out of this round, so the turn's points are lost
    OINKER = "oinker"  # counts as an Oinker


@dataclass(frozen=True)
class Rules:
    target: int = 100
    ending: Ending = Ending.ROUND
    oinker: OinkerRule = OinkerRule.TOTAL
    piggyback: PiggybackRule = PiggybackRule.GAME

    def __post_init__(self) -> None:
        if type(self.target) is not int or self.target < 1:
            raise InputError(f"the target must be a positive whole number, not {self.target!r}")
        for name, choices in (("ending", Ending), ("oinker", OinkerRule), ("piggyback", PiggybackRule)):
            value = getattr(self, name)
            if value not in list(choices):
                raise InputError(f"the {name} rule must be {' or '.join(choices)}, not {value!r}")
            object.__setattr__(self, name, choices(value))

    def to_dict(self) -> dict[str, Any]:
        return {name: value if name == "target" else str(value) for name, value in asdict(self).items()}

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Rules:
        """A rule that is left out has its default."""
        if unknown := set(fields) - set(cls.__dataclass_fields__):
            raise InputError(f"unknown house rule {min(unknown)!r}")
        return cls(**fields)


def name_key(name: str) -> str:
    """Two names with the same key are the same player."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def seat_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names as they go on the scoreboard, in order of play."""
    seated: dict[str, str] = {}
    for typed in names:
        name = unicodedata.normalize("NFC", typed.strip())
        if not name:
            raise InputError("a player's name is empty")
        if len(name) > MAX_NAME_LENGTH:
            raise InputError(f"the name {name[:MAX_NAME_LENGTH]!r}… is over {MAX_NAME_LENGTH} characters")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(f"the name {name!r} holds a character that cannot be shown")
        if name_key(name) in seated:
            raise InputError(f"duplicate player {name!r}: names must differ")
        seated[name_key(name)] = name
    if not 1 <= len(seated) <= MAX_PLAYERS:
        raise InputError(f"a match takes 1 to {MAX_PLAYERS} players, not {len(seated)}")
    return tuple(seated.values())
