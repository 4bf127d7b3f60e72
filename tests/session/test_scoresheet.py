"""The match of a replay that has no log."""

import numpy as np

from scorer.game import Match
from scorer.game.notation import parse_throw
from scorer.referee.calls import Call
from scorer.seats.origin import Origin
from scorer.session.scoresheet import Scoresheet

ANN, BO, BO_BESIDE_ANNS_ARM = Origin(90), Origin(210), Origin(210, other_arms=(90,))


def replayed(origins, pass_to_bank=None):
    """Each throw is worth five points."""
    sheet, lines = Scoresheet(Match.start(["Ann", "Bo"]), None, pass_to_bank), []
    for time, origin in enumerate(origins):
        picture = np.zeros((8, 8, 3), np.uint8)
        lines += sheet.call(Call(time, parse_throw("trotter+side_dot"), None, picture, (), origin=origin))
    return sheet.match, [(line["player"], line["sure"]) for line in lines if line["event"] == "bank"]


def test_an_unclear_pass_banks_as_a_guess_so_that_later_turns_keep_their_players():
    origins = [ANN, BO_BESIDE_ANNS_ARM, BO, ANN, BO]
    match, banks = replayed(origins)
    assert (match.totals, banks) == ({"Ann": 10, "Bo": 10}, [("Ann", False), ("Bo", True), ("Ann", True)])
    match, banks = replayed(origins, pass_to_bank=False)
    assert (match.turn_points, banks) == (25, [])
