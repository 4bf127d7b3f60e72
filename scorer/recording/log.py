"""The log beside a video: who played, what was thrown, and what the pipeline was given."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from scorer.errors import InputError
from scorer.game import Kind, Match, Pose, Relation, Rules, Throw, event_from_dict
from scorer.pixels import NormalizedBox

VERSION = 3
MOST_BYTES = 50_000_000  # a day of play writes about 10 MB

# Logs get written by hand too.
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Line(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Start(Line):
    """The first line. It comes again where another match begins."""

    event: Literal["start"] = "start"
    format: Literal["pigscore-log"] = "pigscore-log"
    version: int = VERSION
    time: float = 0
    players: tuple[str, ...] = ()
    rules: dict[str, Any] = {}
    before: tuple[dict[str, Any], ...] = ()  # the events of a match that was already under way
    zone: NormalizedBox | None = None
    mirrored: bool | None = None  # None: nobody has set it, so the pipeline finds out

    def match(self) -> Match:
        return Match.start(self.players, Rules.from_dict(self.rules), map(event_from_dict, self.before))


class PigsLine(Line):
    time: float
    poses: tuple[Annotated[Pose, AnyCase], Annotated[Pose, AnyCase]] | None = None
    relation: Annotated[Relation, AnyCase] = Relation.APART

    @property
    def throw(self) -> Throw | None:
        known = self.poses or self.relation is not Relation.APART
        return Throw(self.poses, self.relation) if known else None


class LoggedThrow(PigsLine):
    """A throw as it went on the score sheet."""

    event: Literal["throw"] = "throw"
    id: int | None = None
    counted: bool = True
    typed: bool = False  # entered by hand, so the time is not when the pigs came to rest

    def apply(self, match: Match) -> Match:
        return match.throw(self.throw, time=self.time)


class LoggedReading(PigsLine):
    """What the referee said at the time. It is never taken for the truth."""

    event: Literal["reading"] = "reading"
    doubt: str | None = None


class LoggedCorrection(PigsLine):
    """A later word on the move with this id."""

    event: Literal["correction"] = "correction"
    id: int
    counted: bool = True


class LoggedMove(Line):
    """Any move but a throw. `reassign` says who really made the throw before it."""

    event: Literal["bank", "join", "leave", "call", "reassign"] = "bank"
    time: float
    id: int | None = None
    player: str = ""
    roll: str = ""  # that a Hog Call names

    def apply(self, match: Match) -> Match:
        match self.event:
            case "bank":
                return match.bank(time=self.time)
            case "join":
                return match.join(self.player)
            case "leave":
                return match.leave(self.player)
            case "call":
                return match.call(self.player, self.roll)
            case "reassign":
                return match.reassign(last_throw(match), self.player)


def last_throw(match: Match) -> int:
    """Return the id of the match's last throw, or 0 with none."""
    return next((entry.id for entry in reversed(match.entries) if entry.kind is Kind.THROW), 0)


class Frames(Line):
    event: Literal["frames"] = "frames"
    times: tuple[float, ...]


class Setting(Line):
    """The zone and the mirror from this frame on. The referee starts afresh there."""

    event: Literal["setting"] = "setting"
    time: float
    zone: NormalizedBox | None = None
    mirrored: bool | None = None  # None: nobody has set it, so the pipeline finds out


class Cause(StrEnum):
    """Why frames stop coming."""

    PAUSE = "pause"
    CAMERA_LOST = "camera_lost"
    NEW_CAMERA = "new_camera"
    END = "end"


class Interruption(Line):
    """The frames stop after the one with this time, for a while or for good."""

    event: Literal["interruption"] = "interruption"
    time: float
    cause: Cause


class ReadNow(Line):
    """Someone pressed "Read the table now" after the frame with this time."""

    event: Literal["read_now"] = "read_now"
    time: float


class Trouble(Line):
    """Something that a simulated game did to test the referee."""

    event: Literal["trouble"] = "trouble"
    time: float
    kind: str


