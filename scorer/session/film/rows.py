"""A film's throws, each with what the referee saw and what the players have said about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorer.game import IllegalMoveError, Throw
from scorer.game.notation import parse_throw
from scorer.recording.log import pigs_of
from scorer.session.film.saved import Correct, Insert, Mend, Reassign, Scan, SeenThrow

_BESIDE_SECONDS = 3.0  # from a throw to a missed one, at most


@dataclass
class Row:
    id: int  # negative for a missed throw
    seen: SeenThrow
    throw: Throw | None  # None: it didn't count
    corrected: bool = False
    # Each of these is None until the players say so.
    thrower: str | None = None
    banked: bool | None = None  # after this throw
    begins_match: bool | None = None

    @property
    def time(self) -> float:
        return self.seen.time


def mended_rows(scan: Scan, mends: Sequence[Mend]) -> list[Row]:
    rows = [
        Row(number, seen, seen.throw if seen.thrown else None) for number, seen in enumerate(scan.throws, 1)
    ]
    for number, mend in enumerate(mends, 1):
        at = next((at for at, row in enumerate(rows) if row.id == mend.row), None)
        if at is None:
            raise IllegalMoveError(f"the video has no throw {mend.row}", "no_such_move")
        row = rows[at]
        if isinstance(mend, Correct):
            row.throw, row.corrected = None if mend.throw is None else parse_throw(mend.throw), True
            if not row.throw:
                _hand_on(row, _counted(reversed(rows[:at])), _counted(rows[at + 1 :]))
        elif isinstance(mend, Insert):
            _insert(rows, at, mend, -number, scan.seconds)
        elif isinstance(mend, Reassign):
            # Who threw next and whether there was a bank are one matter, so the later word stands.
            row.thrower = mend.player
            if before := _counted(reversed(rows[:at])):
                before.banked = None
        elif mend.action == "bank":
            row.banked = mend.yes
            if after := _counted(rows[at + 1 :]):
                after.thrower = None
        else:
            row.begins_match = mend.yes
    return rows


def _counted(rows: Iterable[Row]) -> Row | None:
    return next((row for row in rows if row.throw), None)


def _hand_on(row: Row, before: Row | None, after: Row | None) -> None:
    """A throw didn't count, but the bank after it or the match that it began still took place."""
    if before and row.banked and before.banked is None:
        before.banked = True
    if after and row.begins_match is not None and after.begins_match is None:
        after.begins_match = row.begins_match


def _insert(rows: list[Row], at: int, mend: Insert, row_id: int, seconds: float) -> None:
    """The missed throw joins the turn of the throw that it goes beside."""
    row, throw, after = rows[at], parse_throw(mend.throw), mend.action == "insert_after"
    times = [0, *(each.time for each in rows), max(seconds, rows[-1].time + 1)]
    half = (times[at + 2 if after else at] - row.time) / 2
    time = round(row.time + max(min(half, _BESIDE_SECONDS), -_BESIDE_SECONDS), 3)
    # A missed throw that scored nothing is why the next one came from another seat.
    origin = row.seen.origin if throw.points and not after else None
    seen = SeenThrow(time=time, origin=origin, camera_moves=row.seen.camera_moves, **pigs_of(throw))
    missed = Row(row_id, seen, throw)
    if after:
        missed.banked, row.banked = row.banked, None
    else:
        missed.thrower, row.thrower = row.thrower, None
        missed.begins_match, row.begins_match = row.begins_match, None
    rows.insert(at + after, missed)
