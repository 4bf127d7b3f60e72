"""House rules."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from scorer.errors import InputError
from scorer.game.names import find_name, saved_names

MAX_TARGET = 1_000_000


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
            message = f"the target must be a positive whole number, not {reprlib.repr(self.target)}"
            raise InputError(message, "bad_target")
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if value not in list(choices):
                message = f"the {name} rule must be {' or '.join(choices)}, not {reprlib.repr(value)}"
                raise InputError(message, "bad_rule", rule=name)
            object.__setattr__(self, name, choices(value))
        if type(self.hog_call) is not bool:
            message = f"the hog_call rule must be true or false, not {reprlib.repr(self.hog_call)}"
            raise InputError(message, "bad_rule", rule="hog_call")
        object.__setattr__(self, "head_starts", self._checked_head_starts())

    def _checked_head_starts(self) -> dict[str, int]:
        given = self.head_starts
        if not isinstance(given, Mapping) or not all(isinstance(name, str) for name in given):
            raise InputError("head_starts must give points by name", "bad_rule", rule="head_starts")
        checked = dict(zip(saved_names(given), given.values(), strict=True)) if given else {}
        for name, points in checked.items():
            if type(points) is not int or not 0 <= points < self.target:
                message = f"{name}'s head start must be a whole number from 0 to {self.target - 1}"
                raise InputError(message, "bad_head_start", name=name, most=self.target - 1)
        return {name: points for name, points in checked.items() if points}

    def head_start(self, player: str) -> int:
        return self.head_starts.get(find_name(player, self.head_starts) or "", 0)

    def within_limits(self) -> Rules:
        """Return the rules if players may choose them. Saved matches open whatever their target is."""
        if self.target > MAX_TARGET:
            raise InputError(f"the target may be at most {MAX_TARGET}", "target_too_high", most=MAX_TARGET)
        return self

    def for_players(self, players: Iterable[str]) -> Rules:
        """Return the rules without the head starts of those who do not play."""
        seated = list(players)
        kept = {name: points for name, points in self.head_starts.items() if find_name(name, seated)}
        return replace(self, head_starts=kept)

    def to_dict(self) -> dict[str, Any]:
        """Return the rules ready for JSON. Hog Call and head starts are left out while they are off."""
        extras = {"hog_call": self.hog_call, "head_starts": dict(self.head_starts)}
        choices = {name: str(getattr(self, name)) for name in _CHOICES}
        return {"target": self.target, **choices, **{name: value for name, value in extras.items() if value}}

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Rules:
        """Read rules from JSON. A rule that is left out has its default."""
        if unknown := set(fields) - set(cls.__dataclass_fields__):
            raise InputError(f"unknown house rule {min(unknown)!r}", "unknown_rule", rule=min(unknown))
        return cls(**fields)
