"""Keeps the labelling queue in step with the match: it holds each throw that is asked about or corrected."""

from concurrent.futures import ThreadPoolExecutor

from scorer.dataset.labelling.throws import MatchPictures
from scorer.dataset.labels import Hint
from scorer.errors import InputError
from scorer.game import Match
from scorer.session.changes import Change
from scorer.session.scorekeeper import Scorekeeper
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
        # By match, as an old one can be open for correcting while another is being played.
        self._queued: dict[int, dict[int, Hint | None]] = {}
        if scorekeeper.match:
            self._queued[scorekeeper.match_id] = _worth_labelling(scorekeeper.match)
        scorekeeper.listeners.append(self._on_change)

    def close(self) -> None:
        self._scorekeeper.listeners.remove(self._on_change)
        self._worker.shutdown()

    def _on_change(self, change: Change) -> None:
        self._worker.submit(self._follow, change)

    def _follow(self, change: Change) -> None:
        if change.match is None:
            return
        wanted = _worth_labelling(change.match)
        queued = self._queued.get(change.match_id, dict(wanted))
        self._queued[change.match_id] = wanted
        calls = {**change.rereads, **({change.move: change.call} if change.move and change.call else {})}
        if wanted == queued and not calls:
            return
        try:
            pictures = MatchPictures(self._scorekeeper.store, change.match_id)
            for move, call in calls.items():
                pictures.keep_frame(move, call.picture)
                if move in queued:  # the referee has read it again, from a later or a turned frame
                    pictures.withdraw(move)
                    del queued[move]
            for move in queued.keys() - wanted.keys():
                pictures.withdraw(move)
            for move, hint in wanted.items() - queued.items():
                pictures.queue(move, hint)
        except (InputError, OSError) as error:
            self._broadcaster.warn("teach", error)
