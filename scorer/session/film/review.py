"""A film's matches. They are played anew after each mend, as if it had been made at the table at once.

So one answer puts the rest right too: who threw next, where the pigs were passed, and when the match ended.
"""

from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from scorer.game import IllegalMoveError, Match
from scorer.game.rules import MAX_TARGET
from scorer.recording.log import LoggedMove, LoggedThrow, Played, Start, pigs_of
from scorer.seats.origin import Origin
from scorer.seats.passes import Pass, Seats
from scorer.session.film.rows import Row, mended_rows
from scorer.session.film.saved import Mend, Scan
from scorer.session.passing import REMEMBERED_THROWS
from scorer.session.scoresheet import time_of_bank

_MOMENT = 0.001


class Question(NamedTuple):
    kind: Literal["throw", "pass", "last_bank", "next_match"]
    row: int  # that the answer is about
    time: float  # at which the film shows it
    player: str | None = None
    points: int = 0
    to: str | None = None


@dataclass
class Sheet:
    match: Match
    rows: dict[int, int] = field(default_factory=dict)  # by move; a bank has the row of the throw before it
    origins: dict[int, Origin] = field(default_factory=dict)  # by move, while the camera stays in its place
    camera_moves: int = 0
    last: Row | None = None  # that counted


class Review:
    def __init__(self, first: Match, scan: Scan, mends: Sequence[Mend]) -> None:
        self.sheets = [Sheet(first)]
        self.questions: list[Question] = []
        self.log: list[Played] = [_start(first, 0)]
        self.left_out: list[Row] = []  # the throws after the last match
        self._cards = scan.cards
        for row in mended_rows(scan, mends):
            if row.throw and not self.left_out:
                self._end_turn_before(row)
            if self.left_out or self._match.player is None:
                self._after_match(row)
            else:
                self._throw(row)
        if not self.left_out:
            self._last_bank(scan.seconds)
        self.questions.sort(key=lambda question: question.time)

    @property
    def _match(self) -> Match:
        return self.sheets[-1].match

    def _throw(self, row: Row) -> None:
        sheet, seen = self.sheets[-1], row.seen
        doubt = seen.doubt.value if seen.doubt else None
        match = sheet.match.throw(seen.throw, time=row.time, question=doubt, counted=seen.thrown)
        move = match.events[-1].id
        if row.corrected:
            match = match.correct(move, row.throw)
        elif doubt:
            self.questions.append(Question("throw", row.id, row.time))
        sheet.match, sheet.rows[move] = match, row.id
        if not row.throw:
            return
        self._log_throw(row)
        if row.thrower not in (None, match.entry(move).player):
            with suppress(IllegalMoveError):  # since it was said, the player has gone out or been renamed
                self._play(LoggedMove(event="reassign", time=row.time + _MOMENT, player=row.thrower or ""))
        sheet.last = row
        if seen.origin:
            sheet.origins = dict([*sheet.origins.items(), (move, seen.origin)][-REMEMBERED_THROWS:])

    def _end_turn_before(self, row: Row) -> None:
        """Bank if the players, the card or the side that this throw came from say so."""
        sheet, match = self.sheets[-1], self._match
        if row.seen.camera_moves != sheet.camera_moves:
            sheet.origins, sheet.camera_moves = {}, row.seen.camera_moves
        if not (sheet.last and match.can_bank):
            return
        banked = sheet.last.banked
        if banked is None and row.thrower in match.contenders:
            banked = row.thrower != match.player
        if banked is None:
            banked = self._card_between(sheet.last.time, row.time) or self._passed(sheet.last, row)
        if banked:
            self._bank(sheet.last, row.time)

    def _passed(self, last: Row, row: Row) -> bool:
        """An unclear pass is asked about, and taken meanwhile, or later throws would teach wrong seats."""
        match = self._match
        ends_match = match.bank().player is None
        if ends_match:  # seats know of no throw after the end, but a film may go on with another match
            match = Match.start(match.players, replace(match.rules, target=MAX_TARGET), match.events)
        passed = row.seen.origin and _pass_before(match, (*self.sheets[-1].origins.items(),), row.seen.origin)
        if passed and (ends_match or not passed.clear):
            self.questions.append(
                Question("pass", last.id, row.time, passed.player, passed.points, passed.to)
            )
        return bool(passed)

    def _last_bank(self, seconds: float) -> None:
        last, match = self.sheets[-1].last, self._match
        if not (last and match.can_bank) or last.banked is False:
            return
        if last.banked or self._card_between(last.time, seconds):
            self._bank(last, max(seconds, last.time + 1))
        else:
            self.questions.append(
                Question("last_bank", last.id, last.time + 2, match.player, match.turn_points)
            )

    def _after_match(self, row: Row) -> None:
        if row.throw and row.begins_match and not self.left_out:
            self.sheets.append(Sheet(self._match.next_match(), camera_moves=row.seen.camera_moves))
            self.log.append(_start(self._match, max(self.log[-1].time + _MOMENT, row.time - 2)))
            self._throw(row)
        elif row.throw:
            if row.begins_match is None and not self.left_out:
                self.questions.append(Question("next_match", row.id, row.time))
            self.left_out.append(row)
            self._log_throw(row)  # or a replay would find it extra

    def _card_between(self, begin: float, end: float) -> bool:
        return bisect_right(self._cards, begin) < bisect_right(self._cards, end)

    def _bank(self, last: Row, before: float) -> None:
        self._play(LoggedMove(time=time_of_bank(last.time, before)))
        self.sheets[-1].rows[self._match.events[-1].id] = last.id

    def _play(self, move: LoggedMove) -> None:
        self.sheets[-1].match = move.apply(self._match)
        self.log.append(move)

    def _log_throw(self, row: Row) -> None:
        self.log.append(LoggedThrow(time=row.time, typed=row.id < 0, **pigs_of(row.throw)))


@lru_cache(maxsize=4096)
def _pass_before(match: Match, origins: tuple[tuple[int, Origin], ...], origin: Origin) -> Pass | None:
    """Cached, as this is most of a review's work, and a mend leaves most of a long film as it was."""
    return Seats(match, dict(origins)).pass_before(origin)


def _start(match: Match, time: float) -> Start:
    return Start(time=round(time, 3), players=match.players, rules=match.rules.to_dict())
