"""What became of each throw and each pass of a logged game."""

from collections.abc import Iterator, Sequence

from scorer.evaluation.expectation import Fault, Heard, Pairing, pair_up
from scorer.evaluation.figures import CONTACTS
from scorer.game import Throw
from scorer.recording.log import Log, LoggedThrow
from scorer.referee.calls import Call
from scorer.session.passing import Passing

THROWS = (
    "throws",
    "right, unasked",
    "asked, right guess",
    "asked, other guess",
    "lost in silence",
    "invented",
    "sure but wrong",
    "asked, nothing thrown",
    "contacts",
    "false contacts",
)
PASSES = "throws from seats", "passes", "banked", "asked", "missed", "false banks", "false questions"


def _pairs(log: Log, calls: Sequence[Call]) -> list[Pairing]:
    return pair_up(log.throws, [Heard(call.time, call.throw, call.sure, call.thrown) for call in calls])


def _is_contact(throw: Throw | None) -> bool:
    return throw is not None and throw.relation in CONTACTS


def _outcome(pair: Pairing) -> str:
    asked = pair.call is not None and not pair.call.sure
    match pair.fault:
        case Fault.EXTRA:
            return "invented"
        case Fault.MISSED | Fault.MISREAD if asked:
            return "asked, other guess"
        case Fault.MISSED:
            return "lost in silence"
        case Fault.MISREAD:
            return "sure but wrong"
    if not (pair.truth and pair.truth.throw):
        return "asked, nothing thrown" if asked else "right, unasked"
    return "asked, right guess" if asked else "right, unasked"


def outcomes_of_throws(log: Log, calls: Sequence[Call]) -> Iterator[tuple[float, str]]:
    for pair in _pairs(log, calls):
        if pair.truth and pair.truth.throw:
            yield pair.time, "throws"
        if pair.call or pair.fault:
            yield pair.time, _outcome(pair)
        if pair.truth and _is_contact(pair.truth.throw):
            yield pair.time, "contacts"
        elif pair.call and pair.call.thrown and _is_contact(pair.call.throw):
            yield pair.time, "false contacts"


def outcomes_of_passes(log: Log, calls: Sequence[Call]) -> Iterator[tuple[float, str]]:
    """The log's banks are hidden. Each mistake is mended before the next throw, so that it counts once."""
    at_time = {call.time: call for call in calls}
    call_on = {
        pair.truth.time: at_time[pair.call.time] for pair in _pairs(log, calls) if pair.truth and pair.call
    }
    match, passing, banked = log.start.match(), Passing(on=True), False
    for move in log.moves:
        if not isinstance(move, LoggedThrow):
            banked = True
            continue
        thrown, call = match.throw(move.throw), call_on.get(move.time)
        kept, passed = passing.hear(match, thrown, call) if call else (thrown, None)
        passing.decline_all(kept)
        yield move.time, "throws from seats"
        if banked:
            yield move.time, "passes"
            yield move.time, "banked" if kept is not thrown else "asked" if passed else "missed"
        elif passed:
            yield move.time, "false questions" if kept is thrown else "false banks"
        last = next((entry.id for entry in reversed(match.entries) if entry.throw), 0)
        match, banked = thrown.bank_after(last) if banked else thrown, False
