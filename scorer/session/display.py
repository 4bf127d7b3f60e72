"""Builds the scorekeeper's part of the state. A part that cannot be built never holds up the others."""

import logging
from collections.abc import Callable
from typing import TypeVar

from scorer.game import Match
from scorer.session.activity import Activities, Purpose
from scorer.session.changes import Change
from scorer.session.state import StateBroadcaster
from scorer.session.views.lobby import HouseRules, Wins, lobby_view, offered_rules, tonight_view
from scorer.session.views.match import MatchView, match_view
from scorer.session.views.news import NewsView, news_view, passing_view, practice_view
from scorer.store.matches import Store

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Display:
    def __init__(self, store: Store, broadcaster: StateBroadcaster, house_rules: HouseRules) -> None:
        self.history_changes = 0  # pages load the history again when this changes
        self._store, self._broadcaster, self._house_rules = store, broadcaster, house_rules
        self._match: Match | None = None
        self._view: MatchView | None = None
        self._revision = ""

    def show(self, activities: Activities, change: Change, revision: str, pass_to_bank: bool) -> None:
        store, shown = self._store, activities.shown.open_match
        # A match that cannot be shown stays on the screens as it was, so that Undo is within reach.
        earlier = self._view if shown and self._view and self._view.id == shown.id else None
        view = self._built(lambda: match_view(store, shown), earlier) if shown else None
        parts: dict[str, object] = {}
        if revision != self._revision or change.action != "activity":
            before = self._match if earlier else None
            parts["news"] = self._built(lambda: news_view(before, change), NewsView(action=change.action))
        self._broadcaster.post(
            **parts,
            revision=revision,
            activity=activities.current.purpose,
            practice=self._built(lambda: practice_view(activities.find(Purpose.CHECK)), None),
            passing=self._built(lambda: passing_view(shown, pass_to_bank), passing_view(None, pass_to_bank)),
            match=view,
            lobby=None if view else self._built(lambda: lobby_view(store), lobby_view(None)),
            rules=self._built(lambda: offered_rules(store, self._house_rules), offered_rules(None)),
            tonight=self._built(lambda: tonight_view(store), list[Wins]()),
            history_changes=self.history_changes,
        )
        self._match, self._view, self._revision = shown.match if shown else None, view, revision

    def _built(self, build: Callable[[], T], otherwise: T) -> T:
        try:
            return build()
        except Exception as error:
            _log.exception("pigscore: a part of the page could not be built")
            self._broadcaster.warn("not_shown", error)
            return otherwise
