"""Pass to bank: a throw from the next seat means that the player before has banked."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from typing import NamedTuple

from scorer.game import IllegalMoveError, Match
from scorer.game.tally import Offer
from scorer.referee.calls import Call
from scorer.seats.bearings import degrees_apart
from scorer.seats.origin import Origin
from scorer.seats.passes import Pass, Seats
from scorer.seats.settings import PASSES
from scorer.store.notes import Notes, SuspectedPass

REMEMBERED_THROWS = 60
REMEMBERED_PASSES = 100  # twice the banks of a long match of six
UNSEEN_THROWS = 5  # in a row, after which the camera evidently cannot see who throws


class Question(NamedTuple):
    """Did `player` bank `points` after the throw `move`, before `to` threw?"""

    move: int
    player: str
    points: int
    to: str


class Supposed(NamedTuple):
    """The open questions, each supposing a yes to those before it, and the match with a yes to all."""

    questions: tuple[Question, ...]
    match: Match


def _suppose(match: Match, passes: Iterable[SuspectedPass]) -> Supposed:
    """A suspected pass is a question while both of its throws stand in one turn, so undo reopens it."""
    questions: list[Question] = []
    for suspected in passes:
        with suppress(IllegalMoveError):
            last, throw = match.entry(suspected.after), match.entry(suspected.move)
            if not (last.player and throw.stands and last.turn == throw.turn):
                continue
            banked = match.bank_after(last.id)
            bank, thrower = banked.entry(banked.events[-1].id), banked.entry(throw.id).player
            match = banked.joined() if questions else banked
            questions.append(Question(last.id, last.player, bank.points, thrower or last.player))
    return Supposed(tuple(questions), match)


class Passing:
    """It follows one match. Live play and replay share it."""

    def __init__(self, on: bool = False, saved: Notes | None = None) -> None:
        self.on = on  # bank unasked
        self._take_up(saved or Notes())

    def forget(self) -> None:
        self._take_up(Notes())

    def _take_up(self, saved: Notes) -> None:
        self.suspected, self.seats_unclear = saved.passes, saved.seats_unclear
        self._origins = {move: Origin(*fields) for move, fields in saved.origins.items()}
        self._last_saved = max(saved.origins, default=0)
        self._camera_moves: int | None = None  # each run counts them afresh
        self._unseen = 0
        self._last_supposed: tuple[Match, tuple[SuspectedPass, ...], Supposed] | None = None

    def noted_in(self, notes: Notes) -> Notes:
        """Return the notes with all that must outlast a restart."""
        origins = {move: astuple(origin) for move, origin in self._origins.items()}
        known = {"passes": self.suspected, "origins": origins, "seats_unclear": self.seats_unclear}
        return Notes.model_validate(dict(notes) | known)

    def hear(self, before: Match, after: Match, call: Call) -> tuple[Match, Pass | None]:
        """Take in the throw that made `after` of `before`. Return the match to keep, and the pass if any.

        The bank is added after the throw, as a forgotten bank is, so that one undo takes back only the bank.
        """
        move = after.events[-1].id
        if self._camera_moves not in (None, call.camera_moves):
            self._origins = {}
        self._camera_moves = call.camera_moves
        if not call.thrown or before.is_count:
            return after, None
        self._unseen = 0 if call.origin else self._unseen + 1
        passed = None
        if call.origin:
            passed = self._seats(before).pass_before(call.origin)
            self._origins = dict([*self._origins.items(), (move, call.origin)][-REMEMBERED_THROWS:])
        if passed and self.on and passed.clear and self._is_sure_of_thrower(before, passed):
            after = after.bank_after(passed.after)
        elif passed:
            self.suspected = (*self.suspected, SuspectedPass(passed.after, move))[-REMEMBERED_PASSES:]
        self._note_unclear_seats(after)
        return after, passed

    def questions(self, match: Match) -> tuple[Question, ...]:
        return self._supposed(match).questions

    def take_all(self, match: Match) -> Match:
        """Bank at every suspected pass, in one step of undo."""
        return self._supposed(match).match

    def decline_first(self, match: Match) -> None:
        """A later question that supposed a yes to the first goes with it."""
        asked = self.questions(match)
        for question in asked[:1]:
            self._drop({question.move})
        throwers = {question.move: question.player for question in asked}
        while wrong := [each for each in self.questions(match) if each.player != throwers.get(each.move)]:
            self._drop({wrong[0].move})

    def decline_all(self, match: Match) -> None:
        self._drop({question.move for question in self.questions(match)})

    def confirms(self, match: Match, corrected: int, offer: Offer) -> bool:
        """Whether the offered throw clearly came from its player's seat, as known up to the corrected one."""
        seats = Seats(match, {move: origin for move, origin in self._origins.items() if move <= corrected})
        origin, seat = self._origins.get(offer.move), seats.of(offer.player)
        other = match.entry(offer.move).player
        if not (origin and origin.is_clear) or seat is None or seats.of(other) is None:
            return False
        is_near = degrees_apart(origin.bearing, seat) < PASSES.same_seat_degrees
        return bool(
            is_near and degrees_apart(origin.bearing, seats.of(other) or 0) > PASSES.other_seat_degrees
        )

    def _drop(self, moves: set[int]) -> None:
        self.suspected = tuple(each for each in self.suspected if each.after not in moves)

    def _supposed(self, match: Match) -> Supposed:
        last = self._last_supposed
        if last is None or last[0] is not match or last[1] is not self.suspected:
            last = self._last_supposed = match, self.suspected, _suppose(match, self.suspected)
        return last[2]

    def _seats(self, match: Match) -> Seats:
        return Seats(self.take_all(match), self._origins)

    def _is_sure_of_thrower(self, match: Match, passed: Pass) -> bool:
        """After an open question, only a turn that has begun since then is certain to be one player's."""
        if not any(move > self._last_saved for move in self._throws_of(match, passed.player)):
            return False  # the camera or the players may have moved since the seats were saved
        last = match.entry(passed.after)
        is_asked = any(match.entry(each.move).turn == last.turn for each in self.questions(match))
        return match.can_bank and not is_asked and bool(match.bank().player)

    def _throws_of(self, match: Match, player: str) -> list[int]:
        return [entry.id for entry in match.entries if entry.id in self._origins and entry.player == player]

    def _note_unclear_seats(self, match: Match) -> None:
        seats, names = self._seats(match), match.contenders
        neighbours = zip(names, [*names[1:], *names[:1]], strict=True)
        close = any(one != other and seats.too_close(one, other) for one, other in neighbours)
        self.seats_unclear |= self.on and (close or self._unseen >= UNSEEN_THROWS)
