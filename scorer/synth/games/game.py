"""A whole game, from a plan to a video and its log."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from scorer.errors import InputError
from scorer.game import Match, Roll, Rules
from scorer.pixels import Image, NormalizedBox
from scorer.recording.log import AnyLine, Start, log_beside, write_log
from scorer.synth.games.card_troubles import CARD_TROUBLES
from scorer.synth.games.conditions import CONDITIONS
from scorer.synth.games.encoder import FAST, Quality, encode
from scorer.synth.games.film import FRAME_RATE, film, frame_count
from scorer.synth.games.players import Players
from scorer.synth.games.room import ELEVATION, Room
from scorer.synth.games.seat_troubles import SEAT_TROUBLES
from scorer.synth.games.seats import sample_seats
from scorer.synth.games.troubles import TROUBLES, ZONE_EDGE, Act, note
from scorer.synth.physics import throws

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
ACTS = TROUBLES | SEAT_TROUBLES | CARD_TROUBLES
KINDS = *ACTS, *CONDITIONS  # of trouble
# Nobody wins or drops out, so that every throw that was asked for is thrown.
ENDLESS = Rules.from_dict({"target": 100_000, "piggyback": "round"})
OPENING, CLOSING = 1.0, 0.6  # seconds of empty table


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    throws: int = 10
    troubles: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()  # of the first untroubled throws
    size: tuple[int, int] = (1280, 720)
    rules: Rules = ENDLESS
    bank_at: int = 15  # players bank a turn worth this much
    players: int | None = None  # seated round the table; otherwise two throw from the near corners
    frame_rate: int = FRAME_RATE
    elevation: tuple[int, int] = ELEVATION  # the range from which the camera's is drawn

    def __post_init__(self) -> None:
        width, height = self.size
        if width % 2 or height % 2:
            raise InputError(f"a video's width and height must be even, not {width}x{height}")
        if not self.players and (kinds := SEAT_TROUBLES.keys() & self.troubles):
            raise InputError(f"the trouble {min(kinds)} needs seats: give --players")
        if self.spare_throws < 0:
            needed = self.throws - self.spare_throws
            raise InputError(f"these troubles and rolls need {needed} throws, not {self.throws}")

    @property
    def names(self) -> tuple[str, ...]:
        return NAMES[: self.players or 2]

    @property
    def acts(self) -> list[Act]:
        return [ACTS[kind] for kind in self.troubles if kind in ACTS]

    @property
    def spare_throws(self) -> int:
        return self.throws - len(self.rolls) - sum(act.throws for act in self.acts)


def play_through(plan: Plan, room: Room | None = None) -> Players:
    """Play the game through, with nothing drawn."""
    room = room or Room.sample(np.random.default_rng([plan.seed, 0]), plan.size, plan.elevation)
    rng = np.random.default_rng([plan.seed, 1])
    seats = sample_seats(np.random.default_rng([plan.seed, 3]), plan.players) if plan.players else ()
    players = Players(room, Match.start(plan.names, plan.rules), plan.bank_at, rng, seats)
    rolls = iter(plan.rolls)

    def untroubled(players: Players) -> None:
        roll = next(rolls, None)
        players.turn(players.aim(throws.toss_roll(rng, roll) if roll else throws.toss(rng)), players.pace())

    for kind in plan.troubles:
        if kind in CONDITIONS:
            note(players, kind)
    for kind, act in ACTS.items():
        if act.opening and kind in plan.troubles:
            act.play(players)
    players.script.wait(OPENING)
    acts: list[Callable[[Players], None]] = [untroubled] * (len(plan.rolls) + plan.spare_throws)
    acts += [act.play for act in plan.acts if not act.opening]
    for index in rng.permutation(len(acts)):
        acts[index](players)
    players.script.wait(CLOSING)
    return players


def truth(plan: Plan, players: Players) -> list[AnyLine]:
    zone = NormalizedBox(0, 0, ZONE_EDGE, 1) if "spare_pig" in plan.troubles else None
    start = Start(players=plan.names, rules=plan.rules.to_dict(), zone=zone)
    return [start, *sorted(players.log, key=lambda line: getattr(line, "time", 0))]


def _under_conditions(frames: Iterable[Image], plan: Plan) -> Iterator[Image]:
    rng = np.random.default_rng([plan.seed, 4])
    filters = [CONDITIONS[kind](rng) for kind in plan.troubles if kind in CONDITIONS]
    for number, image in enumerate(frames):
        for apply in filters:
            image = apply(image, number / plan.frame_rate)
        yield image


def simulate(video: Path, plan: Plan, room: Room | None = None, quality: Quality = FAST) -> None:
    """Write the video, and beside it the log. Neither appears until the video is whole."""
    players = play_through(plan, room)
    frames = film(players.room, players.script, np.random.default_rng([plan.seed, 2]), plan.frame_rate)
    frames = _under_conditions(frames, plan)
    video.parent.mkdir(parents=True, exist_ok=True)
    unfinished = video.with_name(f".{video.name}.part")
    try:
        shown = tqdm(frames, total=frame_count(players.script, plan.frame_rate), unit="frame", disable=None)
        encode(unfinished, shown, plan.frame_rate, quality)
        write_log(log_beside(video), truth(plan, players))
        unfinished.replace(video)
    finally:
        unfinished.unlink(missing_ok=True)
