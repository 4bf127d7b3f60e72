"""House rules, and who may sit at the table."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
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


# A small child stays in the game and keeps what was banked.
FAMILY_RULES = {"oinker": OinkerRule.TURN, "piggyback": PiggybackRule.ROUND}
_CHOICES = {"ending": Ending, "oinker": OinkerRule, "piggyback": PiggybackRule}


@dataclass(frozen=True)
class Rules:
    target: int = 100
    ending: Ending = Ending.ROUND
    oinker: OinkerRule = OinkerRule.TOTAL
    piggyback: PiggybackRule = PiggybackRule.GAME
    hog_call: bool = False
    head_starts: Mapping[str, int] = field(default_factory=dict, hash=False)  # first totals, by name

    def __post_init__(self) -> None:
        if type(self.target) is not int or self.target < 1:
            raise InputError(f"the target must be a positive whole number, not {self.target!r}", "bad_target")
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value not in list(choices):
                message = f"the {name} rule must be {' or '.join(choices)}, not {value!r}"
                raise InputError(message, "bad_rule", rule=name)
            object.__setattr__(self, name, choices(value))
        if type(self.hog_call) is not bool:
            message = f"the hog_call rule must be true or false, not {self.hog_call!r}"
            raise InputError(message, "bad_rule", rule="hog_call")
        object.__setattr__(self, "head_starts", self._checked_head_starts())

    def _checked_head_starts(self) -> dict[str, int]:
        given = self.head_starts
        if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
            raise InputError("head_starts must give points by name", "bad_rule", rule="head_starts")
        checked = dict(zip(seat_names(given), given.values(), strict=True)) if given else {}
        for name, points in checked.items():
            if type(points) is not int or not 0 <= points < self.target:
                message = f"{name}'s head start must be a whole number from 0 to {self.target - 1}"
                raise InputError(message, "bad_head_start", name=name, most=self.target - 1)
        return {name: points for name, points in checked.items() if points}

    def head_start(self, player: str) -> int:
        key = name_key(player)
        return next((points for name, points in self.head_starts.items() if name_key(name) == key), 0)

    def for_players(self, players: Iterable[str]) -> Rules:
        """Return the rules without the head starts of those who do not play."""
        seated = list(players)
        kept = {name: points for name, points in self.head_starts.items() if find_name(name, seated)}
        return replace(self, head_starts=kept)

    def to_dict(self) -> dict[str, Any]:
        """Return the rules ready for JSON. Those that version 1 lacks are left out while they are off."""
        extras = {"hog_call": self.hog_call, "head_starts": dict(self.head_starts)}
        choices = {name: str(getattr(self, name)) for name in _CHOICES}
        return {"target": self.target, **choices, **{name: value for name, value in extras.items() if value}}

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Rules:
        """Read rules from JSON. A rule that is left out has its default."""
        if unknown := set(fields) - set(cls.__dataclass_fields__):
            raise InputError(f"unknown house rule {min(unknown)!r}", "unknown_rule", rule=min(unknown))
        return cls(**fields)


def name_key(name: str) -> str:
    """Return what a name is compared by: two names with the same key are the same player."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def find_name(name: str, among: Iterable[str]) -> str | None:
    """Return the name as `among` spells it, or None if it is not there."""
    return next((other for other in among if name_key(other) == name_key(name)), None)


def seat_names(names: Iterable[str]) -> tuple[str, ...]:
    """Check the names, and return them as they go on the scoreboard."""
    seated: dict[str, str] = {}
    for typed in names:
        name = unicodedata.normalize("NFC", typed.strip())
        if not name:
            raise InputError("a player's name is empty", "name_empty")
        if len(name) > MAX_NAME_LENGTH:
            message = f"the name {name[:MAX_NAME_LENGTH]!r}… is over {MAX_NAME_LENGTH} characters"
            raise InputError(message, "name_too_long", most=MAX_NAME_LENGTH)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise InputError(f"the name {name!r} holds a character that cannot be shown", "name_unprintable")
        if name_key(name) in seated:
            raise InputError(f"duplicate player {name!r}: names must differ", "name_taken", name=name)
        seated[name_key(name)] = name
    if not 1 <= len(seated) <= MAX_PLAYERS:
        message = f"a match takes 1 to {MAX_PLAYERS} players, not {len(seated)}"
        raise InputError(message, "player_count", most=MAX_PLAYERS)
    return tuple(seated.values())
