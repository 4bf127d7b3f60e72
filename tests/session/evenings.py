"""The program as `pigscore play` runs it, with calls that the test makes up in place of a camera's."""

from contextlib import ExitStack, closing
from itertools import count

import numpy as np
from pydantic import TypeAdapter

from scorer.game.notation import parse_throw
from scorer.referee.calls import Call
from scorer.seats.origin import Origin
from scorer.session.commands import AnyCommand
from scorer.session.demo import DemoSwitch
from scorer.session.live_game import LiveGame, Setup
from scorer.store.matches import Store

FIVE, TWENTY, SIXTY, PIG_OUT = "trotter+side_dot", "trotter+trotter", "jowler+jowler", "side_dot+side_blank"
PICTURE = np.zeros((36, 60, 3), np.uint8)
_COMMAND = TypeAdapter(AnyCommand)


class Evening:
    def __init__(self, vision):
        self._vision, self._numbers, self._parts = vision, count(1), ExitStack()
        self.restart()

    def restart(self, source="none", crash=False, **setup):
        """After a `crash`, the saved matches are as they were before the program could close."""
        left_open = self.store.setting("open") if crash else None
        self.close()
        self.store = self._parts.enter_context(closing(Store()))
        if crash:
            self.store.remember("open", left_open)
        self.game = self._parts.enter_context(
            closing(LiveGame(self.store, self._vision, Setup(source, **setup)))
        )
        self.games = self._parts.enter_context(closing(DemoSwitch(self.game)))

    def close(self):
        self._parts.close()

    @property
    def scorekeeper(self):
        return self.games.shown.scorekeeper

    @property
    def state(self):
        return self.games.broadcaster.state

    @property
    def match(self):
        return self.state["match"]

    @property
    def standing(self):
        totals = [player["total"] for player in self.match["players"]]
        return totals, self.match["player"], self.match["turn_points"]

    def do(self, action, **fields):
        known = {"id": str(next(self._numbers)), "revision": self.state["revision"], "action": action}
        self.games.obey(_COMMAND.validate_python(known | fields))

    def start(self, players=("Ann", "Bo"), **fields):
        self.do("start", players=players, **fields)

    def play(self, moves):
        for move in moves.split():
            self.do(move) if move in ("bank", "undo", "redo") else self.do("throw", throw=move)

    def call(self, throw, doubt=None, seat=None):
        origin = None if seat is None else Origin(seat)
        return Call(next(self._numbers), parse_throw(throw), doubt, PICTURE, (), origin=origin)

    def throw(self, throw, doubt=None, seat=None, activity=None):
        """The camera calls a throw, for the activity that is going on unless another is given."""
        call = self.call(throw, doubt, seat)
        self.scorekeeper.hear_call(call, activity or self.scorekeeper.activity)
        self.scorekeeper.wait()
        return call
