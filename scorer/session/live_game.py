"""A live game, wired together: the camera, the scorekeeper and the state. It needs no server."""

from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scorer.capture.sources import SourceSpec, VideoFile, parse_source
from scorer.errors import InputError
from scorer.game import Match
from scorer.recording.log import Log, log_beside, read_log
from scorer.referee.calls import Status
from scorer.session.camera import bookmark
from scorer.session.camera.controller import CameraController
from scorer.session.restart import left_open, match_to_resume
from scorer.session.scorekeeper import Scorekeeper
from scorer.session.state import StateBroadcaster
from scorer.session.views.lobby import HouseRules, unchanged_rules
from scorer.store.matches import Store
from scorer.vision import Vision

_UNNAMED = ("Player 1", "Player 2")


@dataclass(frozen=True)
class Setup:
    """How a game begins. What is left out comes from the video's log, the saved match or the page."""

    source: str | None = None
    players: tuple[str, ...] | None = None
    house_rules: HouseRules = unchanged_rules
    resume: bool = False
    record: Path | None = None
    demo: bool = False
    pass_to_bank: bool = False  # for this run, however the switch was left
    alone: bool = True  # no other game is running on these saved matches
    camera_waits: bool = False  # it is not even opened until `watch`

    @cached_property
    def camera(self) -> SourceSpec | None:
        return parse_source(self.source) if self.source else None

    @property
    def video(self) -> Path | None:
        return self.camera.path if isinstance(self.camera, VideoFile) else None


def _video_log(setup: Setup) -> Log | None:
    if setup.video and setup.video.is_file() and (log := log_beside(setup.video)).is_file():
        return read_log(log)
    return None


def _new_match(setup: Setup, log: Log | None) -> Match | None:
    """None means that the page asks for the players. A video does not wait for that."""
    rules = setup.house_rules(log.rules if log else None)
    players = setup.players or (log.players if log else None) or (_UNNAMED if setup.video else None)
    return Match.start(players, rules.for_players(players)) if players else None


def _fits(setup: Setup, match: Match) -> bool:
    """The order of the players is no difference, as Play again moves the first throw on."""
    same_players = setup.players is None or set(setup.players) == set(match.players)
    return same_players and setup.house_rules(match.rules) == match.rules


def _match_to_resume(setup: Setup, store: Store) -> int:
    if (match_id := match_to_resume(store)) is None:
        raise InputError("there is no unfinished match to resume")
    if not _fits(setup, match := store.load(match_id)):
        raise InputError(f"the unfinished match, of {', '.join(match.players)}, has other players or rules")
    return match_id


def _match_to_go_on_with(setup: Setup, store: Store) -> int | None:
    """Return the match that opens unasked, as a new one would hide it and the page would not offer it."""
    if not setup.alone or (last := left_open(store)) is None:
        return None
    match = last.match
    if setup.video:
        is_its_video = bookmark.position(store, last.id, match, str(setup.video.resolve())) is not None
        goes_on = last.crashed and is_its_video and (last.between_matches or not match.finished)
    else:
        goes_on = last.between_matches or (last.crashed and match.is_count)
    fits = not setup.players if match.is_count else _fits(setup, match)  # a count has no rules to differ in
    return last.id if goes_on and fits else None


class LiveGame:
    """The match opens at once, and `watch` starts the camera. The caller closes the store."""

    def __init__(self, store: Store, vision: Vision, setup: Setup) -> None:
        self.setup = setup
        self.camera_trouble: InputError | None = None  # why the usual camera did not open
        # Whatever can be refused comes first, so that bad input leaves no trace among the saved matches.
        log = _video_log(setup)
        saved_id = (_match_to_resume if setup.resume else _match_to_go_on_with)(setup, store)
        match = store.load(saved_id) if saved_id else _new_match(setup, log)
        self.broadcaster = StateBroadcaster()
        with ExitStack() as stack:
            self.scorekeeper = Scorekeeper(
                store, self.broadcaster, setup.house_rules, setup.pass_to_bank, setup.demo
            )
            stack.callback(self.scorekeeper.close)
            self.controller = CameraController(vision, self.scorekeeper, self.broadcaster)
            stack.callback(self.controller.close)
            table = self.controller.table
            self.scorekeeper.pigs_are_rolling = lambda: table.status is Status.ROLLING and not table.paused
            self._camera_waits = setup.camera_waits
            if not setup.camera_waits:
                self.camera_trouble = self.controller.open(setup.camera, log)
            if setup.record:
                table.record(setup.record, match)
            if saved_id:
                self.scorekeeper.resume(saved_id)
            elif match:
                self.scorekeeper.start(match)
            self._parts = stack.pop_all()

    def watch(self) -> None:
        if self._camera_waits:
            self._camera_waits = False
            self.controller.open(None, None)
        self.controller.watch()

    def close(self) -> None:
        self._parts.close()
