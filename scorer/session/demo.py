"""The demo: a live game on the bundled video, which leaves the saved matches alone."""

import threading
from contextlib import ExitStack, closing
from dataclasses import replace

from scorer.paths import SHIPPED_DATASETS
from scorer.session.activity import Purpose
from scorer.session.commands import AnyCommand, Close, Count, Start
from scorer.session.live_game import LiveGame, Setup
from scorer.session.state import StateBroadcaster
from scorer.store.matches import Store

VIDEO = SHIPPED_DATASETS / "demo" / "demo.mp4"


class DemoSwitch:
    """Shows the pages either the players' own game or the demo, which has its own camera and store."""

    def __init__(self, own: LiveGame) -> None:
        self.broadcaster = StateBroadcaster()
        self.shown = self._own = own
        self._lock = threading.RLock()
        self._demo = ExitStack()
        self._show(own)

    def start_demo(self) -> None:
        with self._lock:
            self.open_demo(Setup()).watch()

    def open_demo(self, setup: Setup) -> LiveGame:
        """Show the demo with these players and rules. Its video waits for `watch`."""
        with self._lock, ExitStack() as stack:
            if self.shown is self._own:
                own, store = self._own, stack.enter_context(closing(Store(in_memory=True)))
                demo = LiveGame(
                    store, own.controller.table.vision, replace(setup, source=str(VIDEO), demo=True)
                )
                stack.callback(demo.close)
                stack.callback(own.scorekeeper.end, own.scorekeeper.begin(Purpose.DEMO))
                self._show(demo)
                self._demo = stack.pop_all()
            return self.shown

    def watch(self, game: LiveGame) -> None:
        """Start this game's camera, unless it is a demo that has been left meanwhile."""
        with self._lock:
            if game in (self.shown, self._own):
                game.watch()

    def leave_demo(self) -> None:
        with self._lock:
            if self.shown is not self._own:
                self.close()
                self._own.watch()

    def leave(self) -> None:
        """Return from whatever is going on to the activity before it."""
        with self._lock:
            scorekeeper = self.shown.scorekeeper
            if scorekeeper.activity.purpose is Purpose.DEMO:
                self.leave_demo()
            else:
                scorekeeper.end(scorekeeper.activity)

    def obey(self, command: AnyCommand) -> None:
        """A new game is always a real one, so it ends the demo."""
        with self._lock:
            if self.shown is self._own or not isinstance(command, Start | Count | Close):
                self.shown.scorekeeper.obey(command)
                return
            self.shown.scorekeeper.need_revision(command.revision)
            own = self._own.scorekeeper
            own.obey(command.model_copy(update={"revision": own.revision}))
            self.leave_demo()

    def close(self) -> None:
        with self._lock:
            self._demo.close()
            self._show(self._own)

    def _show(self, game: LiveGame) -> None:
        self.shown.broadcaster.relay_to(None)
        self.shown = game
        game.broadcaster.relay_to(self.broadcaster)
