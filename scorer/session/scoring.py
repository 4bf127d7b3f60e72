"""The only place where a referee's call becomes an event of the match."""

from scorer.game import Match
from scorer.referee.calls import Call


def apply_call(match: Match, call: Call, previous: int | None = None) -> tuple[Match, int] | None:
    """Return the match with this call in it, and the id of the move that it added or revised.

    `previous` is the move of the call before. None is returned if the call revises a move that
    is unknown, or that the players have corrected: they have the last word.
    """
    question = call.doubt.value if call.doubt else None
    if not call.revises:
        match = match.throw(call.throw, time=call.time, question=question, counted=call.thrown)
        return match, match.events[-1].id
    if previous is None or match.entry(previous).corrected:
        return None
    return match.correct(previous, call.throw, question=question, counted=call.thrown), previous
