"""The state that every page gets. The pages' types are generated from it, and no logic reads it back."""

from scorer.session.activity import Purpose
from scorer.session.camera.state import CameraState, Trouble
from scorer.session.views.lobby import LobbyView, Wins
from scorer.session.views.match import MatchView
from scorer.session.views.news import NewsView, PassingView, PracticeView
from scorer.session.views.parts import RulesView, View


class Notice(Trouble):
    """A fault that no request was waiting to hear of."""

    id: int
    kind: str
    cause: str


class State(View):
    revision: str
    activity: Purpose
    match: MatchView | None
    lobby: LobbyView | None  # while there is no match
    news: NewsView
    passing: PassingView
    practice: PracticeView | None
    camera: CameraState
    rules: RulesView  # to offer for the next match
    tonight: list[Wins]
    history_changes: int
    notice: Notice | None
    lan: bool
    stopped: bool
