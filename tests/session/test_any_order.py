"""Activities, calls, answers and restarts, in any order."""

import random
from contextlib import suppress

import pytest

from scorer.errors import InputError
from scorer.game.events import Move
from scorer.referee.calls import Doubt
from scorer.session.activity import Purpose
from scorer.session.live_game import Setup
from scorer.session.views.state import State
from tests.session.evenings import FIVE, PIG_OUT, SIXTY, TWENTY

STEPS = 120
THROWS = [FIVE, FIVE, TWENTY, SIXTY, PIG_OUT, "oinker", "piggyback"]
SEEN_AFTER_A_RESTART = ("revision", "activity", "match", "passing", "rules", "tonight")


class Family:
    """Each public method is something that may happen next."""

    def __init__(self, evening, seed):
        self._evening, self._rng = evening, random.Random(seed)
        self._in_flight = []  # each call with the scorekeeper and the activity that it was made for

    def make_call(self):
        evening, throw = self._evening, self._rng.choice(THROWS)
        doubt = Doubt(throw) if "+" not in throw else self._rng.choice([None, None, Doubt.POSE])
        call = evening.call(throw, doubt, self._rng.choice([0, 0, 180, 180, None]))
        if evening.state["activity"] != "demo":
            self._in_flight.append((call, evening.scorekeeper, evening.scorekeeper.activity))

    def deliver_call(self):
        if not self._in_flight:
            return
        evening, (call, scorekeeper, activity) = self._evening, self._in_flight.pop(0)
        if scorekeeper is not evening.game.scorekeeper:
            return  # it went with a restart
        practice, playing, is_current = (
            evening.state["practice"],
            scorekeeper.played,
            activity is scorekeeper.activity,
        )
        must_score = is_current and playing and playing is activity.open_match and not playing.match.finished
        scorekeeper.hear_call(call, activity)
        scorekeeper.wait()
        takers = [
            match_id
            for match_id in evening.store.ids()
            for event in evening.store.load(match_id).events
            if isinstance(event, Move) and event.time == call.time
        ]
        is_for_match = playing and playing is activity.open_match
        assert takers in ([], [playing.id] if is_for_match else [])
        assert takers or not must_score
        assert activity.purpose is Purpose.CHECK or evening.state["practice"] == practice

    def throw(self):
        self.make_call()
        self.deliver_call()

    def answer(self):
        evening, rng = self._evening, self._rng
        for question in (evening.match or {}).get("questions", [])[:1]:
            evening.do("correct", move=question["id"], throw=rng.choice([*THROWS, None]))
        for offer in (evening.match or {}).get("offers", [])[:1]:
            if rng.random() < 0.3:
                evening.do("reassign", move=offer["move"], player=offer["player"])
            elif rng.random() < 0.3:
                evening.scorekeeper.decline_offer(offer["id"])

    def answer_pass(self):
        if self._rng.random() < 0.6:
            self._evening.do("bank_passes")
        else:
            self._evening.scorekeeper.decline_passes(every=self._rng.random() < 0.5)

    def press(self):
        self._evening.do(self._rng.choice(["bank", "bank", "undo", "redo"]))

    def change_match(self):
        evening, rng = self._evening, self._rng
        start = {"players": ["Ann", "Bo", "Cy"][: rng.randint(1, 3)], "best_of": rng.choice([1, 3])}
        start |= {"rules": {"target": rng.choice([30, 100])}, "pass_to_bank": rng.random() < 0.5}
        saved = {"match": rng.choice(evening.store.ids() or [1])}
        commands = [("start", start)] * 3 + [
            ("resume", saved),
            ("review", saved),
            ("again", {}),
            ("count", {}),
        ]
        action, fields = rng.choice([*commands, ("close", {})])
        evening.do(action, **fields)

    def edit_history(self):
        scorekeeper, rng = self._evening.scorekeeper, self._rng
        if rng.random() < 0.5:
            scorekeeper.delete(rng.choice(scorekeeper.store.ids() or [1]))
        else:
            scorekeeper.rename(*rng.sample(["Ann", "Bo", "Cy", "Di"], 2), merge=True)

    def begin_activity(self):
        purpose = self._rng.choice([Purpose.CHECK, Purpose.CHECK, Purpose.PHOTOS, Purpose.DEMO])
        if purpose is Purpose.DEMO:
            self._evening.games.open_demo(Setup())
        else:
            self._evening.scorekeeper.begin(purpose)

    def leave_activity(self):
        self._evening.games.leave()

    def restart(self):
        """What was laid over the match belonged to a page, and ends with it."""
        evening = self._evening
        while evening.state["activity"] not in ("match", "count"):
            evening.games.leave()
        before, match = evening.state, evening.match
        in_series = match and match["series"] and not match["series"]["winner"]
        goes_on = bool(match and match["can_undo"] and (in_series or not match["finished"]))
        evening.restart(crash=self._rng.random() < 0.5, resume=goes_on)
        if match and not goes_on:
            evening.do("resume", match=match["id"])
        for part in SEEN_AFTER_A_RESTART:
            assert evening.state[part] == before[part], part


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))])
def test_no_call_reaches_another_activity_and_a_restart_changes_nothing(evening, seed):
    family, rng = Family(evening, seed), random.Random(seed)
    weights = {
        **{family.throw: 12, family.make_call: 1, family.deliver_call: 2, family.press: 3},
        **{family.answer: 3, family.answer_pass: 1, family.change_match: 2, family.restart: 1},
        **{family.begin_activity: 1, family.leave_activity: 3, family.edit_history: 0.5},
    }
    evening.start()
    for step in rng.choices(list(weights), list(weights.values()), k=STEPS):
        with suppress(InputError):
            step()
        assert State.model_validate({"lan": False, "stopped": False} | evening.state).notice is None
