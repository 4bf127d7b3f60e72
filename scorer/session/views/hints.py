"""The hint as the page gets it."""

from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from scorer.game import Match
from scorer.game.odds import RISK, Duel
from scorer.game.rules import MAX_TARGET
from scorer.session.views.parts import View

DUEL_TABLE = Path(__file__).with_name("duel.npy")  # written by scripts/assets/solve_duel.py


class HintView(View):
    advice: Literal["bank", "throw"]
    risk: float
    win_chance: float | None


@cache
def shipped_duel() -> Duel:
    return Duel(np.load(DUEL_TABLE))


def hint_view(match: Match) -> HintView | None:
    # A match that was saved before the target had a limit may hold totals that no float does.
    hint = shipped_duel().hint(match) if match.rules.target <= MAX_TARGET else None
    if hint is None:
        return None
    return HintView(advice="bank" if hint.bank else "throw", risk=RISK, win_chance=hint.win_chance)
