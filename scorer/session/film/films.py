"""The one film that is open: from its upload until it is put away."""

import shutil
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from scorer.capture.video import Video
from scorer.errors import InputError
from scorer.game import IllegalMoveError
from scorer.paths import data_home, make_data_home
from scorer.recording.log import line_text
from scorer.recording.scoreboard import Words
from scorer.session.film import history
from scorer.session.film.copies import Copies
from scorer.session.film.job import Job
from scorer.session.film.review import Review
from scorer.session.film.saved import Film, FilmFolder, Mend, Reassign, Table
from scorer.session.film.scan import MOST_HOURS, Scanner, check_length, under_name
from scorer.session.film.view import FilmPage, FilmView, progress_view, review_view
from scorer.session.scorekeeper import Scorekeeper, StaleCommandError
from scorer.session.views.lobby import lobby_view, offered_rules
from scorer.vision import Vision

MOST_GIGABYTES = 250  # two hours of 4K at 60 frames a second take a phone about 50
SPARE_BYTES = 200 * 10**6  # left free, so that matches can still be saved
MOST_MENDS = 5000
_UPLOAD = ".upload-"


class Films:
    """Any thread may call in. Nothing is read or scanned until the page first asks."""

    def __init__(self, scorekeeper: Scorekeeper, vision: Callable[[], Vision]) -> None:
        self._scorekeeper, self._vision = scorekeeper, vision
        self.folder = FilmFolder(data_home() / "film")
        self.copies = Copies(self.folder)
        self._lock = threading.RLock()
        self._loaded = False
        self._film: Film | None = None
        self._review: Review | None = None
        self._scanner = Scanner(self.folder, "")
        self._scanning: Job | None = None

    def page(self) -> FilmPage:
        store = self._scorekeeper.store
        with self._lock:
            film = self._open()
            table, lobby = film.table if film else None, lobby_view(store)
            return FilmPage.model_validate(
                {
                    "film": film and self._view(film),
                    "players": table.players if table else lobby.players,
                    "rules": table.match().rules.to_dict() if table else offered_rules(store),
                    "named": table is not None,
                    "names": lobby.names,
                    "most_gigabytes": MOST_GIGABYTES,
                    "most_hours": MOST_HOURS,
                }
            )

    @contextmanager
    def receiving(self, size: int) -> Iterator[Path]:
        """Give a file to write an upload into. It is deleted unless `begin` takes it."""
        if size > MOST_GIGABYTES * 10**9:
            message = f"a video may have {MOST_GIGABYTES} GB at most"
            raise InputError(message, "film_too_large", gigabytes=MOST_GIGABYTES)
        with self._lock:
            self._need_none()
        if (lacking := size + SPARE_BYTES - shutil.disk_usage(make_data_home()).free) > 0:
            gigabytes = round(lacking / 10**9 + 0.05, 1)
            message = f"the computer needs {gigabytes} GB more free space for a copy of this video"
            raise InputError(message, "film_no_room", gigabytes=gigabytes)
        with TemporaryDirectory(prefix=_UPLOAD, dir=data_home()) as folder:
            yield Path(folder, "video")

    def begin(self, upload: Path, name: str) -> None:
        try:
            with closing(Video(upload)) as video:
                film = Film(id=uuid.uuid4().hex[:12], name=name, filmed=video.filmed, seconds=video.seconds)
        except InputError as error:
            raise under_name(error, upload, name) from None
        check_length(film.seconds)
        with self._lock:
            self._need_none()
            self._clear()
            self.folder.path.mkdir(exist_ok=True)
            upload.replace(self.folder.video)
            self._save(film)
            self._scan(film)

    def seat(self, revision: str, table: Table) -> None:
        """Name the players and the rules, or change them. The mends stay."""
        table = table.model_copy(update={"players": table.match().players})
        with self._lock:
            self._change(self._seen(revision).changed(table=table))

    def mend(self, revision: str, mend: Mend) -> None:
        with self._lock:
            self._change(self._mended(self._seen(revision), mend))

    def preview(self, mend: Mend) -> Review:
        with self._lock:
            film = self._mended(self._need_film(), mend)
        return _need_review(_review_of(film))

    def undo(self, revision: str) -> None:
        with self._lock:
            if not (film := self._seen(revision)).mends:
                raise IllegalMoveError("there is nothing to undo", "nothing_to_undo")
            self._change(film.changed(mends=film.mends[:-1], undone=(*film.undone, film.mends[-1])))

    def redo(self, revision: str) -> None:
        with self._lock:
            if not (film := self._seen(revision)).undone:
                raise IllegalMoveError("there is nothing to redo", "nothing_to_redo")
            self._change(film.changed(mends=(*film.mends, film.undone[-1]), undone=film.undone[:-1]))

    def log(self) -> str:
        with self._lock:
            self._need_film()
            return "".join(map(line_text, _need_review(self._review).log))

    def stem(self) -> str:
        with self._lock:
            return Path(self._need_film().name).stem

    def clip(self, time: float) -> Path:
        with self._lock:
            self._need_film()
        return self.copies.clip(time)

    def start_copy(self, words: Words) -> None:
        with self._lock:
            scan = self._need_film().scan
            self.copies.start_scored(_need_review(self._review), words, scan.seconds if scan else 0)

    def cancel_copy(self) -> None:
        with self._lock:
            self.copies.drop_scored()

    def put_away(self, revision: str, keep: bool) -> None:
        """Delete our copy of the video. Its matches go into the history, or with `keep` off leave it."""
        with self._lock:
            self._seen(revision)
        self.close()  # without the lock, which a scan takes as it ends
        with self._lock:
            film = self._seen(revision)
            if keep and self._review:
                self._keep(film, self._review)
            for kept in () if keep else film.kept:
                history.withdraw(self._scorekeeper, kept)
            self._clear()

    def close(self) -> None:
        if self._scanning:
            self._scanning.cancel()
        self.copies.stop()

    def _open(self) -> Film | None:
        if not self._loaded:
            self._film = self.folder.load()
            self._review, self._loaded = _review_of(self._film) if self._film else None, True
            for left in data_home().glob(f"{_UPLOAD}*"):  # by a crash
                shutil.rmtree(left, ignore_errors=True)
            if self._film and not self._film.scan:
                self._scan(self._film)
        return self._film

    def _need_film(self) -> Film:
        if (film := self._open()) is None:
            raise InputError("no video is open", "no_film")
        return film

    def _need_none(self) -> None:
        if film := self._open():
            raise InputError(
                f"the video {film.name} is still open: finish with it first", "film_open", name=film.name
            )

    def _seen(self, revision: str) -> Film:
        if (film := self._need_film()).revision != revision:
            raise StaleCommandError("the review has moved on, so nothing was done", "stale")
        return film

    def _mended(self, film: Film, mend: Mend) -> Film:
        players = _need_review(self._review).sheets[0].match.players
        if len(film.mends) >= MOST_MENDS:
            raise InputError(
                f"a review takes {MOST_MENDS} changes at most", "film_too_many_mends", most=MOST_MENDS
            )
        if isinstance(mend, Reassign) and mend.player not in players:
            raise IllegalMoveError(f"{mend.player!r} is not in the game", "not_in_game", name=mend.player)
        return film.changed(mends=(*film.mends, mend), undone=())

    def _scan(self, film: Film) -> None:
        def work(report: Callable[[float], None]) -> None:
            scan = scanner.run(self._vision, report)
            with self._lock:
                # The revision stays, as names that are being typed are as good after the scan as before.
                self._change(self._need_film().model_copy(update={"scan": scan}))

        scanner = self._scanner = Scanner(self.folder, film.name)
        self._scanning = Job(work)

    def _change(self, film: Film) -> None:
        review = _review_of(film)  # first, as it may refuse the change
        self.copies.drop_scored()
        self._save(film)
        self._review = review
        if review and not review.questions:
            self._keep(film, review)

    def _keep(self, film: Film, review: Review) -> None:
        self._save(
            film.model_copy(update={"kept": history.keep(self._scorekeeper, self.folder, film, review)})
        )

    def _save(self, film: Film) -> None:
        self.folder.save(film)
        self._film = film

    def _clear(self) -> None:
        self.folder.forget()
        self._film = self._review = self._scanning = None

    def _view(self, film: Film) -> FilmView:
        review = self._review
        return FilmView.model_validate(
            {
                **{name: getattr(film, name) for name in ("id", "revision", "name", "seconds", "scan")},
                "filmed": film.filmed.isoformat(timespec="seconds"),
                "throws": len(film.scan.throws) if film.scan else self._scanner.found,
                "scanning": None if film.scan else progress_view(self._scanning, film),
                "review": review
                and review_view(film, review, history.is_kept(self._scorekeeper, film, review)),
                "copying": progress_view(self.copies.job, film),
                "has_copy": self.copies.scored.is_file(),
            }
        )


def _review_of(film: Film) -> Review | None:
    return Review(film.table.match(), film.scan, film.mends) if film.table and film.scan else None


def _need_review(review: Review | None) -> Review:
    if review is None:
        raise InputError("the video is not scanned yet, or its players are not named", "film_not_ready")
    return review
