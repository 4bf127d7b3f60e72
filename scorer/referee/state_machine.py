"""Has a throw happened? A state machine over observations, with no clock of its own."""

from __future__ import annotations

from dataclasses import dataclass, replace

from scorer.game import Throw
from scorer.referee.calls import Doubt, Status
from scorer.referee.resting import RestingPigs, near
from scorer.referee.verdict import judge
from scorer.tracking.observation import Observation, TrackedPig

# Seconds for which pigs must lie still...
REST = 0.45  # ...to be scored
SLOW_REST = 0.65  # ...to be scored after rocking for long, as slow rocking pauses at each turn
CALM = 0.15  # ...for the guess to be that a snatched throw counted
RESTLESS = 1.2  # ...for something else that keeps moving to be ignored
LONE = 1.5  # ...for one pig to be asked about
BLUR = 2.0  # ...to be read although blurred
HELD = 5.0  # ...to be asked about although they seem to lie on a hand

SLOW = 1.2  # seconds of rocking
MISSED_SECONDS = 0.4  # of bare table, after pigs that were never scored


@dataclass(frozen=True)
class Finding:
    """A throw, or a question about one, and the observation that shows it best."""

    seen: Observation
    throw: Throw | None
    doubt: Doubt | None
    thrown: bool = True
    revises: bool = False


