"""What has just happened: the last change, the suspected passes and the practice throw."""

from scorer.game import Match
from scorer.game.notation import describe_throw
from scorer.game.stakes import Moment, moments
from scorer.referee.calls import Doubt
from scorer.session.activity import Activity
from scorer.session.changes import Change
from scorer.session.open_match import OpenMatch
from scorer.session.views.parts import EntryView, ThrowView, View, entry_view

_THROWING_ACTIONS = ("throw", "revise", "correct")
_QUIET_ACTIONS = ("activity", "rename", "delete", "undo")


class NewsView(View):
    action: str
    entry: EntryView | None = None
    moments: tuple[Moment, ...] = ()
    bank: EntryView | None = None


class PassQuestion(View):
    move: int
    player: str
    points: int
    to: str


class PassingView(View):
    on: bool
    seats_unclear: bool
    questions: list[PassQuestion]
    question: PassQuestion | None  # the first of them


class PracticeView(ThrowView):
    id: int
    question: Doubt | None


def news_view(before: Match | None, change: Change) -> NewsView:
    """`before` is None where another match was on the screens."""
    match = change.match
    if before is None or match is None or change.action in _QUIET_ACTIONS:
        return NewsView(action=change.action)
    entry = next((each for each in reversed(match.entries) if each.id == change.move), None)
    return NewsView(
        action=change.action,
        entry=entry_view(entry) if entry else None,
        moments=tuple(moments(before, match, entry if change.action in _THROWING_ACTIONS else None)),
        bank=entry_view(match.entry(change.bank)) if change.bank else None,
    )


def passing_view(opened: OpenMatch | None, on: bool) -> PassingView:
    asked = opened.passing.questions(opened.match) if opened else ()
    questions = [PassQuestion.model_validate(question) for question in asked]
    unclear = bool(opened and opened.passing.seats_unclear)
    return PassingView(
        on=on, seats_unclear=unclear, questions=questions, question=next(iter(questions), None)
    )


def practice_view(check: Activity | None) -> PracticeView | None:
    if check is None or (call := check.practice) is None:
        return None
    return PracticeView(id=check.practice_calls, question=call.doubt, **describe_throw(call.throw))