AnyLine: TypeAlias = (
    Start
    | LoggedThrow
    | LoggedReading
    | LoggedCorrection
    | LoggedMove
    | Frames
    | Setting
    | Interruption
    | ReadNow
    | Trouble
)
Played: TypeAlias = Start | LoggedThrow | LoggedMove  # the lines that make up the score sheets
_PARSER: TypeAdapter[AnyLine] = TypeAdapter(Annotated[AnyLine, Field(discriminator="event")])


@dataclass(frozen=True)
class Log:
    start: Start
    lines: tuple[AnyLine, ...]  # after the first

    @property
    def players(self) -> tuple[str, ...]:
        return self.start.players

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.start.rules)

    @property
    def moves(self) -> list[Played]:
        """What really happened, in order of time: every correction is worked in."""
        moves: list[Played] = []
        places: dict[int | None, int] = {}
        struck: set[int] = set()
        for line in self.lines:
            if isinstance(line, Start):
                places.clear()
                moves.append(line)
            elif isinstance(line, LoggedThrow | LoggedMove):
                places[line.id] = len(moves)
                if isinstance(line, LoggedThrow) and not (line.counted and line.throw):
                    struck.add(len(moves))
                moves.append(line)
            elif isinstance(line, LoggedCorrection) and line.id in places:
                place = places[line.id]
                struck = struck - {place} if line.counted else struck | {place}
                if line.throw:
                    moves[place] = moves[place].model_copy(update=pigs_of(line.throw))
        return sorted((move for at, move in enumerate(moves) if at not in struck), key=lambda move: move.time)

    @property
    def throws(self) -> list[LoggedThrow]:
        return [move for move in self.moves if isinstance(move, LoggedThrow)]

    @property
    def frame_times(self) -> list[float]:
        return [time for line in self.lines if isinstance(line, Frames) for time in line.times]


def pigs_of(throw: Throw | None) -> dict[str, Any]:
    """A throw as the fields of a line."""
    return {"poses": throw.poses, "relation": throw.relation} if throw else {}


def log_beside(video: Path) -> Path:
    return video.with_suffix(".jsonl")


def read_log_beside(video: Path) -> Log | None:
    return read_log(log_beside(video)) if log_beside(video).is_file() else None


def line_text(line: AnyLine) -> str:
    fields = line.model_dump(exclude_defaults=True).keys() | {"event", "format", "version", "relation"}
    return line.model_dump_json(include=fields) + "\n"


def write_log(path: Path, lines: Iterable[AnyLine]) -> None:
    path.write_text("".join(map(line_text, lines)), encoding="utf-8")


def read_log(path: Path) -> Log:
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path}: a log may have at most {MOST_BYTES // 10**6} MB")
    try:
        rows = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text") from None
    lines: list[AnyLine] = []
    for number, row in enumerate(rows, 1):
        if not row.strip():
            continue
        try:
            lines.append(_checked(_PARSER.validate_json(row)))
        except ValidationError as error:
            fault = error.errors()[0]
            if number == len(rows) and lines and "EOF" in fault["msg"]:
                break  # the recording was killed in the middle of this line
            field = "".join(f"{part}: " for part in fault["loc"][1:2])
            raise InputError(f"{path}, line {number}: {field}{fault['msg']}") from None
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
    if lines and isinstance(lines[0], Start) and lines[0].version < 3:
        lines = [_with_mirror_unset(line) for line in lines]
    if not lines or not isinstance(lines[0], Start):
        raise InputError(f'{path}: not a game\'s log, which begins with a "start" line')
    return Log(lines[0], tuple(lines[1:]))


def _with_mirror_unset(line: AnyLine) -> AnyLine:
    """Before version 3, `"mirrored": false` was the default and nobody's decision."""
    unset = isinstance(line, Start | Setting) and line.mirrored is False
    return line.model_copy(update={"mirrored": None}) if unset else line


def _checked(line: AnyLine) -> AnyLine:
    if isinstance(line, Start):
        if line.version > VERSION:
            raise InputError(f"version {line.version} of the log needs a newer Pig Scorer")
        if line.players:
            line.match()
    if isinstance(line, LoggedThrow) and line.counted and not line.throw:
        raise InputError("a throw needs two poses, unless the pigs touch")
    return line