class Referee:
    def __init__(self) -> None:
        self.status = Status.STARTING
        self._lying: RestingPigs | None = None  # None before the first observation
        self._called: Finding | None = None  # about the pigs that lie there
        self._looked_at: tuple[float, ...] = ()  # the pigs' `still_since` when they were last dealt with
        self._best: Observation | None = None  # of two new pigs that are not yet scored
        self._best_lying = RestingPigs(())
        self._strange_view = False  # the camera has moved, and no bare table has been seen since
        self._in_view_since = 0.0
        self._last: Observation | None = None

    def observe(self, seen: Observation) -> Finding | None:
        seconds = seen.time - self._last.time if self._last else 0.0
        self._last = seen
        if not seen.pigs:
            self._in_view_since = seen.time
        if self._lying is None:
            self._lying = RestingPigs(seen.pigs)
        else:
            self._strange_view = seen.new_view or (self._strange_view and bool(seen.pigs))
            self._lying.watch(seen, seconds)
        if unnoticed := tuple(pig for pig in seen.pigs if pig.always_there and not seen.new_view):
            if self._lying.cleared:
                self._lying, self._called = RestingPigs(()), None
            self._lying = replace(self._lying, pigs=(*self._lying.pigs, *unnoticed))
        finding = None if seen.upheaval else self._missed(seen, seconds) or self._at_rest(seen, self._lying)
        self.status = self._status(seen, self._lying)
        return finding

    def read_now(self, seen: Observation) -> Finding | None:
        """Score what lies there, whatever came before. None unless that is two pigs."""
        if (verdict := judge(seen.read())).throw is None:
            return None
        called = self._called
        revises = called is not None and not called.thrown and not (self._lying and self._lying.cleared)
        self.status = Status.PICK_UP
        return self._settle(Finding(seen, verdict.throw, verdict.doubt, revises=revises))

    def finish(self) -> Finding | None:
        """The pictures have stopped, with a throw that had not lain long enough."""
        return self._ask_about_best()

    def _at_rest(self, seen: Observation, lying: RestingPigs) -> Finding | None:
        pigs = seen.pigs
        ages = sorted(seen.time - pig.still_since for pig in pigs)
        slow = lying.cleared and any(pig.still_since - self._in_view_since > SLOW for pig in pigs)
        rested = all(age >= (SLOW_REST if slow else REST) for age in ages)
        if not pigs or not (rested or (len(pigs) > 2 and ages[-2] >= RESTLESS)):
            return None
        if self._looked_at == _stillness(pigs):
            return None
        held = any(pig.held for pig in pigs) and lying.still_there(pigs) < len(pigs)
        if (held and ages[0] < HELD) or (any(pig.blurred for pig in pigs) and ages[0] < BLUR):
            return None
        if len(pigs) == 1 and ages[0] < LONE:
            return None
        reading = seen.read()
        if len(reading.pigs) != len(pigs):
            return None  # the next observation leaves out what is not a pig
        self._looked_at = _stillness(pigs)
        if len(pigs) != 2:
            return self._alone(seen, lying) if len(pigs) == 1 else None
        verdict = judge(reading)
        finding = Finding(seen, verdict.throw, verdict.doubt)
        if self._strange_view and not lying.lies_like(verdict.throw):
            return self._settle(replace(finding, doubt=Doubt.MISSED, thrown=False))
        if self._strange_view or not lying.was_replaced_by(pigs, verdict.throw):
            return self._same_pigs(finding, lying)
        if held or self._set_down(pigs):
            return self._settle(replace(finding, doubt=Doubt.SET_DOWN, thrown=False))
        return self._settle(finding)

    def _alone(self, seen: Observation, lying: RestingPigs) -> Finding | None:
        (pig,) = seen.pigs
        partner_seen = self._best is not None and near(pig, self._best.pigs)
        if pig.by_hand or pig.held or self._strange_view or not lying.was_replaced_by(seen.pigs, None):
            return None
        if lying.waiting:
            return None
        if partner_seen and self._best and _calm(self._best):
            return self._ask_about_best()
        return self._settle(Finding(seen, None, Doubt.ONE_PIG, thrown=False))

    def _same_pigs(self, finding: Finding, lying: RestingPigs) -> Finding | None:
        """They have stirred, but were never picked up."""
        called = self._called
        if called and called.throw is None:
            # The other pig has turned up.
            thrown = not any(pig.by_hand for pig in finding.seen.pigs)
            return self._settle(replace(finding, doubt=Doubt.ONE_PIG, thrown=thrown, revises=True))
        pigs = finding.seen.pigs
        untouched = not max(pigs, key=lambda pig: pig.still_since).by_hand
        fell = untouched and lying.only_jolted(pigs) and _worth(lying.throw) != _worth(finding.throw)
        if called and called.thrown and fell:
            return self._settle(replace(finding, doubt=Doubt.TOPPLED, revises=True))
        self._lying, self._best = RestingPigs(finding.seen.pigs, finding.throw), None
        self._strange_view = False
        return None

    def _set_down(self, pigs: tuple[TrackedPig, ...]) -> bool:
        # Thrown pigs that a hand then hides for a moment come to light under that hand too.
        seen_thrown = self._best is not None and all(near(pig, self._best.pigs) for pig in pigs)
        return all(pig.by_hand for pig in pigs) and not seen_thrown

    def _missed(self, seen: Observation, seconds: float) -> Finding | None:
        """Keep the best sight of a throw, and ask about it if the pigs go before they are scored."""
        if self._best:
            self._best_lying.watch(seen, seconds)
            if self._best_lying.handled and self._best_lying.away_seconds >= MISSED_SECONDS:
                return self._ask_about_best()
        pigs, lying = seen.pigs, self._lying
        if len(pigs) > 2:
            self._best = None
        if len(pigs) != 2 or lying is None or self._strange_view or lying.waiting:
            return None
        if all(pig.by_hand for pig in pigs) or any(pig.held for pig in pigs):
            return None
        if lying.pigs and not lying.seen_to_go:
            return None
        elsewhere = not all(near(pig, self._best_lying.pigs) for pig in pigs)
        if self._best is None or elsewhere or _rest(seen) >= _rest(self._best):
            self._best, self._best_lying = seen, RestingPigs(pigs)
        return None

    def _ask_about_best(self) -> Finding | None:
        best, self._best = self._best, None
        if best is None or (throw := judge(best.read()).throw) is None:
            return None
        if self._lying and not self._lying.was_replaced_by(best.pigs, throw):
            return None
        finding = self._settle(Finding(best, throw, Doubt.MISSED, thrown=_calm(best)))
        self._lying = replace(self._best_lying, throw=throw)
        return finding

    def _settle(self, finding: Finding) -> Finding:
        self._lying, self._called = RestingPigs(finding.seen.pigs, finding.throw), finding
        self._looked_at = _stillness(finding.seen.pigs)
        self._best, self._strange_view = None, False
        return finding

    def _status(self, seen: Observation, lying: RestingPigs) -> Status:
        pigs = [pig for pig in seen.pigs if not pig.held]
        resting = bool(pigs) and _rest(seen) >= REST
        if resting and len(pigs) > 2:
            return Status.THREE_PIGS
        if resting and len(pigs) == 1 and not (lying.waiting and len(lying.pigs) > 1):
            return Status.ONE_PIG
        if lying.waiting:
            return Status.PICK_UP
        return Status.ROLLING if pigs or seen.busy else Status.THROW


def _stillness(pigs: tuple[TrackedPig, ...]) -> tuple[float, ...]:
    return tuple(sorted(pig.still_since for pig in pigs))


def _rest(seen: Observation) -> float:
    return seen.time - max(pig.still_since for pig in seen.pigs)


def _calm(seen: Observation) -> bool:
    return _rest(seen) >= CALM


def _worth(throw: Throw | None) -> tuple[int, str] | None:
    """Two readings with the same worth do the same to the score."""
    return (throw.points, "" if throw.points else throw.roll) if throw else None
