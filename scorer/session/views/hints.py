"""The hint as the page gets it."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from scorer.game import Match
from scorer.game.odds import RISK, Duel

DUEL_TABLE = Path(__file__).with_name("duel.npy")  # written by scripts/solve_duel.py


@cache
def shipped_duel() -> Duel:
    return Duel(np.load(DUEL_TABLE))


def hint_view(match: Match) -> dict[str, Any] | None:
    hint = shipped_duel().hint(match)
    if hint is None:
        return None
    return {"advice": "bank" if hint.bank else "throw", "risk": RISK, "win_chance": hint.win_chance}
