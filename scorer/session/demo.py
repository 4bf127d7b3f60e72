"""The demo: a live game on the bundled video, which leaves the saved matches alone."""

import threading
from contextlib import ExitStack, closing

from scorer.paths import SHIPPED_DATASETS
from scorer.session.live_game import LiveGame, Setup
from scorer.session.state import StateBroadcaster
from scorer.store.matches import Store

VIDEO = SHIPPED_DATASETS / "demo" / "demo.mp4"


class DemoSwitch:
    """Shows the pages either the players' own game or the demo. Their own game is paused during the demo."""

    def __init__(self, own: LiveGame) -> None:
        self.broadcaster = StateBroadcaster()
        self.shown = self._own = own
        self._lock = threading.Lock()
        self._demo = ExitStack()
        self.broadcaster.post(can_leave_demo=not own.setup.demo)
        self._show(own)

    def start_demo(self) -> None:
        with self._lock, ExitStack() as stack:
            if self.shown.setup.demo:
                return
            controller = self._own.controller
            store = stack.enter_context(closing(Store(in_memory=True)))
            demo = LiveGame(store, controller.table.vision, Setup(str(VIDEO), demo=True))
            stack.callback(demo.close)
            stack.callback(controller.adjust, paused=controller.table.paused)
            controller.adjust(paused=True)
            demo.watch()
            self._show(demo)
            self._demo = stack.pop_all()

    def leave_demo(self) -> None:
        with self._lock:
            self._show(self._own)
            self._demo.close()

    def close(self) -> None:
        self.leave_demo()

    def _show(self, game: LiveGame) -> None:
        self.shown.broadcaster.relay_to(None)
        self.shown = game
        game.broadcaster.relay_to(self.broadcaster)
