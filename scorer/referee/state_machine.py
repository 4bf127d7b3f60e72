"""The referee, which decides from observations whether a throw has happened. It has no I/O and no clock."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorer.game import Throw
from scorer.referee.calls import Doubt, Status
from scorer.referee.resting import RestingPigs, is_near
from scorer.referee.settings import PICK_UP, TIMING
from scorer.referee.states import TRANSITIONS, Event, State
from scorer.referee.verdict import judge
from scorer.tracking.observation import Observation, TrackedPig
from scorer.vision import Reading


@dataclass(frozen=True)
class Decision:
    """A throw, or a question about one, with the observation that shows it best."""

    observation: Observation
    throw: Throw | None
    doubt: Doubt | None
    thrown: bool = True  # False if the best guess is that nothing was thrown
    revises: bool = False  # True if it replaces the decision before it


@dataclass(frozen=True)
class Landing:
    """The best observation of new pigs, kept in case they are taken before they can be scored."""

    observation: Observation
    resting: RestingPigs


class Referee:
    def __init__(self) -> None:
        self._state, self._status = State.STARTING, Status.STARTING
        self._accounted = RestingPigs()  # the pigs that must not be scored, or not again
        self._decision: Decision | None = None  # about those pigs
        self._landing: Landing | None = None
        self._judged_rest: tuple[float, ...] = ()  # `_rest_times` of the pigs that were last judged
        self._time: float | None = None
        self._empty_at = 0.0  # when no pig was last in view
        self._examined: list[Observation] = []

    @property
    def state(self) -> State:
        return self._state

    @property
    def status(self) -> Status:
        """What to tell the players."""
        return self._status

    @property
    def examined(self) -> tuple[Observation, ...]:
        """The observations that the last step read, so that the tracker can learn from their readings."""
        return tuple(self._examined)

    def observe(self, observation: Observation) -> Decision | None:
        """Take in the next observation, and return the decision that it leads to, if any."""
        self._examined.clear()
        seconds = 0.0 if self._time is None else observation.time - self._time
        self._time = observation.time
        if not observation.pigs:
            self._empty_at = observation.time
        self._follow_accounted_pigs(observation, seconds)
        decision = None
        if not observation.view_lost:
            decision = self._follow_landing(observation, seconds) or self._judge_at_rest(observation)
        self._status = self._status_at(observation)
        return decision

    def read_now(self, observation: Observation) -> Decision | None:
        """Score what lies there, whatever came before. Return None unless it is two pigs."""
        self._examined.clear()
        verdict = judge(self._read(observation))
        if verdict.throw is None:
            return None
        answers_question = bool(
            self._decision and not self._decision.thrown and not self._accounted.seen_bare
        )
        self._status = Status.PICK_UP
        return self._decide(Decision(observation, verdict.throw, verdict.doubt, revises=answers_question))

    def finish(self) -> Decision | None:
        """Ask about a throw that had not lain long enough when the frames stopped."""
        self._examined.clear()
        return self._ask_about_landing()

    def _fire(self, event: Event) -> None:
        self._state = TRANSITIONS.get((self._state, event), self._state)

    @property
    def _expects_throw(self) -> bool:
        return self._state in (State.AWAITING_THROW, State.LANDING)

    def _read(self, observation: Observation) -> Reading:
        self._examined.append(observation)
        return observation.read()

    def _follow_accounted_pigs(self, observation: Observation, seconds: float) -> None:
        if self._state is State.STARTING:
            self._accounted = RestingPigs(observation.pigs)
            self._fire(Event.FIRST_FRAME)
        else:
            self._accounted = self._accounted.after(observation, seconds)
            if observation.new_view:
                self._fire(Event.CAMERA_MOVED)
            elif not observation.pigs:
                self._fire(Event.NO_PIGS)
        noticed = tuple(pig for pig in observation.pigs if pig.in_background)
        if noticed and not observation.new_view:
            if self._accounted.seen_bare:
                self._accounted, self._decision = RestingPigs(), None
            self._accounted = replace(self._accounted, pigs=self._accounted.pigs + noticed)
            self._fire(Event.OLD_PIGS)
        if not self._accounted.on_table:
            self._fire(Event.PICKED_UP)

    def _follow_landing(self, observation: Observation, seconds: float) -> Decision | None:
        """Keep the best observation of a throw, and ask about it if the pigs go before they are scored."""
        if self._landing:
            resting = self._landing.resting.after(observation, seconds)
            self._landing = replace(self._landing, resting=resting)
            if resting.were_snatched:
                return self._ask_about_landing()
        if self._shows_new_pigs(observation) and self._is_best_view(observation):
            self._landing = Landing(observation, RestingPigs(observation.pigs))
            self._fire(Event.NEW_PIGS)
        return None

    def _shows_new_pigs(self, observation: Observation) -> bool:
        pigs = observation.pigs
        handled = all(pig.placed_by_hand for pig in pigs) or any(pig.in_hand for pig in pigs)
        old_pigs_gone = not self._accounted.pigs or self._accounted.seen_to_go
        # The other pig may have gone unseen, as on a pattern of its own colour.
        lone = len(pigs) == 1 and _seconds_at_rest(observation) >= TIMING.rest_seconds
        # Most third pigs prove to be a finger or a leaf. One that the reader confirms may be half a pig.
        too_many = len(pigs) > 2 and _rest_times(pigs) == self._judged_rest
        return self._expects_throw and (len(pigs) == 2 or lone or too_many) and not handled and old_pigs_gone

    def _is_best_view(self, observation: Observation) -> bool:
        if self._landing and len(observation.pigs) < len(self._landing.observation.pigs):
            return not _had_stopped(self._landing.observation)
        if self._landing is None or self._landing.resting.count_in_place(observation.pigs) < 2:
            return True
        return _seconds_at_rest(observation) >= _seconds_at_rest(self._landing.observation)

    def _drop_landing(self) -> None:
        self._landing = None
        self._fire(Event.NO_THROW)

    def _ask_about_landing(self) -> Decision | None:
        if (landing := self._landing) is None:
            return None
        best = landing.observation
        reading = self._read(best)
        throw = judge(reading).throw
        # One speck that is too small or too blurred to read is no sign of a throw.
        seen = len(reading.pigs) >= len(best.pigs) and (throw or any(pig.trust for pig in reading.pigs))
        # The networks can miss pigs altogether, but little else lands, lies still and is picked up.
        like_a_throw = _seconds_at_rest(best) >= TIMING.rest_seconds and landing.resting.seen_hand
        if not ((seen or like_a_throw) and self._accounted.were_replaced_by(best.pigs, reading)):
            self._drop_landing()
            return None
        doubt = Doubt.ONE_PIG if len(reading.pigs) == 1 else Doubt.MISSED
        trusted = any(pig.trust >= PICK_UP.snatched_trust for pig in reading.pigs)
        thrown = bool(throw) and trusted and _had_stopped(best)
        decision = self._decide(Decision(best, throw, doubt, thrown=thrown))
        self._accounted = replace(landing.resting, reading=reading)
        return decision

    def _judge_at_rest(self, observation: Observation) -> Decision | None:
        """Read pigs that have come to rest, once, and decide what they are."""
        if not self._is_ready_to_read(observation):
            return None
        reading = self._read(observation)
        heap = len(observation.pigs) == 1 and len(reading.pigs) == 2
        if len(reading.pigs) != len(observation.pigs) and not heap:
            return None  # the next observation leaves out what is not a pig
        self._judged_rest = _rest_times(observation.pigs)
        if len(observation.pigs) == 1:
            return self._judge_one_pig(observation, reading)
        return self._judge_two_pigs(observation, reading) if len(reading.pigs) == 2 else None

    def _is_ready_to_read(self, observation: Observation) -> bool:
        pigs = observation.pigs
        if not pigs or _rest_times(pigs) == self._judged_rest:
            return False
        ages = sorted(observation.time - pig.still_since for pig in pigs)
        rocked_for = max(pig.still_since for pig in pigs) - self._empty_at
        rocks_slowly = self._accounted.seen_bare and rocked_for > TIMING.long_rocking_seconds
        rested = ages[0] >= (TIMING.slow_rest_seconds if rocks_slowly else TIMING.rest_seconds)
        if not (rested or (len(pigs) > 2 and ages[-2] >= TIMING.ignore_third_seconds)):
            return False
        waits = (
            (len(pigs) == 1, TIMING.one_pig_seconds),
            # A blurred third is mostly a shadow, which the reader must get to reject.
            (sum(not pig.blurred for pig in pigs) < min(len(pigs), 2), TIMING.blurred_seconds),
            (self._are_new_and_in_hand(pigs), TIMING.in_hand_seconds),
        )
        return all(ages[0] >= seconds for applies, seconds in waits if applies)

    def _are_new_and_in_hand(self, pigs: Sequence[TrackedPig]) -> bool:
        return any(pig.in_hand for pig in pigs) and self._accounted.count_in_place(pigs) < len(pigs)

    def _judge_one_pig(self, observation: Observation, reading: Reading) -> Decision | None:
        (pig,) = observation.pigs
        if not self._expects_throw or pig.placed_by_hand or pig.in_hand:
            return None
        if not self._accounted.were_replaced_by([pig], Reading()):
            return None
        if self._landing and self._were_seen_landing([pig]) and _had_stopped(self._landing.observation):
            return self._ask_about_landing()  # the other pig was seen, and has been taken
        verdict = judge(reading)  # what was tracked as one pig may be two that overlap
        return self._decide(Decision(observation, verdict.throw, verdict.doubt, thrown=bool(verdict.throw)))

    def _judge_two_pigs(self, observation: Observation, reading: Reading) -> Decision | None:
        pigs, verdict = observation.pigs, judge(reading)
        decision = Decision(observation, verdict.throw, verdict.doubt)
        if self._state is State.VIEW_CHANGED:
            if self._accounted.lay_like(verdict.throw):
                return self._judge_same_pigs(decision)
            return self._decide(replace(decision, doubt=Doubt.MISSED, thrown=False))
        if not self._accounted.were_replaced_by(pigs, reading):
            # It may be the same roll again.
            if self._accounted.were_away and not self._accounted.only_shifted(pigs, reading):
                return self._decide(replace(decision, doubt=Doubt.MISSED, thrown=False))
            return self._judge_same_pigs(decision)
        # Thrown pigs that a hand hides for a moment also reappear from under that hand.
        set_down = all(pig.placed_by_hand for pig in pigs) and not self._were_seen_landing(pigs)
        if set_down or self._are_new_and_in_hand(pigs):
            return self._decide(replace(decision, doubt=Doubt.SET_DOWN, thrown=False))
        return self._decide(decision)

    def _judge_same_pigs(self, decision: Decision) -> Decision | None:
        """Handle pigs that moved without being picked up.

        A topple, or a second pig that turns up, revises the last decision. Anything else is ignored.
        """
        pigs, last = decision.observation.pigs, self._decision
        scores_otherwise = _effect(self._accounted.throw) != _effect(decision.throw)
        one_track = last and len(last.observation.pigs) == len(self._accounted.pigs) == 1
        if last and one_track and (last.doubt or scores_otherwise):  # one track may have been both pigs
            thrown = not any(pig.placed_by_hand for pig in pigs)
            return self._decide(replace(decision, doubt=Doubt.ONE_PIG, thrown=thrown, revises=True))
        untouched = not max(pigs, key=lambda pig: pig.still_since).placed_by_hand
        if last and last.thrown and untouched and scores_otherwise and self._accounted.only_jolted(pigs):
            return self._decide(replace(decision, doubt=Doubt.TOPPLED, revises=True))
        self._account_for(decision)
        return None

    def _were_seen_landing(self, pigs: Sequence[TrackedPig]) -> bool:
        landed = self._landing.observation.pigs if self._landing else ()
        return len(landed) == 2 and all(is_near(pig, landed) for pig in pigs)

    def _decide(self, decision: Decision) -> Decision:
        self._account_for(decision)
        self._decision = decision
        return decision

    def _account_for(self, decision: Decision) -> None:
        pigs = decision.observation.pigs
        self._accounted, self._landing = RestingPigs(pigs, decision.observation.read()), None
        self._judged_rest = _rest_times(pigs)
        self._fire(Event.ACCOUNTED_FOR)

    def _status_at(self, observation: Observation) -> Status:
        count, accounted = sum(not pig.in_hand for pig in observation.pigs), self._accounted
        at_rest = count > 0 and _seconds_at_rest(observation) >= TIMING.rest_seconds
        if at_rest and count > 2:
            return Status.THREE_PIGS
        if at_rest and count == 1 and not (accounted.on_table and len(accounted.pigs) > 1):
            return Status.ONE_PIG
        if accounted.on_table:
            return Status.PICK_UP
        return Status.ROLLING if count or observation.pig_sized_motion else Status.THROW


def _rest_times(pigs: Sequence[TrackedPig]) -> tuple[float, ...]:
    """When each pig came to rest. It stays the same until one of them moves."""
    return tuple(sorted(pig.still_since for pig in pigs))


def _seconds_at_rest(observation: Observation) -> float:
    return observation.time - max(pig.still_since for pig in observation.pigs)


def _had_stopped(observation: Observation) -> bool:
    return _seconds_at_rest(observation) >= TIMING.snatched_rest_seconds


def _effect(throw: Throw | None) -> tuple[int, str] | None:
    """What a throw does to the score, so that two readings can be compared."""
    return (throw.points, "" if throw.points else throw.roll) if throw else None
