"""The referee, as pure functions from a state and an observation to the next state and a decision."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from scorer.game import Throw
from scorer.referee.calls import Doubt, Status
from scorer.referee.continuity import Continuity, Evidence, compare, only_jolted
from scorer.referee.settings import PICK_UP
from scorer.referee.verdict import judge
from scorer.tracking.observation import CameraState, Observation, Rest


@dataclass(frozen=True)
class Decision:
    """A throw, or a question about one."""

    rest: Rest
    throw: Throw | None
    doubt: Doubt | None
    thrown: bool = True  # False if the best guess is that nothing was thrown
    revises: bool = False  # True if it replaces the decision before it


@dataclass(frozen=True)
class Lying:
    """A rest, and what has been seen at its places since."""

    rest: Rest
    since: Evidence = field(default_factory=Evidence)

    def after(self, observation: Observation, seconds: float) -> Lying:
        return Lying(self.rest, self.since.after(self.rest, observation, seconds))


@dataclass(frozen=True)
class RefereeState:
    accounted: Lying | None = None  # the pigs that must not be scored, or not again
    decision: Decision | None = None  # about those pigs
    pending: Lying | None = None  # new pigs that could not be scored, and are asked about once they are gone
    time: float | None = None
    first_view: bool = True  # pigs that lie in it from the start are no throw

    @property
    def on_table(self) -> bool:
        """Whether the accounted pigs are still to be picked up."""
        return self.accounted is not None and (self.accounted.since.in_view or not self.accounted.since.away)


Outcome: TypeAlias = tuple[RefereeState, Decision | None]


def step(state: RefereeState, observation: Observation) -> Outcome:
    seconds = 0.0 if state.time is None else observation.time - state.time
    new_view = state.time is not None and observation.camera is CameraState.NEW_VIEW
    state = RefereeState(
        state.accounted and state.accounted.after(observation, seconds),
        state.decision,
        state.pending and state.pending.after(observation, seconds),
        observation.time,
        state.first_view and not new_view,
    )
    if observation.rest:
        return _judge(state, observation.rest)
    # Unless a hand was seen, pigs that have left their places may be rolling on.
    if (pending := state.pending) and (
        pending.since.long_away or (pending.since.hand and pending.since.away)
    ):
        return _ask_about_pending(state)
    return state, None


def finish(state: RefereeState, rest: Rest | None) -> Outcome:
    """Ask about a throw that had not lain for long enough when the frames stopped."""
    state, decision = _judge(state, rest) if rest else (state, None)
    return (state, decision) if decision else _ask_about_pending(state)


def read_now(state: RefereeState, rest: Rest) -> Outcome:
    """Score what lies there, whatever came before, if it is two pigs."""
    verdict = judge(rest.reading)
    if verdict.throw is None:
        return state, None
    answers_question = bool(state.decision and not state.decision.thrown and state.on_table)
    return _decide(state, Decision(rest, verdict.throw, verdict.doubt, revises=answers_question))


def status_of(state: RefereeState, observation: Observation) -> Status:
    """What to tell the players."""
    if state.pending and state.pending.since.in_view and len(state.pending.rest.reading.pigs) > 2:
        return Status.THREE_PIGS
    if state.accounted and state.on_table:
        rest = state.accounted.rest
        if len(rest.reading.pigs) + rest.spare_pigs == 3:
            return Status.THREE_PIGS
        # Of pigs that lay there from the start, only clear detections are followed, so there may be two.
        lone = len(rest.reading.pigs) == 1 and not any(pig.in_background for pig in rest.pigs)
        return Status.ONE_PIG if lone else Status.PICK_UP
    if any(not pig.in_background for pig in observation.pigs):
        return Status.ROLLING
    return Status.PICK_UP if observation.pigs and not state.accounted else Status.THROW


def _judge(state: RefereeState, rest: Rest) -> Outcome:
    count, before = len(rest.reading.pigs), state.accounted
    unseen = [pig.in_background for pig in rest.pigs]
    continuity = compare(before.rest, rest, before.since) if before else Continuity.NEW
    if continuity is Continuity.SAME:
        return (
            _judge_same_pigs(state, rest)
            if count == rest.sure_pigs == 2 and not rest.cut_short
            else (state, None)
        )
    if all(unseen) and (state.first_view or count != 2 or rest.cut_short):
        return (_account_for(state, rest) if count and not state.decision else state), None
    # Thrown pigs that a hand hides for a moment also show again from under that hand.
    seen_landing = state.pending is not None and rest.ids <= state.pending.rest.ids
    set_down = rest.placed_by_hand and not seen_landing
    if set_down and (count != 2 or rest.cut_short or (before and before.since.in_view)):
        return state, None
    # What neither network is sure of may be a leaf or a stone, and those are never picked up.
    doubtful = not rest.sure_pigs and (count != 2 or not any(pig.clear for pig in rest.pigs))
    if rest.cut_short or doubtful or not (count == 2 or (count == 1 and continuity is Continuity.NEW)):
        better = not state.pending or _worth(rest) >= _worth(state.pending.rest)
        likely = continuity is Continuity.NEW or not (before and before.since.in_view)
        return (replace(state, pending=Lying(rest)) if better and likely else state), None
    verdict = judge(rest.reading)
    if count == 1:
        if state.pending and len(state.pending.rest.reading.pigs) == 2 and seen_landing:
            return _ask_about_pending(state)  # the other pig was seen, and has been taken
        return _decide(state, Decision(rest, None, Doubt.ONE_PIG, thrown=False))
    if set_down:
        return _decide(state, Decision(rest, verdict.throw, Doubt.SET_DOWN, thrown=False))
    if continuity is Continuity.UNSURE or any(unseen):
        return _decide(state, Decision(rest, verdict.throw, Doubt.MISSED, thrown=False))
    return _decide(state, Decision(rest, verdict.throw, verdict.doubt))


def _judge_same_pigs(state: RefereeState, rest: Rest) -> Outcome:
    """A topple, or a better look at pigs that were hidden, revises the last decision. A nudge does not."""
    last, verdict = state.decision, judge(rest.reading)
    before = state.accounted.rest if state.accounted else rest
    decision = Decision(rest, verdict.throw, verdict.doubt, revises=last is not None)
    untouched = not any(pig.placed_by_hand for pig in rest.pigs)
    if len(before.reading.pigs) == 1 and (last or untouched):  # the other pig has turned up
        return _decide(state, replace(decision, doubt=Doubt.ONE_PIG, thrown=untouched and last is not None))
    if last and before is last.rest and (before.cut_short or before.reading.heap) and verdict.sure:
        return _decide(state, decision)
    scores_otherwise = _effect(judge(before.reading).throw) != _effect(verdict.throw)
    if not scores_otherwise:
        return _account_for(state, rest), None
    if min(pig.trust for pig in rest.reading.pigs) < PICK_UP.trusted and before.ids == rest.ids:
        return state, None  # it is the picture that has changed
    if last and last.thrown and untouched and only_jolted(before, rest):
        return _decide(state, replace(decision, doubt=Doubt.TOPPLED))
    return _account_for(state, rest), None


def _ask_about_pending(state: RefereeState) -> Outcome:
    if (pending := state.pending) is None:
        return state, None
    rest, pigs = pending.rest, pending.rest.reading.pigs
    # The networks can miss pigs altogether, but little else lands, lies still and is picked up.
    # In a washed-out picture no hand shows, so two that read as pigs need only have gone.
    taken = len(pigs) == 2 or (pending.since.hand and pending.since.picked_up)
    if not (rest.sure_pigs or (taken and not rest.cut_short)):
        return replace(state, pending=None), None
    throw = judge(rest.reading).throw
    stopped = rest.sure_pigs == len(pigs) == 2 and rest.still_seconds >= PICK_UP.stopped_seconds
    thrown = stopped and not any(pig.placed_by_hand for pig in rest.pigs)
    decision = Decision(rest, throw, Doubt.ONE_PIG if len(pigs) == 1 else Doubt.MISSED, thrown)
    return replace(state, accounted=pending, decision=decision, pending=None), decision


def _worth(rest: Rest) -> tuple[int, int]:
    return min(rest.sure_pigs, 2), min(len(rest.reading.pigs), 2)


def _decide(state: RefereeState, decision: Decision) -> Outcome:
    return replace(_account_for(state, decision.rest), decision=decision), decision


def _account_for(state: RefereeState, rest: Rest) -> RefereeState:
    return replace(state, accounted=Lying(rest), pending=None)


def _effect(throw: Throw | None) -> tuple[int, str] | None:
    """What a throw does to the score, so that two readings can be compared."""
    return (throw.points, "" if throw.points else throw.roll) if throw else None
