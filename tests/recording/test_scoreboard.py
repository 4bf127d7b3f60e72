import numpy as np
import pytest

from scorer.game import Match, Rules
from scorer.game.names import MAX_PLAYERS
from scorer.game.notation import parse_throw
from scorer.recording.log import LoggedMove, LoggedThrow, pigs_of
from scorer.recording.overlay import Overlay
from scorer.recording.scoreboard import Words, boards


def thrown(time, move):
    return LoggedThrow(time=time, **pigs_of(parse_throw(move)))


def test_the_board_follows_the_match_and_shows_the_winner_before_the_film_ends():
    match = Match.start(["Ann", "{points}"], Rules.from_dict({"target": 10, "ending": "first"}))
    moves = [
        thrown(1, "side_dot+side_blank"),
        thrown(9, "jowler+side_dot"),
        LoggedMove(time=12),
        thrown(13, "oinker"),
    ]
    shown = [
        (time, board.news, board.winner, [(score.total, score.at_stake) for score in board.scores])
        for time, board in boards(match, moves, Words(), seconds=12)
    ]
    assert shown[1:] == [
        (1, "Ann: Pig Out", "", [(0, None), (0, 0)]),
        (5, "", "", [(0, None), (0, 0)]),
        (9, "{points}: Leaning Jowler +15", "", [(0, None), (0, 15)]),
        (10, "{points} banks 15", "{points} wins!", [(0, None), (15, None)]),
        (14, "", "{points} wins!", [(0, None), (15, None)]),
    ]


@pytest.mark.parametrize("size", [(720, 1280), (640, 360)])
def test_a_full_table_of_long_names_leaves_the_middle_of_the_picture_free(size):
    match = Match.start([f"Maximiliane {number}" for number in range(MAX_PLAYERS)])
    image = np.zeros((*size, 3), np.uint8)
    Overlay(boards(match, [thrown(0, "trotter+trotter")], Words())).draw(1, image)
    height = size[0]
    assert not image[height // 4 : height // 2].any()
    assert image[height * 3 // 4 :].any()
    assert image[: height // 4].any()


@pytest.mark.parametrize("size", [(2, 2), (8, 8), (20, 400)])
def test_a_tiny_picture_takes_what_fits(size):
    image = np.zeros((*size, 3), np.uint8)
    Overlay(boards(Match.start(["Ann", "Дима", "猪"]), [], Words())).draw(0, image)
    assert image.any() == (size != (2, 2))
