"""Keeps the labelling queue in step with the match: it holds each throw that is asked about or corrected."""

from concurrent.futures import ThreadPoolExecutor

from scorer.dataset.labelling.throws import MatchPictures
from scorer.dataset.labels import Hint
from scorer.errors import InputError
from scorer.game import Match
from scorer.session.scorekeeper import Change, Scorekeeper
from scorer.session.state import StateBroadcaster


def _worth_labelling(match: Match) -> dict[int, Hint | None]:
    """Return the ids of those throws, each with what the players say it was."""
    return {
        entry.id: Hint.of(entry.throw) if entry.throw and entry.counted and entry.corrected else None
        for entry in match.entries
        if entry.question or entry.corrected
    }


class ThrowCollector:
    """It compares the match before and after each change, so undo and redo need no rules of their own."""

    def __init__(self, scorekeeper: Scorekeeper, broadcaster: StateBroadcaster) -> None:
        self._scorekeeper, self._broadcaster = scorekeeper, broadcaster
        self._worker = ThreadPoolExecutor(1, "collector")
        self._match_id = scorekeeper.match_id
        self._queued = _worth_labelling(scorekeeper.match) if scorekeeper.match else {}
        scorekeeper.listeners.append(self._on_change)

    def close(self) -> None:
        self._scorekeeper.listeners.remove(self._on_change)
        self._worker.shutdown()

    def _on_change(self, change: Change) -> None:
        self._worker.submit(self._follow, self._scorekeeper.match_id, change)

    def _follow(self, match_id: int, change: Change) -> None:
        wanted = _worth_labelling(change.match) if change.match else {}
        queued = self._queued if match_id == self._match_id else wanted
        self._match_id, self._queued = match_id, wanted
        if wanted == queued and not change.call:
            return
        try:
            pictures = MatchPictures(self._scorekeeper.store, match_id)
            if change.call and change.move:
                pictures.keep_frame(change.move, change.call.picture)
                if change.move in queued:  # the referee has revised it, from a later frame
                    pictures.withdraw(change.move)
                    del queued[change.move]
            for move in queued.keys() - wanted.keys():
                pictures.withdraw(move)
            for move, hint in wanted.items() - queued.items():
                pictures.queue(move, hint)
        except (InputError, OSError) as error:
            self._broadcaster.warn("teach", error)
