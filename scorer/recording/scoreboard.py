"""What a scoreboard shows at each moment of a video."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from scorer.game import IllegalMoveError, Kind, Match, Roll
from scorer.recording.log import Played, Start

NEWS_SECONDS = 4.0
WINNER_SECONDS = 2.0  # at least, though the film ends with the last move
ENGLISH_ROLLS = {
    roll: roll.value.replace("_", " ")
    .replace("jowler", "leaning jowler")
    .replace("mixed", "mixed combo")
    .title()
    for roll in Roll
}


class Words(NamedTuple):
    """The scoreboard's language. `{name}` stands for a player, and `{points}` for a number."""

    rolls: Mapping[Roll, str] = ENGLISH_ROLLS
    banks: str = "{name} banks {points}"
    wins: str = "{name} wins!"


class Score(NamedTuple):
    name: str
    total: int
    at_stake: int | None  # None unless it is this player's turn
    out: bool


class Board(NamedTuple):
    scores: tuple[Score, ...]
    news: str = ""
    winner: str = ""  # the whole sentence


def boards(
    match: Match, moves: Iterable[Played], words: Words, seconds: float | None = None
) -> list[tuple[float, Board]]:
    """Return each board after the time from which it shows. `match` is how things stand before the moves."""
    timed = [(-math.inf, _board(match, words, ""))]
    for time, board in _after_each(match, moves, words):
        if board.winner and seconds:
            time = min(time, seconds - WINNER_SECONDS)
        since, last = timed[-1]
        if last.news and time > since + NEWS_SECONDS:
            timed.append((since + NEWS_SECONDS, last._replace(news="")))
        timed.append((max(time, since), board))
    since, last = timed[-1]
    return [*timed, (since + NEWS_SECONDS, last._replace(news=""))]


def _after_each(match: Match, moves: Iterable[Played], words: Words) -> Iterator[tuple[float, Board]]:
    for move in moves:
        if isinstance(move, Start):
            match = move.match() if move.players else match
            yield move.time, _board(match, words, "")
            continue
        with suppress(IllegalMoveError):  # such as a throw after the end
            match = move.apply(match)
            yield move.time, _board(match, words, _news(match, words))


def _news(match: Match, words: Words) -> str:
    entry = match.entries[-1]
    if entry.kind is Kind.THROW and entry.throw:
        return f"{entry.player}: {words.rolls[entry.throw.roll]}{f' +{entry.points}' if entry.points else ''}"
    return _filled(words.banks, entry.player, entry.points) if entry.kind is Kind.BANK else ""


def _board(match: Match, words: Words, news: str) -> Board:
    scores = (
        Score(name, total, match.turn_points if name == match.player else None, name in match.out)
        for name, total in match.totals.items()
    )
    return Board(tuple(scores), news, _filled(words.wins, match.winner) if match.winner else "")


def _filled(text: str, name: str | None, points: int = 0) -> str:
    return text.replace("{points}", str(points)).replace("{name}", name or "")
