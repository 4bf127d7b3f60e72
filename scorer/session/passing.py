"""Pass to bank: a throw from the next seat means that the player before has banked."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scorer.game import IllegalMoveError, Kind, Match
from scorer.referee.calls import Call
from scorer.seats.origin import Origin
from scorer.seats.passes import Pass, Seats

REMEMBERED_THROWS = 60
UNSEEN_THROWS = 5  # in a row, after which the camera evidently cannot see who throws
ASKED_FOR_TURNS = 3


@dataclass(frozen=True)
class Question:
    move: int  # the throw that came from another seat
    passed: Pass


class Passing:
    """It follows one match. Live play and replay share it."""

    def __init__(self, on: bool = False) -> None:
        self.on = on  # bank unasked
        self.forget()

    def forget(self) -> None:
        self._origins: dict[int, Origin] = {}
        self._asked: Question | None = None
        self._camera_moves, self._unseen = 0, 0
        self._seats_unclear = False

    def hear(self, before: Match, after: Match, call: Call) -> tuple[Match, Pass | None]:
        """Take in the throw that made `after` of `before`. Return the match to keep, and the pass if any.

        The bank is added after the throw, as a forgotten bank is, so that one undo takes back only the bank.
        """
        move = after.events[-1].id
        if call.camera_moves != self._camera_moves:
            self._origins, self._camera_moves = {}, call.camera_moves
        if not call.thrown:
            return after, None
        self._unseen = 0 if call.origin else self._unseen + 1
        seats, passed = self._seats(before), None
        if call.origin:
            passed = None if self.question(before) else seats.pass_before(call.origin)
            self._origins = dict([*self._origins.items(), (move, call.origin)][-REMEMBERED_THROWS:])
        if passed and self.on and passed.clear:
            after = after.bank_after(passed.after)
        elif passed:
            self._asked = Question(move, passed)
        self._note_unclear_seats(after)
        return after, passed

    def question(self, match: Match) -> Question | None:
        """The open question. It ends when the score sheet is mended there, or a few turns later."""
        if asked := self._asked:
            with suppress(IllegalMoveError):
                last, throw = match.entry(asked.passed.after), match.entry(asked.move)
                turns = {entry.turn for entry in match.entries[match.entries.index(throw) :]}
                if last.points and throw.stands and last.turn == throw.turn and len(turns) <= ASKED_FOR_TURNS:
                    return asked
        return None

    def decline(self) -> None:
        self._asked = None

    def view(self, match: Match | None) -> dict[str, Any]:
        question = None
        if match and (asked := self.question(match)):
            passed, entries = asked.passed, match.entries
            last = match.entry(passed.after)
            throws = (entry for entry in entries[: entries.index(last) + 1] if entry.kind is Kind.THROW)
            points = sum(entry.points for entry in throws if entry.turn == last.turn)
            question = {"move": passed.after, "player": last.player, "points": points, "to": passed.to}
        return {"on": self.on, "question": question, "seats_unclear": self._seats_unclear}

    def _seats(self, match: Match) -> Seats:
        """While a question is open, it is not known whose the later throws are."""
        asked = self.question(match)
        return Seats(
            match, {move: each for move, each in self._origins.items() if not asked or move < asked.move}
        )

    def _note_unclear_seats(self, match: Match) -> None:
        seats, names = self._seats(match), match.contenders
        neighbours = zip(names, [*names[1:], *names[:1]], strict=True)
        close = any(one != other and seats.too_close(one, other) for one, other in neighbours)
        self._seats_unclear |= self.on and (close or self._unseen >= UNSEEN_THROWS)
