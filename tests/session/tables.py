"""A live table that a test feeds by hand."""

from dataclasses import replace
from queue import Empty, Queue

from scorer.game import Match
from scorer.session.live import Listener, LiveTable
from scorer.session.scoring import apply_call
from tests.browser import wait_for


class Handed:
    """A source whose frames the test hands over, at uneven times."""

    name, lost = "handed", False

    def __init__(self):
        self._frames, self._busy = Queue(), False

    def next_frame(self, timeout):
        if self._busy:
            self._frames.task_done()
        self._busy = False
        try:
            frame = self._frames.get(timeout=timeout)
        except Empty:
            return None
        self._busy = True
        return frame

    def hand(self, frames):
        for frame in frames:
            self._frames.put(replace(frame, time=round(7 + frame.time + frame.time * 1234 % 50 / 1000, 3)))
        wait_for(lambda: not self._frames.unfinished_tasks)

    def close(self):
        pass


class Game:
    """A live table and its match, with no server and no store."""

    def __init__(self, vision, source):
        self.match, self.calls, self._move = Match.start(["Ann", "Bo"]), [], None
        self.table = LiveTable(vision, Listener(self.on_call, lambda: self.change(self.match.bank())))
        self.table.use(source)

    def on_call(self, call):
        self.calls.append(call)
        if scored := apply_call(self.match, call, self._move):
            match, self._move = scored
            self.change(match)

    def change(self, match):
        self.match = match
        self.table.note(match)
