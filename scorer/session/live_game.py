"""A live game, wired together: the camera, the scorekeeper and the state. It needs no server."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from scorer.capture.sources import VideoFile, parse_source
from scorer.errors import InputError
from scorer.game import Match, Rules
from scorer.recording.log import Log, log_beside, read_log
from scorer.session.camera.controller import CameraController
from scorer.session.scorekeeper import Scorekeeper, unchanged_rules
from scorer.session.state import StateBroadcaster
from scorer.store.matches import Store
from scorer.vision import Vision

_UNNAMED = ("Player 1", "Player 2")


@dataclass(frozen=True)
class Setup:
    """How a game begins. What is left out comes from the video's log, the saved match or the page."""

    source: str | None = None
    players: tuple[str, ...] | None = None
    house_rules: Callable[[Rules | None], Rules] = (
        unchanged_rules  # lays the rules asked for over those found
    )
    resume: bool = False
    record: Path | None = None
    demo: bool = False
    pass_to_bank: bool = False  # for this run, however the switch was left

    @property
    def is_video(self) -> bool:
        return self.source is not None and isinstance(parse_source(self.source), VideoFile)


def _video_log(setup: Setup) -> Log | None:
    video = Path(setup.source or "")
    has_log = setup.is_video and video.is_file() and log_beside(video).is_file()
    return read_log(log_beside(video)) if has_log else None


def _new_match(setup: Setup, log: Log | None) -> Match | None:
    """None means that the page asks for the players. A video does not wait for that."""
    rules = setup.house_rules(log.rules if log else None)
    players = setup.players or (log.players if log else None) or (_UNNAMED if setup.is_video else None)
    return Match.start(players, rules.for_players(players)) if players else None


def _match_to_resume(setup: Setup, store: Store) -> tuple[int, Match]:
    unfinished = store.unfinished()
    if unfinished is None:
        raise InputError("there is no unfinished match to resume")
    match = store.load(unfinished["id"])
    if setup.players not in (None, match.players) or setup.house_rules(match.rules) != match.rules:
        raise InputError(f"the unfinished match, of {', '.join(match.players)}, has other players or rules")
    return unfinished["id"], match


class LiveGame:
    """The match opens at once, and `watch` starts the camera. The caller closes the store."""

    def __init__(self, store: Store, vision: Vision, setup: Setup) -> None:
        self.setup = setup
        # Whatever can be refused comes first, so that bad input leaves no trace among the saved matches.
        log = _video_log(setup)
        saved_id, match = _match_to_resume(setup, store) if setup.resume else (None, _new_match(setup, log))
        self.broadcaster = StateBroadcaster()
        self.broadcaster.post(demo=setup.demo)
        with ExitStack() as stack:
            self.scorekeeper = stack.enter_context(
                closing(Scorekeeper(store, self.broadcaster, setup.house_rules, setup.pass_to_bank))
            )
            self.controller = CameraController(vision, self.scorekeeper, self.broadcaster)
            stack.enter_context(closing(self.controller))
            self.camera_trouble = self.controller.open(setup.source, log)  # why the usual one did not
            if setup.record:
                self.controller.table.record(setup.record, match)
            if saved_id:
                self.scorekeeper.resume(saved_id)
            elif match:
                self.scorekeeper.start(match)
            self._parts = stack.pop_all()

    def watch(self) -> None:
        self.controller.watch()

    def close(self) -> None:
        self._parts.close()
