"""A saved match that is being played or mended. It changes only once the change is on disk."""

import copy
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.game import IllegalMoveError, Match
from scorer.game.tally import Offer
from scorer.referee.calls import Call
from scorer.session.commands import BankPasses, Correct, MatchCommand
from scorer.session.passing import Passing
from scorer.session.scoring import apply_call
from scorer.session.views.pictures import close_up
from scorer.store.database import StoreError
from scorer.store.matches import Picture, Store
from scorer.store.notes import Notes


class Scored(NamedTuple):
    move: int
    bank: int | None  # the id of the bank that this throw brought, as it came from the next seat


class OpenMatch:
    def __init__(self, store: Store, match_id: int, pass_to_bank: bool = False, live: bool = True) -> None:
        """A match that is not `live` is only mended, and does not become the one that was played last."""
        self.id, self._store, self._live = match_id, store, live
        self.match = store.load(match_id)
        self._notes = store.notes(match_id)
        self.passing = Passing(pass_to_bank, self._notes)
        self._last_call: int | None = None
        self._moves: dict[float, int] = {}  # that the referee has made, by the times of its calls

    @property
    def offers(self) -> list[tuple[int, Offer]]:
        """The open questions of who threw after a corrected throw, each after the id of its correction."""
        return [each for each in self.match.raised_offers if each[0] not in self._notes.declined_offers]

    def reload(self) -> None:
        self.match = self._store.load(self.id)

    def outcome(self, command: MatchCommand) -> Match:
        """Return the match that the command would give."""
        if isinstance(command, BankPasses):
            if not self.passing.questions(self.match):
                raise IllegalMoveError("no pass is in question", "no_passes")
            return self.passing.take_all(self.match)
        match = command.apply(self.match)
        return self._with_throwers(match, command.move) if isinstance(command, Correct) else match

    def obey(self, command: MatchCommand) -> None:
        self._save(self.outcome(command))

    def bank(self) -> None:
        self._save(self.match.bank())

    def score(self, call: Call) -> Scored | None:
        last_call, self._last_call = self._last_call, None
        if not (scored := apply_call(self.match, call, last_call)):
            return None
        (match, move), passing = scored, copy.copy(self.passing)
        kept = match if call.revises else passing.hear(self.match, match, call)[0]
        self._save(kept, [(move, close_up(call.picture, call.boxes))], passing)
        self._last_call = self._moves[call.time] = move
        return Scored(move, None if kept is match else kept.events[-1].id)

    def reread(self, calls: Iterable[Call]) -> dict[int, Call]:
        """Mend the throws that have been read again, in one step of undo. The players have the last word."""
        match = self.match
        entries = {entry.id: entry for entry in match.entries if not entry.corrected}
        again = {move: call for call in calls if (move := self._moves.get(call.time, 0)) in entries}
        for move, call in again.items():
            entry, question = entries[move], call.doubt.value if call.doubt else None
            counted = call.thrown and call.throw is not None
            if (entry.throw, entry.question, entry.counted) != (call.throw or entry.throw, question, counted):
                mended = match.reread(move, call.throw, question, counted)
                match = mended if match is self.match else mended.joined()
        if again:
            self._save(match, [(move, close_up(call.picture, call.boxes)) for move, call in again.items()])
        return again

    def decline_passes(self, every: bool) -> None:
        passing = copy.copy(self.passing)
        (passing.decline_all if every else passing.decline_first)(self.match)
        self._save(self.match, passing=passing)

    def decline_offer(self, offer_id: int) -> None:
        self._save(self.match, declined=[each for each, _ in self.offers if each == offer_id])

    def _with_throwers(self, match: Match, corrected: int) -> Match:
        """Where a correction has moved the end of a turn and the seats show who threw next, mend that too."""
        for raised_by, offer in match.raised_offers:
            if raised_by == match.events[-1].id and self.passing.confirms(match, corrected, offer):
                with suppress(IllegalMoveError):
                    return match.reassign(offer.move, offer.player).joined()
        return match

    def _save(
        self,
        match: Match,
        pictures: Iterable[Picture] = (),
        passing: Passing | None = None,
        declined: Sequence[int] = (),
    ) -> None:
        store, passing = self._store, passing or self.passing
        notes = passing.noted_in(Notes(declined_offers=(*self._notes.declined_offers, *declined)))
        with store.transaction():
            if [each["name"] for each in store.describe(self.id)["standings"]] != list(self.match.totals):
                raise StoreError("another pigscore has just changed this match", "store_changed")
            store.append(self.id, match, len(self.match.events), pictures)
            if notes != self._notes:
                store.keep_notes(self.id, notes)
            if self._live:
                store.note_played(self.id)
        self.match, self.passing, self._notes = match, passing, notes
