"""The film as its page gets it."""

from typing import Any, Literal

from scorer.game import Kind, Match
from scorer.session.film.job import Job
from scorer.session.film.review import Review, Sheet
from scorer.session.film.saved import Film
from scorer.session.views.lobby import Standing
from scorer.session.views.parts import EntryView, RulesView, View, entry_view
from scorer.tracking.quality import PictureFault


class FilmTrouble(View):
    error: str
    code: str
    details: dict[str, Any]


class FilmProgress(View):
    reached: float
    seconds_left: float | None
    trouble: FilmTrouble | None


class FilmLine(View):
    row: int
    entry: EntryView


class FilmOutcome(View):
    standings: list[Standing]
    player: str | None
    turn_points: int
    winner: str | None


class FilmMatch(FilmOutcome):
    lines: list[FilmLine]


class FilmQuestion(View):
    kind: Literal["throw", "pass", "last_bank", "next_match"]
    row: int
    time: float
    player: str | None
    points: int
    to: str | None


class FilmReview(View):
    matches: list[FilmMatch]
    questions: list[FilmQuestion]
    left_out: list[int]
    can_undo: bool
    can_redo: bool
    in_history: bool


class FilmScan(View):
    seconds: float
    mirrored: bool
    picture_fault: PictureFault | None
    damaged_at: tuple[float, ...]
    trouble: FilmTrouble | None


class FilmView(View):
    id: str
    revision: str
    name: str
    filmed: str
    seconds: float | None
    throws: int  # found so far
    scanning: FilmProgress | None
    scan: FilmScan | None
    review: FilmReview | None  # once it is scanned and the players are named
    copying: FilmProgress | None
    has_copy: bool


class FilmPage(View):
    film: FilmView | None
    # The film's own once they are named, and until then those of the last match.
    players: tuple[str, ...]
    rules: RulesView
    named: bool
    names: list[str]
    most_gigabytes: int
    most_hours: int


def progress_view(job: Job | None, film: Film) -> FilmProgress | None:
    if job is None or not (job.running or job.trouble):
        return None
    trouble = FilmTrouble.model_validate(job.trouble.to_dict()) if job.trouble else None
    return FilmProgress(reached=job.reached, seconds_left=job.seconds_left(film.seconds), trouble=trouble)


def match_view(film: Film, sheet: Sheet) -> FilmMatch:
    match, lines = sheet.match, []
    for entry in match.entries:
        if row := sheet.rows.get(entry.id):
            pictured = entry.kind is Kind.THROW and row > 0
            picture = f"/api/film/pictures/{row}?film={film.id}" if pictured else None
            lines.append(FilmLine(row=row, entry=entry_view(entry, picture=picture)))
    return FilmMatch(**dict(outcome_view(match)), lines=lines)


def outcome_view(match: Match) -> FilmOutcome:
    standings = [Standing(name=name, total=total) for name, total in match.totals.items()]
    return FilmOutcome(
        standings=standings, player=match.player, turn_points=match.turn_points, winner=match.winner
    )


def review_view(film: Film, review: Review, in_history: bool) -> FilmReview:
    return FilmReview(
        matches=[match_view(film, sheet) for sheet in review.sheets],
        questions=[FilmQuestion(**question._asdict()) for question in review.questions],
        left_out=[row.id for row in review.left_out],
        can_undo=bool(film.mends),
        can_redo=bool(film.undone),
        in_history=in_history,
    )
